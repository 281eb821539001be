"""Time the lexicon, in CPU time on one core: python -m benchmarks.lexicon"""

import random
import time
from collections.abc import Callable, Sequence

from lexicon import lists
from naturalli.lexicon import Lexicon
from naturalli.lexicon.lexicon import DATA


def microseconds(call: Callable[..., object], arguments: Sequence[tuple[object, ...]]) -> float:
    """The mean time of a call."""
    start = time.process_time()
    for each in arguments:
        call(*each)
    return 1e6 * (time.process_time() - start) / len(arguments)


def main() -> None:
    rng = random.Random(0)
    nouns = sorted({term for row in lists.rows("words/*.tsv", 4) if row[0] == "n" for term in lists.items(row[1])})
    rng.shuffle(nouns)
    new_words = [(a, b, "n") for a, b in zip(nouns[::2], nouns[1::2], strict=False)]
    new_pairs = [(*rng.sample(nouns, 2), "n") for _ in range(20_000)]
    lexicon = Lexicon()
    figures = {
        "load": microseconds(Lexicon, [()] * 200),
        "relate, both words new": microseconds(lexicon.relate, new_words),
        "relate, a new pair of words seen before": microseconds(lexicon.relate, new_pairs),
        "relate, cached": microseconds(lexicon.relate, new_pairs * 20),
        "neighbours, 16 of a new word": microseconds(Lexicon().neighbours, [(noun, "n", 16) for noun in nouns]),
        "neighbours, 32 of a new word": microseconds(Lexicon().neighbours, [(noun, "n", 32) for noun in nouns]),
    }
    for name, figure in figures.items():
        print(f"{name:42}{figure:9.2f} µs")
    print(f"{'size of the graph':42}{(DATA / 'graph.bin').stat().st_size / 1e6:9.1f} MB")


if __name__ == "__main__":
    main()
