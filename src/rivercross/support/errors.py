"""The errors that rivercross raises on purpose."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rivercross.support.messages import LANGUAGES, Lang, Message, Text, listed
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_MOST_CHOICES = 12  # that a message lists


class RivercrossError(Exception):
    """The root of all errors. `code` names the cause for programs."""

    _status = "error"

    def __init__(self, message: Reason) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.say("en")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    @property
    def code(self) -> str:
        """The cause, in a word that never changes."""
        return self.message.code

    def say(self, lang: Lang) -> str:
        """The error as one line."""
        return self.message.say(lang)

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        """The error as the command's JSON shows it."""
        return {"status": self._status, **self.message.to_dict(language(lang)), "reason": self.say(lang)}


class BadInput(RivercrossError, ValueError):
    """A puzzle, setting or file that cannot be used."""

    def __init__(self, message: Reason, **where: str | int) -> None:
        super().__init__(message)
        self.where = {part: at for part, at in where.items() if at}  # any of "file", "line" and "key"

    def say(self, lang: Lang) -> str:
        """Where the fault is, if that is known, and what it is."""
        places: list[object] = []
        if "file" in self.where:
            places.append(self.where["file"])
        if "line" in self.where:
            places.append(Message("line {at}", at=self.where["line"]))
        if "key" in self.where:
            places.append(self.where["key"])
        if not places:
            return super().say(lang)
        return Message("{where}: {fault}", where=listed(places, None), fault=self.message).say(lang)

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        """The same as for any error, and where the fault is."""
        return super().to_dict(lang) | self.where


class GaveUp(RivercrossError):
    """A search reached a limit. It says nothing about whether there is a solution."""

    _status = "gave_up"

    def advising(self, advice: Message) -> "GaveUp":
        """The same error, in words that have a slot `{reason}` and add what to try instead."""
        return GaveUp(self.message.reworded(advice.given(reason=self.message)))


@contextmanager
def located(**where: str | int) -> Iterator[None]:
    """Add this file or key to any error that is raised meanwhile, unless it has its own."""
    try:
        yield
    except BadInput as error:
        error.where = {part: at for part, at in where.items() if at} | error.where
        raise


def expected(wanted: Text, value: object, **where: str | int) -> BadInput:
    """The error for a value of the wrong sort. A `Message` in its place describes it, without quotes."""
    shown = value if isinstance(value, Message) else quoted(value)
    return BadInput(
        Reason("bad_value", "expected {wanted}, not {value}", wanted=wanted, value=shown), **where
    )


def unknown(fault: Reason, name: str, known: Iterable[str], **where: str | int) -> BadInput:
    """The error for a name that is not among the known ones. `fault` has the slots `{shown}` and `{hint}`."""
    options = list({option.casefold(): option for option in known}.values())
    nearest = nearest_name(name, options)
    if nearest:
        hint = Message("did you mean {nearest}?", nearest=quoted(nearest))
    elif options:
        if len(options) > _MOST_CHOICES:
            options[_MOST_CHOICES:] = ["..."]
        hint = Message("choose from {options}", options=listed(options, None))
    else:
        hint = Message("there are none")
    return BadInput(fault.given(name=name, nearest=nearest, shown=quoted(name), hint=hint), **where)


def unknown_choice(name: str, known: Iterable[str], **where: str | int) -> BadInput:
    """The error for a value that is none of a few fixed words."""
    return unknown(Reason("unknown_name", "{shown} is not allowed; {hint}"), name, known, **where)


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that was probably meant, if there is one.

    >>> nearest_name("Monstres", ["monks", "monsters"]), nearest_name("island", ["land", "boat"])
    ('monsters', None)
    """
    from difflib import get_close_matches

    typed = name[:100].casefold()
    by_folded = {option.casefold(): option for option in known}
    plausible = [option for option in by_folded if _could_be_typo(typed, option)]
    close = get_close_matches(typed, plausible, n=1)
    return by_folded[close[0]] if close else None


def _could_be_typo(typed: str, option: str) -> bool:
    """It has about the same length, or is part of it. Shared letters alone make "island" look like "land"."""
    typed = typed.lstrip("-")
    option = option.lstrip("-")
    if abs(len(typed) - len(option)) <= 1 + len(option) // 8:
        return True
    words = re.split("[-_.]", option)  # wolf-goat-cabbage, max_cost, own.wife
    return typed.startswith(option) or option.startswith(typed) or typed in words


def language(lang: Lang) -> Lang:
    """The language that a caller asked for, if there is such a one."""
    if lang not in LANGUAGES:
        raise unknown_choice(str(lang), LANGUAGES, key="lang")
    return lang
