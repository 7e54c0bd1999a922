"""Text that waits for a language. It is written in English where it is used; `locale/` has the Chinese."""

import gettext
import os.path
import re
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple, Protocol, Self, get_args

from rivercross.support.text import digits, printable

Lang = Literal["en", "zh"]
LANGUAGES: tuple[Lang, ...] = get_args(Lang)

_SLOT = re.compile(r"\{(\w+)(@unit)?(?::([^|}]*)\|([^}]*))?\}")  # {who}, {level@unit}, {n:jug|jugs}
_TOO_LONG_FOR_COMMAS = 10**21


class Text(Protocol):
    """Anything that can be said in each language."""

    def say(self, lang: Lang) -> str:
        """It as one line."""


class Message:
    """An English text with slots, and the facts that fill them.

    `{name}` takes a fact. `{n:jug|jugs}` and `{who:is|are}` add the word that agrees with a number or a
    `Subject`. `{n@unit}` is a number in the unit that is given as the fact `unit`.

    >>> message = Message("{n:move|moves}", n=1200)
    >>> message.say("en"), message.say("zh")
    ('1,200 moves', '1200步')
    """

    def __init__(self, english: str, /, **facts: object) -> None:
        self.english = english
        self.facts: dict[str, Any] = facts
        self.context = ""

    def given(self, **facts: object) -> Self:
        """The same text with more facts."""
        filled = object.__new__(type(self))
        filled.__dict__.update(self.__dict__, facts=self.facts | facts)
        return filled

    def say(self, lang: Lang) -> str:
        """The text in this language. With no facts at all, its slots stay open."""
        wording = _translated(self.english, self.context, lang)
        if not self.facts:
            return wording
        return _SLOT.sub(lambda slot: self._filled(slot, lang), wording)

    def _filled(self, slot: re.Match[str], lang: Lang) -> str:
        name, with_unit, for_one, for_many = slot.groups()
        fact = self.facts[name]
        if with_unit:
            fact = self.facts["unit"](fact)
        if not for_one:
            return say(fact, lang)
        number = fact.number if isinstance(fact, Subject) else fact
        word = for_one if number == 1 else for_many
        return f"{say(fact, lang)} {word}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.english)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.say('en')!r}>"


def in_context(context: str, english: str, /, **facts: object) -> Message:
    """A message whose English has several translations. The context tells a translator which is meant."""
    message = Message(english, **facts)
    message.context = context
    return message


@cache
def _translated(english: str, context: str, lang: Lang) -> str:
    if lang == "en":
        return english
    if context:
        return _catalogue(lang).pgettext(context, english)
    return _catalogue(lang).gettext(english)


@cache
def _catalogue(lang: Lang) -> gettext.NullTranslations:
    folder = os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 - pathlib is slow to import
    return gettext.translation("rivercross", folder, [lang])


def say(fact: object, lang: Lang) -> str:
    """Any fact as one line of text."""
    if isinstance(fact, str):
        return printable(fact)
    if isinstance(fact, int):
        with_commas = lang == "en" and abs(fact) < _TOO_LONG_FOR_COMMAS
        return f"{fact:,}" if with_commas else digits(fact)
    if hasattr(fact, "say"):
        return str(fact.say(lang))
    return printable(str(fact))


class Label(NamedTuple):
    """A puzzle's own words in each language. They are never a template."""

    en: str
    zh: str

    def say(self, lang: Lang) -> str:
        """The words, fit to print."""
        return printable(getattr(self, lang))


class Series(NamedTuple):
    """Items in a row, with other words before the last if `last` is given."""

    items: tuple[object, ...]
    between: Text
    last: Text | None = None

    def say(self, lang: Lang) -> str:
        """The items, joined."""
        said = [say(item, lang) for item in self.items]
        if self.last and len(said) > 1:
            said[-2:] = [self.last.say(lang).join(said[-2:])]
        return self.between.say(lang).join(said)


class Subject(NamedTuple):
    """Words for one or several, which a verb must agree with."""

    text: Text
    number: int

    def say(self, lang: Lang) -> str:
        """The words alone."""
        return self.text.say(lang)


class Sentence(NamedTuple):
    """A clause with a capital letter and a full stop."""

    clause: Text

    def say(self, lang: Lang) -> str:
        """The whole sentence."""
        said = self.clause.say(lang)
        if lang == "en":
            said = said[:1].upper() + said[1:]
        return said + _FULL_STOP.say(lang)


COMMA = Message(", ")
SEMICOLON = Message("; ")
AND = Message(" and ")
OR = Message(" or ")
SPACE = Label(en=" ", zh="")  # to gettext, an empty translation is a missing one
_FULL_STOP = Message(".")


def listed(items: Iterable[object], last: Text | None = AND) -> Series:
    """A list of things: "a, b and c"."""
    return Series(tuple(items), COMMA, last)


def in_turn(clauses: Iterable[Text]) -> Series:
    """A list of clauses, which Chinese joins with commas alone."""
    return Series(tuple(clauses), in_context("clauses", ", "), in_context("clauses", " and "))


def paragraph(*sentences: Text) -> Series:
    """Sentences, one after another."""
    return Series(sentences, SPACE)
