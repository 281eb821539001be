"""Text that a document holds without asserting it, and statements that hold only with their conditions."""

import unicodedata

import pytest


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("## Debunked claims", "myth"),
        ("## Ten ideas, debunked", "myth"),
        ("## Superstitions", "myth"),
        ("## Old beliefs", "myth"),
        ("Do not assume that:", "myth"),
        ("Correct the mistakes in these sentences:", "quiz"),
        ("Say whether these are true.", "quiz"),
        ("## Self-check", "quiz"),
        ("Avoid the following:", "condition"),
        ("## Planned features", "planned"),
    ],
)
def test_lists_that_state_no_fact(read, title, reason):
    result = read("f.md", f"{title}\n\n- The Earth is flat.\n\n## Rocks\n\nGranite is hard.\n")
    assert ("The Earth is flat.", reason) in [(item.text, item.reason) for item in result.skipped]
    assert result.texts[-1] == "Granite is hard."
    assert not any("flat" in text for text in result.texts)


@pytest.mark.parametrize("title", ["## Pasteur disproved spontaneous generation", "## Fix the error in the log"])
def test_titles_that_only_mention_a_falsehood(read, title):
    assert read("f.md", f"{title}\n\n- Germs come from germs.\n").texts == ["Germs come from germs."]


@pytest.mark.parametrize(
    "text",
    [
        "If the light is red:\n\n- The battery is empty.",
        "If the light is red, then:\n\n1. the battery is empty",
        "If the light is red:\n\nThe battery is empty.",
        "## If the light is red\n\n- The battery is empty.",
    ],
)
def test_an_item_keeps_its_condition(read, text):
    assert read("f.md", text).texts == ["If the light is red, the battery is empty."]


@pytest.mark.parametrize(("before", "kept"), [("These limits apply to trials.", True), ("Trials are free.", False)])
def test_a_sentence_leads_into_a_list_only_if_it_points_to_it(read, before, kept):
    assert read("f.md", f"{before}\n\n- Storage is 5 GB.").kept[-1].context == (before,) * kept


def test_an_item_keeps_its_never(read):
    assert read("f.md", "Never:\n\n- Open the case.").texts == ["Never open the case."]


@pytest.mark.parametrize("verdict", ["No", "F", "Wrong", "✗"])
def test_a_claim_beside_its_denial(read, verdict):
    table = f"| Claim | Verdict |\n|---|---|\n| Toads cause warts. | {verdict} |\n| Toads eat flies. | Yes |"
    assert read("f.md", table).texts == ["Toads eat flies."]


def test_a_table_of_features_speaks_of_its_columns(read):
    table = "| Feature | Free | Pro |\n|---|---|---|\n| storage | 5 GB | 50 GB |"
    assert read("f.md", table).texts == ["The storage of Free is 5 GB.", "The storage of Pro is 50 GB."]


@pytest.mark.parametrize(
    ("subject", "header", "cell", "said"),
    [
        ("Mars", "Has rings", "No", "Mars does not have rings."),
        ("Bats", "Has wings", "✓", "Bats have wings."),
        ("Emu", "Can fly", "✗", "Emu cannot fly."),
        ("Yew", "Is it toxic?", "Yes", "Yew is toxic."),
        ("Bats", "Lays eggs", "no", "Bats do not lay eggs."),
        ("Yew", "Edible", "No", "Yew is not edible."),
        ("Basic", "Phone support", "FALSE", "Basic does not have phone support."),
        ("Hostel", "Pets allowed?", "No", "Pets are not allowed for Hostel."),
        ("Snake", "Legs", "None", "Snake does not have legs."),
        ("Ant", "Number of legs", "6", "Ant has 6 legs."),
        ("Venus", "Moons", "0", "Venus has no moons."),
        ("Owls", "Lives in", "barns", "Owls live in barns."),
        ("Museum", "Opens", "9 am", "Museum opens at 9 am."),
        ("Radium", "Discovered by", "Curie", "Radium was discovered by Curie."),
        ("Acme", "Founded", "1950", "Acme was founded in 1950."),
        ("Ann", "Joined", "3 May 2020", "Ann joined on 3 May 2020."),
        ("Ann", "Role", "Treasurer", "Ann is treasurer."),
        ("Leo", "Weight (kg)", "190", "The weight of Leo is 190 kg."),
        ("Pro", "Price ($)", "5", "The price of Pro is $5."),
        ("Gout", "Causes", "uric acid", "The causes of Gout are uric acid."),
        ("Pro", "Price", "n/a", None),
    ],
)
def test_a_cell_is_worded_by_its_header(read, subject, header, cell, said):
    assert read("f.md", f"| Name | {header} |\n|---|---|\n| {subject} | {cell} |").texts == [said] * bool(said)


def test_cells_that_span_rows_and_columns(read):
    page = """<table><tr><th>Plan<th>region<th>price<th>deposit
<tr><td rowspan=2>Pro<td>EU<td>$5<td rowspan="2">$1<tr><td>US<td>$7
<tr><td>Team<td>EU<td colspan=2>$9</table>"""
    assert [(sentence.text, sentence.context) for sentence in read("f.html", page).kept] == [
        ("The price of Pro is $5.", ("region EU",)),
        ("The deposit of Pro is $1.", ("region EU",)),
        ("The price of Pro is $7.", ("region US",)),
        ("The deposit of Pro is $1.", ("region US",)),
        ("The region of Team is EU.", ()),
        ("The price of Team is $9.", ()),
        ("The deposit of Team is $9.", ()),
    ]


def test_a_style_sheet_strikes_text_out_and_radio_buttons_are_choices(read):
    page = """<style>/* prices */ .c1{color:red} span.c2, .c3 { text-decoration: line-through }</style>
<p class=c1>The plan costs <span class="c1 c2">$20</span> $10.<p class=c3>Shipping is free.
<p class="line-through">Returns are free.<p style="visibility: hidden">Dogs meow.
<p><input type=radio> The Sun is a planet. <input type=radio> Mars is a star."""
    assert read("f.html", page).texts == ["The plan costs $10."]


def test_accents_and_control_characters_are_tidied(read):
    typed = unicodedata.normalize("NFD", "\x1b[32mCafés serve crème brûlée.\x1b[0m")
    assert read("f.txt", typed).texts == ["Cafés serve crème brûlée."]
