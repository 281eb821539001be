import pytest

from naturalli.syntax.pronouns import resolve


@pytest.mark.parametrize(
    ("first", "second", "resolved"),
    [
        ("A dog ran.", "It barked.", "The dog barked."),
        ("A dog is running.", "It barks.", "The dog barks."),
        ("A fep has no wings.", "It has six legs.", "A fep has six legs."),
        ("Green plants need water.", "They grow slowly.", "Green plants grow slowly."),
        ("Dogs ran.", "They barked.", "The dogs barked."),
        ("Three owls hoot.", "They sleep by day.", "The three owls sleep by day."),
        ("Owls hunt.", "Their eyes are large.", "Owls' eyes are large."),
        ("Mars is a planet.", "Its soil is red.", "Mars's soil is red."),
        ("Maria bought a coat.", "Then she left.", "Then Maria left."),
        ("Tom and Ann sang.", "They’re happy.", "Tom and Ann are happy."),
        ("Quartz, a mineral, is hard.", "It scratches glass.", "Quartz scratches glass."),
        ("The soil is dry.", "It rains.", None),
        ("The soil is dry.", "It is hard to grow corn.", None),
        ("The soil is dry.", "It seems that nothing grows.", None),
        ("The lamp is off.", "It is dark.", None),
        ("No dogs ran.", "They slept.", None),
        ("Few birds swim.", "They fly.", None),
        ("Some birds swim.", "They have webbed feet.", None),
        ("Every dog ran.", "It barked.", None),
        ("A fox has a tail.", "It is long.", None),
        ("Foxes chase hens.", "They lay eggs.", None),
        ("Tom met Bill.", "He smiled.", None),
        ("The car stopped.", "He left.", None),
        ("The girl stopped.", "He left.", None),
        ("Ana stopped.", "He left.", None),
        ("The basic plan costs $9 per user.", "It includes support.", "The basic plan includes support."),
        ("Tom fell.", "It hurt.", None),
        ("Dogs bark.", "It sleeps.", None),
        ("Dogs bark.", "When cats are tired, they sleep.", None),
    ],
)
def test_resolution(parser, first, second, resolved):
    assert [text and text.lower() for text in resolve(parser.parse([first, second]))] == [
        None,
        resolved and resolved.lower(),
    ]


def test_a_referent_lasts_until_another_subject(parser):
    trees = parser.parse(["The owl woke.", "It hooted.", "It flew.", "Nothing moved.", "It slept."])
    assert resolve(trees) == [None, "The owl hooted.", "The owl flew.", None, None]
