"""The model-written problems, by linguistic kind. Each proof must also survive a trip through JSON and the checker."""

import json
from pathlib import Path

import pytest

import naturalli
from tests.logic.cases import FILES, read_cases


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_case_gets_its_label(path):
    cases = read_cases(path)
    results = naturalli.entail_batch([(case.premises, case.hypothesis) for case in cases])
    wrong = [
        (case, result)
        for case, result in zip(cases, results, strict=True)
        if result.label != case.label or (case.plausible and result.strict)
    ]
    assert wrong == []
    stored = [json.loads(json.dumps(result.to_dict())) for result in results if result.proof]
    assert [check.error for check in naturalli.check(stored)] == [None] * len(stored)


def test_the_known_faults_of_natural_logic_provers():
    (score,) = naturalli.evaluate(Path(__file__).parent / "known_faults.jsonl", "entailment")
    assert score.total == 73 and [problem.result for problem in score.problems if not problem.correct] == []
