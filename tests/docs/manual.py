"""Runs the manual's examples. ``python -m tests.docs.manual`` writes their present output into the pages."""

import contextlib
import io
import re
import shlex
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import typer

from naturalli.cli import app, main, messages

ROOT = Path(__file__).parents[2]
PAGES = ("README.md", "docs/tutorial.md")
REFERENCE = ROOT / "docs" / "commands.md"
MARK = "<!-- From here on, `make docs` writes this page from --help. -->\n"
SESSION = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)


def run(command):
    """What a command prints to both streams. It may end in ``> FILE``."""
    words, shown = shlex.split(command), io.StringIO()
    assert words[0] == "naturalli", command
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.object(messages, "LOG_SECONDS", float("inf")))
        out = shown
        if words[-2] == ">":
            out, words = stack.enter_context(open(words[-1], "w", encoding="utf-8")), words[:-2]
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(shown), contextlib.suppress(SystemExit):
            main(words[1:])
    lines = shown.getvalue().splitlines(keepends=True)
    return "".join(line for line in lines if not re.match(r"(Indexing|Downloading|Updating)\b", line))


def replayed(page):
    """The page with the output that each command of its sessions gives now, in a copy of the examples."""

    def session(match):
        commands = [line[2:] for line in match[0].splitlines() if line.startswith("$ ")]
        return "\n".join(f"$ {command}\n{run(command)}" for command in commands)

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        return SESSION.sub(session, (ROOT / page).read_text(encoding="utf-8"))


def reference():
    """The command reference, from each command's help."""
    root, sections = typer.main.get_command(app), []
    for name, command in root.commands.items():
        text = command.get_help(typer.Context(command, info_name=f"naturalli {name}", terminal_width=116))
        sections.append(f"\n## {name}\n\n```text\n{text}\n```\n")
    return REFERENCE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "".join(sections)


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for name in PAGES:
        (ROOT / name).write_text(replayed(name), encoding="utf-8")
