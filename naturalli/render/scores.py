"""Pictures of scores, and of the items that were missed."""

from collections.abc import Iterator, Sequence

from naturalli.render.answers import answer_picture, entailment_picture
from naturalli.render.blocks import Block, Data, Grid, Group, Line, Span, counted, line, muted, strong, verdict


def scores_picture(scores: Sequence[Data]) -> list[Block]:
    """The scores on one file: a row for each system, then each item's result if the scores hold them."""
    first = scores[0]
    draw, noun = next(how for field, how in _KINDS.items() if field in first)
    title = line(strong(f"{first['data']}: " if "data" in first else ""), counted(first["total"], noun))
    return [title, *draw(scores), *(_listing(score) for score in scores if any(_items(score)))]


def misses_picture(scores: Sequence[Data]) -> list[Block]:
    """The items that each system got wrong, each folded under its text."""
    groups: list[Block] = []
    for score in scores:
        misses = [Group(head, _detail(item), False) for correct, head, item in _items(score) if not correct]
        title = f"{score['system']}: " * (len(scores) > 1) if "system" in score else ""
        groups.append(Group(line(strong(f"{title}{len(misses):,} missed")), misses, len(scores) == 1))
    return groups


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{100 * share:.1f}%"


def _interval(score: Data) -> str:
    return "{:.1f} to {:.1f}".format(*(100 * end for end in score["interval"]))


def _exam(scores: Sequence[Data]) -> list[Block]:
    rows = [
        [
            Span(score["system"]),
            strong(_percent(score["accuracy"])),
            Span(_interval(score)),
            Span(f"{score['calibration_error']:.3f}"),
            Span(f"{score['proved']:,} ({score['proved_right']:,} right)"),
        ]
        for score in scores
    ]
    blocks: list[Block] = [
        line(muted(f"Knowledge base: {scores[0]['knowledge_base']}")),
        Grid(["system", "accuracy", "95% interval", "calibration error", "proved"], rows),
    ]
    points = [point for point in scores[-1]["coverage"] if point["threshold"] in (0, 0.5, 0.7, 0.9)]
    rows = [
        [Span(f"{p['threshold']:.1f}"), Span(_percent(p["coverage"])), Span(_percent(p["accuracy"]))] for p in points
    ]
    head = line(muted(f"Accuracy against coverage, for {scores[-1]['system']}"))
    return [*blocks, Group(head, [Grid(["--min-confidence", "answered", "right"], rows)])]


def _pairs(scores: Sequence[Data]) -> list[Block]:
    (score,) = scores
    rows = [[Span(gold), *(Span(f"{n:,}") for n in row.values())] for gold, row in sorted(score["confusion"].items())]
    unlabelled = f" Left out, with no label: {score['unlabelled']:,}." if score["unlabelled"] else ""
    return [
        line(
            f"{'Two' if score['two_way'] else 'Three'}-way accuracy ",
            strong(_percent(score["accuracy"])),
            f" (95% interval {_interval(score)}).{unlabelled}",
        ),
        line(f"Proofs: precision {_percent(score['precision'])}, recall {_percent(score['recall'])}."),
        Grid(["gold \\ found", "entailment", "contradiction", "neutral"], rows),
    ]


def _tables(scores: Sequence[Data]) -> list[Block]:
    columns = [
        {
            "accuracy": _percent(score["accuracy"]),
            "simple channel": _percent(score["simple"]),
            "complex channel": _percent(score["complex"]),
            "labelled supported or refuted": _percent(score["labelled"]),
            "right among those": _percent(score["labelled_right"]),
            "calibration error": f"{score['calibration_error']:.3f}",
            **{f"accuracy of {name}": _percent(share) for name, share in score["systems"].items()},
        }
        for score in scores
    ]
    rows = [[Span(name), *(Span(column[name]) for column in columns)] for name in columns[0]]
    return [Grid(["measure", *(score.get("system", "value") for score in scores)], rows)]


_KINDS = {"confusion": (_pairs, "problem"), "coverage": (_exam, "question"), "labelled": (_tables, "statement")}


def _items(score: Data) -> Iterator[tuple[bool, Line, Data]]:
    """Whether each item was right, a line on it, and its result."""
    for item in score.get("answers", ()):
        said = muted(f" (answer {item['answer']}, key {item['key']})")
        yield item["correct"], line(muted(f"{item['id']} "), item["question"], said), item
    for item in score.get("problems", ()):
        said = muted(f" ({item['label']}, expected {item['gold']})")
        yield item["correct"], line(muted(f"{item['id']} "), item["hypothesis"], said), item
    for item in score.get("predictions", ()):
        said = muted(f" (probability {item['probability']:.2f}, is {str(item['truth']).lower()})")
        yield (item["probability"] >= 0.5) == item["truth"], line(item["statement"], said), item


def _listing(score: Data) -> Group:
    lines = [line(verdict("pass" if correct else "fail"), " ", head) for correct, head, _ in _items(score)]
    return Group(line(muted("Results" + (f" of {score['system']}" if "system" in score else ""))), lines)


def _detail(item: Data) -> list[Block]:
    if "choices" in item:
        return answer_picture(item)[1:]
    if "hypothesis" in item:
        return entailment_picture(item)
    return [line(verdict(item["label"]), muted(f" table {item['table_id']}"))]
