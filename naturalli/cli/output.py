"""What goes to standard output, ``--html`` and ``--csv``, and the exit code that follows from it."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from naturalli.cli.messages import FAILED, GATE_CLOSED, progress, tell
from naturalli.errors import InputError
from naturalli.render.blocks import Block, Data, counted
from naturalli.render.spreadsheet import Row, row_of, to_csv
from naturalli.render.summaries import tally_picture

if TYPE_CHECKING:
    from naturalli.formats.records import Skipped


@dataclass
class Output:
    """Prints results as they come, and bad records among them to standard error."""

    title: str
    as_json: bool = False
    html: Path | None = None
    arcs: bool = False
    everything: bool = False
    csv: Path | None = None
    passes: Callable[[Data], bool] | None = None
    """The test of ``--fail-unless``."""
    gate: str = "fell short of --fail-unless"
    errors: int = 0
    failures: int = 0
    _pictures: list[Sequence[Block]] = field(default_factory=list)
    _rows: list[Row] = field(default_factory=list)
    _verdicts: Counter[str] = field(default_factory=Counter)
    _drawn: bool = False
    _base: str | None = None
    _skipped: Sequence["Skipped"] = ()

    def show(self, results: Iterable[Any]) -> None:
        for result in results:
            if isinstance(result, InputError):
                self.errors += 1
                tell(f"error: {result}")
                continue
            data = result if isinstance(result, dict) else result.to_dict()
            self.failures += bool(self.passes and not self.passes(data))
            self._verdicts.update(filter(None, [data.get("verdict") or data.get("label")]))
            if self.csv:
                self._rows.append(row_of(data))
            named, self._base = self._base, data.get("knowledge_base")
            is_repeated = named is not None and named == self._base and "confirmed" not in data
            self.emit([data], partial(_picture, data | {"knowledge_base": None} if is_repeated else data))

    def emit(self, lines: Iterable[Data], picture: Callable[[], Sequence[Block]]) -> None:
        """Print the objects for ``--json``, or else their picture, which is drawn only if it is needed."""
        if sys.stdout.isatty():
            progress.clear()
        if self.as_json:
            sys.stdout.writelines(map(_json_line, lines))
        blocks = picture() if self.html or not self.as_json else ()
        self.add_to_page(blocks)
        if not self.as_json:
            from naturalli.render.terminal import Terminal

            Terminal(sys.stdout, self.arcs, self.everything).draw([(), *blocks] if self._drawn else blocks)
            self._drawn = True

    def name_skipped(self, skipped: Sequence["Skipped"]) -> None:
        """Say which parts of a text are not checked."""
        for item in skipped:
            tell(f"{item.source}: skipped ({item.reason}): {item.text[:100]}")
        self._skipped = skipped

    def add_to_page(self, blocks: Sequence[Block]) -> None:
        if self.html and blocks:
            self._pictures.append(blocks)

    def finish(self, results: Iterable[Any] = ()) -> None:
        """Show the last results, write the files, and exit with the right code."""
        self.show(results)
        if self._verdicts.total() > 1:
            self.emit((), partial(tally_picture, self._verdicts))
            self._pictures = self._pictures[-1:] + self._pictures[:-1]  # on a page, it comes first
        sys.stdout.flush()
        if self.html and self._pictures:
            from naturalli.render.answers import skipped_picture
            from naturalli.render.html import page

            self.add_to_page(skipped_picture(list(map(asdict, self._skipped))))
            self.html.write_text(page(self.title, self._pictures), encoding="utf-8", errors="backslashreplace")
        if self.csv and self._rows:
            save_csv(to_csv(self._rows), self.csv)
        if self.failures:
            tell(f"{counted(self.failures, 'result')} {self.gate}.")
        if self.errors or self.failures:
            raise typer.Exit(FAILED if self.errors else GATE_CLOSED)


def save_csv(text: str, path: Path) -> None:
    """The byte order mark tells spreadsheets the encoding."""
    path.write_text(text, encoding="utf-8-sig", errors="backslashreplace", newline="")


def _json_line(data: Data) -> str:
    text = json.dumps(data, ensure_ascii=False)
    for character in "\x85\u2028\u2029":  # some readers of JSONL end a line at these
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text + "\n"


def _picture(data: Data) -> Sequence[Block]:
    from naturalli.render.pictures import picture

    return picture(data)
