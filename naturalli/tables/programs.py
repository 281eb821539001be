"""Programs in LPA's language: reading, writing and the normal form.

A program is a tuple of a function's name and its arguments, each a program or a literal string.

>>> write(normal_form(parse("less{hop{all_rows; a}; 3}=True")))
'greater { 3 ; hop { all_rows ; a } }'
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from naturalli.errors import InputError, LimitError

Program = tuple[Any, ...]
ALL_ROWS: Program = ("all_rows",)
TESTS = ("eq", "not_eq", "greater", "less", "greater_eq", "less_eq")
OPPOSITE = {"eq": "not_eq", "greater": "less_eq", "less": "greater_eq"}
OPPOSITE |= {negated: test for test, negated in OPPOSITE.items()}
MAX_DEPTH = 40

_EXTREMES = {"max": "argmax", "min": "argmin", "nth_max": "nth_argmax", "nth_min": "nth_argmin"}


def parse(text: str) -> Program:
    """Read a program as LPA or Logic2Text writes it."""
    stack: list[list[Any]] = [[]]
    pieces = re.split(r"([{};])", re.sub(r"\s*=\s*true\s*$", "", text, flags=re.IGNORECASE))
    closed = False
    for piece, mark in zip(pieces[::2], pieces[1::2], strict=False):
        piece = piece.strip()
        if mark == "{":
            stack.append([piece])
        elif len(stack) > 1:
            if not closed:
                stack[-1].append(ALL_ROWS if piece == "all_rows" else piece)
            if mark == "}":
                call = tuple(stack.pop())
                stack[-1].append(call)
        closed = mark == "}"
        if len(stack) > MAX_DEPTH:
            raise LimitError(f"the program is nested more than {MAX_DEPTH} deep")
    if len(stack) != 1 or len(stack[0]) != 1 or text.count("{") != text.count("}"):
        raise InputError(f'"{text[:60]}" is not a program', "Write it as eq { count { all_rows } ; 5 }")
    return tuple(stack[0][0])


def write(program: Program | str) -> str:
    if isinstance(program, str):
        return re.sub("[{};]", ",", program)
    return f"{program[0]} {{ {' ; '.join(map(write, program[1:]))} }}" if len(program) > 1 else str(program[0])


def calls(program: Program) -> Iterator[Program]:
    """Every call in a program, arguments first."""
    for argument in program[1:]:
        if not isinstance(argument, str):
            yield from calls(argument)
    yield program


def family(name: str) -> tuple[str, str]:
    """Split `filter_not_eq` into `filter` and `not_eq`. Other functions have no test."""
    head, _, test = name.partition("_")
    return (head, test) if head in ("filter", "all", "most", "any") and test in TESTS else (name, "")


def mirrored(test: str) -> str:
    """The test with its two sides swapped."""
    return test.replace("less", "greater") if "less" in test else test.replace("greater", "less")


def conjoin(*parts: Program) -> Program:
    return parts[0] if len(parts) == 1 else ("and", parts[0], conjoin(*parts[1:]))


def conjuncts(program: Program) -> list[Program]:
    return [part for side in program[1:] for part in conjuncts(side)] if program[0] == "and" else [program]


def normal_form(program: Program) -> Program:
    """One way to write each meaning.

    Orders point one way, literals come last, filters and conjuncts are sorted, and every look-up of a cell
    (`eq` of `hop`, `within`, `any_greater`) says that a filtered set of rows is not empty.
    """
    if program[0] == "and":
        return _normal_conjunction(conjuncts(program))
    name, *args = [part if isinstance(part, str) else normal_form(part) for part in program]
    head, test = family(str(name))
    if name in ("eq", "not_eq", "round_eq", "about_eq"):
        args.sort(key=lambda part: (isinstance(part, str), write(part)))
    if lookup := _as_lookup((name, *args)):
        return ("exists", _filtered(*lookup))
    if head == "filter":
        return _filtered(args[0], test, *args[1:])
    if name in ("less", "less_eq"):
        return (mirrored(str(name)), *args[::-1])
    if name in ("nth_argmax", "nth_argmin") and args[2] == "1":
        return (str(name)[4:], *args[:2])
    if name == "filter_all":
        return tuple(args[0])
    if name == "only":
        return ("eq", ("count", args[0]), "1")
    if name in ("eq", "round_eq") and args[0][0] == "diff" and isinstance(args[1], str) and args[1].startswith("-"):
        return ("eq", ("diff", args[0][2], args[0][1]), args[1][1:].strip())
    return ("eq" if name == "round_eq" else name, *args)


def _as_lookup(program: Program) -> tuple[Any, ...] | None:
    """The rows, test, column and literal of a program that looks at cells."""
    name, *args = program
    head, test = family(name)
    if head == "any" or name == "within":
        return args[0], test or "eq", args[1], args[2]
    if name != "eq" or isinstance(args[0], str) or not isinstance(args[1], str):
        return None
    inner = args[0]
    if inner[0] == "hop":
        return inner[1], "eq", inner[2], args[1]
    if inner[0] in _EXTREMES:
        return normal_form((_EXTREMES[inner[0]], *inner[1:])), "eq", inner[2], args[1]
    return None


def _filtered(rows: Any, test: str, *column_and_literal: Any) -> Program:
    steps = {(f"filter_{test}", *column_and_literal)}
    while family(rows[0])[0] == "filter":
        steps.add((rows[0], *rows[2:]))
        rows = rows[1]
    for name, *rest in sorted(steps, key=lambda step: [write(part) for part in step[1:]]):
        rows = (name, rows, *rest)
    return tuple(rows)


def _normal_conjunction(parts: list[Program]) -> Program:
    """Look-ups in the same rows become one."""
    looked_up: dict[Program, Program] = {}
    others = []
    for part in parts:
        lookup = _as_lookup(part) if part[0] == "eq" else None
        if lookup:
            rows = normal_form(lookup[0])
            looked_up[rows] = _filtered(looked_up.get(rows, rows), *lookup[1:])
        else:
            others.append(normal_form(part))
    return conjoin(*sorted({*others, *(("exists", rows) for rows in looked_up.values())}, key=write))
