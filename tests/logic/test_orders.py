"""What is proved from numbers and dates is true in the world that the premises were drawn from."""

import operator
from random import Random

import naturalli

NAMES = ("Ada", "Ben", "Cleo")


def counts(draw):
    """Sentences on who sold how many cars, each with its truth."""
    sold = {name: draw.randint(2, 9) for name in NAMES}
    while True:
        (a, b), number = draw.sample(NAMES, 2), draw.randint(2, 9)
        yield draw.choice(
            [
                (f"{a} sold {number} cars.", sold[a] == number),
                (f"{a} sold at least {number} cars.", sold[a] >= number),
                (f"{a} sold fewer than {number} cars.", sold[a] < number),
                (f"{a} sold more cars than {b}.", sold[a] > sold[b]),
                (f"{a} did not sell more cars than {b}.", sold[a] <= sold[b]),
                (f"{a} sold fewer cars than {b}.", sold[a] < sold[b]),
                (f"{a} sold twice as many cars as {b}.", sold[a] == 2 * sold[b]),
                (f"{a} sold {number} more cars than {b}.", sold[a] == sold[b] + number),
                (f"{a} sold {number} fewer cars than {b}.", sold[a] == sold[b] - number),
            ]
        )


def dates(draw):
    """Sentences on when a bridge opened, each with its truth."""
    opened = draw.randint(1987, 1993)
    while True:
        year = draw.randint(1987, 1993)
        orders = {"in": operator.eq, "before": operator.lt, "after": operator.gt, "by": operator.le}
        times = [(f"{word} {year}", holds(opened, year)) for word, holds in orders.items()]
        times += [("in the 1980s", opened < 1990), (f"between {year} and {year + 2}", 0 <= opened - year <= 2)]
        time, true = draw.choice(times)
        yield draw.choice([(f"The bridge opened {time}.", true), (f"The bridge did not open {time}.", not true)])


def test_no_proof_is_false_in_the_world_of_its_premises():
    pairs, truths = [], []
    for seed in range(400):
        sentences = (counts, dates)[seed % 2](Random(seed))
        true = (text for text, holds in sentences if holds)
        premises, (hypothesis, holds) = [next(true) for _ in range(3)], next(sentences)
        pairs.append((premises, hypothesis))
        truths.append(holds)
    settled = [(r, holds) for r, holds in zip(naturalli.entail_batch(pairs), truths, strict=True) if r.proof]
    assert len(settled) > 80
    assert [(r.premises, r.hypothesis) for r, holds in settled if (r.label == "entailment") != holds] == []
