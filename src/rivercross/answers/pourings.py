"""What a clause says of pours and levels, and which pour that is in a given state."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rivercross.answers import verdicts
from rivercross.answers.clauses import Clause, Link
from rivercross.answers.jug_words import By, Jug, of_size
from rivercross.answers.replay import Replay, Unreadable
from rivercross.answers.tokens import Token, pattern, shape_of
from rivercross.answers.vocabulary import Tag
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour


class Pouring(NamedTuple):
    """A pour as it was written. What it leaves out is None."""

    words: str
    verb: Tag
    source: Jug | None
    target: Jug | None
    amount: int | None = None
    at_most: bool = False  # "until it is full": less than the amount may go in


class Level(NamedTuple):
    jug: Jug | None  # None for a number in brackets after a pour, which is its amount or the jug's size
    amount: int | None  # None is full
    words: str


FROM_TAP, INTO_DRAIN = Jug(By.NAME, (TAP,)), Jug(By.NAME, (DRAIN,))
VERB = pattern("POUR|FILL|TOP_UP|EMPTY")
VERBLESS = pattern("NOUN? FROM? [NOUN TAP] [ARROW TO] [NOUN DRAIN] NOUN?")  # "A -> B"


def pour_of(jugs: Jugs, state: Levels, source: str, target: str) -> Pour:
    """As much as goes from the one to the other, which is nothing if the puzzle has no such pour."""
    return Pour(source, target, 0) if jugs.pair_refusal(source, target) else jugs.pour(state, source, target)


class _Operands(NamedTuple):
    """The jugs and amounts of a clause, by the word that governs them."""

    sources: list[Jug]
    targets: list[Jug]
    loose: list[Jug]  # with no such word


def pouring(clause: Clause) -> Pouring:
    """What a clause with a verb of pouring, or an arrow, says. Raises `Unreadable` if it says too much."""
    verb = Tag(next(iter(VERB.findall(clause.shape)), Tag.POUR))
    if Tag.TOP_UP + Tag.WATER in clause.shape:
        verb = Tag.FILL  # 加满水
    fills = verb in (Tag.FILL, Tag.TOP_UP)
    sources, targets, loose = operands = _operands(clause.tokens, fills)
    if fills:
        _find_what_is_filled(operands, clause.shape)
    elif verb is Tag.POUR and not (targets or sources) and len(loose) == 2:
        targets.append(loose.pop())  # "POUR A B"
    loose += sources[:-1]  # "the 2 litres in the 5-litre jug"
    source = sources[-1] if sources else _take_source(loose, targets if fills else [])
    loose = [jug for jug in loose if jug.by is not By.IT]
    targets = [jug for jug in targets if jug.by is not By.IT] or targets[:1]
    if len(set(targets)) > 1 or len(loose) > 1 or not all(jug.may_be_amount for jug in loose):
        raise Unreadable(clause.words)
    return Pouring(clause.words, verb, source, next(iter(targets), None), loose[0].number if loose else None)


def _operands(tokens: list[Token], fills: bool) -> _Operands:
    found, governor, away = _Operands([], [], []), None, False
    for token in tokens:
        if token.tag in (Tag.FROM, Tag.WITH, Tag.OF, Tag.AT, Tag.TO, Tag.ARROW):
            governor = token.tag
        elif token.tag is Tag.DRAIN or (token.tag is Tag.TAP and governor is Tag.TO):
            governor, away = None, True
        elif token.tag in (Tag.NOUN, Tag.TAP):
            jug = FROM_TAP if token.tag is Tag.TAP else token.value
            if governor in (Tag.TO, Tag.ARROW):
                is_amount = found.targets and jug.may_be_amount  # 往B里倒入3升
                (found.loose if is_amount else found.targets).append(jug)
            elif fills and governor is Tag.WITH and jug.may_be_amount and any(found):
                found.loose.append(jug)  # "fill A with 3 litres"
            else:
                (found.sources if governor else found.loose).append(jug)
            governor = None
    if away and not found.targets:
        found.targets.append(INTO_DRAIN)
    return found


def _find_what_is_filled(operands: _Operands, shape: str) -> None:
    sources, targets, loose = operands
    if not (targets or loose) and shape.startswith(Tag.WITH):  # 用A装满水
        targets.append(sources.pop()) if sources else None
    if targets and targets[0].may_be_amount and loose and not loose[0].may_be_amount:
        loose.append(targets.pop(0))  # "fill A to its 5-litre capacity"
    if loose and not targets:
        certain = [jug for jug in loose if not jug.may_be_amount]
        targets.append(certain[-1] if certain else loose[0] if Tag.WITH in shape else loose[-1])
        loose.remove(targets[0])
    if not sources and _FILLED_WITH_AMOUNT.search(shape) and all(jug.may_be_amount for jug in loose):
        sources += [FROM_TAP] * bool(loose)


def _take_source(loose: list[Jug], filled: list[Jug]) -> Jug | None:
    """The loose operand that is most surely a jug."""
    if not loose or loose[0] in filled:
        return None
    source = min(loose, key=lambda jug: jug.may_be_amount)
    loose.remove(source)
    return source


_FILLED_WITH_AMOUNT = pattern("[FILL TOP_UP] NOUN [WITH TO] NOUN")
_LEVEL = pattern(
    "(?<![TO FROM]) NOUN WATER? (?:[IS EQUALS COLON ARROW]{1,3} WITH? NOUN (?!TALK)"
    " | [IS EQUALS COLON]? [FULL DRY])"
    " | NOUN (?:OF? WATER)? IS? AT NOUN"
)


def levels(words: str, tokens: list[Token]) -> Iterator[Level]:
    """Each statement such as "B has 2 litres", "A=0" or "2 litres in the big jug"."""
    for found in _LEVEL.finditer(shape_of(tokens)):
        jug, amount = tokens[found.start()], tokens[found.end() - 1]
        if Tag.AT in found[0]:
            jug, amount = amount, jug
        if amount.tag is not Tag.NOUN:
            yield Level(jug.value, 0 if amount.tag is Tag.DRY else None, words)
        elif amount.value.may_be_amount and not (jug.value.by is By.FIGURE and Tag.EQUALS in found[0]):
            yield Level(jug.value, amount.value.number, words)


def stated(clause: Clause) -> list[Level]:
    if clause.link is Link.BRACKET and clause.shape == Tag.NOUN and clause.tokens[0].value.may_be_amount:
        return [Level(None, clause.tokens[0].value.number, clause.words)]
    return list(levels(clause.words, clause.tokens))


class Pourer:
    """Follows one answer. What its bare numbers mean is settled once, from all of its `pourings`."""

    def __init__(self, jugs: Jugs, replay: Replay, pourings: Iterable[Pouring]) -> None:
        self.jugs, self.replay = jugs, replay
        self.last: Pour | None = None
        ends = (
            jug
            for each in pourings
            for jug in (each.source, each.target)
            if jug
            and (jug.by is By.NUMBER or (jug.by is By.FIGURE and (each.target or each.verb is Tag.EMPTY)))
        )
        self._numbers = {jug.number for jug in ends}

    def play(self, written: Pouring) -> None:
        self.last = self.pour(written)
        self.replay.play(written.words, self.last)

    def pour(self, written: Pouring) -> Pour:
        jugs, (words, verb, source, target, amount, _) = self.jugs, written
        into = self._one(words, target, self.names(target), self.last and self._last_jug) if target else None
        if (
            source
            and source.may_be_amount
            and (verb is Tag.POUR or (verb is Tag.EMPTY and into not in (None, DRAIN)))
            and amount is None
            and not set(self.names(source)) - {into}
        ):
            amount, source = source.number, None  # "pour the 2 litres into B"
        if source:
            out_of = self._one(words, source, self.names(source), self._last_jug, but=into)
        elif verb is Tag.FILL or (verb is Tag.TOP_UP and not self._just_filled_other(into)):
            out_of = TAP if jugs.tap or len(jugs.names) != 2 else self._other(words, into)
            into = into or self._one(words, Jug(By.IT), (), self._last_jug)
        else:
            out_of = self._implied_source(written, into, amount)
        if target and target.by in (By.IT, By.OTHER) and (into == out_of or target.by is By.OTHER):
            into = self._other(words, out_of) if out_of != TAP else into
        into = into or (DRAIN if verb is Tag.EMPTY else self._other(words, out_of))
        pour = pour_of(jugs, self.replay.state, out_of, into)
        to_the_brim = out_of == TAP and into in of_size(amount or 0, jugs)
        is_all_there_is = (
            written.at_most and out_of != TAP and amount == self.replay.state[jugs.position[out_of]]
        )
        return pour if amount is None or to_the_brim or is_all_there_is else pour._replace(amount=amount)

    def holds(self, level: Level) -> bool:
        """False if the level is about a jug that can be told, and is not so."""
        if level.jug is None:
            sizes = dict(zip(self.jugs.names, self.jugs.sizes, strict=True))
            return not self.last or level.amount in (self.last.amount, *map(sizes.get, self.last[:2]))
        names = self.names(level.jug) if level.jug.by is not By.EACH else ()
        positions = [self.jugs.position[name] for name in names]
        wanted = [self.jugs.sizes[at] if level.amount is None else level.amount for at in positions]
        return not names or any(self.replay.state[at] == n for at, n in zip(positions, wanted, strict=True))

    def names(self, jug: Jug) -> tuple[str, ...]:
        """Those that it may mean, whatever was done before."""
        if jug.by in (By.NUMBER, By.FIGURE):
            schemes = (
                self._schemes if jug.number in self._numbers else self._fitting({*self._numbers, jug.number})
            )
            return tuple({name: None for scheme in schemes for name in scheme[jug.number]})
        return of_size(jug.number, self.jugs) if jug.by is By.QUANTITY else jug.names

    @cached_property
    def _schemes(self) -> list[dict[int, tuple[str, ...]]]:
        return self._fitting(self._numbers)

    def _fitting(self, numbers: set[int]) -> list[dict[int, tuple[str, ...]]]:
        """The ways of numbering jugs, by size and by position, that have all of these numbers."""
        by_size = {size: of_size(size, self.jugs) for size in numbers if size in self.jugs.sizes}
        by_position: dict[int, tuple[str, ...]] = {
            n: (name,) for n, name in enumerate(self.jugs.names, int(0 not in numbers))
        }
        return [scheme for scheme in (by_size, by_position) if numbers <= scheme.keys()]

    def _one(
        self, words: str, jug: Jug, names: tuple[str, ...], it: str | None, but: str | None = None
    ) -> str:
        if jug.by is By.IT and not it:
            names = self.jugs.names
        if jug.by is By.IT and it:
            return self._other(words, it) if it == but and self.last and self.last.source != TAP else it
        if jug.by is By.OTHER:
            return self._other(words, but or it)
        names = tuple(name for name in names if name != but) or names
        if len({self._likeness(name) for name in names}) != 1:
            raise Unreadable(words, verdicts.AMBIGUOUS if names else verdicts.NOT_UNDERSTOOD)
        return names[0]

    def _likeness(self, name: str) -> object:
        """The same for two jugs that could change places without any rule, or the goal, telling."""
        at = self.jugs.position.get(name)
        if at is None or self.jugs.rules:
            return name
        return self.jugs.sizes[at], self.replay.state[at], self.jugs.goal.levels[at]

    @property
    def _last_jug(self) -> str | None:
        return self.last and (self.last.source if self.last.target == DRAIN else self.last.target)

    def _just_filled_other(self, jug: str | None) -> bool:
        return bool(self.last and self.last.source == TAP and self.last.target != jug)

    def _implied_source(self, written: Pouring, into: str | None, amount: int | None) -> str:
        """The jug that was just filled, the only one with the amount, or the only other one."""
        filled = self._last_jug if self._just_filled_other(into) else None
        if filled or (into in (None, DRAIN) and self._last_jug and amount is None):
            return str(self._last_jug)
        levels = zip(self.jugs.names, self.replay.state, strict=True)
        holding = [name for name, level in levels if level == amount and name != into]
        return holding[0] if len(holding) == 1 else self._other(written.words, into or self._last_jug)

    def _other(self, words: str, jug: str | None) -> str:
        others = [name for name in self.jugs.names if name != jug]
        if len(others) != 1:
            raise Unreadable(words, verdicts.AMBIGUOUS)
        return others[0]
