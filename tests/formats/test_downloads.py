import gzip
import zipfile
from collections import Counter

import pytest
from arro3.core import Array, DataType, Field, Table, list_array, struct_array
from arro3.io import write_parquet

from corpora.prepare import main
from naturalli.errors import InputError
from naturalli.formats.exams import read_exam


def strings(values):
    return Array(values, DataType.string())


def publish(server, dataset, name, columns):
    path = server.root / "datasets" / dataset / "resolve" / "main" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    write_parquet(Table.from_pydict(columns), str(path), compression="snappy")
    return path


def publish_arc(server, part, split, ids):
    """A file with the schema of allenai/ai2_arc."""
    count = len(ids)
    offsets = Array(list(range(0, 2 * count + 1, 2)), DataType.int32())
    lists = [list_array(offsets, strings(values * count)) for values in (["leaf", "root"], ["1", "2"])]
    choices = struct_array(lists, fields=[Field("text", lists[0].type), Field("label", lists[1].type)])
    columns = {"id": strings(ids), "question": strings(["Which?"] * count), "choices": choices}
    name = f"{part}/{split}-00000-of-00001.parquet"
    return publish(server, "allenai/ai2_arc", name, columns | {"answerKey": strings(["2"] * count)})


def test_regents_come_from_both_parts_and_download_once(server):
    publish_arc(server, "ARC-Easy", "test", ["NYSEDREGENTS_2008_4_15", "NYSEDREGENTS_2008_8_4", "MCAS_2008_4_1"])
    publish_arc(server, "ARC-Challenge", "test", ["NYSEDREGENTS_2010_4_8"])
    grade4 = read_exam("regents4")
    assert [question.id for question in grade4] == ["NYSEDREGENTS_2008_4_15", "NYSEDREGENTS_2010_4_8"]
    assert (grade4[0].key, grade4[0].choices[1].text) == ("2", "root")
    assert [len(read_exam(name)) for name in ("regents8", "arc-easy", "arc-challenge")] == [1, 3, 1]
    assert len(server.requests) == 2


def test_a_failed_download_leaves_nothing_behind(server, tmp_path):
    with pytest.raises(InputError, match="404"):
        read_exam("arc-easy", "dev")
    cut = publish_arc(server, "ARC-Easy", "validation", ["a"]).with_suffix(".parquet.cut")
    cut.touch()
    with pytest.raises(InputError, match="cut short"):
        read_exam("arc-easy", "dev")
    assert not list((tmp_path / "cache" / "exams").iterdir())
    cut.unlink()
    assert len(read_exam("arc-easy", "dev")) == 1


def test_a_damaged_download_is_named(server):
    publish_arc(server, "ARC-Easy", "train", ["a"]).write_text("not Parquet")
    with pytest.raises(InputError, match="is not the published data"):
        read_exam("arc-easy", "train")


def test_unknown_names():
    with pytest.raises(InputError, match="regents4"):
        read_exam("regents5")
    with pytest.raises(InputError, match="train, dev, test"):
        read_exam("arc-easy", "all")


def test_the_sample_exam_is_whole_and_balanced():
    keys = Counter(question.key for question in read_exam("sample"))
    assert keys.total() == 30 and sorted(keys) == list("ABCD") and min(keys.values()) >= 7


def test_genericskb(server, tmp_path, capsys):
    sentences = strings(["Owls  hunt.", "Oak isa tree.", "Cats have (part) tails.", ""])
    name = "generics_kb_best/train-00000-of-00001.parquet"
    publish(server, "community-datasets/generics_kb", name, {"generic_sentence": sentences})
    out = tmp_path / "generics.txt.gz"
    assert main(["genericskb", "--out", str(out)]) == 0
    assert gzip.decompress(out.read_bytes()) == b"Owls hunt.\nOak is a tree.\nCats have tails.\n"
    assert "CC BY 4.0" in capsys.readouterr().err
    assert main(["genericskb", "--out", str(out)]) == 1 and "already exists" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "file"), [("openbook", "a.zip"), ("arc", "a.zip"), ("aristo-mini", "a.txt.gz")])
def test_archives(server, tmp_path, name, file):
    with zipfile.ZipFile(server.root / "a.zip", "w") as archive:
        archive.writestr("Book/Data/Main/openbook.txt", '"owls hunt"\n')
        archive.writestr("ARC/ARC_Corpus.txt", "owls hunt\n\n")
    (server.root / "a.txt.gz").write_bytes(gzip.compress(b"owls hunt\r\n"))
    assert main([name, "--out", str(tmp_path / "out.txt"), "--from", f"{server.address}/{file}"]) == 0
    assert (tmp_path / "out.txt").read_text() == "owls hunt\n"


def test_the_wrong_file_writes_nothing(save, tmp_path, capsys):
    assert main(["arc", "--out", str(tmp_path / "out.txt"), "--from", str(save("a.zip", "no zip"))]) == 1
    assert "is not the published file" in capsys.readouterr().err and not (tmp_path / "out.txt").exists()
