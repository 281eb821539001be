"""Pictures of what was done to an index, what an index holds, and other plain summaries."""

from collections import Counter

from naturalli.render.blocks import Block, Data, Grid, Group, Span, counted, line, muted, strong, verdict

_LISTED = 20


def change_picture(summary: Data) -> list[Block]:
    """What building, adding, removing or refreshing did."""
    blocks: list[Block] = [
        line(strong(summary["location"]), f" now holds {counted(summary['sentences'], 'sentence')}.")
    ]
    if summary["read"]:
        read = f"Read {counted(summary['read'], 'sentence')} from {counted(summary['files'], 'file')}"
        duplicates = f", {summary['duplicates']:,} of them duplicates," if summary["duplicates"] else ""
        blocks.append(line(f"{read}{duplicates} in {summary['seconds']:.1f} s."))
    if summary["resumed"]:
        blocks.append(line(f"Kept {counted(summary['resumed'], 'work unit')} from an interrupted run."))
    if summary["regenerated"]:
        blocks.append(line(f"Made again for this release: {', '.join(summary['regenerated'])}."))
    if removed := summary["removed"]:
        done = f"{'Replaced' if summary['read'] else 'Removed'} {counted(len(removed), 'document')}"
        blocks.append(Group(line(done), list(map(line, removed)), len(removed) <= _LISTED))
    if summary["skipped"]:
        reasons = ", ".join(f"{reason} {count:,}" for reason, count in summary["skipped"].items())
        blocks.append(line(f"Skipped, as stating no fact: {reasons}."))
    if files := summary["skipped_files"]:
        named = [line(f"{item['file']} ({item['reason']}) ", muted(item["detail"])) for item in files]
        blocks.append(Group(line(Span(f"{counted(len(files), 'file')} not indexed", "warn")), named))
    return blocks


def index_picture(info: Data) -> list[Block]:
    """What an index holds."""
    documents = info["documents"]
    size = f", {info['bytes'] / 1e6:,.1f} MB" if info["bytes"] else ""
    rows = [[Span(f"{count:,}"), Span(path)] for path, count in documents.items()]
    blocks: list[Block] = [
        line(strong(info["location"]), f": {counted(info['sentences'], 'sentence')}{size}"),
        line(f"{info['store'].capitalize()} store, format {info['format']}, {counted(info['segments'], 'segment')}"),
        *fields_picture({name: value or "none" for name, value in info["recipe"].items()}),
        Group(line(counted(len(documents), "document")), [Grid(["sentences", "path"], rows)], len(rows) <= _LISTED),
    ]
    if info["stale"]:
        stale = f"Its {' and '.join(info['stale'])} are from another release."
        blocks.append(line(Span(stale, "warn"), " Run: naturalli index --refresh --out INDEX"))
    return blocks


def tally_picture(verdicts: Counter[str]) -> list[Block]:
    """How many results of a batch got each verdict."""
    counts = [line(", " * bool(at), f"{n:,} ", verdict(word)) for at, (word, n) in enumerate(verdicts.most_common())]
    return [line(strong(f"{verdicts.total():,} checked: "), *counts)]


def fields_picture(fields: Data) -> list[Block]:
    """Each field on a line of its own."""
    blocks: list[Block] = []
    for name, value in fields.items():
        label = muted(f"{name.replace('_', ' ')}: ")
        if isinstance(value, dict):
            blocks += [Group(line(label), fields_picture(value))] if value else []
        else:
            blocks.append(line(label, f"{value:.4g}" if isinstance(value, float) else str(value)))
    return blocks
