"""A parse that is still being worked on."""

from dataclasses import dataclass

from naturalli.syntax.tree import ROOT


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(slots=True)
class Draft:
    """Parallel columns, one entry a word: lower-case form, Penn tag, head and label."""

    words: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]

    def children(self, head: int, *labels: str) -> list[int]:
        """The dependents of ``head``, left to right; only those with one of ``labels``, if any is given."""
        return [
            index
            for index, own in enumerate(self.heads)
            if own == head and (not labels or self.labels[index] in labels)
        ]

    def attach(self, index: int, head: int, label: str) -> None:
        self.heads[index], self.labels[index] = head, label

    def dominates(self, above: int, index: int) -> bool:
        """Whether ``index`` is ``above`` or lies below it."""
        while index not in (above, ROOT):
            index = self.heads[index]
        return index == above

    def promote(self, index: int, label: str) -> None:
        """Give a word its head's place and other dependents, and put the old head below it as ``label``."""
        old = self.heads[index]
        self.attach(index, self.heads[old], self.labels[old])
        for child in self.children(old):
            if self.labels[child] != "fixed":
                self.heads[child] = index
        self.attach(old, index, label)

    def remove_last(self) -> None:
        """Take the last word out; its first dependent, if it has any, takes its place."""
        if below := self.children(len(self.words) - 1):
            self.promote(below[0], "punct")
        for column in (self.words, self.tags, self.heads, self.labels):
            column.pop()
