"""Counts how often WordNet's tagged texts use a word as a noun, a verb and an adjective, for the parser's repairs."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from naturalli.syntax.lemmas import CLASS_COUNTS

WORDNET = Path("/usr/share/wordnet")
_CLASSES = {"1": "noun", "2": "verb", "3": "adj", "5": "adj"}


def compile_counts(folder: Path) -> str:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        key, _, _, count = line.split()
        word, _, sense = key.partition("%")
        if word.isalpha() and sense[0] in _CLASSES:
            counts[word][_CLASSES[sense[0]]] += int(count)
    rows = [f"{word}\t{own['noun']}\t{own['verb']}\t{own['adj']}\n" for word, own in counts.items() if own.total() > 1]
    return "# word, noun, verb, adjective: from WordNet 3.0 (see WORDNET-LICENSE)\n" + "".join(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=WORDNET, help="WordNet 3.0's folder")
    CLASS_COUNTS.write_text(compile_counts(parser.parse_args().wordnet), encoding="utf-8", newline="\n")
