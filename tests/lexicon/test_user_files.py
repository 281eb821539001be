"""A user's own links: the ways of writing them, how they chain, and what is refused."""

import gzip

import pytest

from naturalli.errors import InputError
from naturalli.lexicon import load


@pytest.fixture
def lexicon_of(tmp_path):
    def make(*texts):
        paths = [tmp_path / f"{len(list(tmp_path.iterdir())) + at}.tsv" for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(paths)

    return make


@pytest.mark.parametrize(
    "text",
    [
        "zorbex\tforward\tNSAID\n",
        "Zorbex<nsaid",
        "NSAID > zorbex  # new this year",
        "Zorbex is an NSAID.",
        "zorbex is a kind of NSAID",
        "zorbex < NSAIDs",
        "zorbex\t⊑\tNSAID\tnoun",
        "zorbex ⊑ NSAID (n)",
        "zorbex ⊑ NSAID\tn",
        "\ufeffTerm,Relation,Term\r\n\r\nZORBEX,Forward,NSAID,,\r\n,,\r\n",
        '"zorbex"; "is a"; "NSAID"',
        "zorbex ⊑ NSAID,,",
        "zorbex | forward | NSAID",
        "Our drugs\nrelation\tnarrow\twide\tnote\nforward\tzorbex\tNSAID\tapproved last year",
        "pos,target,relation,source\nnoun,NSAID,forward,zorbex",
        "# drugs\n\nzorbex\u00a0⊑\u00a0NSAID\nzorbex ⊑ NSAID",
        gzip.compress("zorbex ⊑ NSAID".encode()),
    ],
)
def test_every_spelling_gives_the_same_lexicon(lexicon_of, text):
    lexicon = lexicon_of(text)
    assert lexicon.relate("zorbex", "nsaid", "n")[:2] == ("forward", "user")
    assert lexicon.version == lexicon_of("zorbex ⊑ nsaid").version != load().version


def test_links_chain_across_files_and_with_wordnet(lexicon_of):
    lexicon = lexicon_of("zorbex ⊑ coxoid\nzorbex = ZX-9", "coxoid ⊑ NSAID\ncoxoid | opioid\ndog ⊑ insured animal")
    assert lexicon.relate("zx-9", "drug", "n").relation == "forward"
    assert lexicon.relate("zx-9", "opioid", "n").relation == "alternation"
    assert lexicon.relate("poodle", "insured animal", "n").relation == "forward"
    assert {"coxoid", "zorbex"} <= set(dict(lexicon.neighbours("drug", "n", 60)))
    assert not load().has("zorbex", "n")


def test_plurals_become_lemmas(lexicon_of):
    lexicon = lexicon_of("Zorbles are mice\nblickets ⊑ zorbles\nglasses ⊑ optical aids")
    assert lexicon.relate("blicket", "rodent", "n").relation == "forward"
    assert lexicon.relate("glasses", "optical aid", "n").relation == "forward"
    assert lexicon.relate("glass", "optical aid", "n") is None


def test_the_part_of_speech_follows_the_known_term(lexicon_of):
    lexicon = lexicon_of("yeet ⊑ propel\nfrob = glorp (verb)")
    assert lexicon.relate("yeet", "propel", "v") and not lexicon.has("yeet", "n")
    assert lexicon.relate("frob", "glorp", "v").relation == "equivalent"


def test_a_users_link_overrides_a_built_in_one(lexicon_of):
    lexicon = lexicon_of("tomato | vegetable\ncar\tindependent\tautomobile\ncat ⊑ dog")
    assert lexicon.relate("tomato", "vegetable", "n").relation == "alternation"
    assert lexicon.relate("car", "automobile", "n") is None
    assert lexicon.relate("cat", "dog", "n").relation == "forward"


def test_places(lexicon_of):
    lexicon = lexicon_of("Belleville part of Paris\nRue Piat is in Belleville\nthe Hexagon = France")
    assert lexicon.part_of("rue piat", "europe").assumption is None
    assert lexicon.part_of("rue piat", "hexagon")
    assert lexicon.relate("belleville", "paris", "n") is None


def test_verbocean_links_are_plausible_and_do_not_chain(lexicon_of):
    lines = "### notice\nmaim [stronger-than] scratch :: 12.5\nscratch [happens-before] bleed :: 9.1\n"
    lexicon = lexicon_of(gzip.compress((lines + "maim [similar] bleed :: 11.0\n").encode()))
    stronger, before = lexicon.relate("maim", "scratch", "v"), lexicon.relate("scratch", "bleed", "v")
    assert (stronger.relation, stronger.kind, before.kind) == ("forward", "entails", "happens-before")
    assert stronger.assumption and before.assumption
    assert lexicon.relate("maim", "bleed", "v") is None


def test_long_chains_and_cycles_end(lexicon_of):
    lexicon = lexicon_of("\n".join(f"t{at}x ⊑ t{at + 1}x" for at in range(3000)) + "\nfep ⊑ wug\nwug ⊑ fep")
    assert lexicon.relate("t0x", "t3000x", "n").relation == "forward"
    assert lexicon.relate("fep", "wug", "n").relation == "equivalent"


def test_an_edited_file_is_read_again(tmp_path):
    path = tmp_path / "drugs.tsv"
    path.write_text("zorbex < drug")
    assert load([path]) is load([str(path)])
    path.write_text("zorbex < poison")
    assert load([path]).relate("zorbex", "poison", "n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a1 < b1\npoodle\tsubset\tdog", ':2: unknown relation "subset" between "poodle" and "dog". If every poodle'),
        ("poodle\tdog\nfep\twug", ':1: no relation in "poodle dog"'),
        ("poodle < dog < animal", ":1: more than one relation"),
        ("poodle, beagle < dog", ":1: .* is not a single term"),
        ("No cat is a dog", ":1: .* is not a single term"),
        ("poodle <", ":1: a term is missing"),
        ("poodle\tforward\tdog\tthing", ':1: unknown part of speech "thing"'),
        ("fep < wug\nwug | fep", r":2: .* is alternation here, but forward at 0.tsv:1"),
        ("# nothing\n", "holds no links"),
        ("x" * 3000, ":1: the line has over"),
        ("café < place".encode("cp1252"), "not UTF-8"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(lexicon_of, text, message):
    with pytest.raises(InputError, match=message):
        lexicon_of(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="none.tsv: cannot read"):
        load([tmp_path / "none.tsv"])
