"""The words for passengers, places and jugs, with their articles and plurals."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from rivercross.rules.cast import Cast, Group, Kind, Load, sparse
from rivercross.support.messages import AND, Label, Message, Subject, Text, listed

MEASURE_WORD = "个"
COUNTED = Message("{n} {noun}")
FAMILY_RUN = Message("{first} to {last}")
NOBODY = Message("nobody")
_THE = Message("the {noun}")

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

# By the scene
VESSEL = {"river": Message("the boat"), "bridge": Message("the torch")}
ON_THE_WAY = {"river": Message("in the boat"), "bridge": Message("on the bridge")}

_MOST_MEMBERS = 12  # past this, members of families are named in runs
_MOST_SINGLES = 40  # past this, those at a place are only counted

_ADJECTIVES = (
    "big|large|medium|middle|small|little|tiny|tall|short|left|right|first|second|third|fourth"
    "|red|blue|green|yellow|white|black|brown|orange|purple|pink|grey|gray"
)
_UNCOUNTED = r"\w*[^su']s|bread|cheese|corn|grain|grass|hay|honey|meat|rice|wheat"  # beans, but not walrus
_VOWEL_SOUND = r"(?i)(?!uni|use|eu|ewe|one\b)[aeiou]|heir|hour|hono"  # actor and heir, but not unicorn
_FEMALE = "wife|mother|mum|mom|daughter|sister|girl|bride|lady|queen|princess|aunt|niece|actress|.*woman"
_MALE = "husband|father|dad|son|brother|boy|groom|lord|king|prince|uncle|nephew|man|monk|knight|squire"
_IRREGULAR = {
    "child": "children", "deer": "deer", "fish": "fish", "goose": "geese", "human": "humans",
    "mouse": "mice", "ox": "oxen", "person": "people", "sheep": "sheep",
}  # fmt: skip
_ENDINGS = (
    (r"man$", "men"),  # boatman
    (r"(?<=wi|ni)fe$|(?<=ol|al|el)f$|(?<=thie)f$|(?<=lea|loa)f$", "ves"),  # wife, wolf, thief, loaf
    (r"(?<=[^aeiou])y$", "ies"),  # lady, but not boy
    (r"(?:(?<=ss|us|ch|sh)|(?<=[xz]))$", "es"),  # witch, fox
    (r"(?<=[a-rt-z])$", "s"),  # monk, but not monks
)


# Any noun


def label_for(name: str) -> Label:
    """How a name is shown when the puzzle gives no label."""
    shown = re.sub(r"(?<=[a-z])_(?=[a-z])", " ", name)  # red_knight, but not knight_1
    return Label(shown, shown)


def is_common_noun(label: Label) -> bool:
    """Whether English puts an article before it: "wolf", but not "Alice", "wife1", "b" or "the cook"."""
    return bool(re.fullmatch(r"(?!(?:the|an?) )[a-z].*\D", label.en))


def the(label: Label) -> Text:
    """The one that is meant: "the wolf", "Alice"."""
    if is_common_noun(label):
        return _THE.given(noun=label)
    return label


def one(label: Label) -> Text:
    """Any one of a kind.

    >>> [one(label_for(name)).say("en") for name in ("monk", "actor", "unicorn", "beans")]
    ['a monk', 'an actor', 'a unicorn', 'some beans']
    """
    if re.fullmatch(_UNCOUNTED, label.en):
        return Message("some {noun}", noun=label)
    if re.match(_VOWEL_SOUND, label.en):
        return Message("an {noun}", noun=label)
    return Message("a {noun}", noun=label)


def own(owner: Label, noun: Label) -> Text:
    """Someone of the owner's family: "her own husband"."""
    if re.fullmatch(_FEMALE, owner.en):
        return Message("her own {noun}", noun=noun)
    if re.fullmatch(_MALE, owner.en):
        return Message("his own {noun}", noun=noun)
    return Message("their own {noun}", noun=noun)


@lru_cache(1024)
def plural_of(label: Label) -> Label:
    """A fair guess at the English plural. Chinese has none.

    >>> [plural_of(label_for(name)).en for name in ("wolf", "red_lady", "fox", "sheep", "monks", "商人")]
    ['wolves', 'red ladies', 'foxes', 'sheep', 'monks', '商人']
    """
    rest, space, noun = label.en.rpartition(" ")
    if noun in _IRREGULAR:
        return label._replace(en=rest + space + _IRREGULAR[noun])
    for ending, plural_ending in _ENDINGS:
        changed, times = re.subn(ending, plural_ending, label.en, count=1)
        if times:
            return label._replace(en=changed)
    return label


# Places and jugs


def place(name: str) -> Text:
    """A place as a heading: "left bank"."""
    return PLACES.get(name) or label_for(name)


def the_place(name: str) -> Text:
    """A place in a sentence: "the left bank"."""
    if name in PLACES:
        return _THE.given(noun=PLACES[name])
    return the(label_for(name))


def at(name: str) -> Text:
    """Being at a place: "on the left bank", "at the dock"."""
    if name in PLACES or name.endswith(("bank", "shore", "side", "island", "isle")):
        return Message("on {place}", place=the_place(name))
    return Message("at {place}", place=the_place(name))


def jug(name: str) -> Text:
    """A jug as a sentence names it.

    >>> [jug(name).say("en") for name in ("A", "small", "barrel", "jug1")]
    ['jug A', 'the small jug', 'the barrel', 'jug1']
    """
    if re.fullmatch(_ADJECTIVES, name):
        return Message("the {name} jug", name=name)
    if re.fullmatch(r"[A-Za-z]\d*|[A-Z]+", name):  # a, B2, AB
        return Message("jug {name}", name=name)
    return the(Label(label_for(name).en, name))


# Passengers of one kind


def plural(kind: Kind) -> Label:
    """The plural that the puzzle gives, or else a guess."""
    return kind.plural or plural_of(kind.label)


def is_individual(kind: Kind) -> bool:
    """Whether it is one person. A file that gives a plural means a kind, even where there is just one."""
    return kind.number == 1 and (bool(kind.family) or not kind.plural)


def called(kind: Kind) -> Text:
    """The label as a sentence has it: "wolf", and "wife 2" where a table has "wife2"."""
    if not kind.family:
        return kind.label
    role = Label._make(text.removesuffix(str(kind.family)) for text in kind.label)
    return Message("{role} {family}", role=role, family=str(kind.family))


def the_one(kind: Kind) -> Text:
    """The only one of a kind: "the wolf", "Alice", "wife 2"."""
    if kind.family:
        return called(kind)
    return the(kind.label)


def numbered(kind: Kind, n: int) -> Text:
    """Always with the number: "1 wolf", "2 monks"."""
    noun = kind.label if n == 1 or is_individual(kind) else plural(kind)
    return COUNTED.given(n=str(n), measure=kind.measure, noun=noun)


def counted(kind: Kind, n: int) -> Text:
    """For a table: "2 monks", or just "wolf" where there is only the one."""
    if n == 1 and is_individual(kind):
        return kind.label
    return numbered(kind, n)


def definite(kind: Kind, n: int) -> Text:
    """For a sentence: "2 monks", "the wolf", "Alice"."""
    if n == kind.number == 1:
        return the_one(kind)
    return numbered(kind, n)


def introduced(kind: Kind, n: int) -> Text:
    """For the sentence that first names them: "2 monks", "a wolf", "Alice"."""
    if n == 1 and is_common_noun(kind.label):
        return Message("{who}", who=one(kind.label), measure=kind.measure)  # Chinese adds the number
    return definite(kind, n)


def any_one(kind: Kind) -> Text:
    """Any of them: "a monk", "the wolf"."""
    if kind.number == 1:
        return the_one(kind)
    return one(kind.label)


def each_one(kind: Kind) -> Text:
    """Each of them: "each monk", "the wolf"."""
    if kind.number == 1:
        return the_one(kind)
    return Message("each {noun}", noun=kind.label, measure=kind.measure)


def all_of(kind: Kind) -> Text:
    """All of them: "the monks", "the wolf"."""
    if kind.number == 1:
        return the_one(kind)
    return _THE.given(noun=plural(kind))


# Groups of passengers

Naming = Callable[[Kind, int], Text]  # such as `counted` or `definite`


def describe(cast: Cast, load: Load) -> Text:
    """Everyone in a load, for a table: "2 monks, 1 monster"."""
    if not load:
        return NOBODY
    return listed(_named(cast, load, counted), None)


def subject(cast: Cast, load: Load, naming: Naming = definite, last: Message = AND) -> Subject:
    """Everyone in a load, for a sentence: "the farmer and the goat"."""
    if not load:
        return Subject(NOBODY, 1)
    return Subject(listed(_named(cast, load, naming), last), sum(n for _, n in load))


def describe_place(cast: Cast, group: Group) -> Text:
    """Those at a place, or only their number if they are a great many."""
    singles = group[: len(cast.singles)]
    if len(singles) - singles.count(0) > _MOST_SINGLES:
        return Message("{n} in all", n=sum(group))
    return describe(cast, sparse(group))


def _named(cast: Cast, load: Load, naming: Naming) -> list[Text]:
    present = [(cast.kinds[position], n) for position, n in load]
    if len(present) <= _MOST_MEMBERS:
        return [naming(kind, n) for kind, n in present]
    named = [naming(kind, n) for kind, n in present if not kind.family]
    for role in cast.roles:
        named += _runs((kind for kind, _ in present if kind.role == role.name), naming)
    return named


def _runs(members: Iterable[Kind], naming: Naming) -> Iterator[Text]:
    """For banks too crowded to name everyone: "wife1 to wife40", "wife42"."""
    runs: list[list[Kind]] = []
    for member in members:
        if runs and runs[-1][-1].family == member.family - 1:
            runs[-1].append(member)
        else:
            runs.append([member])
    for run in runs:
        if len(run) > 2:
            yield FAMILY_RUN.given(first=naming(run[0], 1), last=naming(run[-1], 1))
        else:
            yield from (naming(member, 1) for member in run)
