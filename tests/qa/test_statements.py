import pytest

from naturalli.errors import LimitError
from naturalli.qa.wording.kinds import needs_figure
from naturalli.qa.wording.statements import read


@pytest.fixture
def reading(question, parser, lexicon):
    return lambda stem, *choices: read([question(stem, *choices)], parser, lexicon)[0]


@pytest.mark.parametrize(
    ("stem", "choice", "statement"),
    [
        ("Which part of a plant takes in water from the soil?", "root", "A root takes in water from the soil."),
        ("WHICH PART OF A PLANT TAKES IN WATER FROM THE SOIL?", "roots", "Roots take in water from the soil."),
        ("What do wugs eat?", "ferns", "Wugs eat ferns."),
        ("What does a thermometer measure?", "temperature", "A thermometer measures temperature."),
        ("Which creatures chase daxes?", "tovs", "Tovs chase daxes."),
        ("Where do bats sleep?", "in caves", "Bats sleep in caves."),
        ("Where do bats sleep?", "caves", "Bats sleep in caves."),
        ("How many legs does a spider have?", "eight", "A spider has eight legs."),
        ("Why do birds migrate?", "to find food", "Birds migrate to find food."),
        ("What is glass made of?", "sand", "Glass is made of sand."),
        ("In which season do leaves fall?", "autumn", "Leaves fall in autumn."),
        ("Which of these would most likely float?", "cork", "Cork would float."),
        ("Which type of energy does a battery store?", "chemical", "A battery stores chemical energy."),
        ("When water freezes, what is formed?", "ice", "When water freezes, ice is formed."),
        ("The Moon is kept in orbit by which force?", "gravity", "The Moon is kept in orbit by gravity."),
        ("A frog is a(n) ____.", "amphibian", "A frog is an amphibian."),
        ("____ pulls objects toward Earth.", "Gravity", "Gravity pulls objects toward Earth."),
        ("Plants take in ___ and release ___.", "water; oxygen", "Plants take in water and release oxygen."),
        ("Bees help flowers by", "carrying pollen.", "Bees help flowers by carrying pollen."),
        ("Choose the animal that lays eggs.", "a hen", "A hen lays eggs."),
        ("Which statement about owls is true?", "They hunt at night.", "Owls hunt at night."),
        ("What happens to ice when it is heated?", "It melts.", "Ice melts when it is heated."),
        (
            "Which trait does a kitten inherit from its mother?",
            "eye color",
            "A kitten inherits eye color from its mother.",
        ),
        ("Where does sap go after leaving the roots?", "the stem", "Sap goes to the stem after leaving the roots."),
        ("Which layer holds most clouds?", "troposphere", "The troposphere holds most clouds."),
        ("Which tool shows humidity?", "hygrometer", "A hygrometer shows humidity."),
        ("Which two systems move a leg?", "nervous and muscular", "The nervous and muscular systems move a leg."),
        ("What happens to wax when it is heated?", "softens", "Wax softens when it is heated."),
        ("What is the role of bees in a meadow?", "They carry pollen.", "Bees carry pollen."),
        ("Which object below is made of glass?", "a window", "A window is made of glass."),
        ("Which feature is shared by all birds?", "They lay eggs.", "All birds lay eggs."),
        ("What happens at the melting point?", "ice becomes water", "Ice becomes water at the melting point."),
        ("What do mills grind up to make flour?", "seeds", "Mills grind up seeds to make flour."),
        ("Which system carries signals?", "nervous", "The nervous system carries signals."),
        ("Which fuel heats ovens?", "natural gas", "Natural gas heats ovens."),
        ("Which of these are reptiles?", "snakes, lizards", "Snakes and lizards are reptiles."),
    ],
)
def test_a_choice_becomes_a_plain_statement(reading, stem, choice, statement):
    read_ = reading(stem, choice, choice)
    assert (read_.statements[0].text, read_.negated) == (statement, False)
    assert statement in read_.statements[0].claims


@pytest.mark.parametrize(
    ("stem", "choice", "plain"),
    [
        ("The liver's job is to", "filter blood", "The liver filters blood."),
        ("Compared to sand, clay holds", "more water", "Clay holds more water than sand."),
        ("The source of cocoa is", "seeds", "Cocoa comes from seeds."),
        ("Pedals are parts of", "a bicycle", "A bicycle includes pedals."),
        ("Which type of animal is a newt?", "an amphibian", "A newt is an amphibian."),
        ("A tool that drives nails is", "a hammer", "A hammer is a tool that drives nails."),
        ("Which word describes a marble?", "round", "A marble is round."),
        ("Which tool would be used to find the mass of an object?", "a scale", "A scale measures mass."),
        ("Which is the best tool for cutting wire?", "pliers", "Pliers cut wire."),
        ("Which is the best tool for cutting wire?", "pliers", "Pliers can cut wire."),
        ("Which describes a reflex?", "blinking", "Blinking is a reflex."),
        ("Trees that shed their leaves are referred to as", "hardwoods", "Hardwoods are trees that shed their leaves."),
        ("One function of bark is to", "protect the trunk", "Bark protects the trunk."),
        ("What is responsible for the removal of toxins?", "the liver", "The liver removes toxins."),
        ("Which would most likely sink?", "stones", "Stones sink."),
        ("Pandas typically eat", "bamboo", "Pandas eat bamboo."),
        ("A newt is an example of", "an amphibian", "A newt is an amphibian."),
        ("Where is bile stored?", "in the gallbladder", "The gallbladder stores bile."),
        ("Thunder is a result of", "lightning", "Lightning causes thunder."),
        ("Which of these happens because of friction?", "wear", "Friction causes wear."),
        ("Which is produced during fermentation?", "alcohol", "Fermentation produces alcohol."),
        ("Which is a source of protein?", "meat", "Meat provides protein."),
        ("Which would be classified as rodents?", "rats and mice", "Rats and mice are rodents."),
        ("What is the role of yeast in baking?", "making gas", "Yeast makes gas in baking."),
        (
            "In which device does light energy change into electrical energy?",
            "a solar cell",
            "A solar cell changes light energy into electrical energy.",
        ),
        ("A characteristic of all birds is that they", "have feathers", "All birds have feathers."),
        (
            "Which change occurs in a kettle?",
            "electrical to heat",
            "A kettle changes electrical energy into heat energy.",
        ),
    ],
)
def test_the_examiners_framing_may_be_dropped(reading, stem, choice, plain):
    assert plain in reading(stem, choice, choice).statements[0].claims


@pytest.mark.parametrize(
    ("stem", "choice", "kept"),
    [
        ("If the river dries up, what will die?", "fish", "If the river dries up"),
        ("Which animal does NOT mainly eat grass?", "a pig", "mainly"),
        ("What helps bears stay warm?", "fur", "helps bears"),
        ("What is used by camels to store energy?", "sugar", "by camels"),
        ("Which is the main cause of floods?", "rain", "main"),
        ("Pandas primarily eat", "insects", "primarily"),
        ("The main function of bark is to", "store water", "main"),
    ],
)
def test_no_wording_says_less_than_the_question_asks(reading, stem, choice, kept):
    claims = reading(stem, choice, choice).statements[0].claims
    assert claims and all(kept in claim for claim in claims)


@pytest.mark.parametrize(
    ("stem", "choice", "statement", "positive"),
    [
        ("Which of these does a fep NOT have?", "wings", "A fep does not have wings.", "A fep has wings."),
        ("Which animal can't fly?", "a dog", "A dog cannot fly.", "A dog can fly."),
        ("All of these lay eggs EXCEPT", "cats", "Cats do not lay eggs.", "Cats lay eggs."),
        ("Plants need all of the following except:", "milk", "Plants do not need milk.", "Plants need milk."),
        ("Which is least likely to rust?", "gold", "Gold is least likely to rust.", "Gold is most likely to rust."),
        ("Which statement is false?", "Cats bark.", "Cats do not bark.", "Cats bark."),
        ("Which statement is NOT true?", "All birds fly.", "It is not true that all birds fly.", "All birds fly."),
    ],
)
def test_a_negated_question_negates_the_statement(reading, stem, choice, statement, positive):
    read_ = reading(stem, choice, choice)
    assert (read_.statements[0].text, read_.statements[0].positive, read_.negated) == (statement, positive, True)


@pytest.mark.parametrize(
    "stem",
    [
        "If it does not rain, which plant will live?",
        "Why do penguins not fly?",
        "Which animal has at least six legs?",
        "Food that is not used by the body is",
    ],
)
def test_other_negations_do_not_turn_a_question_round(reading, stem):
    assert not reading(stem, "one", "two").negated


def test_earlier_sentences_are_the_scenario(reading):
    read_ = reading("Mia leaves ice in the sun. What will the ice become? Choose the best answer.", "water", "rock")
    assert (read_.scenario, read_.statements[0].text) == ("Mia leaves ice in the sun.", "The ice will become water.")


def test_a_type_that_could_rule_a_choice_out_stays_in_every_claim(reading):
    statement = reading("Which poisonous animal lives in deserts?", "a camel", "a scorpion").statements[0]
    assert statement.claims == ("A camel is a poisonous animal that lives in deserts.",)
    assert statement.weaker == ("A camel lives in deserts.",)


def test_a_true_sentence_is_no_proof_that_it_answers_the_question(reading):
    statement = reading("Which is an example of a chemical change?", "Ice melts in the sun.", "Iron rusts.").statements[
        0
    ]
    assert (statement.claims, statement.weaker) == ((), ("Ice melts in the sun.",))


def test_true_or_false(reading):
    read_ = reading("True or false: Whales breathe air.", "True", "False")
    assert [statement.text for statement in read_.statements] == ["Whales breathe air.", "Whales do not breathe air."]
    assert reading("Can bats fly?", "yes", "no").statements[0].text == "Bats can fly."


def test_an_ordered_list_compares_its_neighbours(reading):
    read_ = reading("Which lists them from smallest to largest?", "atom, cell, organ", "organ, cell, atom")
    assert (read_.kind, read_.statements[0].text) == (
        "order",
        "Atom is smaller than cell, and cell is smaller than organ.",
    )


def test_choices_that_speak_of_the_others(reading):
    read_ = reading("What do plants need?", "water", "light", "Both A and B", "All of the above", "None of these.")
    assert read_.joined == {2: (0, 1), 3: (0, 1), 4: ()}
    assert read_.statements[2].text == "Plants need water, and plants need light."
    assert not reading("Which two points are closest?", "A and B", "B and C", "C and D", "A and D").joined


@pytest.mark.parametrize(
    ("stem", "needed"),
    [
        ("The diagram below shows a flower. Which part is labelled X?", True),
        ("According to the graph, which month was the wettest?", True),
        ("A food chain is shown below. grass -> rabbit -> fox. Which is the producer?", False),
        ("According to the periodic table, which is a metal?", False),
        ("A book lies on the table. Which force acts on it?", False),
        ("Which graph is best for percentages?", False),
    ],
)
def test_a_missing_figure_is_noticed(stem, needed):
    assert needs_figure(stem) is needed


def test_a_sentence_past_the_parsers_limit_is_refused(reading):
    with pytest.raises(LimitError, match="question q"):
        reading("Which " + "very " * 500 + "big animal swims?", "a whale", "a cat")


def test_a_bare_verb_after_a_scenario_is_not_worth_proving(reading):
    statement = reading("A valley floods. Which animals thrive?", "mice", "ducks").statements[0]
    assert (statement.text, statement.claims) == ("Mice thrive.", ())
