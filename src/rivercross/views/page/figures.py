"""Which drawing, colour and mark each passenger gets, so that no two kinds look alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle
from typing import NamedTuple

from rivercross.rules.cast import Kind
from rivercross.rules.river import River
from rivercross.support.messages import Label, Message, Text
from rivercross.wording.river_wording import RiverWording

_CROWD = 20  # in a larger cast, one figure with a number stands for all of a numerous kind
_NUMEROUS = 4

_COLOURS = {
    "blue": "#3d7fd9", "red": "#e0524a", "yellow": "#f0b429", "purple": "#9160cf", "green": "#2fa37a",
    "orange": "#f08a34", "pink": "#ec7fb4", "brown": "#9a6b45", "grey": "#9199a5", "white": "#faf7f0",
    "black": "#4a4655",
}  # fmt: skip

# A drawing in figures.svg, its colour, and the names that call for it.
_LOOKS = (
    ("monk", "yellow", "monk missionary priest 和尚 传教士 修道士 僧人"),
    ("monster", "purple", "monster cannibal demon ogre orc troll goblin alien zombie 妖怪 野人 食人族"),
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
    ("wolf", "grey", "wolf werewolf 狼"),
    ("wolf", "orange", "fox 狐狸"),
    ("wolf", "brown", "dog 狗"),
    ("goat", "white", "goat sheep lamb 羊 山羊"),
    ("bird", "white", "goose duck chicken hen rooster 鹅 鸭 鸡"),
    ("cabbage", "green", "cabbage lettuce 白菜 菜"),
    ("sack", "yellow", "beans corn grain rice wheat gold sack bag 米 豆子 玉米"),
    ("crate", "brown", "crate box chest barrel statue anvil vase 箱子"),
    ("eared", "brown", "bear cub monkey gorilla hamster squirrel otter badger weasel ferret hyena 熊"),
    ("eared", "orange", "cat lion tiger leopard rabbit"),
    ("bird", "brown", "eagle raven parrot ostrich phoenix"),
    ("man", "blue", "doctor painter chef miner engineer lawyer coach master bodyguard manager editor"),
    ("woman", "green", "nurse teacher reporter judge nanny singer writer vet witch"),
    ("farmer", "green", "zookeeper ranger hunter villager"),
    ("boy", "blue", "pupil squire apprentice prince"),
)
_LOOK_OF = {name: (drawing, colour) for drawing, colour, names in _LOOKS for name in names.split()}
_PIECES = ("round", "pointed", "square", "eared")
_WALKERS = ("walker",)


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
    drawing: str  # an id in figures.svg
    coat: str
    mark: Text | None  # worn on the chest
    rows: bool  # only where not everyone can
    stacked: bool
    notes: Sequence[Note]


def figures_of(river: River) -> list[Figure]:
    """A figure for each passenger, or for each numerous kind. Those of one role stand together."""
    cast = river.cast
    looks = _looks(river)
    worn = Counter(looks.values())
    crowded = sum(cast.everyone) > _CROWD
    coats = list(_COLOURS.values())
    roles = ["", *(role.name for role in cast.roles)]
    figures = []
    for at, kind in sorted(enumerate(cast.kinds), key=lambda item: roles.index(item[1].role)):
        drawing, colour = look = looks[kind.role or kind.name]
        needs_mark = _known_look(kind) is None or worn[look] > 1
        stacked = crowded and kind.number >= _NUMEROUS
        figure = Figure(
            kind=at,
            label=kind.label,
            caption=cast.by_name[kind.role or kind.name].label,
            drawing=drawing,
            coat=coats[(kind.family - 1) % len(coats)] if kind.family else _COLOURS[colour],
            mark=_mark(kind) if kind.family or needs_mark else None,
            rows=river.scene == "river" and river.boat.rowers is not None and river.boat.can_row(kind),
            stacked=stacked,
            notes=list(_notes(river, kind)),
        )
        figures += [figure] * (1 if stacked else kind.number)
    return figures


def _notes(river: River, kind: Kind) -> Iterator[Note]:
    wording = RiverWording(river)
    if river.timed:
        yield Note(wording.amount(kind.time or 0), "time", kind.time or 0)
    if river.boat.max_weight is not None:
        yield Note(Message("weighs {weight}", weight=wording.weight(kind.weight)), "weight", kind.weight)


def _looks(river: River) -> dict[str, tuple[str, str]]:
    """A drawing and a colour for each kind and role. Those with no drawing take turns at the spare ones."""
    spare = zip(cycle(_WALKERS if river.scene == "bridge" else _PIECES), cycle(_COLOURS))
    looks: dict[str, tuple[str, str]] = {}
    for kind in (*river.cast.singles, *river.cast.roles):
        drawing, usual = _known_look(kind) or next(spare)
        named = (word for words in _names(kind) for word in words if word in _COLOURS)  # "red_knight"
        unworn = (colour for colour in (usual, *_COLOURS) if (drawing, colour) not in looks.values())
        looks[kind.name] = drawing, next(chain(named, unworn), usual)
    return looks


def _known_look(kind: Kind) -> tuple[str, str] | None:
    return next((_LOOK_OF[words[-1]] for words in _names(kind) if words and words[-1] in _LOOK_OF), None)


def _names(kind: Kind) -> list[list[str]]:
    return [name.casefold().replace("_", " ").split() for name in (kind.role or kind.name, *kind.label)]


def _mark(kind: Kind) -> Text:
    if kind.family:
        return Label(str(kind.family), str(kind.family))
    return Label._make(text if text.isascii() and len(text) <= 2 else text[:1].upper() for text in kind.label)
