"""The English that linking and synthesis know: trigger words, and other names for common columns."""

from __future__ import annotations

from naturalli.tables.words import stem, stems

STOP = stems(
    """a the be have do of in on at to for from by with as and or that which who whom whose when where while it its
    they them their he his him she her there this these those also but than into s"""
)
NEGATION = stems("not no never neither nor none without except excluding besides outside non nobody nothing")
YES, NO = stems("yes y true"), stems("no n false")

# Words of order -> whether they point to the larger (1) or the smaller (-1) value.
COMPARATIVE = dict.fromkeys(
    stems(
        """more greater higher larger bigger longer taller heavier later after over above exceed beyond older
        better faster quicker newer ahead outscore outsell outnumber beat defeat follow wider deeper further farther
        increase rise grow up climb warmer hotter stronger denser thicker dearer pricier costlier surpass outperform"""
    ),
    1,
) | dict.fromkeys(
    stems(
        """less fewer lower smaller shorter lighter earlier before under below prior younger worse slower behind
        precede sooner cheaper narrower decrease drop fall down shrink decline colder cooler thinner weaker lesser
        underperform"""
    ),
    -1,
)
SUPERLATIVE = dict.fromkeys(
    stems(
        """most highest largest biggest greatest great longest tallest heaviest latest last maximum max top best
        oldest newest fastest quickest recent recently peak widest deepest furthest farthest warmest hottest
        strongest densest thickest busiest priciest costliest lead final win"""
    ),
    1,
) | dict.fromkeys(
    stems(
        """least lowest smallest fewest shortest lightest earliest minimum min bottom worst youngest slowest
        cheapest narrowest coldest coolest thinnest weakest closest"""
    ),
    -1,
)
# These are operators only sometimes: "the final score", "fell on a Monday".
LOOSE_OPERATORS = stems("great lead final win beat defeat follow drop fall peak up down climb")
CHANGE = stems("increase rise grow up climb decrease drop fall down shrink decline")
TEMPORAL = stems("later after earlier before prior precede follow sooner latest last earliest recent recently final")
TEMPORAL |= stems("newer newest since until") | {"1"}
SEQUENCE = stems("final last latest earliest recent recently newest") | {"1"}  # these never mean "largest"
AGE = stems("older younger oldest youngest")
SPEED = stems("faster quicker slower fastest quickest slowest")
# Whether much is good depends on the column; and a high rank is a small number.
MERIT = stems("better worse best worst ahead behind beat defeat top bottom lead win outperform underperform")
MORE_IS_BETTER = stems(
    """accuracy precision recall f auc rating point pts goal win revenue sales sold profit income earnings growth
    yield efficiency attendance vote medal gold mark grade satisfaction throughput"""
)
LESS_IS_BETTER = stems("latency error loss cost price time defect delay complaint failure debt expense par perplexity")
# A header's word that makes it another quantity: "GDP per capita" is not "GDP".
QUALIFIERS = stems("per change growth previous target forecast expected planned")
ID_HEADERS = stems("id code sku zip postcode phone")
HEIGHT = stems("higher lower highest lowest above below")
RANK_HEADERS = stems("rank place position pos pick seed grid finish overall round standing peak chart rk")
TIME_HEADERS = stems("year date season week elected founded opened built born joined game round episode month day")

TRIGGERS = {
    "all": stems("all every each always both everyone everybody everything entire"),
    "most": stems("most majority mostly mainly usually"),
    "only": stems("only sole solely alone just single lone exclusively"),
    "sum": stems("total combined sum together altogether overall aggregate cumulative"),
    "avg": stems("average mean"),
    "median": stems("median"),
    "same": stems("same equal tie identical share equally common"),
    "distinct": stems("different unique distinct separate differ various"),
    "gap": stems("difference gap apart between range span margin"),
    "range": stems("range vary"),
    "often": stems("often frequent frequently common commonly popular time"),
    "several": stems("several multiple many"),
    "about": stems("about around approximately roughly nearly almost approx"),
}
OPERATORS = frozenset().union(NEGATION, COMPARATIVE, SUPERLATIVE, *TRIGGERS.values())
# Operators that no program expresses: a statement that holds one is never labelled.
UNEXPRESSED = stems(
    """if unless consecutive consecutively straight streak again might could
    would should significantly correlate cause probably possibly allegedly because
    steadily consistently either false untrue incorrect"""
)

_COLUMN_NAMES = """
stock inventory:stock,available
rating:rate,review
attendance crowd:attend,crowd,attendance,spectator,people,fan,audience,attendee
viewer:watch,view,people,audience,viewership
population inhabitant:people,resident,inhabitant,populous,populate,live
enrollment enrolment roll:student,enroll,enrol,pupil
salary wage pay earnings income money prize:earn,pay,salary,wage,money,earner,dollar
spend spending expense:cost
price cost fee:cost,price,expensive,cheap,cheaper,cheapest,pricier,priciest,costlier,costliest,dearer
revenue sales:revenue,sale,turnover
sales sold unit:sell
quantity qty:unit,quantity
age born birth dob birthdate:old,older,oldest,young,younger,youngest,born,age
height elevation:tall,taller,tallest,shorter,shortest,height
weight mass:weigh,heavy,heavier,heaviest,lighter,lightest
density:denser,densest
thickness:thicker,thickest,thinner,thinnest
width:wider,widest,narrower,narrowest,wide
depth:deeper,deepest,deep
length duration distance runtime page:long,longer,longest,shorter,shortest
payment:pay
time speed latency:faster,fastest,slower,slowest,quicker,quickest
temperature temp:warmer,warmest,hotter,hottest,colder,coldest,cooler,coolest,temperature
capacity:seat,hold
area:size,square
rank place position pos finish:rank,place,position,finish
score pts:point,score
point goal:score
no:number
w:win
l:lose
d tie draw:draw,tie
hire start:join,hire,start
pick:draft,select,choose
director:direct
writer author:write
champion:win,winner
origin:from
destination:to
deadline:due
opponent opposition:against,vs
visitor:away,road,visit
date aired:air,release
nationality nation country:country,nation,nationality
venue stadium ground arena:venue,stadium
"""
# A header's word -> the other words that a statement may use for it.
COLUMN_NAMES: dict[str, frozenset[str]] = {}
for _line in _COLUMN_NAMES.strip().splitlines():
    _headers, _names = _line.split(":")
    for _header in stems(_headers):
        COLUMN_NAMES[_header] = COLUMN_NAMES.get(_header, frozenset()) | stems(_names.replace(",", " "))

# A statement's word -> what cells write for it.
CELL_NAMES = {
    stem(word): tuple(stem(name) for name in names.split())
    for word, names in {
        "win": "w winner champion",
        "winner": "win w",
        "victory": "win w",
        "beat": "win w",
        "defeat": "win w",
        "lose": "l runner",
        "draw": "d t tie",
        "tie": "t d draw",
        "home": "h",
        "away": "a",
        "right": "r",
        "left": "l",
        "road": "away a",
        "female": "f woman",
        "woman": "female f",
        "male": "m man",
        "man": "male m",
        "overtime": "ot",
        "american": "usa us",
        "british": "uk gbr",
        "canadian": "canada",
        "french": "france",
        "german": "germany",
        "spanish": "spain",
        "italian": "italy",
        "english": "england",
        "chinese": "china",
        "dutch": "netherlands",
        "swedish": "sweden",
    }.items()
}

# "As many as", "as low as" -> whether the word points to the larger value.
EQUATIVE = dict.fromkeys(stems("many much high large big long tall heavy often"), 1)
EQUATIVE |= dict.fromkeys(stems("few little low small short cheap"), -1)
# Verbs that say which role a name or a date has. They add nothing only where the columns are named as well.
RELATIONS = stems(
    """report direct write produce host own drive publish select choose elect join end begin finish complete buy
    spend cost earn measure conduct offer provide serve release"""
)

# Words that say nothing which the linked values and columns do not.
NEUTRAL = STOP | stems(
    """number amount value figure count row entry record item list table data sheet time occasion instance exactly
    precisely out any other else among across during within through throughout up about per some such being name call
    come make take get go show give occur happen receive belong locate base work stand reach report measure hold
    include cover contain appear feature see use level compare respectively then so what here now currently own
    employee staff person worker member customer client product order sample patient student specimen test
    we our us i my spend bring much many cost play air release compete participate earn score achieve end
    complete represent serve host attend run drive perform produce list finish join select choose elect direct write
    team player episode season race event round tournament competition competitor total individual overall
    medal against vs word find associate participation participant period contestant accord along ever still even
    face meet attain obtain present become put someone anyone anybody actual particular specific respective
    correspond refer know title label entitle consist comprise provide offer carry post register tally collect
    secure capture claim garner situate house broadcast televise publish conduct enter begin
    equal type kind category version series film movie song album station channel
    ship vehicle car locomotive building side squad nation athlete golfer swimmer
    racer rider driver skater gymnast cyclist wrestler fighter candidate incumbent representative individual
    amongst anything everything teammate schedule tv welcome successfully
    career history chart standing stat statistic both each too how why via upon onto including
    transaction invoice account unit company store participant game match case thing done result place year day month"""
)
