"""Compile WordNet and the lists in this folder into naturalli/data/lexicon: python -m lexicon.build"""

import argparse
import sys
from pathlib import Path

from lexicon.lists import FOLDER
from naturalli.errors import NaturalLIError

TARGET = FOLDER.parent / "naturalli" / "data" / "lexicon"


def operator_files() -> dict[Path, bytes]:
    """The operator tables, which ship as they are written."""
    return {TARGET / "operators" / path.name: path.read_bytes() for path in (FOLDER / "operators").glob("*.tsv")}


def graph_files(folder: Path) -> dict[Path, bytes]:
    """The word graph, compiled with the WordNet in ``folder``, and WordNet's notice."""
    from lexicon.compiler import compile_graph
    from lexicon.wordnet import WordNet

    wordnet = WordNet(folder)
    return {TARGET / "graph.bin": compile_graph(wordnet), TARGET / "WORDNET-LICENSE": wordnet.licence().encode()}


def stale(files: dict[Path, bytes]) -> list[Path]:
    """The shipped files that differ from ``files``, and the tables that have no source any more."""
    changed = [path for path, content in files.items() if not path.exists() or path.read_bytes() != content]
    return sorted(changed + [path for path in (TARGET / "operators").glob("*.tsv") if path not in files])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lexicon.build", description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's folder")
    parser.add_argument("--operators", action="store_true", help="only copy the operator tables")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if the shipped files are out of date")
    options = parser.parse_args()
    try:
        graph = {} if options.operators else graph_files(options.wordnet)
    except NaturalLIError as error:
        sys.exit(str(error))
    files = graph | operator_files()
    paths = stale(files)
    if options.check and paths:
        sys.exit(f"Out of date: {', '.join(path.name for path in paths)}. Run: make lexicon")
    for path in paths:
        if path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(".draft")  # a running process may have the old file mapped
            draft.write_bytes(files[path])
            draft.replace(path)
        else:
            path.unlink()


if __name__ == "__main__":
    main()
