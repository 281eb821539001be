import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.errors import InputError, LimitError
from naturalli.formats import text
from naturalli.formats.delimited import parse_rows, split_title, write_csv
from naturalli.formats.jsonl import Record, parse_json
from naturalli.formats.text import read_lines, read_text

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)


@pytest.mark.parametrize("data", [b"a\nb\n", b"\xef\xbb\xbfa\r\nb", b"a\rb\r", gzip.compress(b"a\nb\n")])
def test_lines_are_the_same_however_saved(save, data):
    assert list(read_lines(save("f.txt", data))) == ["a", "b"]


def test_standard_input_may_be_gzipped(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"a\n"))))
    assert read_text("-") == "a\n"


@pytest.mark.parametrize("reader", [read_text, lambda path: list(read_lines(path))])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"fine\n" * 5000 + b"caf\xe9\n", r"f.txt:5001: is not UTF-8"),
        ("cats".encode("utf-16"), "not UTF-8"),
        ("cats".encode("utf-16-le"), "not UTF-8"),
        (gzip.compress(b"cats" * 100)[:-9], "cut short"),
    ],
    ids=["latin-1", "utf-16", "utf-16-le", "cut-gzip"],
)
def test_other_bytes_get_one_clear_error(save, reader, data, message):
    with pytest.raises(InputError, match=message):
        reader(save("f.txt", data))


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "none")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)


def test_limits(save, monkeypatch):
    with pytest.raises(LimitError, match="expands"):
        read_text(save("bomb.gz", gzip.compress(b"a" * 10**7) * 10))
    monkeypatch.setattr(text, "MAX_LINE", 10)
    with pytest.raises(LimitError, match=":2: the line has over"):
        list(read_lines(save("f.txt", "a" * 10 + "\n" + "a" * 11)))


def test_rows_keep_their_lines_under_a_title():
    titles, rows = split_title(parse_rows('Prices, 2024;;\n\nitem;price;note\nfig;1,5;"a\nb"\n;;\nyam;2,5;c\n', "f"))
    assert titles == ["Prices, 2024"]
    assert rows == [(3, ("item", "price", "note")), (4, ("fig", "1,5", "a\nb")), (7, ("yam", "2,5", "c"))]


def test_declared_separator_and_unquoted_tabs():
    assert parse_rows("sep=;\na,b;c,d\n", "f") == [(2, ("a,b", "c,d"))]
    assert parse_rows('"Ice" melts\tA\n', "f") == [(1, ('"Ice" melts', "A"))]


def test_an_unclosed_quote_does_not_swallow_rows():
    with pytest.raises(InputError, match="f:2: the row cannot be split"):
        parse_rows('a,b\n"c,d\ne,f\n', "f")


cells = st.text('ab ,;"\n|é', min_size=1, max_size=8).map(str.strip).filter(bool)


@seeded
@given(st.lists(st.tuples(cells, cells, cells), max_size=5), st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n"]))
def test_any_written_table_reads_back(rows, separator, end):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator=end).writerows([("x", "y", "z"), *rows])
    assert [row.cells for row in parse_rows(stream.getvalue(), "f")] == [("x", "y", "z"), *rows]


def test_written_text_is_never_a_formula():
    stream = io.StringIO()
    write_csv([["=1+1", " @SUM(A1)", "a;=B1", "-ish", -2, "a, b", None]], stream)
    assert next(csv.reader([stream.getvalue()])) == ["'=1+1", "' @SUM(A1)", "a;'=B1", "'-ish", "-2", "a, b", ""]


def parsed(content):
    return [item if isinstance(item, Record) else str(item) for item in parse_json(content.split("\n"), "f")]


def test_json_records_have_lines():
    assert parsed('[\n {"a": 1},\n\n {"a":\n 2}\n]') == [(2, {"a": 1}), (4, {"a": 2})]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"a": ', "broken JSON"),
        ('{"a": [', "broken JSON"),
        ('["a"', "broken JSON"),
        ("oops", "broken JSON"),
        ('{"a": 1, "a": 2}', "given twice"),
        ('{"a": "\\ud800"}', "half a character"),
        ('{"a": ' + "[" * 70 + "]" * 70 + "}", "nested"),
        ('{"a": ' + "[" * 100_000 + "}", "nested"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_bad_line_leaves_the_rest(bad, message, at):
    lines = ['{"b": 1}', '{"b": 1}']
    items = parsed("\n".join([*lines[:at], bad, *lines[at:]]))
    errors = [item for item in items if isinstance(item, str)]
    assert len(errors) == 1 and errors[0].startswith(f"f:{at + 1}:") and message in errors[0]
    assert [item.value for item in items if isinstance(item, Record)].count({"b": 1}) == 2


values = st.recursive(st.none() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=3))


@seeded
@given(
    st.lists(st.dictionaries(st.text(max_size=3), values, min_size=1, max_size=3), max_size=4),
    st.sampled_from([None, 0, 2]),
)
def test_every_json_layout_gives_the_same_values(records, indent):
    for content in (json.dumps(records, indent=indent), "\n".join(json.dumps(r, indent=indent) for r in records)):
        assert [item.value for item in parsed(content)] == records
