"""Derive the word vectors and the table of articles from the public corpus. ``make weights`` runs this first."""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.exams_data import CORPORA
from naturalli.formats.text import read_text
from naturalli.lexicon import Lexicon, load
from naturalli.qa.wording.tokens import with_s
from naturalli.qa.words import save_word_vectors

_HEAD = re.compile(r"\b(?:([a-z]+) )?([a-z]+) ([a-z]+)(?=[.,]| (?:is|of|in|that|has|can|with|to|or|and)\b)")
_ARTICLES = {"a": "a", "an": "a", "each": "a", "every": "a", "the": "the"}
_NO_ARTICLE = frozenset(
    ["of", "in", "as", "is", "called", "to", "by", "from", "with", "into", "for", "on", "and", "or"]
)
MIN_USES = 4


def articles(text: str, counts: Counter[str], lexicon: Lexicon) -> dict[str, str]:
    """The usual article of each singular noun, and of each two-word term that does not follow its head's."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for first, second, noun in _HEAD.findall(text):
        before, term = (second, noun) if second in _ARTICLES or second in _NO_ARTICLE else (first, f"{second} {noun}")
        if before in _ARTICLES or before in _NO_ARTICLE:
            uses[term][_ARTICLES.get(before, "")] += 1
    found = {}
    for term, own in uses.items():
        if own.total() >= MIN_USES and len(term) > 2 and lexicon.has(term, "n"):
            countable = own["a"] > own[""] / 2 and own["a"] > own["the"] / (2 if " " in term else 5)
            countable |= own["a"] > 1 and counts[with_s(term)] > counts[term]
            found[term] = "a" if countable else "the" if own["the"] > 3 * own[""] else ""
    return {term: one for term, one in sorted(found.items()) if one != (found.get(term.partition(" ")[2]) or "")}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--out", type=Path, required=True)
    args = options.parse_args()
    text = "\n".join(read_text(args.data / "science" / "corpus" / name) for name in CORPORA).lower()
    counts = Counter(re.findall(r"\b[a-z]+\b", text))
    rows = [f"{term}\t{article}".rstrip() + "\n" for term, article in articles(text, counts, load()).items()]
    (args.out / "articles.tsv").write_text("".join(rows), "utf-8")
    save_word_vectors(counts, text.count("\n"), args.out / "words.npz")


if __name__ == "__main__":
    main()
