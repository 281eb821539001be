"""What holds for every command: streams, exit codes, errors and start-up."""

import json
import os
import pty
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
import typer

from naturalli import __version__
from naturalli.cli import app, batches, messages
from naturalli.index import pool

COMMANDS = list(typer.main.get_command(app).commands)
NATURALLI = (sys.executable, "-m", "naturalli")
PAIR = {"premises": ["Some cats meow."], "hypothesis": "Some animals meow."}


def jsonl(*records):
    return "".join((record if isinstance(record, str) else json.dumps(record)) + "\n" for record in records)


@pytest.mark.parametrize("command", [[], ["answer"], ["serve"]])
def test_help_imports_no_numeric_or_parsing_library(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "naturalli", *command, "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.stdout.startswith("Usage: naturalli") and "typer" in imported
    assert imported.isdisjoint({"numpy", "scipy", "sklearn", "spacy", "torch", "onnxruntime", "fastapi", "rich"})


def test_version(cli):
    assert cli("--version") == (0, f"naturalli {__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unknown_option_is_bad_usage(cli, command):
    assert cli(command, "--no-such-option")[:2] == (2, "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["entail", "A cat sleeps."],
        ["entail", "-p", "A cat sleeps."],
        ["entail", "-p", "A cat sleeps.", "A cat rests.", "--file", "pairs.jsonl"],
        ["entail", "-p", "A cat sleeps.", "A cat rests.", "--cost", "nothing=1"],
        ["entail", "-p", "A cat sleeps.", "A cat rests.", "--without", "nothing"],
        ["prove"],
        ["prove", "Cats purr.", "--fail-unless", "maybe"],
        ["verify", "results.csv"],
        ["answer", "quiz.csv", "--min-confidence", "50"],
        ["index", "--out", "index"],
        ["index", "notes", "--out", "index", "--add", "--remove"],
        ["evaluate", "sample", "--task", "chess"],
    ],
    ids=" ".join,
)
def test_bad_usage_exits_with_2(cli, arguments):
    assert cli(*arguments)[:2] == (2, "")


def test_a_files_name_is_not_taken_for_a_claim(cli, examples):
    run = cli("prove", examples / "claims.md")
    assert run.code == 2 and "--file" in run.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["answer", "absent"],
        ["ask", "--file", "absent"],
        ["prove", "--file", "absent"],
        ["prove", "Cats purr.", "--index", "absent"],
        ["review", "absent"],
        ["entail", "--file", "absent"],
        ["entail", "-p", "Cats purr.", "Cats purr.", "--lexicon", "absent"],
        ["verify", "absent", "There are 3 rows."],
        ["verify", "--file", "absent"],
        ["polarity", "--file", "absent"],
        ["check", "absent"],
        ["index", "absent", "--out", "index"],
        ["info", "absent"],
        ["evaluate", "absent"],
        ["evaluate", "absent", "--task", "entailment"],
        ["evaluate", "absent", "--task", "tables"],
        ["train", "absent", "--out", "model"],
    ],
    ids=" ".join,
)
def test_a_missing_file_is_one_line_that_names_it(cli, arguments):
    run = cli(*arguments)
    assert (run.code, run.out, len(run.err.splitlines())) == (1, "", 1)
    assert run.err.startswith("error: absent: ")


def test_bad_records_are_named_by_line_and_the_rest_are_answered_in_order(cli, monkeypatch):
    monkeypatch.setattr(batches, "CHUNK", 3)
    too_long = PAIR | {"hypothesis": "very " * 500 + "big cats meow."}
    records = [
        PAIR | {"id": "a"},
        "{broken",
        too_long,
        PAIR | {"id": 7},
        PAIR | {"hypothesis": "\u200b"},
        PAIR | {"id": "a"},
    ]
    run = cli("entail", "--file", "-", "--json", stdin=jsonl(*records))
    assert run.code == 1
    assert [(result["id"], result["label"]) for result in run.objects] == [(id, "entailment") for id in ("a", 7, "a")]
    assert [error.split()[1] for error in run.errors] == ["<stdin>:2:", "<stdin>:3:", "<stdin>:5:"]


def test_workers_give_what_one_process_gives_and_are_gone_afterwards(cli, monkeypatch, notes):
    monkeypatch.setattr(batches, "CHUNK", 2)
    monkeypatch.setattr(batches, "SECONDS_PER_WORKER", 1e-9)
    claims = [{"claim": f"Maria collected at least {number} snails."} for number in range(5, 19)]
    claims.insert(5, {"claim": "very " * 500 + "big cats meow."})
    started, start = [], pool.local_executor
    monkeypatch.setattr(pool, "local_executor", lambda count: started.append(count) or start(count))
    before = set(psutil.Process().children())
    alone, shared = (
        cli("prove", "--file", "-", "--index", notes, "--json", "--workers", count, stdin=jsonl(*claims))
        for count in (1, 2)
    )
    assert started == [1] and shared == alone
    assert (alone.code, len(alone.objects), [error.split()[1] for error in alone.errors]) == (1, 14, ["<stdin>:6:"])
    assert not any("popen_loky" in " ".join(child.cmdline()) for child in set(psutil.Process().children()) - before)


def test_a_failure_outranks_the_gate(cli):
    assert cli("entail", "--file", "-", "--fail-unless", "neutral", stdin=jsonl(PAIR)).code == 3
    assert cli("entail", "--file", "-", "--fail-unless", "neutral", stdin=jsonl(PAIR, "{broken")).code == 1


def test_a_misplaced_input_is_never_overwritten(cli, tmp_path):
    for name in ("first.jsonl", "second.jsonl"):
        (tmp_path / name).write_text(jsonl(PAIR))
    assert cli("evaluate", "--html", "first.jsonl", "second.jsonl").code == 2
    assert (tmp_path / "first.jsonl").read_text() == jsonl(PAIR)


def test_users_text_cannot_command_a_terminal_or_break_a_json_line(cli):
    text = "Cats \x1b[2J purr\u2028 loudly."
    assert "\x1b" not in cli("entail", "-p", text, text).out
    assert (
        len(cli("polarity", "--file", "-", "--json", stdin=jsonl({"id": "a\u2028b", "text": "Cats purr."})).objects)
        == 1
    )


def on_a_terminal(arguments, **environment):
    ours, theirs = pty.openpty()
    kept = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([*NATURALLI, *arguments], stdout=theirs, env=kept | {"TERM": "xterm"} | environment, check=True)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(65536).decode()


def test_colour_is_only_for_a_terminal_that_wants_it(cli, examples):
    arguments = ["verify", str(examples / "results.csv"), "There were 5 games."]
    assert "\x1b[1;32m" in on_a_terminal(arguments)
    assert "\x1b" not in on_a_terminal(arguments, NO_COLOR="1")
    assert "\x1b" not in cli(*arguments).out


def test_output_is_utf8_in_any_locale(examples):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*NATURALLI, "verify", examples / "results.csv", "There were 5 games."], capture_output=True, env=environment
    )
    assert "Taça" in done.stdout.decode()


def test_a_closed_pipe_ends_quietly(examples):
    command = [*NATURALLI, "verify", examples / "results.csv", "There were 5 games.", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_exits_with_130(tmp_path):
    os.mkfifo(pipe := tmp_path / "pairs.jsonl")
    process = subprocess.Popen(
        [*NATURALLI, "entail", "--file", pipe],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process, open(pipe, "w"):  # this returns once the command is reading
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_a_long_job_reports_progress_and_a_task_that_starts_again_is_timed_afresh(capsys, monkeypatch):
    progress, now = type(messages.progress)(), SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(messages, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    for now.seconds, done in ((0, 0), (1, 10), (11, 1200), (60, 0)):
        progress("Indexing", done, None)
    assert capsys.readouterr().err == "Indexing: 1,200\n"
