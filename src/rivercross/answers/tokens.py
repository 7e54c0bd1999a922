"""From a text to tagged words, and patterns over their tags."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from rivercross.answers import vocabulary
from rivercross.answers.sections import narrow, simplified
from rivercross.answers.vocabulary import Tag

_LETTER = r"[^\W\d_\u3400-\u9fff]"
_RIGHT = r"[-=–]{1,9}>|[→⟶➡⇒⟹➔➜⇨]|>(?=[,;]|\s|$)(?<![\d)]>)"
_LEFT = r"<-{1,9}|<=(?!=)|[←⟵⬅⇐]|<(?=[,;]|\s|$)"
# A word, a number, a Chinese character or a sign. Hyphens, underscores and capitals only part words.
_ATOM = re.compile(
    r"[A-Za-z][a-z]*+(?![^\x00-\x26\x28-\x40\x5b-\x7f])|"  # the usual word, only for speed
    rf"[A-Z]{{2,}}+(?![a-z])|{_LETTER}(?:(?![A-Z]){_LETTER}|'(?=[a-z]))*+|\d{{1,200}}+(?:\.\d{{1,9}})?"
    rf"|({_RIGHT})|({_LEFT})|<==|\.\.\.|--|==|(?<= )[-#](?= )|[^\s\-_*`'\"#$\\.;!?。<>「」\u200d]"
)

Meaning = tuple[Tag, Any]


class Token(NamedTuple):
    tag: Tag
    value: Any
    start: int
    end: int


_TAG = itemgetter(0)


def shape_of(tokens: Iterable[Token]) -> str:
    return "".join(map(_TAG, tokens))


def pattern(text: str) -> re.Pattern[str]:
    """A regular expression over tags, in which each is written by its name: `THE? NUMBER NAME`."""
    return re.compile(re.sub(r"(?<![?<])\b[A-Z][A-Z_]*\b", lambda name: Tag[name[0]], text).replace(" ", ""))


class Phrases:
    """Patterns, each with a function that makes one token of the words that match, or declines."""

    def __init__(self, *rules: tuple[str, Callable[..., Meaning | None]]) -> None:
        self._makers = [make for _, make in rules]
        self._search = pattern("|".join(f"(?P<r{n}>{text})" for n, (text, _) in enumerate(rules))).finditer

    def fold(self, tokens: list[Token], *context: object) -> list[Token]:
        result: list[Token] = []
        done = 0
        for found in self._search(shape_of(tokens)):
            words = tokens[found.start() : found.end()]
            if meaning := self._makers[int(str(found.lastgroup)[1:])](words, *context):
                result += tokens[done : found.start()]
                result.append(Token(*meaning, words[0].start, words[-1].end))
                done = found.end()
        return result + tokens[done:]


def retagged(tokens: list[Token], rules: Iterable[tuple[re.Pattern[str], Tag]]) -> list[Token]:
    """A word's part may depend on its neighbours: the last word that a pattern matches takes its tag."""
    shape = shape_of(tokens)
    for cue, tag in rules:
        for found in cue.finditer(shape):
            tokens[found.end() - 1] = tokens[found.end() - 1]._replace(tag=tag)
    return tokens


def is_gerund(verb: Token) -> bool:
    return bool(verb.value.endswith("ing") and verb.value != "bring")


def value_of(tag: Tag, tokens: Iterable[Token]) -> Any:
    """That of the first token with this tag, or None."""
    return next((token.value for token in tokens if token.tag is tag), None)


class Lexicon:
    """Phrases with their meanings. Letter case matters only for names that differ in nothing else."""

    def __init__(self, base: "Lexicon | None" = None) -> None:
        self._phrases: dict[str, Meaning] = dict(base._phrases) if base else {}  # with spaces between atoms
        self._openings: set[str] = set(base._openings) if base else set()  # of phrases of several atoms
        self._cased: dict[str, Meaning] = {}
        self._misspelt: dict[str, Meaning] = {}  # long names, with no letter doubled

    @classmethod
    def common(cls, words: Mapping[Tag, str]) -> "Lexicon":
        """The words of any answer, and these."""
        lexicon = cls()
        for word, n in vocabulary.NUMBERS.items():
            lexicon.add(word, Tag.NUMBER, n)
        for ordinals in vocabulary.ORDINALS:
            for n, word in enumerate(ordinals.split(), 1):
                lexicon.add(word, Tag.ORDINAL, n)
        for tag, entries in (*vocabulary.WORDS.items(), *words.items()):
            lexicon.add_all(entries, tag)
        return lexicon

    def add_all(self, entries: str, tag: Tag, value: object = None) -> None:
        """Without a value, each word is its own."""
        for entry in entries.split():
            for form in _forms(entry):
                self.add(form, tag, form if value is None else value)

    def add(self, spelling: str, tag: Tag, value: object) -> None:
        self._put((_key(spelling) or spelling).lower(), (tag, value))

    def _put(self, key: str, meaning: Meaning) -> None:
        self._phrases[key] = meaning
        while " " in key:
            key = key.rpartition(" ")[0]
            self._openings.add(key)

    def knows(self, word: str) -> bool:
        return _key(word).lower() in self._phrases

    def add_names(self, names: Iterable[tuple[str, object]], *, guessed: bool = False) -> None:
        """Spellings with whom they mean. One that could mean two means nobody; a guess displaces nothing."""
        cased: dict[str, set[object]] = {}
        loose: dict[str, set[object]] = {}
        for spelling, meant in names:
            if key := _key(spelling):
                cased.setdefault(key, set()).add(meant)
                loose.setdefault(key.lower(), set()).add(meant)
        for key, meanings in cased.items():
            known = self._phrases.get(key.lower())
            if guessed and (known or len(meanings) > 1):
                continue
            self._cased[key] = _name(meanings)
            if not (known and key.isupper() and 1 < len(key) <= 3):  # "AT" must not swallow "at"
                self._put(key.lower(), _name(loose[key.lower()]))
            if len(key) > _LONGEST_EXACT:
                self._misspelt[_undoubled(key)] = _name(loose[key.lower()])

    def tokens(self, text: str) -> list[Token]:
        """The words of a text, without those that change nothing."""
        phrases, openings, cased = self._phrases, self._openings, self._cased
        found = list(_ATOM.finditer(simplified(text)))
        tokens: list[Token] = []
        end = 0
        for at, atom in enumerate(found):
            if at < end:
                continue
            word = atom[0]
            key, end = word.lower(), at + 1
            meaning = cased.get(word) or phrases.get(key)
            while key in openings and (at := at + 1) < len(found):
                word += " " + found[at][0]
                if (key := word.lower()) in phrases:
                    meaning, end = cased.get(word) or phrases[key], at + 1
            if not meaning:
                tokens += self._unlisted(atom)
            elif meaning[0] is not _FILLER:
                tokens.append(_token((*meaning, atom.start(), found[end - 1].end())))
        return _with_articles(tokens, text) if "A" in cased or "a" in cased else tokens

    def _unlisted(self, atom: re.Match[str]) -> list[Token]:
        word, (start, end) = atom[0], atom.span()
        if word[0].isdecimal():  # no move has a fraction in it
            return [
                Token(Tag.NUMBER, int(word), start, end)
                if word.isdecimal()
                else Token(Tag.VAGUE, word, start, end)
            ]
        if atom.lastindex:
            return [Token(Tag.ARROW, "->" if atom[1] else "<-", start, end)]
        if len(word) >= _LONGEST_EXACT and (meaning := self._misspelt.get(_undoubled(word))):
            return [Token(*meaning, start, end)]
        if word.endswith("ly") and len(word) > 5:
            return []
        if word[0].lower() in self._phrases and (run := self._letters(word)):
            return [Token(*meaning, at, at + 1) for at, meaning in enumerate(run, start)]
        return [_token((_UNKNOWN, word, start, end))]

    def _letters(self, word: str) -> list[Meaning]:
        """Each letter of "MMC" as a name. A word with a small a or e in it, such as "bad", is a word."""
        meanings = []
        for letter in word:
            meaning = self._cased.get(letter) or self._phrases.get(letter.lower())
            if (
                not meaning
                or meaning[0] not in (Tag.NAME, Tag.BOAT)
                or (letter in "ae" and not word[:2].istitle())
            ):
                return []
            meanings.append(meaning)
        return meanings


_LONGEST_EXACT = 6  # letters: a longer name may be misspelt, as "canibal" is
_FILLER, _UNKNOWN = Tag.FILLER, Tag.UNKNOWN
_token = partial(tuple.__new__, Token)  # twice as quick as the constructor, which is most of reading's time
_AFTER_ARTICLE = (Tag.VESSEL, Tag.BOAT, Tag.TALK, Tag.PERSON, Tag.FAMILY, Tag.RANK, Tag.FULL)


def _with_articles(tokens: list[Token], text: str) -> list[Token]:
    """Where "A" is someone's name, it is still the article before a noun."""
    for at, token in enumerate(tokens[:-1]):
        if token.tag is Tag.NAME and (word := text[token.start : token.end + 1]) in ("a ", "A "):
            after = tokens[at + 1]
            is_word = after.tag in (Tag.NAME, Tag.UNKNOWN) and after.end - after.start > 2
            if after.tag in _AFTER_ARTICLE or (
                word == "a " and (is_word or after.tag in (Tag.NUMBER, Tag.ALL, Tag.PLACE))
            ):
                tokens[at] = token._replace(tag=Tag.A)
    return tokens


@lru_cache(4096)
def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word.lower())


def _name(meanings: set[object]) -> Meaning:
    return (Tag.NAME, next(iter(meanings))) if len(meanings) == 1 else (Tag.UNKNOWN, "")


@lru_cache(4096)
def _key(spelling: str) -> str:
    return " ".join([atom[0] for atom in _ATOM.finditer(simplified(narrow(spelling)))])


def _forms(entry: str) -> Iterator[str]:
    """The entry, in each form of the verb that has a + after it.

    >>> [*_forms("row+"), *_forms("get+_in")]
    ['row', 'rows', 'rowed', 'rowing', 'get_in', 'gets_in', 'got_in', 'getting_in']
    """
    verb, plus, rest = entry.partition("+")
    if not (verb and plus):
        yield entry
        return
    stem = verb.removesuffix("e")
    present = verb + ("es" if verb.endswith(("ch", "sh", "ss", "o")) else "s")
    others = vocabulary.IRREGULAR.get(verb, f"{stem}ed {stem}ing").split()
    yield from (form + rest for form in (verb, present, *others))
