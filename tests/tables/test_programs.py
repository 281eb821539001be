import pytest

from naturalli.errors import InputError, LimitError
from naturalli.tables.analysis import Analysis
from naturalli.tables.drills import drills
from naturalli.tables.executor import FUNCTIONS, Executor
from naturalli.tables.programs import calls, normal_form, parse, write

WEST, ROVERS, UNITED = (f"filter_eq{{all_rows; Team; {team}}}" for team in ("West", "Rovers", "United"))
OSLO = "filter_eq{all_rows; City; Oslo}"
TRUE_PROGRAMS = [
    "eq { count { all_rows } ; 4 } = true",
    "eq{sum{all_rows; points}; 88}=True",
    "round_eq{avg{all_rows; Wins}; 6.5}",
    "about_eq{median{all_rows; Points}; 25}",
    "eq{max{all_rows; Points}; 30}",
    "eq{nth_min{all_rows; Founded; 2}; 1901}",
    "eq{hop{argmin{all_rows; Last match}; Team}; United}",
    "eq{count{nth_argmax{all_rows; Points; 2}}; 2}",
    "eq{count{n_argmin{all_rows; Losses; 3}}; 3}",
    f"eq{{diff{{hop{{{ROVERS}; Last match}}; hop{{{WEST}; Last match}}}}; 30}}",
    f"eq{{ratio{{hop{{{WEST}; Points}}; hop{{{UNITED}; Points}}}}; 3}}",
    f"eq{{add{{hop{{{WEST}; Wins}}; hop{{{WEST}; Losses}}}}; 10}}",
    f"eq{{gap{{hop{{{UNITED}; Wins}}; hop{{{WEST}; Wins}}}}; 6}}",
    f"eq{{percent{{count{{{OSLO}}}; count{{filter_all{{all_rows; City}}}}}}; 50}}",
    f"and{{only{{{WEST}}}; and{{several{{{OSLO}}}; half{{{OSLO}}}}}}}",
    f"and{{before{{{WEST}; {UNITED}}}; not{{after{{{WEST}; {UNITED}}}}}}}",
    f"eq{{count{{union{{{WEST}; intersection{{{OSLO}; argmin{{{OSLO}; Wins}}}}}}}}; 2}}",
    "and{eq{uniq{all_rows; City}; 3}; eq{most_freq{all_rows; City}; Oslo}}",
    "any_eq{max_sum_group{all_rows; City; Points}; City; Oslo}",
    "any_eq{min_avg_group{all_rows; City; Points}; City; Pune}",
    "and{within{all_rows; City; Lima}; not_within{all_rows; City; Rome}}",
    "and{all_greater_eq{all_rows; Wins; 3}; most_eq{all_rows; Last match; 2024}}",
    "eq{count{filter_greater{all_rows; Last match; March 2, 2024}}; 2}",
    "eq{count{rows_greater{all_rows; Wins; Losses}}; 3}",
    "eq{hop{second{all_rows}; Score [margin]}; 2}",
    "eq{hop{last{all_rows}; Score [outcome]}; won}",
]


@pytest.mark.parametrize("text", TRUE_PROGRAMS)
def test_true_programs_stay_true_in_normal_form_and_when_rewritten(league, text):
    program = parse(text)
    assert Executor(league).truth(program) is True
    assert Executor(league).truth(normal_form(program)) is True
    assert parse(write(program)) == program


@pytest.mark.parametrize(
    "text",
    [
        "eq{sum{all_rows; Points}; 176}",
        "round_eq{avg{all_rows; Wins}; 6.4}",
        f"most_eq{{all_rows; City; hop{{{WEST}; City}}}}",
        "all_greater{all_rows; Wins; 3}",
        "within{all_rows; Points; 3}",
    ],
)
def test_false_programs(league, text):
    assert Executor(league).truth(parse(text)) is False


def test_reading_a_cell_of_no_row_is_undefined(league):
    assert Executor(league).truth(parse("eq{hop{filter_eq{all_rows; Team; Nobody}; Wins}; 3}")) is None


@pytest.mark.parametrize(
    "text", ["eq{count{all_rows}; 4", "count{all_rows}", "only{3}", "zap{1}", "within{all_rows; Hue; a}"]
)
def test_ill_formed_programs_are_errors(league, text):
    with pytest.raises(InputError):
        Executor(league).truth(parse(text))


def test_nesting_is_limited():
    with pytest.raises(LimitError):
        parse("not{" * 500 + "x" + "}" * 500)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("greater{count{all_rows}; 3}", "less{3; count{all_rows}}", True),
        ("greater{count{all_rows}; 3}", "greater{3; count{all_rows}}", False),
        (f"eq{{hop{{{WEST}; City}}; oslo}}", f"within{{{OSLO}; Team; west}}", True),
        (f"only{{{WEST}}}", f"eq{{1; count{{{WEST}}}}}", True),
        ("eq{max{all_rows; Points}; 30}", "any_eq{argmax{all_rows; Points}; Points; 30}", True),
        ("eq{max{all_rows; Points}; 30}", "any_eq{all_rows; Points; 30}", False),
    ],
)
def test_one_meaning_has_one_form(league, first, second, same):
    executor = Executor(league)
    assert (executor.meaning(parse(first)) == executor.meaning(parse(second))) is same


def test_synthesis_finds_known_programs_and_only_well_typed_ones():
    found = []
    for table, statement, program, _ in drills(300, seed=7):
        analysis = Analysis(table, statement)
        found.append(analysis.matches(program).any())
        assert all(call[0] in FUNCTIONS for each in analysis.candidates for call in calls(each.claim.program))
    assert sum(found) > 0.95 * len(found)
