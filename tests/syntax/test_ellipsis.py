import pytest

from naturalli.syntax.pronouns import may_resolve, resolve
from naturalli.syntax.sentences import split


def last(parser, text, thorough):
    sentences = [text[start:end] for start, end in split(text)]
    result = resolve(parser.parse(sentences), thorough)[-1]
    assert result is None or may_resolve(sentences)
    return result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Copper conducts heat. So does silver.", "Silver does conduct heat."),
        ("Owls do not eat grass. Neither do hawks.", "Hawks do not eat grass."),
        ("Ann sang on Friday. Bob didn’t.", "Bob did not sing on Friday."),
        ("Ann has fed the cat. The twins have too.", "The twins have fed the cat."),
        ("Ann has fed the cat. Bob is going to.", "Bob is going to feed the cat."),
        ("Bats can fly. Penguins can't.", "Penguins can not fly."),
        ("Gold is a metal. So is tin.", "Tin is a metal."),
        ("The barn was painted. The fence was not.", "The fence was not painted."),
        ("Ann rang the bell at noon. Bob did at dusk.", "Bob did ring the bell at dusk."),
        ("Ann keeps a grey parrot. Bob keeps a green one.", "Bob keeps a green parrot."),
        ("Ann keeps a grey parrot. Bob doesn't keep one.", "Bob doesn't keep a grey parrot."),
        ("Water is a liquid. The other states are:", None),
        ("Gold is a metal. The trouble is, tin costs less.", None),
        ("Ann built a raft. The work was done in May.", None),
        ("Vega is a star. The hotter a star is, the brighter it is.", None),
        ("Both fuels have uses. Coal releases more soot than gas does.", None),
        ("Owls hunt at night, but not always. Hawks do not.", None),
        ("The pump needs a valve. Ann fitted a new one.", None),
        ("Vega is a star. Moons are not, of course, made of cheese.", None),
        ("Ann washed her car. So did Ida.", None),
        ("Ann said that Bob left. Ida did too.", None),
        ("Ann tried to swim. Bob did.", None),
        ("Ann rarely sings. So does Bob.", None),
        ("Ann worked in Oslo. Bob did at home.", None),
        ("Ann sang. Bob did the dishes.", None),
        ("Ann is tall. So is the tower that Bob built in Oslo.", None),
        ("Ann keeps a grey parrot. Bob doesn't keep a young one.", None),
        ("Ann keeps a parrot. Bob keeps one of the dogs.", None),
        ("The cat chased a mouse. Bob saw a small one.", None),
    ],
)
@pytest.mark.parametrize("thorough", [False, True])
def test_a_sentence_leans_on_the_one_before(parser, text, expected, thorough):
    assert last(parser, text, thorough) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann sold a horse and so did Bob.", "Ann sold a horse and Bob did sell a horse."),
        ("If Ann paid the bill, then Bob did too.", "If Ann paid the bill, then Bob did pay the bill."),
        ("Ann read the letter before Bob did.", "Ann read the letter before Bob did read the letter."),
        ("Ann lives in Oslo, and the twins in Rome.", "Ann lives in Oslo, and the twins live in Rome."),
        ("Ann travelled to Oslo by bus. Bob by ship.", "Bob travelled to Oslo by ship."),
        ("Ann wrote to Bob. And to Ida.", "Ann wrote to Ida."),
        ("Ann wrote to Bob. On Sunday.", "Ann wrote to Bob on Sunday."),
        ("Nine goats live on the farm. And two pigs.", "Two pigs live on the farm."),
        ("Ann bought a kite. She lost it.", "Ann lost the kite."),
        ("Ann baked two pies. Bob ate them.", "Bob ate the two pies."),
        ("Ann and her cousins built a raft. They sold it.", "Ann and Ann's cousins sold the raft."),
        ("Ann hoped to win a cup, but she didn't.", "Ann hoped to win a cup, but Ann did not win a cup."),
        ("Ida sold her bicycle.", "Ida sold Ida's bicycle."),
        ("Ann said that Bob blamed himself.", "Ann said that Bob blamed Bob."),
        ("Bob yawned before he fell.", "Bob yawned before Bob fell."),
        ("Ann sent a card to Bob, and a parcel to Ida.", None),
        ("Ann lives in Oslo, and Rome in summer.", None),
        ("Ann ran faster than Bob did.", None),
        ("Ann put a cup on a tray. Bob dropped it.", None),
        ("Ann did not buy a kite. Bob flew it.", None),
        ("Every child has a kite. Bob flew it.", None),
        ("Ann wanted a kite. Bob made it.", None),
        ("Ida told Ann about her bicycle.", None),
        ("Ida told every customer about her account.", None),
        ("Bob asked whether the suspect fled when he heard.", None),
        ("Ana met his sister.", None),
        ("Okoro met her sister.", None),
        ("Okoro runs her own farm.", "Okoro runs Okoro's own farm."),
        ("Bob saw him and his dog.", None),
        ("Bob lives by himself.", None),
        ("Every girl sold her bicycle.", None),
    ],
)
def test_premises_are_read_more_closely_than_documents(parser, text, expected):
    assert last(parser, text, True) == expected
    assert last(parser, text, False) in (None, "Ann lost it.")
