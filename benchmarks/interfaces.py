"""The time of every command and API call beside its limit: ``python -m benchmarks.interfaces --data FOLDER``.

cold   each command in a new process, beside a bare Python start or the loading of spaCy and its model
first  the first run of all, downloads aside, in which the study guide is indexed
warm   each API call with the models loaded, singly and in a batch, beside spaCy's parse of the same text
large  commands on large files, in one process and on all cores
peer   one entailment in a new process, beside a neural model in the Python that ``--peer`` names

Times are by the wall clock. On a busy machine, ``--cpu`` counts the CPU time of all threads and workers instead.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import naturalli
from benchmarks.exams_data import CORPORA, measured, whole
from benchmarks.peers import PEER
from benchmarks.syntax import bare_parser_seconds
from naturalli.cache import cache_dir
from naturalli.formats.claims import read_claims
from naturalli.formats.pairs import read_pairs
from naturalli.formats.records import Claim, Pair
from naturalli.formats.table_tabfact import TabFact
from naturalli.syntax.models import MODELS, locate
from naturalli.syntax.sentences import split

EXAMPLES = Path(__file__).parents[1] / "examples"
NATURALLI = (sys.executable, "-m", "naturalli")
PAIR = ("No animals sleep in the kitchen.", "No young cats sleep in the kitchen.")
PARTS = ("cold", "first", "warm", "large")
Clock = Callable[[], float]


def cpu() -> float:
    """The CPU time of this process and of the children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(clock: Clock, work: Callable[[], object], repeats: int = 1) -> float:
    """The least of the times."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def run(*command: object, **options: Any) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def load_spacy() -> None:
    run(sys.executable, "-c", "import spacy, sys; spacy.load(sys.argv[1])", locate(MODELS["spacy"]))


def start_server() -> None:
    with subprocess.Popen([*NATURALLI, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        next(line for line in server.stderr if line.startswith("Serving"))
        server.terminate()


def cold(clock: Clock, work: Path, public: Path, repeats: int) -> None:
    proofs, notes, question = work / "proofs.jsonl", work / "notes", EXAMPLES / "question.json"
    proofs.write_text(run(*NATURALLI, "entail", "-p", *PAIR, "--json"), "utf-8")
    run(*NATURALLI, "download")
    commands: dict[str, Sequence[object]] = {
        "answer": ["answer", question],
        "answer, public corpus": ["answer", question, "--index", public],
        "ask": ["ask", "Which gas do plants release?"],
        "prove": ["prove", "Whales are mammals."],
        "entail": ["entail", "-p", *PAIR],
        "polarity": ["polarity", PAIR[1]],
        "verify": ["verify", EXAMPLES / "results.csv", "4 of the 5 games were in the South American Championship"],
        "check": ["check", proofs],
        "index, a page of notes": ["index", EXAMPLES / "notes", "--out", notes],
        "info": ["info", notes],
        "review": ["review", EXAMPLES / "quiz.csv", "--index", notes],
        "evaluate sample": ["evaluate", "sample"],
        "train sample": ["train", "sample", "--out", work / "model"],
        "download, with nothing to fetch": ["download"],
    }
    python = timed(clock, lambda: run(sys.executable, "-c", ""), 3 * repeats)
    usage = timed(clock, lambda: run(*NATURALLI, "--help"), 3 * repeats)
    load = timed(clock, load_spacy, repeats)
    print(f"\nA bare Python start takes {python:.3f} s, and --help {usage:.3f} s: {usage / python:.1f} times.")
    print(f"\n| a new process | seconds | times loading spaCy ({load:.2f} s) |\n|---|---|---|")
    jobs: dict[str, Callable[[], object]] = {name: partial(run, *NATURALLI, *args) for name, args in commands.items()}
    for name, job in (jobs | {"serve, until it is ready": start_server}).items():
        seconds = timed(clock, job, 1 if name.startswith("train") else repeats)
        print(f"| {name} | {seconds:.2f} | {seconds / load:.2f} |", flush=True)


def first(clock: Clock, work: Path) -> None:
    run(*NATURALLI, "download")
    cache = work / "cache"
    cache.mkdir()
    for folder in cache_dir().iterdir():
        if folder.name != "indexes":
            (cache / folder.name).symlink_to(folder)
    environment = os.environ | {"NATURALLI_CACHE": str(cache)}
    load = timed(clock, load_spacy, 2)
    seconds = timed(clock, lambda: run(*NATURALLI, "answer", EXAMPLES / "question.json", env=environment))
    print(f"\nThe first run takes {seconds:.1f} s: {seconds / load:.1f} times loading spaCy.")


def logic(data: Path, name: str) -> list[Pair]:
    return list(whole(read_pairs(data / "logic" / name)))


def scitail(data: Path) -> list[Pair]:
    return list(whole(read_pairs(data / "science" / "scitail-dev.jsonl")))


def sentences_of(pairs: Sequence[Pair]) -> list[str]:
    return list(dict.fromkeys(text for pair in pairs for text in (pair.hypothesis, *pair.premises)))


def warm(clock: Clock, data: Path, public: Path, size: int, only: str) -> None:
    base = naturalli.KnowledgeBase.open(public)
    questions, stems = measured(data, "OpenBookQA dev"), [question.stem for question in measured(data, "SciQ dev")]
    pairs = scitail(data)
    long_claims = sentences_of(pairs)
    claims = read_claims(data / "science" / "entailmentbank-train.jsonl.gz", split)
    short_claims = [claim.text for claim in claims if isinstance(claim, Claim)]
    tabfact = TabFact(data / "tables" / "tabfact")
    examples = tabfact.examples("val_natural")[::10]
    statements = [
        {"header": (s := tabfact.sheet(e.table_id)).header, "rows": s.rows, "statement": e.statement} for e in examples
    ]
    proofs = [r.to_dict() for r in whole(naturalli.entail_batch(logic(data, "sick-trial.jsonl"))) if r.proof]
    calls: dict[str, tuple[Callable[[Any], Any], Sequence[Any], Callable[[Any], Sequence[str]]]] = {
        "answer": (base.answer_batch, questions, lambda q: [f"{q.stem} {choice.text}" for choice in q.choices]),
        "ask": (base.ask_batch, stems, lambda stem: [stem]),
        "prove, short claims": (base.prove_batch, short_claims, lambda claim: [claim]),
        "prove, long claims": (base.prove_batch, long_claims, lambda claim: [claim]),
        "entail": (naturalli.entail_batch, pairs, lambda pair: [*pair.premises, pair.hypothesis]),
        "polarity": (naturalli.polarity_batch, long_claims, lambda claim: [claim]),
        "verify": (naturalli.verify_batch, statements, lambda record: [record["statement"]]),
        "check": (naturalli.check, proofs, lambda result: [*result["premises"], result["hypothesis"]]),
    }
    print(
        "\n| API call | ms alone | times the bare parse | batch | ms each | times the bare parse |\n" + "|---" * 6 + "|"
    )
    for name, (call, items, texts) in calls.items():
        if not name.startswith(only):
            continue
        call(items[:10])
        alone, batch = items[10:40], items[40 : 40 + size]
        single = sum(timed(clock, partial(call, [item])) for item in alone)
        sentences = [text for item in batch for text in texts(item)]
        bare_many = bare_parser_seconds(sentences[::2], clock)  # half before and half after, as a machine's pace drifts
        many = timed(clock, partial(call, batch))
        bare_many += bare_parser_seconds(sentences[1::2], clock)
        bare_single = sum(bare_parser_seconds(texts(item), clock) for item in alone)
        row = f"{1000 * single / len(alone):.1f} | {single / bare_single:.2f} | {len(batch):,}"
        print(f"| {name} | {row} | {1000 * many / len(batch):.2f} | {many / bare_many:.2f} |", flush=True)


def large(clock: Clock, data: Path, work: Path, public: Path) -> None:
    exams = measured(data, "OpenBookQA dev")
    pairs, med = scitail(data), logic(data, "med-dev.jsonl.gz")
    jobs: dict[str, tuple[list[object], list[dict[str, Any]]]] = {
        "answer": (
            ["answer", "--index", public],
            [{"question": q.stem, "choices": [choice.text for choice in q.choices]} for q in exams],
        ),
        "prove": (
            ["prove", "--index", public, "--file"],
            [{"claim": text} for text in sentences_of([*pairs, *med])],
        ),
        "entail": (
            ["entail", "--file"],
            [{"premises": p.premises, "hypothesis": p.hypothesis} for p in (*pairs, *med)],
        ),
    }
    print("\n| a large file | records | seconds, `--workers 1` | seconds | records a second |\n" + "|---" * 5 + "|")
    for name, (arguments, records) in jobs.items():
        (file := work / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
        command = (*NATURALLI, *arguments, file, "--json")
        alone, shared = timed(clock, partial(run, *command, "--workers", 1)), timed(clock, partial(run, *command))
        print(f"| {name} | {len(records):,} | {alone:.1f} | {shared:.1f} | {len(records) / shared:,.0f} |", flush=True)


def peer(clock: Clock, python: str, repeats: int) -> None:
    code = f"from benchmarks import peers; peers.probabilities([{PAIR!r}])"
    theirs = timed(clock, lambda: run(python, "-c", code), repeats)
    ours = timed(clock, lambda: run(*NATURALLI, "entail", "-p", *PAIR), repeats)
    print(f"\nOne entailment in a new process takes {ours:.2f} s, and {theirs:.2f} s by {PEER}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--index", type=Path, help="an index of the public corpus; without it, one is built")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--call", default="", help="time only this API call in the warm part")
    parser.add_argument("--size", type=int, default=400, help="the most items in a batch")
    parser.add_argument("--cpu", action="store_true")
    given = parser.parse_args()
    clock = cpu if given.cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        public = given.index or work / "public"
        if not given.index and set(given.parts) != {"first"}:
            naturalli.KnowledgeBase.build([given.data / "science" / "corpus" / name for name in CORPORA], public)
        if "cold" in given.parts:
            cold(clock, work, public, given.repeats)
        if "first" in given.parts:
            first(clock, work)
        if "warm" in given.parts:
            warm(clock, given.data, public, given.size, given.call)
        if "large" in given.parts:
            large(clock, given.data, work, public)
    if given.peer:
        peer(clock, given.peer, given.repeats)


if __name__ == "__main__":
    main()
