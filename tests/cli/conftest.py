import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from naturalli.cli import main, messages


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if line.startswith("error: ")]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(messages, "LOG_SECONDS", float("inf"))  # or a slow machine would print more

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def notes(examples, tmp_path_factory):
    """An index of the example notes."""
    from naturalli import index

    folder = tmp_path_factory.mktemp("notes") / "index"
    index.build(examples / "notes", folder, workers=1)
    return folder
