"""How indexing and answering scale: ``python -m benchmarks.scale --data FOLDER [--solr URL]``.

rate     indexing from text at the smallest size, against the bare parser
workers  the same with two workers against one, beside what this machine gives two bare parsers
large    indexing from text with two workers at the other sizes, against the bare parser on a sample of the same text
sizes    bytes, opening time, and time a question and a claim at each size; ``scale_corpus`` says how they are made
solr     the proofs and the accuracy of Solr against the embedded store, at the second size
"""

import argparse
import gzip
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks.scale_corpus import synthesise, write_text
from naturalli import index, lexicon
from naturalli.api.batches import collecting_rarely
from naturalli.formats.questions import read_questions
from naturalli.formats.records import Question
from naturalli.index import nearest
from naturalli.index.locations import is_url
from naturalli.index.vectors import embed
from naturalli.syntax import load_parser

PARTS = ["rate", "workers", "large", "sizes", "solr"]
SIZES = (23_000, 230_000, 2_300_000)
QUESTIONS = 192
BARE_LINES = 10_000
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

Row = dict[str, Any]


def isolated(job: Callable[..., Row | None], *args: Any) -> Row:
    """Run a job in a fresh process. Adds the peak memory of it and its workers together, and the other load."""
    command = [sys.executable, "-m", "benchmarks.scale", "--job", json.dumps([job.__name__, *args], default=str)]
    before, peak, started = psutil.cpu_times(), 0, time.perf_counter()
    with (
        tempfile.TemporaryFile() as stdout,
        subprocess.Popen(command, stdout=stdout, env=os.environ | ONE_THREAD) as process,
    ):
        own = psutil.Process(process.pid)
        while process.poll() is None:
            try:
                peak = max(peak, sum(member.memory_info().rss for member in [own, *own.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.2)
        stdout.seek(0)
        output = stdout.read()
    if process.returncode:
        raise SystemExit(f"{job.__name__} failed")
    row, after = json.loads(output), psutil.cpu_times()
    others = after.user + after.nice + after.system - before.user - before.nice - before.system - row["cpu"]
    return row | {"peak": peak, "other_cores": max(others, 0) / (time.perf_counter() - started)}


def run_job(name: str, *args: Any) -> None:
    row = globals()[name](*args) or {}
    print(json.dumps(row | {"cpu": cpu_seconds()}))


def cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    return sum(os.times()[:4])


def bare_parse(corpus: str, step: int = 1) -> Row:
    from benchmarks.syntax import bare_parser_seconds

    readings = []

    def clock() -> float:
        readings.append(cpu_seconds())
        return time.perf_counter()

    seconds = bare_parser_seconds(Path(corpus).read_text("utf-8").splitlines()[::step], clock)
    return {"seconds": seconds, "work": readings[1] - readings[0]}


def indexing(corpus: list[str], out: str, workers: int, vectors: bool) -> Row:
    """The clock starts with the first parser loaded, as the bare parser's does. It covers the workers' start-up."""
    load_parser()
    started, cpu = time.perf_counter(), cpu_seconds()
    summary = index.build(corpus, out, vectors=vectors, workers=workers)
    return {"seconds": time.perf_counter() - started, "work": cpu_seconds() - cpu, "sentences": summary.sentences}


def making(source: str, out: str, size: int, real: int) -> None:
    synthesise(Path(source), Path(out), size, real)


class Timed:
    """An index that adds up the time spent in its methods."""

    def __init__(self, inner: index.Index, clock: Callable[[], float]) -> None:
        self.inner, self.clock, self.seconds = inner, clock, 0.0

    def __len__(self) -> int:
        return len(self.inner)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.inner, name)

        def timed(*args: Any) -> Any:
            started = self.clock()
            result = member(*args)
            self.seconds += self.clock() - started
            return result

        return timed if callable(member) else member


def watched(location: str) -> Any:
    """Times are CPU time, but a wait for Solr counts as time in the index."""
    return Timed(index.open_index(location), time.perf_counter if is_url(location) else time.process_time)


def answering(location: str, exam: str, limit: int | None) -> Row:
    """Answer the exam in one batch, after one question has loaded the models and verified the files."""
    from naturalli.qa.answerer import Answerer

    questions = [question for question in read_questions(exam) if isinstance(question, Question)]
    opened = watched(location)
    opening = statistics.median(
        timeit.repeat(lambda: index.open_index(location), timer=opened.clock, number=1, repeat=99)
    )
    answerer = Answerer(opened, load_parser(), lexicon.load())
    answerer.answer(questions[-1:])
    first, cpu, opened.seconds = opened.seconds, time.process_time(), 0.0
    with collecting_rarely():
        answers = answerer.answer(questions[:limit])
    return {
        "open": opening,
        "first": first,
        "question": (time.process_time() - cpu) / len(answers),
        "in_index": opened.seconds / len(answers),
        "accuracy": statistics.mean(a.answer == q.key for a, q in zip(answers, questions, strict=False)),
        "proofs": [choice.proof and choice.proof.to_dict() for answer in answers for choice in answer.choices],
    }


def proving(location: str, source: str) -> Row:
    """Parse and prove some of the sentences of ``source``: as they are, without their adjectives, and negated."""
    from naturalli.search.prover import Prover

    own, opened, prover, variants = index.open_index(source), watched(location), Prover(lexicon.load()), []
    for sentence in own.sentences(range(0, len(own), len(own) // 300)):
        shorter = " ".join(word.form for word in sentence.tree.words if word.deprel != "amod")
        variants += [sentence.text, shorter, sentence.text.replace(" are ", " are not ")]
    first, *claims = dict.fromkeys(variants)
    prover.prove(load_parser().parse([first]), opened)
    opened.texts(range(0, len(opened), 1000))
    cpu, opened.seconds = time.process_time(), 0.0
    with collecting_rarely():
        outcomes = prover.prove(load_parser().parse(claims), opened)
    return {
        "claim": (time.process_time() - cpu) / len(claims),
        "in_index": opened.seconds / len(claims),
        "proofs": [outcome.proof and outcome.proof.to_dict() for outcome in outcomes],
    }


def sample(corpora: list[Path], work: Path, size: int) -> Path:
    """So many lines of the corpora, in evenly spread runs, so that pronouns resolve."""
    lines = [line for path in corpora for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    starts = np.linspace(0, len(lines) - 100, size // 100).astype(int)
    corpus = work / "sample.txt"
    corpus.write_text("\n".join(line for start in starts for line in lines[start : start + 100]), "utf-8")
    return corpus


@cache
def from_text(corpus: Path, workers: int) -> Row:
    return isolated(indexing, [corpus], corpus.with_suffix(""), workers, False)


def speeds(size: int, rows: dict[str, Row]) -> None:
    table(f"{size:,} sentences", "a second", "a CPU second", "peak GB", "cores busy with other work")
    for name, row in rows.items():
        both = f"{size / row['seconds']:,.0f} | {size / row['work']:,.0f}"
        print(f"| {name} | {both} | {row['peak'] / 1e9:.2f} | {row['other_cores']:.2f} |")


def rate(corpus: Path, size: int) -> None:
    bare, one = isolated(bare_parse, corpus), from_text(corpus, 1)
    speeds(size, {"bare parser": bare, "one worker": one})
    shares = f"{bare['seconds'] / one['seconds']:.0%}, and by CPU time {bare['work'] / one['work']:.0%}"
    print(f"\nOne worker against the bare parser: {shares}", flush=True)


def two_bare_parsers(corpus: Path, step: int) -> list[Row]:
    with ThreadPoolExecutor(2) as both:
        return list(both.map(isolated, [bare_parse] * 2, [corpus] * 2, [step] * 2))


def two_workers(corpus: Path, size: int) -> None:
    """Two cores of a virtual machine may be two threads of one, so two bare parsers show the most that can be had."""
    one, two = from_text(corpus, 1), from_text(corpus, 2)
    speeds(size, {"one worker": one, "two workers": two})
    print(f"\nTwo workers against one: {one['seconds'] / two['seconds']:.2f} times", flush=True)
    alone = isolated(bare_parse, corpus, 6)["seconds"]
    together = statistics.mean(row["seconds"] for row in two_bare_parsers(corpus, 6))
    print(f"Two bare parsers against one, on every sixth line: {2 * alone / together:.2f} times", flush=True)


def large(source: Path, work: Path, wanted: list[int]) -> None:
    """The rates are by CPU time, with both cores busy: two bare parsers read a sample, before the build and after."""
    table("lines", "sentences", "a CPU second", "the bare parser", "share", "peak GB")
    for size in wanted[1:]:
        corpus = work / f"text-{size}.txt"
        write_text(source, corpus, size, wanted[1])
        step = max(size // BARE_LINES, 1)
        before, row, after = two_bare_parsers(corpus, step), from_text(corpus, 2), two_bare_parsers(corpus, step)
        ours = row["sentences"] / row["work"]
        theirs = size / step / statistics.mean(bare["work"] for bare in before + after)
        rates = f"{ours:,.0f} | {theirs:,.0f} | {ours / theirs:.0%}"
        print(f"| {size:,} | {row['sentences']:,} | {rates} | {row['peak'] / 1e9:.2f} |", flush=True)


def table(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def made(source: Path, work: Path, size: int, real: int) -> tuple[Path, Row]:
    """The index of a size, and the figures of its making. One that ``--work`` already holds is used again."""
    out, figures = work / str(size), work / f"{size}.json"
    if not figures.exists():
        figures.write_text(json.dumps(isolated(making, source, out, size, real)))
    return out, json.loads(figures.read_text())


def sizes(source: Path, work: Path, wanted: list[int], exam: Path) -> None:
    columns = ["sentences", "segments", "peak GB to write", "bytes a sentence", "ms to open", "s on first use"]
    table(*columns, "ms a question", "of which in the index", "ms a claim", "of which in the index", "nearest found")
    for size in wanted:
        out, build = made(source, work, size, wanted[1])
        info, run = index.info(out), isolated(answering, out, exam, QUESTIONS)
        claims = isolated(proving, out, work / str(wanted[0]))
        print(
            f"| {info.sentences:,} | {info.segments} | {build['peak'] / 1e9:.2f} | {info.bytes / info.sentences:.0f} "
            f"| {run['open'] * 1e3:.2f} | {run['first']:.2f} "
            f"| {run['question'] * 1e3:.1f} | {run['in_index'] * 1e3:.1f} "
            f"| {claims['claim'] * 1e3:.1f} | {claims['in_index'] * 1e3:.2f} | {recall(out, exam):.1%} |",
            flush=True,
        )


def recall(location: Path, exam: Path) -> float:
    """The share of each question's ten nearest stored vectors that the search finds."""
    opened = index.open_index(location)
    queries = embed([question.stem for question in read_questions(exam) if isinstance(question, Question)][:200])
    ids, scores = [], []
    for block in np.array_split(np.arange(len(opened)), 1 + len(opened) // nearest.EXACT_ROWS):
        cosines = queries @ opened.vectors(block.tolist()).T
        top = np.argpartition(-cosines, 10, axis=1)[:, :10]
        ids.append(block[top])
        scores.append(np.take_along_axis(cosines, top, axis=1))
    exact = np.take_along_axis(np.hstack(ids), np.argsort(-np.hstack(scores), axis=1)[:, :10], axis=1)
    found = opened.nearest(queries, 10)
    return float(np.mean([np.isin(own, hits.ids).mean() for own, hits in zip(exact, found, strict=True)]))


def solr(folder: Path, url: str, exam: Path) -> None:
    index.upload(folder, url)
    table("store", "accuracy", "ms a question in the index", "cores busy with Solr and other work")
    proofs = []
    for name, location in {"embedded": folder, "Solr": url}.items():
        run = isolated(answering, location, exam, None)
        print(
            f"| {name} | {run['accuracy']:.1%} | {run['in_index'] * 1e3:.1f} | {run['other_cores']:.2f} |", flush=True
        )
        proofs.append(run["proofs"] + isolated(proving, location, folder)["proofs"])
    same, found = sum(ours == theirs for ours, theirs in zip(*proofs, strict=True)), sum(map(bool, proofs[0]))
    print(f"\nOf {len(proofs[0]):,} choices and claims, {found:,} have a proof; the stores agree on {same:,}.")


def main() -> None:
    if sys.argv[1:2] == ["--job"]:
        return run_job(*json.loads(sys.argv[2]))
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--index", type=Path, help="an index of the public corpus, to save building one")
    options.add_argument("--work", type=Path, help="a folder in which to keep the indexes for another run")
    options.add_argument("--solr", help="the URL of a collection to create or replace")
    options.add_argument("--sizes", type=int, nargs="+", default=list(SIZES), help="at least two")
    options.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = options.parse_args()
    corpora, exam = (
        sorted((args.data / "science" / "corpus").glob("*.gz")),
        args.data / "science" / "arc-easy-dev.jsonl",
    )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        work = args.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        corpus = sample(corpora, work, args.sizes[0])
        if "rate" in args.only:
            rate(corpus, args.sizes[0])
        if "workers" in args.only:
            two_workers(corpus, args.sizes[0])
        source = args.index or work / "public"
        if {"large", "sizes", "solr"} & set(args.only) and not source.exists():
            row = isolated(indexing, corpora, source, 2, True)
            speeds(row["sentences"], {"two workers, with vectors": row})
        if "large" in args.only:
            large(source, work, args.sizes)
        if "sizes" in args.only:
            sizes(source, work, args.sizes, exam)
        if "solr" in args.only and args.solr:
            solr(made(source, work, args.sizes[1], args.sizes[1])[0], args.solr, exam)
    return None


if __name__ == "__main__":
    main()
