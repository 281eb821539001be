"""Download a public corpus and write it a sentence a line: ``python -m corpora.prepare NAME --out FILE``."""

import argparse
import gzip
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from corpora.catalogue import Corpus, catalogue
from naturalli.cache import cache_dir
from naturalli.errors import InputError, NaturalLIError
from naturalli.formats.download import fetch
from naturalli.progress import Progress, silent


def prepare(corpus: Corpus, out: Path, source: str | None = None, progress: Progress = silent) -> int:
    """Write the corpus to a new file, gzipped if its name says so, and give the number of sentences.

    ``source`` is a copy of the published file, or another address for it.
    """
    if out.exists():
        raise InputError("already exists", "Delete it, or name a new file.", file=out)
    if not out.parent.is_dir():
        raise InputError("no such folder", "Create it, or write elsewhere.", file=out.parent)
    source = source or corpus.address
    if source.startswith(("http://", "https://")):
        path = fetch(source, cache_dir("corpora") / "-".join(source.partition("?")[0].split("/")[-2:]), progress)
    elif not (path := Path(source)).is_file():
        raise InputError("no such file", "Check the path.", file=source)
    count = 0
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        partial = Path(scratch, out.name)
        try:
            with (gzip.open if out.suffix == ".gz" else open)(partial, "wt", encoding="utf-8") as file:
                for line in corpus.read(path):
                    if words := line.split():
                        file.write(" ".join(words) + "\n")
                        count += 1
        except (zipfile.BadZipFile, KeyError, UnicodeDecodeError) as error:
            raise InputError(f"is not the published file ({error!r})", "Download it again.", file=path) from error
        if not count:
            raise InputError("holds no sentences", "Download it again.", file=path)
        partial.replace(out)
    return count


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    from rich.console import Console
    from rich.progress import Progress as Bar

    corpora = catalogue()
    listing = "\n".join(f"{name}: {corpus.about}\n  Licence: {corpus.licence}." for name, corpus in corpora.items())
    parser = argparse.ArgumentParser(
        "python -m corpora.prepare", epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("name", choices=corpora)
    parser.add_argument("--out", type=Path, required=True, help="the file to write; end it in .gz to compress it")
    parser.add_argument("--from", dest="source", help="a copy of the published file, or another address for it")
    options = parser.parse_args(arguments)
    corpus = corpora[options.name]
    print(f"By {corpus.credit}: {corpus.home}\nLicence: {corpus.licence}.", file=sys.stderr)
    try:
        with Bar(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
            task = bar.add_task(options.name, total=None)
            count = prepare(
                corpus,
                options.out,
                options.source,
                lambda _, done, total: bar.update(task, completed=done, total=total),
            )
    except (NaturalLIError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Wrote {count:,} sentences. Next: naturalli index {options.out} --out INDEX", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
