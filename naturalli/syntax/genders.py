"""Nouns, titles and common first names that settle whether a person is "he" or "she"."""

from naturalli.syntax.draft import word_set

MALE = word_set(
    "man boy father son brother uncle nephew husband king prince grandfather gentleman mr mr. sir "
    "aaron adam ahmed alan albert ali andrew anthony arthur ben benjamin bill bob brian bruce carl carlos charles dan "
    "daniel dave david dennis donald douglas edward eric frank fred gary george greg harry henry ian ivan jack jacob "
    "james jason jeff jim joe john jonathan jose joseph joshua juan keith ken kevin larry leo luis luke mark martin "
    "matthew michael mike mohammed nick oliver omar oscar patrick paul pedro peter philip ralph richard robert roger "
    "ryan samuel scott simon stephen steve steven ted thomas tim tom tony victor walter william"
)
FEMALE = word_set(
    "woman girl mother daughter sister aunt niece wife queen princess grandmother lady mrs mrs. ms ms. miss "
    "alice amanda amy ana angela ann anna anne barbara betty carol catherine clara claire deborah diana donna dorothy "
    "elizabeth ellen emily emma eva eve fatima grace hannah helen ida irene isabel jane janet jennifer jessica jill "
    "julia julie karen kate laura lena linda lisa liz lucy margaret maria marie martha mary mia michelle nancy nina "
    "olivia patricia priya rachel rebecca rita rose ruth sally sandra sara sarah sharon sofia sophie sue susan zoe"
)
