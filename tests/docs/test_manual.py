import doctest
import re
import shutil

import pytest

import naturalli
from tests.docs.manual import PAGES, REFERENCE, ROOT, reference, replayed

STALE = "the manual is out of date: run make docs, and read what changed"
ALL_PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def without_decimals(text):
    """Scores and times may differ between machines."""
    return re.sub(r"\d+\.\d+", "N", text)


@pytest.mark.parametrize("page", PAGES)
def test_commands_print_what_the_page_shows(page):
    written = (ROOT / page).read_text(encoding="utf-8")
    assert "```console\n$ naturalli" in written
    assert without_decimals(written) == without_decimals(replayed(page)), STALE


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_command_reference_is_the_help():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), STALE


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    methods = [name for name, member in vars(naturalli.KnowledgeBase).items() if callable(member) and name[0] != "_"]
    assert [name for name in [*naturalli.__all__, *methods] if not re.search(rf"[`.]{name}\b", page)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ALL_PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
