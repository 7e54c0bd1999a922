"""A jug puzzle in words, and its rules about levels as a teacher would say them."""

from collections.abc import Callable, Iterator
from itertools import groupby
from math import inf

from rivercross.rules.conditions import TOTAL, Rule, names_in
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import Refusal
from rivercross.support.messages import (
    OR,
    SEMICOLON,
    Lang,
    Message,
    Sentence,
    Series,
    Text,
    in_context,
    in_turn,
    listed,
    paragraph,
)
from rivercross.support.reasons import Reason
from rivercross.wording import nouns
from rivercross.wording.base import Wording, not_in_puzzle, rule_sentences, why_not
from rivercross.wording.literal import LiteralReading
from rivercross.wording.normal_form import Bound, Case, Span, case_holds, cases_of
from rivercross.wording.units import LITRE, Unit

_NOTHING_IN = Message("nothing in {jug}")
_COMPARED_WITH: dict[Span, Message] = {  # by the difference in level
    (0, 0): Message("the same amount as {other}"),
    (0, inf): Message("at least as much as {other}"),
    (1, inf): Message("more water than {other}"),
}


class JugWording(Wording[Levels, Pour]):
    """The words for one jug puzzle."""

    puzzle: Jugs
    length_measure = "moves"
    move_headings = (Message("move"),)

    def __init__(self, jugs: Jugs) -> None:
        super().__init__(jugs)
        self.measure = "volume" if jugs.by_volume else "moves"
        self.unit = Unit(jugs.unit or LITRE)
        self.state_headings = jugs.names
        writer = _LevelBanWriter(jugs, self.unit)
        self._bans = {rule: writer.bans(rule) for rule in jugs.rules}

    # The puzzle

    def story(self) -> list[Text]:
        """The jugs' sizes, and what is in them."""
        sizes = [
            Message("{jug} can hold {size@unit}", jug=nouns.jug(name), size=size, unit=self.unit)
            for name, size in zip(self.puzzle.names, self.puzzle.sizes, strict=True)
        ]
        jugs = Message("you have {n:jug|jugs} with no markings: {sizes}", n=len(sizes), sizes=in_turn(sizes))
        start = Message("at the start, {parts}", parts=in_turn(self._start()))
        return [Sentence(jugs), Sentence(start)]

    def _start(self) -> Iterator[Text]:
        jugs = self.puzzle
        empty = []
        for name, size, level in zip(jugs.names, jugs.sizes, jugs.start, strict=True):
            jug = nouns.jug(name)
            if not level:
                empty.append(jug)
            elif level == size:
                yield Message("{jug} is full", jug=jug)
            else:
                yield Message("{jug} has {level@unit} in it", jug=jug, level=level, unit=self.unit)
        if len(empty) == 1:
            yield Message("{jug} is empty", jug=empty[0])
        elif len(empty) == len(jugs.names):
            yield Message("the jugs are empty")
        elif empty:
            yield Message("the others are empty")

    def goal(self) -> Text:
        """The amounts that are wanted."""
        goal = self.puzzle.goal
        wanted = list(zip(map(nouns.jug, self.puzzle.names), goal.levels, strict=True))
        wanted.append((Message("any one jug"), goal.any))
        parts = []
        for jug, level in wanted:
            if level == 0:
                parts.append(_NOTHING_IN.given(jug=jug))
            elif level is not None:
                parts.append(Message("exactly {level@unit} in {jug}", jug=jug, level=level, unit=self.unit))
        if goal.total is not None:
            total = Message("exactly {level@unit} in all the jugs together", level=goal.total, unit=self.unit)
            parts.append(total)
        return Sentence(in_context("jugs", "finish with {parts}", parts=in_turn(parts)))

    def _ways_to_move(self, *, brief: bool) -> Iterator[Text]:
        yield Message(
            "When you pour from one jug into another, you must go on until the first is empty or "
            "the second is full."
        )
        if self.puzzle.pours is not None:
            yield paragraph(*self._only_pours())
        elif self.puzzle.tap:
            yield Message("You may fill a jug to the top from the tap, or empty all of it down the drain.")
        else:
            yield Message("You cannot get more water, or throw any away.")

    def _nevers(self, for_author: bool) -> Iterator[Text]:
        for rule in self.puzzle.rules:
            yield from rule_sentences(rule, self._bans[rule].values(), for_author)

    def _only_pours(self) -> Iterator[Text]:
        ways = []
        for source, pairs in groupby(self.puzzle.ways_to_pour(), lambda pair: pair[0]):
            targets = listed([_end(target) for _, target in pairs], OR)
            ways.append(Message("from {source} into {targets}", source=_end(source), targets=targets))
        yield Message("Water may go only these ways: {ways}.", ways=Series(tuple(ways), SEMICOLON))
        if self.puzzle.has_tap:
            yield Message("The tap fills a jug to the top.")
        if self.puzzle.has_drain:
            yield Message("The drain takes all that is in a jug.")

    def scoring(self) -> Text:
        """Whether moves or amounts are counted."""
        if self.puzzle.by_volume and self.puzzle.tap:
            return Message("The amounts of all pours, fills and emptyings add up.")
        if self.puzzle.by_volume:
            return Message("The amounts of all pours add up.")
        if self.puzzle.tap:
            return Message("Each pour, fill or emptying is one move.")
        return Message("Each pour is one move.")

    # Refusals

    def refusal(self, refusal: Refusal) -> Reason:
        """Why a pour cannot be made."""
        facts = refusal.facts
        match refusal.code:
            case "not_in_puzzle":
                return not_in_puzzle(facts["name"])
            case "no_pour":
                reason = Reason("no_pour", "nothing can be poured from {source} into {target}")
                return reason.given(source=_end(facts["source"]), target=_end(facts["target"]))
            case "no_tap":
                return Reason("no_tap", "you cannot get more water, or throw any away")
            case "wrong_amount":
                reason = Reason(
                    "wrong_amount",
                    "a pour goes on until one jug is empty or the other is full, so this one moves "
                    "{amount@unit}, not {stated@unit}",
                )
                return reason.given(**facts, unit=self.unit)
        return self._rule_broken(refusal)

    def at_fault(self, refusal: Refusal) -> tuple[int, ...]:
        """The positions of the jugs that a broken rule is about."""
        if refusal.code != "rule_broken":
            return ()
        case = self._case_met(refusal)
        names = {name for bound in case for name in bound.names}
        names = names or set(names_in(refusal.facts["rule"].condition))
        about_all = TOTAL in names or not names
        return tuple(at for at, name in enumerate(self.puzzle.names) if about_all or name in names)

    def _case_met(self, refusal: Refusal) -> Case:
        census = refusal.facts["levels"].census()
        return next(case for case in self._bans[refusal.facts["rule"]] if case_holds(case, census))

    def _rule_broken(self, refusal: Refusal) -> Reason:
        rule: Rule = refusal.facts["rule"]
        levels: Levels = refusal.facts["levels"]
        if self._is_at_start(refusal):
            reason = Reason("rule_broken", "the start already breaks a rule: it has {levels}{why}")
        else:
            reason = Reason("rule_broken", "that would leave {levels}{why}")
        why = why_not(rule, self._bans[rule][self._case_met(refusal)])
        at_fault = in_turn(self._level(levels, at) for at in self.at_fault(refusal))
        return reason.given(rule=rule.never, place=None, who=levels.by_name(), levels=at_fault, why=why)

    def _level(self, levels: Levels, at: int) -> Text:
        jug = nouns.jug(levels.names[at])
        if not levels[at]:
            return _NOTHING_IN.given(jug=jug)
        return Message("{level@unit} in {jug}", jug=jug, level=levels[at], unit=self.unit)

    # Moves and states

    def move(self, move: Pour) -> Text:
        """A pour, in the words that an answer may use."""
        source, target, amount = move
        if source == TAP or target == DRAIN:
            return as_command(source, target)
        pour = Message("pour {amount} from {source} into {target}", source=source, target=target)
        return pour.given(amount=self.unit(amount).given(n=str(amount)))  # no commas, since it is read back

    def state(self, state: Levels) -> Text:
        """What is in each jug."""
        return in_turn(self._level(state, at) for at in range(len(state)))

    def move_cells(self, move: Pour) -> list[object]:
        """The pour, in its one cell."""
        return [self.move(move)]

    def state_cells(self, lang: Lang) -> Callable[[Levels], Iterator[str]]:
        """Levels are bare numbers in every language."""
        return lambda levels: map(str, levels)


def as_command(source: str, target: str) -> Message:
    """A move as an answer's short form has it, with no amount."""
    if source == TAP:
        return Message("fill {target}", target=target)
    if target == DRAIN:
        return Message("empty {source}", source=source)
    return Message("pour {source} into {target}", source=source, target=target)


def _end(name: str) -> Text:
    """Where a pour begins or ends."""
    if name == TAP:
        return Message("the tap")
    if name == DRAIN:
        return Message("the drain")
    return nouns.jug(name)


class _LevelBanWriter:
    """Says a rule's cases: the first bound of each is banned while the others hold."""

    def __init__(self, jugs: Jugs, unit: Unit) -> None:
        self.names = jugs.names
        self.unit = unit
        self.sizes = dict(zip(jugs.names, jugs.sizes, strict=True)) | {TOTAL: sum(jugs.sizes)}
        self.spans = {name: (0, size) for name, size in self.sizes.items()}

    def bans(self, rule: Rule) -> dict[Case, Text]:
        """A sentence for each case of the condition; or one literal reading of it all, with an empty case."""
        cases = cases_of(rule.condition, self.spans, self.names)
        if cases and all(_can_be_said(bound) for case in cases for bound in case):
            return {case: self._ban(case) for case in cases}
        return {(): LiteralReading().ban(rule.condition)}

    def _ban(self, case: Case) -> Text:
        first, *others = case
        rule = self._never(first)
        if not others:
            return rule
        when = Series(tuple(map(self._now, others)), in_context("when a rule holds", " and "))
        return Message("{rule} while {when}", rule=rule, when=when)

    def _never(self, bound: Bound) -> Text:
        """That the bound must not hold."""
        jugs = _together(bound.plus)
        if fullness := self._fullness(bound):
            return Message("{jug} may never be {fullness}", jug=jugs, fullness=fullness)
        if bound.is_any_of and _is_one_jug(bound):
            return Message("{jug} may never hold water", jug=jugs)
        if _is_one_jug(bound):
            return Message("{jug} may never hold {so_much}", jug=jugs, so_much=self._so_much(bound))
        return Message("{jugs} may never hold {so_much}", jugs=jugs, so_much=self._so_much(bound))

    def _now(self, bound: Bound) -> Text:
        """That the bound holds."""
        jugs = _together(bound.plus)
        if fullness := self._fullness(bound):
            return Message("{jug} is {fullness}", jug=jugs, fullness=fullness)
        if bound.is_any_of and _is_one_jug(bound):
            return Message("{jug} holds water", jug=jugs)
        if _is_one_jug(bound):
            return Message("{jug} holds {so_much}", jug=jugs, so_much=self._so_much(bound))
        return Message("{jugs} hold {so_much}", jugs=jugs, so_much=self._so_much(bound))

    def _fullness(self, bound: Bound) -> Text | None:
        """The word for the bound, if it has one."""
        if bound.minus or not _is_one_jug(bound):
            return None
        size = self.sizes[bound.plus[0]]
        words: dict[Span, Text] = {
            (-inf, 0): in_context("a jug is", "empty"),
            (1, size - 1): in_context("a jug is", "partly full"),
            (size, inf): in_context("a jug is", "full"),
        }
        return words.get((bound.least, bound.most))

    def _so_much(self, bound: Bound) -> Text:
        least, most = bound.least, bound.most
        if bound.minus:
            return _COMPARED_WITH[least, most].given(other=nouns.jug(bound.minus[0]))
        if most == max(least, 0):
            return Message("exactly {amount}", amount=self.unit(int(most)))
        if most == inf:
            return Message("more than {amount}", amount=self.unit(int(least) - 1))
        if least == -inf:
            return Message("less than {amount}", amount=self.unit(int(most) + 1))
        return Message("from {least} to {amount}", least=least, amount=self.unit(int(most)))


def _can_be_said(bound: Bound) -> bool:
    """A difference has words only if it is a plain comparison with one jug."""
    return not bound.minus or (len(bound.minus) == 1 and (bound.least, bound.most) in _COMPARED_WITH)


def _is_one_jug(bound: Bound) -> bool:
    return len(bound.plus) == 1 and bound.plus != (TOTAL,)


def _together(names: tuple[str, ...]) -> Text:
    if names == (TOTAL,):
        return Message("the jugs together")
    if len(names) == 1:
        return nouns.jug(names[0])
    return Message("{jugs} together", jugs=listed(map(nouns.jug, names)))
