"""Model-written sentences, each marked as it should be."""

import re

import pytest

import naturalli

MARKED = """
No↑ tenant↓ keeps↓ a↓ pet↓
Every↑ nurse↓ who↓ works↓ at↓ night↓ gets↑ a↑ bonus↑
Some↑ pilots↑ do↑ not↑ drink↓ coffee↓
Not↑ all↓ metals↑ are↓ heavy↓
Most↑ voters= read↑ a↑ newspaper↑
Few↑ tourists↓ visit↓ any↓ museums↓
Nobody↑ bought↓ every↓ book↑
No↑ clerk↓ without↓ a↑ badge↑ opened↓ a↓ safe↓
Every↑ child↓ who↓ has↑ no↓ coat↑ stays↑ inside↑
Anna↑ never↑ eats↓ meat↓
Anna↑ rarely↑ buys↓ shoes↓
Anna↑ left↑ without↑ paying↓ a↓ fine↓
Anna↑ failed↑ to↑ answer↓ a↓ question↓
Anna↑ did↑ not↑ fail↓ to↓ answer↑
Anna↑ avoids↑ dogs↓
Anna↑ managed↑ to↑ catch↑ a↑ train↑
Anna↑ doubts↑ that↑ a↓ guest↓ complained↓
If↑ a↓ guest↓ complains↓, a↑ manager↑ apologizes↑
If↑ no↓ guest↑ complains↑, a↑ manager↑ smiles↑
A↑ bell↑ rings↑ whenever↑ a↓ door↓ opens↓
At↑ least↑ ten↓ workers↑ signed↑ a↑ letter↑
At↑ most↑ ten↑ workers↓ signed↓ a↓ letter↓
Fewer↑ than↑ four↑ ships↓ sank↓
Exactly↑ nine= players= scored=
Every↑ team↓ that↓ won↓ more↓ than↓ three↑ games↓ advanced↑
The↑ tall= clerk= sold↑ a↑ ticket↑
Both↑ engines= failed↑
All↑ students= except↓ two= passed=
Anna↑ is↑ fond↑ of↑ cats↑
Neither↑ engine= failed↓
Her↑ brother↑ repairs↑ old↑ clocks↑
Each↑ guest↓ 's↓ room↓ has↑ a↑ window↑
More↑ women↑ than↑ men↓ voted=
Anna↑ waited↑ for↑ two↓ hours↓
Every↑ window↓ was↑ broken↑ by↑ a↑ storm↑
No↑ window↓ was↓ broken↓ by↓ a↓ storm↓
There↑ are↑ no↑ fish↓ in↓ any↓ pond↓
Whales↓ breathe↑ air↑
Anna↑ sings↑ or↑ dances↑
Anna↑ does↑ not↑ sing↓ or↓ dance↓
Some↑ guests↑ sang↑ and↑ no↑ guests↓ danced↓
Anna↑ is↑ not↑ a↓ doctor↓
Anna↑ can↓ not↑ lift↓ a↓ piano↓
Any↑ adult↓ can↑ join↑ a↑ club↑
Anna↑ bought↑ a↑ fake↑ diamond=
All↑ rooms↓ except↓ kitchens= have↑ a↑ carpet↑
every↑ red↓ apple↓
No↑ one↑ complained↓
Neither↑ Anna↓ nor↓ Tom↓ sang↓
If↑ a↓ road↓ is↓ wet↓, a↑ sign↑ appears↑
"""


@pytest.mark.parametrize("marked", MARKED.strip().splitlines())
def test_marks(marked):
    sentence = re.sub("[↑↓=]", "", marked).replace(" 's", "'s")
    assert str(naturalli.polarity(sentence)).replace(" ,", ",") == marked
