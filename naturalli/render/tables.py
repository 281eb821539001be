"""The picture of a statement checked against a table: the program's steps, and the cells that it read."""

import re
from collections.abc import Iterator, Sequence

from naturalli.render.blocks import Block, Data, Grid, Group, Line, Span, counted, line, muted, verdict

_NAMED_CELLS = 12


def verification_picture(result: Data) -> list[Block]:
    """The label, why, and how it was reached."""
    is_known = result["label"] != "unknown"
    blocks: list[Block] = [
        line(Span(result["statement"], "strong")),
        line(verdict(result["label"]), f" {_sentence(result['explanation'] if is_known else result['reason'])}"),
        line(muted("Probability that it is true: "), Span(f"{result['probability']:.2f}", "score")),
    ]
    if result["unlinked"]:
        blocks.append(line(muted("Not linked to the table: "), ", ".join(result["unlinked"])))
    if result["sheet"]:
        blocks.append(line(muted("Sheet: "), result["sheet"]))
    if result["program"]:
        head = line(muted("Read as: " if is_known else "Likeliest reading, not to be relied on: "), result["english"])
        body = [*_steps(result["steps"]), line(Span(result["program"], "code")), *_cells(result)]
        blocks.append(Group(head, body, None if is_known else False))
    return blocks


def _steps(steps: Sequence[Data]) -> Iterator[Line]:
    """Each step with its value. An earlier step within it goes by its number."""
    for at, step in enumerate(steps):
        text = step["english"]
        for number, earlier in reversed(list(enumerate(steps[:at], 1))):
            if earlier["program"] in step["program"]:
                text = re.sub(rf"{re.escape(earlier['english'])}(?![\w.-])", f"({number})", text)
        yield line(f"{at + 1}. {text} ", muted("→ "), _value(step))


def _sentence(text: str | None) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}." if text else ""


def _value(step: Data) -> Span:
    value = step["value"]
    return Span("undefined" if value is None else str(value).lower() if isinstance(value, bool) else value, "strong")


def _cells(result: Data) -> list[Block]:
    cells, table = result["cells"], result["table"]
    read = {(cell["row"], cell["column"]) for cell in cells}
    rows = [
        [muted(str(row["line"]))]
        + [
            Span(text, "lit" if (row["row"], name) in read else "")
            for name, text in zip(table["header"], row["cells"], strict=True)
        ]
        for row in table["rows"]
    ]
    names = ", ".join(cell["reference"] for cell in cells[:_NAMED_CELLS]) + ", …" * (
        result["cells_read"] > _NAMED_CELLS
    )
    shown = f" Showing {len(rows)} of {counted(table['total_rows'], 'row')}." if len(rows) < table["total_rows"] else ""
    summary = f"Read {counted(result['cells_read'], 'cell')}{': ' * bool(cells)}{names}{'.' * (names[-1:] != '…')}"
    return [Grid(["", *table["header"]], rows), line(muted(summary + shown))]
