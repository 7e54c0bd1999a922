"""The words for who is where: passengers, places and jugs."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, count

from rivercross.rules.cast import Cast, Group, Kind, Load, sparse
from rivercross.support.messages import AND, COMMA, Label, Lang, Message, Subject, Text, listed

MEASURE_WORD = "个"
COUNTED = Message("{n} {noun}")
FAMILY_RUN = Message("{first} to {last}")
NOBODY = Message("nobody")
HEAD_COUNT = Message("{n} in all")

THE = Message("the {noun}")
JUST_ONE = Message("{who}")
EACH = Message("each {noun}")
_A = Message("a {noun}")
_AN = Message("an {noun}")
_SOME = Message("some {noun}")

BANKS = {
    "left": Message("left bank"),
    "right": Message("right bank"),
    "north": Message("north bank"),
    "south": Message("south bank"),
    "east": Message("east bank"),
    "west": Message("west bank"),
    "near": Message("near bank"),
    "far": Message("far bank"),
}
PLACES = BANKS | {"island": Message("island")}
_ON = Message("on {place}")
_AT = Message("at {place}")

# By the scene
VESSEL = {"river": Message("the boat"), "bridge": Message("the torch")}
ON_THE_WAY = {"river": Message("in the boat"), "bridge": Message("on the bridge")}

TAP = Message("the tap")
DRAIN = Message("the drain")
_JUG = Message("jug {name}")
_SORT_OF_JUG = Message("the {name} jug")

_ADJECTIVES = (
    "big|large|medium|middle|small|little|tiny|tall|short|left|right|first|second|third|fourth"
    "|red|blue|green|yellow|white|black|brown|orange|purple|pink|grey|gray"
)
_UNCOUNTED = r"\w*[^su']s|bread|cheese|corn|grain|grass|hay|honey|meat|rice|wheat"
_FEMALE = "wife|mother|mum|mom|daughter|sister|girl|bride|lady|queen|princess|aunt|niece|actress|.*woman"
_MALE = "husband|father|dad|son|brother|boy|groom|lord|king|prince|uncle|nephew|man|monk|knight|squire"
_IRREGULAR = {
    "child": "children", "deer": "deer", "fish": "fish", "goose": "geese", "human": "humans",
    "mouse": "mice", "ox": "oxen", "person": "people", "sheep": "sheep",
}  # fmt: skip
_ENDINGS = (
    (r"man$", "men"),
    (r"(?<=wi|ni)fe$|(?<=ol|al|el)f$|(?<=thie)f$|(?<=lea|loa)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=ss|us|ch|sh)|(?<=[xz]))$", "es"),
    (r"(?<=[a-rt-z])$", "s"),
)


def label_for(name: str) -> Label:
    """How a name is shown when the puzzle gives no label."""
    shown = re.sub(r"(?<=[a-z])_(?=[a-z])", " ", name)
    return Label(shown, shown)


def is_common_noun(label: Label) -> bool:
    """Whether English puts an article before it: "wolf", but not "Alice", "wife1", "b" or "the cook"."""
    return bool(re.fullmatch(r"(?!(?:the|an?) )[a-z].*\D", label.en))


def the(label: Label) -> Text:
    return THE.given(noun=label) if is_common_noun(label) else label


def one(label: Label) -> Text:
    """Any one of a kind.

    >>> [one(label_for(name)).say("en") for name in ("monk", "actor", "unicorn", "beans")]
    ['a monk', 'an actor', 'a unicorn', 'some beans']
    """
    if re.fullmatch(_UNCOUNTED, label.en):
        return _SOME.given(noun=label)
    return (_AN if re.match(r"(?i)(?!uni|use|eu|ewe|one\b)[aeiou]|heir|hour|hono", label.en) else _A).given(
        noun=label
    )


def pronoun(label: Label) -> str:
    return "her" if re.fullmatch(_FEMALE, label.en) else "his" if re.fullmatch(_MALE, label.en) else "their"


def place(name: str) -> Text:
    return PLACES.get(name) or label_for(name)


def the_place(name: str) -> Text:
    return THE.given(noun=PLACES[name]) if name in PLACES else the(label_for(name))


def at(name: str) -> Text:
    """ "on the left bank", "at the dock"."""
    on = name in PLACES or name.endswith(("bank", "shore", "side", "island", "isle"))
    return (_ON if on else _AT).given(place=the_place(name))


def jug(name: str) -> Text:
    """A jug as a sentence names it.

    >>> [jug(name).say("en") for name in ("A", "small", "barrel", "jug1")]
    ['jug A', 'the small jug', 'the barrel', 'jug1']
    """
    if re.fullmatch(_ADJECTIVES, name):
        return _SORT_OF_JUG.given(name=name)
    return (
        _JUG.given(name=name)
        if re.fullmatch(r"[A-Za-z]\d*|[A-Z]+", name)
        else the(Label(label_for(name).en, name))
    )


@lru_cache(1024)
def plural_of(label: Label) -> Label:
    """A fair guess at the English plural. Chinese has none.

    >>> [plural_of(label_for(name)).en for name in ("wolf", "red_lady", "fox", "sheep", "monks", "商人")]
    ['wolves', 'red ladies', 'foxes', 'sheep', 'monks', '商人']
    """
    rest, space, noun = label.en.rpartition(" ")
    if noun in _IRREGULAR:
        return label._replace(en=rest + space + _IRREGULAR[noun])
    for ending, plural in _ENDINGS:
        changed, times = re.subn(ending, plural, label.en, count=1)
        if times:
            return label._replace(en=changed)
    return label


_MOST_MEMBERS = 12  # past this, members of families are named in runs
_MOST_SINGLES = 40  # past this, those at a place are only counted


def plural(kind: Kind) -> Label:
    return kind.plural or plural_of(kind.label)


def is_individual(kind: Kind) -> bool:
    """A file that gives a plural means a kind, even where there is just one of it."""
    return kind.number == 1 and (bool(kind.family) or not kind.plural)


def numbered(kind: Kind, n: int) -> Text:
    """ "1 wolf", "2 monks"."""
    several = n != 1 and not is_individual(kind)
    return COUNTED.given(n=str(n), measure=kind.measure, noun=plural(kind) if several else kind.label)


def counted(kind: Kind, n: int) -> Text:
    """ "2 monks"; or just "wolf" where there is only the one."""
    return kind.label if n == 1 and is_individual(kind) else numbered(kind, n)


def definite(kind: Kind, n: int) -> Text:
    """ "2 monks", "the wolf", "Alice"."""
    return the(kind.label) if n == kind.number == 1 else numbered(kind, n)


def introduced(kind: Kind, n: int) -> Text:
    """ "2 monks", "a wolf", "Alice"."""
    if n == 1 and is_common_noun(kind.label):
        return JUST_ONE.given(who=one(kind.label), measure=kind.measure)
    return definite(kind, n)


def any_one(kind: Kind) -> Text:
    """ "a monk", "the wolf"."""
    return the(kind.label) if kind.number == 1 else one(kind.label)


def each_one(kind: Kind) -> Text:
    """ "each monk", "the wolf"."""
    return the(kind.label) if kind.number == 1 else EACH.given(noun=kind.label, measure=kind.measure)


def all_of(kind: Kind) -> Text:
    """ "the monks", "the wolf"."""
    return the(kind.label) if kind.number == 1 else THE.given(noun=plural(kind))


def describe(cast: Cast, load: Load) -> Text:
    """Everyone in a load, for a table."""
    return listed(_named(cast, load, counted), None) if load else NOBODY


def party(
    cast: Cast, load: Load, name: Callable[[Kind, int], Text] = definite, last: Message = AND
) -> Subject:
    """Everyone in a load, for a sentence."""
    if not load:
        return Subject(NOBODY, 1)
    return Subject(listed(_named(cast, load, name), last), sum(n for _, n in load))


def describe_place(cast: Cast, group: Group) -> Text:
    """Those at a place, or only their number if they are a great many."""
    singles = group[: len(cast.singles)]
    if len(singles) - singles.count(0) > _MOST_SINGLES:
        return HEAD_COUNT.given(n=sum(group))
    return describe(cast, sparse(group))


def place_writer(cast: Cast, lang: Lang) -> Callable[[Group], str]:
    """`describe_place` for a long table, which says each "2 monks" once and then only joins strings."""
    said = lru_cache(4096)(lambda at, n: counted(cast.kinds[at], n).say(lang))
    comma, most = COMMA.say(lang), _MOST_MEMBERS if cast.roles else _MOST_SINGLES

    def write(group: Group) -> str:
        if 0 < len(group) - group.count(0) <= most:
            return comma.join(map(said, compress(count(), group), filter(None, group)))
        return describe_place(cast, group).say(lang)

    return write


def _named(cast: Cast, load: Load, name: Callable[[Kind, int], Text]) -> list[Text]:
    if len(load) <= _MOST_MEMBERS:
        return [name(cast.kinds[at], n) for at, n in load]
    members = [cast.kinds[at] for at, _ in load if cast.kinds[at].family]
    singles = [name(cast.kinds[at], n) for at, n in load if not cast.kinds[at].family]
    runs = (run for role in cast.roles for run in _runs(kind for kind in members if kind.role == role.name))
    return [*singles, *runs]


def _runs(members: Iterable[Kind]) -> Iterator[Text]:
    """ "wife1 to wife40, wife42", for banks too crowded to name everyone."""
    runs: list[list[Kind]] = []
    for member in members:
        if runs and runs[-1][-1].family == member.family - 1:
            runs[-1].append(member)
        else:
            runs.append([member])
    for run in runs:
        if len(run) > 2:
            yield FAMILY_RUN.given(first=run[0].label, last=run[-1].label)
        else:
            yield from (member.label for member in run)
