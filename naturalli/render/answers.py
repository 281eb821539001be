"""Pictures of answers, of verdicts on sentences, and of a quiz's review."""

from collections.abc import Sequence

from naturalli.render.blocks import Block, Data, Group, Line, Span, counted, line, muted, strong, verdict
from naturalli.render.proofs import ARROWS, arcs, cited, proof_blocks

_PROBLEMS = {
    "disagrees": "The notes disagree with the key",
    "not covered": "The notes do not cover this",
    "needs figure": "This needs a figure",
}


def answer_picture(answer: Data) -> list[Block]:
    """The question, the answer, and each choice, with the best one's grounds unfolded."""
    choices = answer["choices"]
    best = next((c for c in choices if c["label"] == answer["answer"]), max(choices, key=lambda c: c["score"]))
    said = Span("withheld", "warn") if answer["abstained"] else strong(f"{best['label']}. {best['text']}")
    blocks: list[Block] = [
        line(strong(answer["question"])),
        line("Answer: ", said, muted(f"  (confidence {answer['confidence']:.2f})")),
    ]
    if answer["key"] is not None and not answer["abstained"]:
        blocks.append(line(Span(f"The key says {answer['key']}.", "muted" if answer["correct"] else "bad")))
    if answer["guess"]:
        blocks.append(line(Span("This is a guess: nothing in the knowledge base supports it.", "warn")))
    if answer["needs_figure"]:
        blocks.append(line(Span("The question refers to a figure that it does not include.", "warn")))
    blocks += [candidate(f"{c['label']}. {c['text']}", c, c is best) for c in choices]
    return [*blocks, *_base(answer)]


def open_answer_picture(result: Data) -> list[Block]:
    """The answers to a question with no choices, best first."""
    none: list[Block] = [line(Span("No answer found.", "warn"))]
    found: list[Block] = [
        candidate(f"{n}. {each['text']}", each, n == 1) for n, each in enumerate(result["answers"], 1)
    ]
    return [line(strong(result["question"])), *(found or none), *_base(result)]


def claim_picture(result: Data) -> list[Block]:
    """A claim's verdict and its grounds, or those of each of its sentences."""
    score = () if result["proof"] else line("  ", _score(result))
    is_reworded = result["statement"] != result["claim"] and not result["proof"]
    reading = [line(muted("Read as: "), result["statement"])] if is_reworded else []
    parts = [block for part in result["parts"] for block in claim_picture(part | {"knowledge_base": None})]
    body = [*reading, *_reason(result), *(parts or _grounds(result)), *_base(result)]
    return [Group(line(_verdict(result), " ", strong(result["claim"]), score), body)]


def entailment_picture(result: Data) -> list[Block]:
    """The label, and the proof or the reason that there is none."""
    head = line(verdict(result["label"]), " ", strong(result["hypothesis"]))
    used = {item["source"] for item in result["evidence"]}
    premises = ({"text": text, "source": f"premise {number}"} for number, text in enumerate(result["premises"], 1))
    unused = [cited(premise) for premise in premises if premise["source"] not in used]
    rest = [Group(line(muted("Not used" if used else "Given")), unused)] if unused else []
    return [Group(head, [*_reason(result), *_grounds(result), *rest])]


def polarity_picture(result: Data) -> list[Block]:
    """The sentence with an arrow on each word."""
    words = [(word["word"], ARROWS[word["polarity"]]) for word in result["words"]]
    marked = (line(word, Span(arrow * any(map(str.isalnum, word)), "mark"), " ") for word, arrow in words)
    return [line(*marked), arcs(result["tree"])]


def check_picture(result: Data) -> list[Block]:
    """Whether a stored proof holds."""
    if not result["valid"]:
        return [line(verdict("invalid"), f" {result['place']}: {result['error']}")]
    proof = result["proof"]
    shows = f"{'strict' if proof['strict'] else 'plausible'} {proof['label']}"
    trust = muted(f"Its premises are in {result['knowledge_base']}.") if result["confirmed"] else None
    trust = trust or Span("Its premises are unconfirmed: give --index to confirm them.", "warn")
    head = line(verdict("valid"), f" {result['place']}: {shows} of ", strong(proof["hypothesis"]["text"]))
    return [Group(head, proof_blocks(proof), False), line("  ", trust)]


def review_picture(review: Data) -> list[Block]:
    """The questions of a quiz that need a look."""
    findings = review["findings"]
    blocks: list[Block] = [line(strong(f"{counted(review['total'], 'question')}, {len(findings):,} to look at"))]
    for finding in findings:
        keyed, chosen, disagrees = finding["keyed"], finding["chosen"], finding["problem"] == "disagrees"
        body: list[Block] = [line(Span(_PROBLEMS[finding["problem"]], "bad" if disagrees else "warn"))]
        body.append(candidate(f"Key: {keyed['label']}. {keyed['text']}", keyed, keyed["verdict"] == "refuted"))
        if disagrees and chosen["label"] != keyed["label"]:
            body.append(candidate(f"Notes: {chosen['label']}. {chosen['text']}", chosen, True))
        blocks.append(Group(line(muted(f"{finding['id']}. "), finding["question"]), body))
    return [*blocks, *_base(review)]


def skipped_picture(skipped: Sequence[Data]) -> list[Block]:
    """The parts of a text that were not checked."""
    parts = [line(item["text"], muted(f"  ({item['reason']})")) for item in skipped]
    return [Group(line(muted("Not checked")), parts)] if parts else []


def candidate(name: str, result: Data, is_open: bool) -> Group:
    head = line(_score(result), "  ", strong(name) if is_open else name, "  ", _verdict(result))
    statement = [] if result["proof"] else [line(muted("As a statement: "), result["statement"])]
    return Group(head, [*statement, *_grounds(result)], is_open)


def _grounds(result: Data) -> list[Block]:
    """The proof, or the two that conflict; then a chain, and the evidence that neither has cited."""
    evidence, blocks = result.get("evidence", ()), list[Block]()
    proofs = {"Proof": result["proof"]} if result["proof"] else {}
    if conflict := result.get("conflict"):
        blocks.append(line(Span("The sources prove both this and its denial.", "bad")))
        proofs = {"Proof for": conflict[0], "Proof against": conflict[1]}
    for title, proof in proofs.items():
        blocks += proof_blocks(proof, evidence, title)
    shown = {premise["text"] for proof in proofs.values() for premise in proof["premises"]}
    if (chain := result.get("chain")) and not proofs:
        blocks.append(Group(line(muted("A chain of shared words, which is not a proof")), _chain(chain)))
        shown |= {sentence["text"] for sentence in chain["sentences"]}
    if rest := [cited(item) for item in evidence if item["text"] not in shown]:
        title = (
            "Nearest sentences" if result.get("verdict") == "unsupported" else "Other evidence" if shown else "Evidence"
        )
        blocks.append(Group(line(muted(title)), rest))
    return blocks


def _chain(chain: Data) -> list[Block]:
    blocks: list[Block] = [cited(chain["sentences"][0])]
    for words, sentence in zip(chain["links"], chain["sentences"][1:], strict=True):
        blocks += [line(muted(f"  linked by: {', '.join(words)}")), cited(sentence)]
    return blocks


def _verdict(result: Data) -> Line:
    word = result["verdict"]
    plausible = Span("(plausible)", "warn") if result["proof"] and not result["strict"] else None
    return line(
        muted(word) if word == "unsupported" and "claim" not in result else verdict(word),
        *((" ", plausible) if plausible else ()),
    )


def _score(result: Data) -> Span:
    return Span(f"{result['score']:.2f}", "score")


def _reason(result: Data) -> list[Block]:
    reason = result.get("reason")
    return [line(muted("Why: "), reason)] if reason and not result["proof"] and not result.get("conflict") else []


def _base(result: Data) -> list[Block]:
    return [line(muted(f"Knowledge base: {name}"))] if (name := result["knowledge_base"]) else []
