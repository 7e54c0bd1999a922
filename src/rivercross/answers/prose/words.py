"""Each word gets a tag for the part that it plays. The words themselves are in `words.toml`."""

import re
import tomllib
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple


class Tag(StrEnum):
    """The part that a word or a phrase plays. `words.toml` explains each by its words."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0x100 + count)  # one character, so that a row of tags can be searched as text

    UNKNOWN = auto()
    FILLER = auto()
    MANNER = auto()
    # What joins and parts clauses
    AND = auto()
    OR = auto()
    COMMA = auto()
    COLON = auto()
    THEN = auto()
    BREAK = auto()
    OPEN = auto()
    CLOSE = auto()
    BECAUSE = auto()
    AFTER = auto()
    UNTIL = auto()
    SUMMING = auto()
    # Who, what and how many
    NAME = auto()
    PLURAL = auto()
    ROLE = auto()
    NUMBER = auto()
    ONE = auto()
    COUNT = auto()
    ORDINAL = auto()
    RANK = auto()
    UNIT = auto()
    ALL = auto()
    BOTH = auto()
    EACH = auto()
    OTHER = auto()
    OWN = auto()
    PERSON = auto()
    VESSEL = auto()
    YOU = auto()
    HE = auto()
    IT = auto()
    THEY = auto()
    ALONE = auto()
    # Where
    OF = auto()
    FROM = auto()
    TO = auto()
    AT = auto()
    WITH = auto()
    WITHOUT = auto()
    ARROW = auto()
    WAY = auto()
    PLACE = auto()
    BOAT = auto()
    TAP = auto()
    DRAIN = auto()
    # What is done, and what is so
    GO = auto()
    CARRY = auto()
    BOARD = auto()
    LAND = auto()
    POUR = auto()
    FILL = auto()
    EMPTY = auto()
    VAGUE = auto()
    IS = auto()
    FULL = auto()
    DRY = auto()
    TOTAL = auto()
    # Talk about the moves
    TALK = auto()
    TASK = auto()
    STEP = auto()
    RULE = auto()
    VERSION = auto()
    STRANGER = auto()
    MODAL = auto()
    NOT = auto()
    IF = auto()
    HEDGE = auto()
    RETHINK = auto()
    RETRACT = auto()
    IMPOSSIBLE = auto()
    CANNOT = auto()
    SOLVABLE = auto()
    # Phrases
    PARTY = auto()
    WHO = auto()
    ROUTE = auto()
    JUG = auto()
    AMOUNT = auto()
    ROW = auto()
    FACT = auto()


class Word(NamedTuple):
    """A word, or a phrase made of words."""

    tag: Tag
    value: str  # whom it names, which way it points, or its number
    text: str  # in lower case
    start: int  # in its sentence
    end: int
    parts: tuple["Word", ...] = ()

    def all(self, *tags: Tag) -> list["Word"]:
        """The parts of the phrase that have one of these tags."""
        return [part for part in self.parts if part.tag in tags]


class Words:
    """A row of words, such as a clause or a sentence."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.tags = tags_of(words)

    def has(self, *tags: Tag) -> bool:
        """Whether any of these tags is in it."""
        return any(map(self.tags.count, tags))

    def all(self, *tags: Tag) -> list[Word]:
        """Its words that have one of these tags."""
        return [word for word in self.words if word.tag in tags]

    def within(self, found: re.Match[str]) -> list[Word]:
        """The words whose tags a `shape` has matched."""
        return self.words[found.start() : found.end()]


NAMES = (Tag.NAME, Tag.PLURAL, Tag.ROLE)
NUMERALS = (Tag.NUMBER, Tag.ONE, Tag.COUNT)
REMARKS = (Tag.BECAUSE, Tag.AFTER, Tag.UNTIL, Tag.WITHOUT)
SEPARATORS = (Tag.AND, Tag.COMMA, Tag.COLON, Tag.THEN, Tag.BREAK, Tag.OPEN, Tag.CLOSE, Tag.SUMMING, *REMARKS)


def shape(pattern: str) -> re.Pattern[str]:
    """A regular expression over tags, such as "WHO GO WAY?". NUMERAL and SEPARATOR stand for several."""
    letters = {tag.name: tag.value for tag in Tag}
    letters["NUMERAL"] = f"[{''.join(NUMERALS)}]"
    letters["SEPARATOR"] = f"[{''.join(SEPARATORS)}]"
    return re.compile(re.sub("[A-Z]{2,}", lambda name: letters[name[0]], pattern).replace(" ", ""))


def tags_of(words: Iterable[Word]) -> str:
    """The text that a `shape` is matched against."""
    return "".join([word.tag for word in words])


@cache
def data_file(name: str) -> dict[str, Any]:
    """The contents of `words.toml` or `phrases.toml`."""
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


Entry = tuple[str, Tag, str]  # a spelling, its tag and its value

_LETTER = r"[^\W\d_\u3400-\u9fff]"
_TOKEN = re.compile(
    rf"""{_LETTER}++(?!'t) | {_LETTER}+(?=n't) | n't | {_LETTER}++  # goat, is, n't
    | '(?:s|ll|re|ve|d|m)\b  # 's
    | (?:(?<=[(\[,=])|(?<=[,=][ ]))-\d+  # -3 is no level
    | \d{{1,9}}(?:\.\d+|\d*)  # 5, 2.5
    | <[-=]+ | [-=]+> | (?<!\w)-  # arrows and dashes, but not the hyphen in 5-litre
    | [^\s_'\u200c-]  # a sign or a Chinese character""",
    re.VERBOSE,
)
_FILLER = Tag.FILLER, ""
_ARTICLE = shape("NAME|PLURAL|ROLE|TALK|TASK|STEP|RULE|UNKNOWN|BOAT|VESSEL|TOTAL|ORDINAL|OTHER|PERSON|TAP")


class Lexicon:
    """Tags the words of a sentence. The longest entry that fits wins; of two alike, the later one."""

    def __init__(self, entries: Iterable[Entry], base: "Lexicon | None" = None) -> None:
        self._meanings: dict[str, tuple[Tag, str]] = dict(base._meanings) if base else {}
        self._openings: set[str] = set(base._openings) if base else set()
        self._letters: dict[str, tuple[Tag, str]] = {}  # the only names in which case may matter: A_1, a_1
        for spelling, tag, value in entries:
            tokens = _TOKEN.findall(spelling.lower().translate(_simplified()))
            self._meanings[" ".join(tokens)] = tag, value
            self._openings.update(" ".join(tokens[:n]) for n in range(1, len(tokens)))
            if len(spelling) == 1 and tag in (Tag.NAME, Tag.ROLE):
                self._letters[spelling] = tag, value

    def spellings_of(self, *tags: Tag) -> list[str]:
        """The entries that have one of these tags."""
        return [spelling for spelling, (tag, _) in self._meanings.items() if tag in tags]

    def tagged(self, sentence: str) -> list[Word]:
        """The words of a sentence, less those that never matter."""
        tokens = self._tokens(sentence if sentence.isascii() else sentence.translate(_simplified()))
        words = []
        after = 0
        for at, (token, start, end) in enumerate(tokens):
            if at < after:
                continue
            text = token.lower()
            meaning = self._letters.get(token) or self._meanings.get(text) or _unlisted(token)
            phrase, last = text, at
            while phrase in self._openings and last + 1 < len(tokens):
                last += 1
                phrase = f"{phrase} {tokens[last][0].lower()}"
                if phrase in self._meanings:
                    meaning, text = self._meanings[phrase], phrase
                    end, after = tokens[last][2], last + 1
            if meaning != _FILLER:
                words.append(Word(*meaning, text, start, end))
        if "a" in self._letters or "A" in self._letters:
            articles = {word for word, following in pairwise(words) if _is_article(sentence, word, following)}
            return [word for word in words if word not in articles]
        return words

    def _tokens(self, sentence: str) -> list[tuple[str, int, int]]:
        """The pieces of a sentence, each with its start and its end."""
        tokens = []
        for found in _TOKEN.finditer(sentence):
            token = found[0]
            if token.isupper() and self._letters.keys() >= set(token):  # MMC
                tokens += [(letter, at, at + 1) for at, letter in enumerate(token, found.start())]
            else:
                tokens.append((token, found.start(), found.end()))
        return tokens


def _unlisted(token: str) -> tuple[Tag, str]:
    if token.isdecimal() and len(token) < 10:
        return Tag.NUMBER, str(int(token))
    return Tag.UNKNOWN, ""


def _is_article(sentence: str, word: Word, following: Word) -> bool:
    """Whether an "a" is that of "A monk crosses" and "a 5-litre jug", though somebody is called A."""
    if word.text != "a" or sentence[word.end : following.start].strip(" _"):
        return False
    if following.tag == Tag.NUMBER:
        return word.tag != Tag.ROLE and sentence[word.start] == "a"
    is_english = following.text.isascii() and len(following.text) > 1
    return is_english and bool(_ARTICLE.match(following.tag))


@cache
def general_lexicon(*sections: str) -> Lexicon:
    """The words of these sections of `words.toml`."""
    entries = []
    for section in sections:
        for tag, listed in data_file("words.toml")[section].items():
            by_value = listed if isinstance(listed, dict) else {"": listed}
            for value, written in by_value.items():
                if value == "english":  # commentary, of which every word has all its forms
                    written = re.sub(r"\w+", r"\g<0>+", written)
                entries += [(spelling, Tag[tag], value) for spelling in spellings(written)]
    return Lexicon(entries)


def spellings(written: str) -> list[str]:
    """The entries of one list in `words.toml`, written out.

    >>> spellings("far/other_bank/side")
    ['far bank', 'far side', 'other bank', 'other side']
    """
    found = []
    for entry in written.split():
        phrases = [""]
        for choices in entry.split("_"):
            forms = [form for word in re.split(r"(?<=.)/", choices) for form in _forms(word)]
            phrases = [f"{phrase} {form}".strip() for phrase in phrases for form in forms]
        found += phrases
    return found


def _forms(word: str) -> list[str]:
    verb = word.removesuffix("+")
    if verb in (word, ""):
        return [word]
    stem = verb.removesuffix("e")
    if re.search("[^aeiou]y$", verb):  # verify, verifies
        return [verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing", f"{verb[:-1]}ily"]
    third_person = f"{verb}es" if verb.endswith(("ss", "ch", "sh")) else f"{verb}s"
    return [verb, third_person, f"{stem}ed", f"{stem}ing", f"{verb}ly"]


@cache
def _simplified() -> dict[int, str]:
    pairs = data_file("words.toml")["traditional"].split()
    return {ord(traditional): simplified for traditional, simplified in pairs}
