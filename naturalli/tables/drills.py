"""Made-up spreadsheets and statements with known programs, to train on beside TabFact.

TabFact is Wikipedia, mostly sport, and its labels do not say which program was meant. People's own tables hold
amounts by category and period, and their statements speak of totals, shares and changes. The sentence patterns
are model-written, in `data/tables/drills.txt`.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from string import Template

from naturalli.formats.table_files import sheet_from_rows
from naturalli.tables.columns import NOTHING
from naturalli.tables.executor import Executor, Undefined, number_of
from naturalli.tables.model import SHIPPED
from naturalli.tables.programs import calls, parse, write
from naturalli.tables.table import Table
from naturalli.tables.values import MONTH_NAMES, show

_ROW_NOUNS = "employee customer product order store patient project vehicle course device supplier plant book"
_CATEGORIES = "region department category type group site branch segment channel class brand division grade station"
_EXTRAS = ("permit", "sponsor", "known fault", "warranty", "coach")
_ENDS = (("From", "To"), ("origin", "destination"))
_UNITS = ("kg", "mm", "h", "ml", "GB", "km/h")
_AMOUNTS = """revenue,profit,cost,price,salary,budget,quantity,weight,score,volume,sales,expenses,hours,visits,balance,
dose,output,length,orders,net income,unit cost,hours worked,items shipped,energy use,downloads,headcount,margin,
max load,min level,peak demand,pressure,depth,yield,calls,errors"""
_VERBS = """price,cost,most expensive,cheapest
cost,cost,most expensive,cheapest
weight,weighs,heaviest,lightest
salary,earns,highest earning,lowest earning
units sold,sold,top selling,lowest selling
payment,paid,highest paying,lowest paying
spend,spent,top spending,lowest spending"""
_DATES = ("due date", "order date", "hire date", "date", "delivery date")
_FLAGS = ("active", "approved", "insured", "certified", "paid", "available")
_DOERS = {"supervisor": "supervises", "owner": "owns", "reviewer": "reviews", "trainer": "trains", "manager": "manages"}
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_TESTS = {"=": "eq", ">": "greater", "<": "less"}
_PER_TABLE = 5


def patterns() -> dict[str, list[tuple[str, list[str]]]]:
    """For each shape of table, the programs with their wordings."""
    found: dict[str, list[tuple[str, list[str]]]] = {}
    for line in (SHIPPED / "drills.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            section = found.setdefault(line[1:], [])
        elif line.startswith("="):
            section.append((re.sub(r"\[(.*?)]", _filters, line[2:]).replace("*", "all_rows").replace("~", NOTHING), []))
        elif line and not line.startswith("#"):
            section[-1][1].append(line)
    return found


def _filters(match: re.Match[str]) -> str:
    rows = "*"
    for column, test, value in map(list, match[1].split(",")):
        rows = f"filter_{_TESTS[test]}{{{rows};${column};${value}}}"
    return rows


def drills(count: int, seed: int = 0) -> Iterator[tuple[Table, str, str, bool]]:
    """Tables, each with a statement, its program and its truth. About half are true."""
    rng, by_shape = random.Random(seed), patterns()
    for _ in range(count // _PER_TABLE):
        shape = rng.choices(("entities", "verbs", "periods", "series", "wide"), (7, 2, 2.5, 1.5, 1))[0]
        names, rows = _table(rng, shape)
        order = (
            list(rows[0]) if shape == "wide" else sorted(rows[0], key=lambda slot: (slot not in "IKP", rng.random()))
        )
        units = {slot: rng.choice(_UNITS) for slot in "NMO" if shape != "wide" and rng.random() < 0.3}
        header = names | {slot: f"{names[slot]} ({unit})" for slot, unit in units.items()}
        chosen = rng.choices(by_shape[shape], [1 + len(wordings) for _, wordings in by_shape[shape]], k=_PER_TABLE)
        needed = "".join(program for program, _ in chosen)
        order = [slot for slot in order if slot in "KPN" or f"${slot}" in needed or rng.random() < 0.3]
        table = Table(sheet_from_rows([header[s] for s in order], [[row[s] for s in order] for row in rows]))
        for program, wordings in chosen:
            truth = rng.random() < 0.5
            for _ in range(40):
                slots = header | _values(rng, rows)
                if filled := _filled(rng, Executor(table), program, slots, truth):
                    said = slots | names | {"U": f" {units['N']}" if "N" in units and rng.random() < 0.7 else ""}
                    yield table, Template(_choose(rng, rng.choice(wordings))).substitute(said), filled, truth
                    break


def _choose(rng: random.Random, wording: str) -> str:
    while "(" in wording:
        wording = re.sub(r"\(([^()]*)\)", lambda match: rng.choice(match[1].split("|")), wording)
    return wording


def _name(rng: random.Random, words: int = 1) -> str:
    syllables = (rng.choice("bdfgklmnprstvz") + rng.choice("aiou") for _ in range(3 * words))
    return " ".join("".join(next(syllables) for _ in range(3)) for _ in range(words)).title()


def _table(rng: random.Random, shape: str) -> tuple[dict[str, str], list[dict[str, str]]]:
    """What each slot's column is called, and the rows by slot."""
    noun, doer = rng.choice(_ROW_NOUNS.split()), rng.choice(list(_DOERS))
    names = {"r": noun, "R": noun + "s", "K": rng.choice(("name", noun, "title")), "L": doer, "v": _DOERS[doer]}
    names |= {
        "I": rng.choice((f"{noun} id", "id", "code")),
        "T": rng.choice(_DATES),
        "Y": rng.choice(_FLAGS),
        "G": "rating",
    }
    names |= zip("AFZ", (rng.choice(_EXTRAS), *rng.choice(_ENDS)), strict=True)
    names |= zip("CD", rng.sample(_CATEGORIES.split(), 2), strict=True)
    names |= zip("NMO", map(str.strip, rng.sample(_AMOUNTS.split(","), 3)), strict=True)
    if shape == "verbs":
        names |= zip("Nxhj", rng.choice(_VERBS.splitlines()).split(","), strict=True)
    size, year = rng.randint(2, 4) if shape == "periods" else rng.randint(4, 10), rng.randint(2005, 2020)
    periods = {
        "month": MONTH_NAMES[1:],
        "year": [str(year + n) for n in range(12)],
        "quarter": ["Q1", "Q2", "Q3", "Q4"],
    }
    names["P"] = rng.choice(list(periods))
    groups, kinds = ([_name(rng) for _ in range(rng.randint(2, 4))] for _ in "CD")
    if shape == "series":
        rows = [{"P": period} for period in periods[names["P"]][:size]]
    elif shape == "wide":
        names |= zip("MNO", periods["year"], strict=False)
        rows = [{"K": _name(rng), "M": "", "N": "", "O": ""} for _ in range(size)]
    elif shape == "periods":
        rows = [{"C": c, "P": p, "D": rng.choice(kinds)} for c in groups for p in periods[names["P"]][:size]]
    else:
        words, blank = rng.randint(1, 2), rng.choice(("", "None"))
        keys = [_name(rng, words) for _ in range(size + rng.randint(0, 8))]
        rows = [{"K": key, "C": rng.choice(groups), "D": rng.choice(kinds), "L": rng.choice(keys[:3])} for key in keys]
        places = [_name(rng, rng.randint(1, 2)) for _ in range(4)]
        for number, row in enumerate(rows, rng.choice((1, 101, 5001))):
            row |= zip("FZ", rng.sample(places, 2), strict=True)
            row["A"] = _name(rng) if rng.random() < 0.7 else blank
            row["I"] = str(number)
            row["T"] = f"{year + rng.randint(0, 3)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            row |= {"Y": rng.choice(("Yes", "No")), "G": show(rng.randint(10, 50) / 10)}
    scales = (0.1, 1, 1, 10, 250)
    scale = rng.choice(scales)
    for slot in "NMO":
        scale = scale if slot == "M" or shape == "wide" else rng.choice(scales)
        for row in rows:
            row[slot] = show(round(scale * rng.randint(1, 90), 1))
    if shape == "series" and rng.random() < 0.4:
        for row, amount in zip(rows, sorted((row["N"] for row in rows), key=float), strict=True):
            row["N"] = amount
    return names, rows


def _values(rng: random.Random, rows: list[dict[str, str]]) -> dict[str, str]:
    """Cells of one row, of which one may be another row's instead."""
    row, other = rng.sample(rows, 2)
    sources = {"e": "K", "c": "C", "d": "D", "n": "N", "m": "M", "w": "T", "l": "L", "i": "I", "g": "F", "z": "Z"}
    values = {slot: row.get(column, "") for slot, column in sources.items()}
    changed = rng.choice(list(sources))
    values[changed] = other.get(sources[changed], "")
    values["lo"], values["hi"] = (
        show(end(float(each["N"]) for each in rows[rng.random() < 0.5 :])) for end in (min, max)
    )
    if changed == "n" and rng.random() < 0.5:
        values["n"] = rng.choice((row["M"], row["O"], show(float(row["N"]) + rng.randint(1, 9))))
    first, second = sorted((row, other), key=rows.index)
    low, high = sorted(float(f"{float(each['N']) * rng.uniform(0.5, 1.3):.2g}") for each in rng.sample(rows, 2))
    values["s"] = str(len(rows))
    values |= {"f": other.get("K", ""), "b": other.get("C", ""), "p": first.get("P", ""), "o": second.get("P", "")}
    return values | {"t": show(rng.choice((low, low, high))), "u": show(high + 1), "y": values["w"][:4], "q": "0"}


def _filled(rng: random.Random, executor: Executor, pattern: str, slots: dict[str, str], truth: bool) -> str | None:
    """The program with its slots filled, if it has that truth. The stated quantity is added to the slots."""
    if any(f"${a}" in pattern and f"${b}" in pattern and slots[a] == slots[b] for a, b in ("ef", "cb", "po", "el")):
        return None
    for call in calls(parse(Template(pattern).substitute(slots))):
        if call[0].startswith("?"):
            try:
                actual = round(number_of(executor.value((call[0][1:], *call[1:]))), rng.choice((1, 2)))
            except Undefined:
                return None
            slips = (actual + 1, actual - 1, actual + 2, round(actual * rng.uniform(0.6, 1.5)))
            stated = actual if rng.random() < 0.5 else rng.choice(slips)
            if stated <= 0:
                return None
            slots["q"] = show(stated)
    program = parse(Template(pattern.replace("?", "")).substitute(slots))
    if slots["q"] in map(str, range(11)) and ("count{" in pattern or "uniq" in pattern) and rng.random() < 0.5:
        slots["q"] = slots["q"] if "percent" in pattern else _NUMBER_WORDS[int(slots["q"])]
    return write(program) if executor.truth(program) is truth else None
