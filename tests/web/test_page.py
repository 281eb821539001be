"""The page, and the files that --html writes, in a real browser."""

import shutil
import subprocess
import sys

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MARKUP = "<img src=x onerror=alert(1)>"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server):
    """The page, which must load nothing from elsewhere and raise no error."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda r: r.url.startswith((server.url, "blob:", "file:")) or faults.append(r.url))
    page.goto(server.url)
    expect(page.get_by_role("tabpanel")).to_be_visible()
    yield page
    page.close()
    assert faults == []


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    return page.get_by_role("tabpanel")


def done(panel):
    expect(panel.locator(".results")).to_have_attribute("aria-busy", "false")
    return panel.locator(".results")


@pytest.mark.parametrize("tab", ["Answer", "Ask", "Prove", "Entail", "Verify"])
def test_every_example_gives_a_picture_that_fits_a_narrow_screen(page, tab):
    page.set_viewport_size({"width": 340, "height": 700})
    panel = open_tab(page, tab)
    examples = panel.get_by_role("group", name="Examples").get_by_role("button").all()
    assert examples
    for example in examples:
        example.click()
        expect(done(panel).locator(".naturalli").first).to_be_visible()
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 340


def test_a_proof_by_keyboard_alone(page):
    for key in ("Tab", "End", "ArrowLeft", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("Some cats meow.")
    page.keyboard.press("Tab")
    page.keyboard.type("Some animals meow.\n")
    results = done(page.get_by_role("tabpanel"))
    expect(results.locator(".good").first).to_have_text("entailment")
    expect(results.locator("mark").last).to_have_text("animals")
    results.get_by_text("Dependency arcs").first.press("Enter")
    expect(results.locator("svg").first).to_contain_text("nsubj")


def test_a_workbook_is_uploaded_its_cells_lit_and_the_verdict_saved(page, tmp_path):
    book = openpyxl.Workbook()
    for row in (["City", "Sales"], ["Oslo", 12], ["Lima", 30], [MARKUP, 7]):
        book.active.append(row)
    book.save(tmp_path / "sales.xlsx")
    panel = open_tab(page, "Verify")
    panel.get_by_label("Or upload").set_input_files(tmp_path / "sales.xlsx")
    panel.get_by_label("Statements").fill("Lima has higher sales than Oslo.")
    panel.get_by_label("Statements").press("Control+Enter")
    results = done(panel)
    assert {"12", "30"} <= set(results.locator("mark").all_inner_texts())
    expect(results.get_by_role("cell", name=MARKUP)).to_be_visible()
    with page.expect_download() as download:
        panel.get_by_role("button", name="Save as CSV").click()
    assert "Lima has higher sales than Oslo.,supported" in download.value.path().read_text(encoding="utf-8-sig")


def test_an_error_is_shown_as_text_in_place_of_the_old_result(page):
    panel = open_tab(page, "Entail")
    panel.get_by_role("button", name="Two premises").click()
    expect(done(panel)).to_contain_text("entailment")
    panel.get_by_label("Hypothesis").fill(MARKUP + " word" * 500)
    panel.get_by_role("button", name="Look for a proof").click()
    expect(panel.get_by_role("alert")).to_contain_text(MARKUP)
    expect(done(panel)).to_be_empty()


def test_the_page_follows_the_dark_scheme(page):
    def text_colour(scheme):
        page.emulate_media(color_scheme=scheme)
        return page.evaluate("() => getComputedStyle(document.body).color")

    assert (text_colour("light"), text_colour("dark")) == ("rgb(0, 0, 0)", "rgb(255, 255, 255)")


def test_a_written_page_stands_alone_and_keeps_text_as_text(page, tmp_path):
    command = ["entail", "-p", "Some cats meow.", "-p", MARKUP, "Some animals meow.", "--html", tmp_path / "proof.html"]
    subprocess.run([sys.executable, "-m", "naturalli", *command], check=True, capture_output=True)
    page.goto((tmp_path / "proof.html").as_uri())
    expect(page.locator("mark").last).to_have_text("animals")
    assert MARKUP in page.locator("body").text_content()
    assert page.locator("img, script, link").count() == 0
