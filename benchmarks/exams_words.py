"""Derive the word vectors and the list of count nouns from the public corpus. ``make weights`` runs this first."""

import argparse
import re
from collections import Counter
from pathlib import Path

from benchmarks.exams_data import CORPORA
from naturalli.formats.text import read_text
from naturalli.qa.wording.tokens import with_s
from naturalli.qa.words import save_word_vectors

_INDEFINITE = re.compile(r"\b(?:an?|each|every) ([a-z]+)(?=[.,]| (?:is|of|in|that|has|can|with|to|or|and)\b)")


def count_nouns(text: str, counts: Counter[str]) -> list[str]:
    """The words that are often plural or follow *a*, which a mass noun such as *water* seldom does."""
    indefinite = Counter(_INDEFINITE.findall(text))
    nouns = []
    for word, articles in indefinite.items():
        plurals = counts[with_s(word)] + (counts[re.sub("fe?$", "ves", word)] if word.endswith(("f", "fe")) else 0)
        plural, after_a = plurals / max(counts[word], 1), articles / max(counts[word], 1)
        if articles > 1 and len(word) > 2 and plural >= 0.1 and (plural >= 0.5 or after_a >= 0.04):
            nouns.append(word)
    return sorted(nouns)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--out", type=Path, required=True)
    args = options.parse_args()
    text = "\n".join(read_text(args.data / "science" / "corpus" / name) for name in CORPORA).lower()
    counts = Counter(re.findall(r"\b[a-z]+\b", text))
    (args.out / "count_nouns.txt").write_text("\n".join(count_nouns(text, counts)) + "\n", "utf-8")
    save_word_vectors(counts, text.count("\n"), args.out / "words.npz")


if __name__ == "__main__":
    main()
