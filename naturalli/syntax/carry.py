"""Carries one sentence's analysis over to another that shares most of its words.

Two sentences that differ by a word often get trees that differ elsewhere too, which hides a proof. A carried tree is
one more reading of its sentence, so it is refused wherever the differing words could change the others' roles.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher

from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import ROOT, Tree, Word

MOST_GAPS = 3
_MODIFIERS = word_set("amod advmod compound nmod obl acl advcl appos conj nummod det obj iobj xcomp punct discourse")
_TAKE_OVER = ("compound", "nmod", "conj", "appos")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_OPEN = ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "X", "INTJ")
_OPERATORS = word_set(
    "not no never neither nor none nobody nothing nowhere if unless or only without except but almost nearly hardly "
    "barely scarcely rarely seldom few fewer little less least more most many much several all every each any some "
    "allegedly supposedly maybe perhaps possibly probably sometimes once just even too enough half than"
)
_VOICE = frozenset(["by", "there", "be", "have", "get"])

Gap = tuple[range, range]
"""Positions of differing words, in the source and in the target."""


def carry_over(a: Tree, b: Tree) -> list[tuple[Tree, Tree]]:
    """Up to two other pairs of trees for ``a`` and ``b``, in which the words they share have one analysis.

    In each pair one tree is the parser's own. There is none when the trees agree already or the words differ too much.
    """
    pairs: list[tuple[Tree, Tree]] = []
    alignments = list(_alignments(_keys(a), _keys(b)))
    for forward in (True, False) if len(a.words) >= len(b.words) else (False, True):
        source, target = (a, b) if forward else (b, a)
        for gaps in alignments:
            words = _carry(source, target, gaps if forward else [(y, x) for x, y in gaps])
            if words is None:
                continue
            if all(new == old or new.upos == "PUNCT" for new, old in zip(words, target.words, strict=True)):
                return []
            carried = Tree(target.text, words)
            pairs.append((a, carried) if forward else (carried, b))
            break
    return pairs


def _keys(tree: Tree) -> list[str]:
    keys = [word.lemma if word.lemma in ("a", "not") else word.form.lower() for word in tree.words]
    return keys[:-1] if len(keys) > 1 and keys[-1] in (".", "!") else keys


def _alignments(a: list[str], b: list[str]) -> Iterator[list[Gap]]:
    """The ways to line the words up: an inserted "a cat and" could also be an inserted "cat and a"."""
    shorter = min(len(a), len(b))
    front = next((i for i in range(shorter) if a[i] != b[i]), shorter)
    back = next((i for i in range(shorter) if a[-1 - i] != b[-1 - i]), shorter)
    for start, end in dict.fromkeys([(front, min(back, shorter - front)), (min(front, shorter - back), back)]):
        x, y = range(start, len(a) - end), range(start, len(b) - end)
        left, right = a[x.start : x.stop], b[y.start : y.stop]
        gaps = [(x, y)] if x or y else []
        if not set(left).isdisjoint(right):
            gaps = [
                (range(start + i, start + j), range(start + k, start + m))
                for kind, i, j, k, m in SequenceMatcher(None, left, right, autojunk=False).get_opcodes()
                if kind != "equal"
            ]
        if len(gaps) <= MOST_GAPS and 2 * (len(a) - sum(len(x) for x, _ in gaps)) >= shorter:
            yield gaps


def _carry(source: Tree, target: Tree, gaps: list[Gap]) -> tuple[Word, ...] | None:
    carrier = _Carrier(source, target, gaps)
    for old, new in gaps:
        replaced = old and new and carrier.replace(old, new)
        if not (replaced or carrier.cut(old) and carrier.insert(new)):
            return None
    return carrier.finish()


def _tops(tree: Tree, span: range) -> list[int]:
    return [i for i in span if tree.words[i].head not in span and tree.words[i].upos != "PUNCT"]


def _hanging(tree: Tree, span: range) -> list[int]:
    """The words outside ``span`` that depend on one inside."""
    return [c for i in span for c in tree.children[i] if c not in span and tree.words[c].upos != "PUNCT"]


def _frame(tree: Tree, span: range, top: int) -> tuple[str, bool]:
    """A phrase's role, however it is attached, and whether it brings its own preposition or conjunction."""
    linked = any(i in span and tree.words[i].deprel in ("case", "mark", "cc") for i in tree.children[top])
    label = tree.words[top].deprel
    return {"obl": "nmod", "amod": "compound"}.get(label, label), linked


def _is_modifier(word: Word) -> bool:
    return word.deprel.partition(":")[0] in _MODIFIERS and word.deprel != "compound:prt"


def _ending(word: Word) -> str:
    return next(ending for ending in ("ed", "ing", "s", "") if word.form.lower().endswith(ending))


def _kind(word: Word) -> str:
    return "NOUN" if word.upos in _NOMINALS else word.upos


class _Carrier:
    """Builds the target's new words. ``place`` maps a source word to the target word that plays its part."""

    def __init__(self, source: Tree, target: Tree, gaps: list[Gap]) -> None:
        self.source, self.target = source, target
        old, new = {i for x, _ in gaps for i in x}, {i for _, y in gaps for i in y}
        shared = zip(
            (i for i in range(len(source.words)) if i not in old),
            (i for i in range(len(target.words)) if i not in new),
            strict=False,  # one may lack the final stop
        )
        self.place = dict(shared)
        self.origin = {own: index for index, own in self.place.items()}
        self.place[ROOT] = ROOT
        self.carried = {own: source.words[index] for own, index in self.origin.items()}  # heads are the source's
        self.words = list(target.words)

    def cut(self, span: range) -> bool:
        """Leave out modifiers, or a head whose dependent takes its place: "piles of dishes", "tea and coffee"."""
        words, tops, hanging = self.source.words, _tops(self.source, span), _hanging(self.source, span)
        if not hanging:
            return all(_is_modifier(words[top]) for top in tops)
        top = words[hanging[0]].head
        heirs = [i for i in hanging if words[i].deprel in _TAKE_OVER and _kind(words[i]) == _kind(words[top])]
        if not heirs or top not in tops or any(words[i].head != top for i in hanging):
            return False
        heir = min(heirs, key=lambda i: abs(i - top))
        links = [i for i in tops if words[i].head == heir and words[i].deprel in ("case", "cc")]
        stranded = words[heir].deprel in ("nmod", "conj") and not links
        if stranded or heir not in self.place or not all(_is_modifier(words[i]) for i in {*tops} - {top, *links}):
            return False
        own = self.place[top] = self.place[heir]
        self.carried[own] = words[heir]._replace(head=words[top].head, deprel=words[top].deprel)
        return True

    def insert(self, span: range) -> bool:
        """Add modifiers: as the parser attached them, or else to the noun that they stand before."""
        words, tops = self.target.words, _tops(self.target, span)
        if not _hanging(self.target, span) and all(
            _is_modifier(words[top])
            and (head := words[top].head) in self.carried
            and _kind(self.carried[head]) == _kind(words[head])
            for top in tops
        ):
            return True
        noun = self.origin.get(span.stop)
        if noun is None or any(words[i].upos not in _OPEN or words[i].lemma in _OPERATORS for i in span):
            return False
        if self.source.words[noun].deprel in ("amod", "compound"):
            noun = self.source.words[noun].head
        if self.source.words[noun].upos != "NOUN" or self.place.get(noun, ROOT) < span.stop:
            return False
        before = self.source.words[self.origin[span.start - 1]] if span.start - 1 in self.origin else None
        inside = before is not None and before.head == noun and before.lemma != "that"
        if inside and before:
            inside = before.deprel in ("amod", "nummod", "nmod:poss") or before.lemma in ("a", "the", "every", "no")
        for index in span:
            word = words[index]
            if word.upos == "ADV" or word.upos == "VERB" and not (inside and word.xpos in ("VBN", "VBG", "VBD")):
                return False
            if not inside and word.deprel.startswith("nsubj") and words[self.place[noun]].upos == "VERB":
                return False
            label = "compound" if word.upos in _NOMINALS else "amod"
            tag = "VBN" if word.xpos == "VBD" else word.xpos
            self.words[index] = word._replace(head=self.place[noun], deprel=label, xpos=tag)
        return True

    def replace(self, old: range, new: range) -> bool:
        """Give a word or phrase the part that another played."""
        olds, news = _tops(self.source, old), _tops(self.target, new)
        if len(olds) != 1 or len(news) != 1:
            return False
        was, word = self.source.words[olds[0]], self.target.words[news[0]]
        if not _VOICE.isdisjoint((was.lemma, word.lemma)) or "AUX" in (was.upos, word.upos):
            return False
        if any(self.source.words[i].head != olds[0] for i in _hanging(self.source, old)):
            return False
        if any(self.target.words[i].head != news[0] for i in _hanging(self.target, new)):
            return False
        single = len(old) == len(new) == 1
        if not single and _frame(self.source, old, olds[0]) != _frame(self.target, new, news[0]):
            return False
        plain = all(w.upos in (*_OPEN, "PRON") and w.lemma not in _OPERATORS for w in (was, word))
        if not plain or not (single or _kind(was) in ("NOUN", "ADJ")):
            if (was.deprel, was.upos) != (word.deprel, word.upos):
                return False
        elif _kind(was) != _kind(word):
            if not single or "PRON" in (was.upos, word.upos) or "ADV" in (was.upos, word.upos):
                return False
            if was.deprel not in ("amod", "compound"):
                if _ending(was) != _ending(word):
                    return False
                word = word._replace(upos=was.upos, xpos=was.xpos)
        self.place[olds[0]] = news[0]
        premodifiers = {was.deprel, word.deprel} <= {"amod", "compound"}
        self.carried[news[0]] = word._replace(head=was.head, deprel=word.deprel if premodifiers else was.deprel)
        return True

    def finish(self) -> tuple[Word, ...] | None:
        """The words, if they form a tree."""
        words, place = self.words, self.place
        root = place.get(self.source.root)
        if root is None:
            return None
        for own, (_, lemma, upos, xpos, head, deprel) in self.carried.items():
            if head not in place and upos != "PUNCT":
                return None
            if deprel in ("dep", "parataxis") and words[own].deprel != deprel:  # the source's is the worse parse
                return None
            words[own] = Word(words[own].form, lemma, upos, xpos, place.get(head, root), deprel)
        for index, word in enumerate(words):
            if word.upos == "PUNCT" and word.head == ROOT and index != root:
                words[index] = word._replace(head=root, deprel="punct")
        tree = Tree("", tuple(words))
        return tree.words if words[root].head == ROOT and len(tree.span(root)) == len(words) else None
