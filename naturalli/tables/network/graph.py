"""The network's input: the token sequence (section 3.1), the program graphs (3.2) and the heterogeneous graph (3.3).

Programs run on the whole table. The graph holds only the cells that the statement and its programs touch.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from naturalli.tables.analysis import Analysis
from naturalli.tables.english import in_english
from naturalli.tables.executor import COLUMN, FUNCTIONS
from naturalli.tables.features import GUESSES
from naturalli.tables.programs import Program, calls
from naturalli.tables.ranker import Scores, softmax
from naturalli.tables.settings import MESSAGES, Settings
from naturalli.tables.verdict import touched
from naturalli.tables.words import tokenize

OTHER, STATEMENT, TABLE = 0, 1, 2  # the kinds of node; the first token, function names and padding are "other"
EDGES = {name: code for code, name in enumerate(MESSAGES, 1)}
MAX_COLUMNS, MAX_CELL_TOKENS, MAX_PROGRAM_WORDS = 5, 10, 40
OUTCOMES = 4  # the program exists; its result is true; its share of the ranker's weight; that share, signed


class Graph(NamedTuple):
    ids: np.ndarray  # [CLS] statement [SEP] function names [SEP] table [SEP]
    pooling: np.ndarray  # nodes x tokens: a node starts as the mean of its tokens
    kinds: np.ndarray  # nodes
    edges: np.ndarray  # nodes x (programs + nodes): the code of the edge into a node, or 0
    parts: np.ndarray  # the functions and arguments of all programs x nodes: what each starts as
    arguments: np.ndarray  # parts x parts: 1 from an argument into its function
    owners: np.ndarray  # programs x parts
    outcomes: np.ndarray  # programs x OUTCOMES


class _Sequence:
    """Tokens, and the nodes that stand for runs of them. What does not fit is left out."""

    def __init__(self, encode: Callable[[str], Sequence[int]], limit: int) -> None:
        self.encode, self.limit = encode, limit
        self.ids: list[int] = []
        self.nodes: list[tuple[int, int, int]] = []

    def add(self, text: str, kind: int | None = None) -> int | None:
        ids = self.encode(text)[:MAX_CELL_TOKENS] or self.encode("-")
        if len(self.ids) + len(ids) >= self.limit:
            return None
        self.ids += ids
        if kind is None:
            return None
        self.nodes.append((len(self.ids) - len(ids), len(self.ids), kind))
        return len(self.nodes) - 1


def _window(analysis: Analysis, programs: list[Program], size: int) -> tuple[list[int], list[int]]:
    """The rows and columns to show: those that the best programs read, then those that are mentioned."""
    table, linked = analysis.linked.table, analysis.linked
    read = [item for program in programs for item in touched(analysis.executor, program).items()]
    read += [(m.column.index, m.column.where("eq", m.literal)) for each in linked.mentions for m in each.matches[:1]]
    named = [index for index, tokens in linked.names.items() if tokens]
    columns = list(dict.fromkeys([index for index, _ in read] + named + [0]))[:MAX_COLUMNS]
    sets = sorted((rows for _, rows in read), key=lambda rows: rows.bit_count() > 2) + [table.all_rows]
    rows = list(dict.fromkeys(int(row) for rows in sets for row in table.indices(rows)[:size]))[:size]
    return sorted(rows), sorted(columns)


def build_graph(
    analysis: Analysis, scores: Scores, encode: Callable[[str], Sequence[int]], settings: Settings
) -> Graph:
    """`encode` gives the ids of a text's tokens, and of "[CLS]" and "[SEP]"."""
    linked, table = analysis.linked, analysis.linked.table
    top = analysis.ranked(scores)[: settings.programs]
    programs = [candidate.claim.program for candidate in top]
    sequence = _Sequence(encode, settings.max_tokens)
    sequence.add("[CLS]", OTHER)
    content: dict[int, set[str]] = {}  # the words of statement and table nodes
    for token in linked.tokens:
        if (node := sequence.add(token.text, STATEMENT)) is not None:
            content[node] = {token.key}
    said = list(content)
    sequence.add("[SEP]")
    names = dict.fromkeys(call[0] for program in programs for call in calls(program))
    functions = {name: sequence.add(name.replace("_", " "), OTHER) for name in names}
    if settings.program_text and top:
        text = re.sub(r"the rows where |the ", "", in_english(programs[0]))
        for piece in f": {bool(top[0].result)} : {text}".split()[:MAX_PROGRAM_WORDS]:
            sequence.add(piece)
    sequence.add("[SEP]")

    cells: dict[int, tuple[int, int]] = {}  # node -> row and column; a header's row is -1
    rows, columns = _window(analysis, programs, settings.rows)
    for row in rows:
        sequence.add(f"row {row + 1} is :")
        for index in columns:
            column, first = table.stored[index], row == rows[0]
            header = sequence.add(column.name, TABLE if first else None)
            sequence.add("is")
            cell = sequence.add(column.value(row).text, TABLE)
            sequence.add(";")
            for node, place, words in ((header, -1, column.words), (cell, row, column.value(row).keys)):
                if node is not None:
                    cells[node], content[node] = (place, index), set(words)
    sequence.ids += encode("[SEP]")

    size, count = len(sequence.nodes), settings.programs
    edges = np.zeros((size, count + size), np.int8)
    telling = {key for at, key in enumerate(linked.keys) if not linked.stop >> at & 1}
    for node, (row, index) in cells.items():
        for other, (other_row, other_index) in cells.items():
            if (row == other_row >= 0) or (index == other_index and -1 in (row, other_row)):
                edges[node, count + other] = EDGES["table_to_table"]
        for word in said:
            if content[word] & content[node] & telling:
                edges[node, count + word] = EDGES["statement_to_table"]
                edges[word, count + node] = EDGES["table_to_statement"]

    parts: list[tuple[int, int, list[int]]] = []  # each part's program, its function's part, and its nodes

    def add_parts(owner: int, program: Program, parent: int) -> None:
        at = len(parts)
        parts.append((owner, parent, [functions[program[0]] or 0]))
        for argument, kind in zip(program[1:], FUNCTIONS[program[0]].takes, strict=True):
            if not isinstance(argument, str):
                add_parts(owner, argument, at)
                continue
            if kind == COLUMN and (column := table.column(argument)):
                nodes = [node for node, place in cells.items() if place == (-1, column.index)]
                nodes += [word for word in said if linked.names[column.index] >> said.index(word) & 1]
            else:
                words = {token.key for token in tokenize(argument)}
                nodes = [
                    node for node in content if content[node] and (content[node] <= words or words <= content[node])
                ]
            for node in nodes:
                edges[node, owner] = EDGES["program_to_table" if node in cells else "program_to_statement"]
            parts.append((owner, at, nodes))

    for owner, program in enumerate(programs):
        add_parts(owner, program, -1)
    outcomes = np.zeros((count, OUTCOMES), np.float32)
    shares = np.sort(softmax(scores.fit[:-GUESSES]))[::-1] if top else np.zeros(0)
    for owner, (candidate, share) in enumerate(zip(top, shares, strict=False)):
        outcomes[owner] = 1, bool(candidate.result), share, share if candidate.result else -share
    pooling = np.zeros((size, len(sequence.ids)), np.float32)
    for node, (start, end, _) in enumerate(sequence.nodes):
        pooling[node, start:end] = 1 / (end - start)
    kinds = np.array([kind for *_, kind in sequence.nodes], np.int8)
    return Graph(
        np.array(sequence.ids, np.int64), pooling, kinds, edges, *_program_graphs(parts, size, count), outcomes
    )


def _program_graphs(
    parts: list[tuple[int, int, list[int]]], size: int, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    total = max(len(parts), 1)
    starts, arguments = np.zeros((total, size), np.float16), np.zeros((total, total), np.int8)
    owners = np.zeros((count, total), np.int8)
    for at, (owner, parent, nodes) in enumerate(parts):
        starts[at, nodes] = 1 / max(len(nodes), 1)
        owners[owner, at] = 1
        arguments[parent, at] = parent >= 0
    return starts, arguments, owners
