import sys

import docx
import pptx
import pytest
from fpdf import FPDF
from PIL import Image

from naturalli.errors import ModelError

PROSE = (
    "Owls hunt at night, when the mice of the fields come out to look for seeds and for the other things that they "
    "like to eat before the sun rises over the hills."
)


def test_pdf(read, tmp_path):
    pdf = FPDF()

    def put(text, size=11, style=""):
        pdf.set_font("helvetica", style, size)
        pdf.multi_cell(0, size / 2, text, new_x="LMARGIN", new_y="NEXT", align="L")

    for number, (title, body) in enumerate([("Owls", PROSE), ("Myths", "Bats are blind."), ("Bats", "Bats fly.")], 1):
        pdf.add_page()
        put("A field guide", 9)
        put(title, 18)
        put(body)
        put("Owls eat stones.", style="S")
        pdf.text(100, 285, str(number))
    pdf.add_page()
    pdf.image(Image.new("L", (50, 50)))
    pdf.output(tmp_path / "f.pdf")
    result = read(tmp_path / "f.pdf")
    assert [(s.page, s.text, s.context) for s in result.kept] == [(1, PROSE, ("Owls",)), (3, "Bats fly.", ("Bats",))]
    assert result.kept[1].source.endswith("f.pdf, page 3")
    assert {("page 4", "scanned"), ("page 1", "struck out")} <= {(item.place, item.reason) for item in result.skipped}


def test_a_scanned_pdf_is_named(read, tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.image(Image.new("L", (50, 50)))
    pdf.output(tmp_path / "f.pdf")
    assert [(item.place, item.reason) for item in read(tmp_path / "f.pdf").skipped] == [(None, "scanned")]


def test_docx(read, tmp_path):
    document = docx.Document()
    document.add_heading("Owls", 1)
    document.add_paragraph("Owls hunt. ").add_run("Owls eat stones.").font.strike = True
    document.add_paragraph("Owls have:")
    document.add_paragraph("talons", "List Bullet")
    for line in ("Which is true?", "A. Owls swim.", "B. Owls fly."):
        document.add_paragraph(line)
    table = document.add_table(2, 2)
    for at, text in enumerate(["Term", "Definition", "Owlet", "a young owl"]):
        table.cell(at // 2, at % 2).text = text
    document.save(tmp_path / "f.docx")
    assert [(s.line, s.text, s.context[0]) for s in read(tmp_path / "f.docx").kept] == [
        (2, "Owls hunt.", "Owls"),
        (4, "Owls have talons.", "Owls"),
        (8, "Owlet is a young owl.", "Owls"),
    ]


def test_pptx(read, tmp_path):
    deck = pptx.Presentation()
    slides = [
        ("The heart", "Pumps blood\nVeins carry blood\nHearts think"),
        ("Common myths", "Bats are blind"),
        ("Which is true?", "A. Owls swim\nB. Owls fly"),
    ]
    for title, body in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.slides[0].placeholders[1].text_frame.paragraphs[2].runs[0].font._element.set("strike", "sngStrike")
    deck.slides[0].notes_slide.notes_text_frame.text = "Blood is red."
    deck.save(tmp_path / "f.pptx")
    assert [(s.page, s.text) for s in read(tmp_path / "f.pptx").kept] == [
        (1, "The heart pumps blood."),
        (1, "Veins carry blood."),
        (1, "Blood is red."),
    ]


def test_without_the_extra_the_error_says_what_to_install(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(ModelError, match=r"\[documents\]"):
        read("f.pdf", "%PDF")
