"""How each passenger is drawn: as what its name says, or else as a piece with its letter."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle
from typing import NamedTuple

from rivercross.rules.cast import Kind
from rivercross.rules.river import River
from rivercross.support.messages import Lang, Message, Text
from rivercross.wording.river_wording import RiverWording

_CROWD = 20  # in a larger cast, one figure with a number stands for all of a numerous kind
_NUMEROUS = 4
_PIECE = "piece"
_WALKER = "walker"

_COLOURS = {
    "blue": "#3d7fd9", "red": "#e0524a", "yellow": "#f0b429", "purple": "#9160cf", "green": "#2fa37a",
    "orange": "#f08a34", "pink": "#ec7fb4", "brown": "#9a6b45", "grey": "#9199a5", "white": "#faf7f0",
    "black": "#4a4655",
}  # fmt: skip

# A drawing in figures.svg, its colour, and the names that call for it.
_LOOKS = (
    ("monk", "yellow", "monk missionary friar priest 和尚 传教士 修道士 僧人"),
    ("monster", "purple", "monster cannibal demon ogre orc troll goblin 妖怪 野人 食人族"),
    ("farmer", "red", "farmer boatman ferryman shepherd 农夫 农民 船夫"),
    ("man", "blue", "man father dad husband uncle parent adult person 爸爸 父亲 丈夫 叔叔 大人 人"),
    ("man", "green", "servant 随从 仆人"),
    ("woman", "red", "woman mother mum mom wife aunt lady 妈妈 母亲 妻子 阿姨"),
    ("grandfather", "brown", "grandfather grandpa grandad granddad 爷爷 外公 祖父"),
    ("grandmother", "purple", "grandmother grandma granny 奶奶 外婆 祖母"),
    ("boy", "orange", "boy son brother child kid 儿子 哥哥 弟弟 男孩 小孩 孩子"),
    ("girl", "pink", "girl daughter sister 女儿 姐姐 妹妹 女孩"),
    ("officer", "blue", "officer policeman police guard sheriff 警察"),
    ("thief", "black", "thief robber burglar bandit prisoner criminal 小偷 犯人 强盗"),
    ("agent", "grey", "agent 经纪人"),
    ("actor", "purple", "actor 演员"),
    ("soldier", "green", "soldier 士兵"),
    ("knight", "blue", "knight 骑士"),
    ("merchant", "red", "merchant 商人"),
    ("wolf", "grey", "wolf 狼"),
    ("goat", "white", "goat 羊 山羊"),
    ("goose", "white", "goose 鹅"),
    ("cabbage", "green", "cabbage lettuce 白菜 菜"),
    ("sack", "yellow", "sack bag beans corn grain rice wheat 米 豆子 玉米"),
    ("crate", "brown", "crate box 箱子"),
)
# The emoji of animals and of beings from tales. Later ones are left out, as older phones lack them.
_CREATURES = (*range(0x1F9D9, 0x1F9E0), *range(0x1F980, 0x1F9AA), *range(0x1F400, 0x1F43D))
_LOOK_OF = {
    # By their names in Unicode: "eagle", and "fox" for FOX FACE. A whole animal takes the place of its face.
    **{
        unicodedata.name(emoji).lower().removesuffix(" face"): (emoji, "white")
        for emoji in map(chr, reversed(_CREATURES))
    },
    **{name: (drawing, colour) for drawing, colour, names in _LOOKS for name in names.split()},
}


class Note(NamedTuple):
    """A time or a weight: in words, and as a sign with a number where there is less room."""

    text: Text
    sign: str  # an id in figures.svg
    amount: int


class Figure(NamedTuple):
    """How one passenger is drawn."""

    kind: int  # its position in the cast
    label: Text
    caption: Text  # a member's lacks the family's number, which is the mark
    drawing: str  # an id in figures.svg, or an emoji
    coat: str
    letter: str  # on a piece
    mark: str  # worn on the chest
    rows: bool  # only where not everyone can
    stacked: bool
    notes: Sequence[Note]


def figures_of(river: River, lang: Lang) -> list[Figure]:
    """A figure for each passenger, or for each numerous kind. Those of one role stand together."""
    cast = river.cast
    looks = _looks(river)
    users = Counter(drawing for drawing, _ in looks.values())
    alike = [
        name for name, (drawing, _) in looks.items() if drawing in (_PIECE, _WALKER) or users[drawing] > 1
    ]
    letters = dict(zip(alike, _letters([cast.by_name[name].label.say(lang) for name in alike]), strict=True))
    crowded = sum(cast.everyone) > _CROWD
    coats = list(_COLOURS.values())
    roles = ["", *(role.name for role in cast.roles)]
    figures = []
    for at, kind in sorted(enumerate(cast.kinds), key=lambda item: roles.index(item[1].role)):
        name = kind.role or kind.name
        drawing, colour = looks[name]
        coat = _COLOURS[colour]
        letter = letters.get(name, "")
        mark = "" if drawing == _PIECE else letter
        if kind.family:
            coat = coats[(kind.family - 1) % len(coats)]
            mark += str(kind.family)
        stacked = crowded and kind.number >= _NUMEROUS
        figure = Figure(
            kind=at,
            label=kind.label,
            caption=cast.by_name[name].label,
            drawing=drawing,
            coat=coat,
            letter=letter if drawing == _PIECE else "",
            mark=mark,
            rows=river.scene == "river" and river.boat.rowers is not None and river.boat.can_row(kind),
            stacked=stacked,
            notes=list(_notes(river, kind)),
        )
        figures += [figure] * (1 if stacked else kind.number)
    return figures


def _notes(river: River, kind: Kind) -> Iterator[Note]:
    wording = RiverWording(river)
    if river.timed:
        yield Note(wording.unit(kind.time or 0), "time", kind.time or 0)
    if river.boat.max_weight is not None:
        yield Note(Message("weighs {weight}", weight=wording.weight_unit(kind.weight)), "weight", kind.weight)


def _looks(river: River) -> dict[str, tuple[str, str]]:
    """A drawing and a colour for each kind and role. Those with one drawing get different colours."""
    spare_colours = cycle(_COLOURS)
    looks: dict[str, tuple[str, str]] = {}
    for kind in (*river.cast.singles, *river.cast.roles):
        names = [name.casefold().replace("_", " ").split() for name in kind.label]
        known = (_LOOK_OF[words[-1]] for words in names if words and words[-1] in _LOOK_OF)
        is_walker = river.scene == "bridge" and kind.name.isascii() and len(kind.name) == 1
        unknown = _WALKER if is_walker else _PIECE, next(spare_colours)
        drawing, usual = next(known, unknown)
        named = (word for words in names for word in words if word in _COLOURS)  # "red_knight"
        unworn = (colour for colour in (usual, *_COLOURS) if (drawing, colour) not in looks.values())
        looks[kind.name] = drawing, next(chain(named, unworn), usual)
    return looks


def _letters(names: Sequence[str]) -> list[str]:
    """A letter or two for each name, different as far as they can be.

    >>> _letters(["spy", "smuggler", "sheriff", "shepherd", "A2"])
    ['S', 'Sm', 'Sh', 'Se', 'A2']
    """
    letters: list[str] = []
    for name in names:
        initial = name[:1].upper()
        choices = [initial, *(initial + later for later in name[1:] if later.isalnum())]
        if name.isascii() and len(name) <= 2:
            choices = [name]
        letters.append(next((choice for choice in choices if choice not in letters), initial))
    return letters
