"""What a puzzle calls its passengers, places and jugs: names, labels in each language, plurals, aliases."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from rivercross.rules.cast import Kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import Crossing, River
from rivercross.support.messages import LANGUAGES
from rivercross.wording import nouns

_PLAIN_SIGNS = str.maketrans(
    {
        **{chr(ord("①") + n): f"({n + 1}) " for n in range(20)},
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("\ufeff\ufe0f\u200b", ""),  # which cannot be seen
    }
)
_MEMBERS = (
    re.compile(r"(?P<role>\D.*?)[ _]?(?P<family>\d{1,9})"),  # wife2, wife 2, a_1, 妻子2
    re.compile(r"(?P<family>\d{1,9})号(?P<role>.+)"),  # 2号妻子
)


def normalised(text: str) -> str:
    """With ordinary digits, letters, signs and line ends in place of wide and ornate ones.

    >>> normalised("①（３，３）")
    '(1) (3,3)'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_SIGNS))
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Lookup:
    """From the ways of writing something to its name. A spelling that two of them share means neither."""

    def __init__(self, *layers: Iterable[tuple[str, str]], roles: Iterable[str] = ()) -> None:
        """Each layer has spellings with their names, and overrides the layers before it."""
        self.spellings: dict[str, str] = {}
        for layer in layers:
            self.spellings |= _unshared((normalised(spelling), name) for spelling, name in layer)
        self.plurals: set[str] = set()  # the spellings that can only mean several
        self._in_any_case = _unshared((each.casefold(), name) for each, name in self.spellings.items())
        self._roles = set(roles)

    def find(self, words: str) -> str | None:
        """The name that these words stand for. A role with any number is a member, such as wife2.

        >>> import rivercross as rc
        >>> actors = passengers(rc.load("actors"))
        >>> [actors.find(words) for words in ("Agents", "A_1", "a_1", "演员9", "author")]
        ['agent', 'agent1', 'actor1', 'actor9', None]
        """
        if name := self._spelt(words):
            return name
        for pattern in _MEMBERS:
            member = pattern.fullmatch(words)
            if member and (role := self._spelt(member["role"])) in self._roles:
                return f"{role}{int(member['family'])}"
        return None

    def _spelt(self, words: str) -> str | None:
        return self.spellings.get(words) or self._in_any_case.get(words.casefold())


def _unshared(spellings: Iterable[tuple[str, str]]) -> dict[str, str]:
    names_of: dict[str, set[str]] = {}
    for spelling, name in spellings:
        names_of.setdefault(spelling, set()).add(name)
    return {spelling: names.pop() for spelling, names in names_of.items() if len(names) == 1}


def passengers(river: River) -> Lookup:
    """The kinds and the roles, and through those the members of families."""
    kinds = (*river.cast.singles, *river.cast.roles)
    plurals = [(plural, kind.name) for kind in kinds for plural in _plurals(kind)]
    aliases = [(alias, kind.name) for kind in kinds for alias in kind.aliases]
    labels = [(label, kind.name) for kind in kinds for label in kind.label]
    names = [(kind.name, kind.name) for kind in kinds]
    lookup = Lookup(plurals, aliases, labels, names, roles=(role.name for role in river.cast.roles))
    lookup.plurals = lookup.spellings.keys() - {normalised(each) for each, _ in aliases + labels + names}
    return lookup


def _plurals(kind: Kind) -> set[str]:
    words = [each for each in (kind.name, kind.label.en, *kind.aliases) if len(each) > 1]  # "As" is no plural
    return {*nouns.plural(kind)} | {nouns.plural_of(nouns.label_for(word)).en for word in words}


def places(river: River) -> Lookup:
    """The places: "left", "left bank", "the left bank", 左岸."""
    labels = [
        (label.say(lang), name)
        for name in river.places
        for label in (nouns.place(name), nouns.the_place(name))
        for lang in LANGUAGES
    ]
    return Lookup(labels, [(name, name) for name in river.places])


def jugs(puzzle: Jugs) -> Lookup:
    """The jugs: "A", "jug A", "the barrel"."""
    labels = [
        (label.say(lang), name)
        for name in puzzle.names
        for label in (nouns.label_for(name), nouns.jug(name))
        for lang in LANGUAGES
    ]
    return Lookup(labels, [(name, name) for name in puzzle.names])


def sole_rower(river: River) -> str | None:
    """The one individual who can row, if there is just one. He need not be named."""
    rowers = [kind for kind in river.cast.kinds if kind.number and river.boat.can_row(kind)]
    if len(rowers) == 1 and rowers[0].number == 1:
        return rowers[0].name
    return None


def crossing(river: River, origin: int, destination: int, aboard: Counter[str]) -> Crossing:
    """The move of those aboard."""
    return Crossing(river.places[origin], river.places[destination], in_order(river, aboard))


def in_order(river: River, aboard: Counter[str]) -> tuple[tuple[str, int], ...]:
    """A load in the cast's order. A name that is not in the puzzle goes last."""
    position = river.cast.position
    return tuple(sorted((+aboard).items(), key=lambda party: position.get(party[0], len(position))))
