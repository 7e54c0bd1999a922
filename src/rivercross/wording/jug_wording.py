"""A jug puzzle in words."""

from collections.abc import Callable, Iterator

from rivercross.rules.conditions import TOTAL, Rule, names_in
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import Refusal
from rivercross.support.messages import (
    Label,
    Lang,
    Message,
    Sentence,
    Series,
    Text,
    in_context,
    in_turn,
    listed,
)
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import nouns
from rivercross.wording.base import Wording
from rivercross.wording.condition_wording import statement
from rivercross.wording.normal_form import Bound, Case, cases_of
from rivercross.wording.units import LITRE, Unit

_OUTSIDE = {TAP: nouns.TAP, DRAIN: nouns.DRAIN}


class JugWording(Wording[Levels, Pour]):
    puzzle: Jugs
    length_measure = "moves"

    def __init__(self, jugs: Jugs) -> None:
        super().__init__(jugs)
        self.measure = "volume" if jugs.by_volume else "moves"
        self.unit = Unit(jugs.unit or LITRE)
        self._level_rules = LevelRules(jugs, self.unit)

    def story(self) -> list[Text]:
        jugs = self.puzzle
        sizes = zip(map(nouns.jug, jugs.names), jugs.sizes, strict=True)
        held = in_turn(
            Message("{jug} can hold {size@unit}", jug=jug, size=size, unit=self.unit) for jug, size in sizes
        )
        start = Message("at the start, {parts}", parts=in_turn(self._start()))
        return [
            Sentence(
                Message("you have {n:jug|jugs} with no markings: {sizes}", n=len(jugs.names), sizes=held)
            ),
            Sentence(start),
        ]

    def _start(self) -> Iterator[Text]:
        jugs = self.puzzle
        for name, size, level in zip(jugs.names, jugs.sizes, jugs.start, strict=True):
            if level:
                phrase = (
                    Message("{jug} is full") if level == size else Message("{jug} has {level@unit} in it")
                )
                yield phrase.given(jug=nouns.jug(name), level=level, unit=self.unit)
        empty = [name for name, level in jugs.start.by_name().items() if not level]
        if len(empty) == 1:
            yield Message("{jug} is empty", jug=nouns.jug(empty[0]))
        elif empty:
            yield Message("the others are empty") if any(jugs.start) else Message("the jugs are empty")

    def goal(self) -> Text:
        levels, in_any, total = self.puzzle.goal
        wanted = [
            *zip(map(nouns.jug, self.puzzle.names), levels, strict=True),
            (Message("any one jug"), in_any),
        ]
        parts = [
            (Message("exactly {level@unit} in {jug}") if level else Message("nothing in {jug}")).given(
                jug=jug, level=level, unit=self.unit
            )
            for jug, level in wanted
            if level is not None
        ]
        if total is not None:
            parts.append(
                Message("exactly {level@unit} in all the jugs together", level=total, unit=self.unit)
            )
        return Sentence(in_context("jugs", "finish with {parts}", parts=in_turn(parts)))

    def _limits(self) -> Iterator[Text]:
        yield Message(
            "When you pour from one jug into another, you must go on until the first is empty or "
            "the second is full."
        )
        yield (
            Message("You may fill a jug to the top from the tap, or empty all of it down the drain.")
            if self.puzzle.tap
            else Message("You cannot get more water, or throw any away.")
        )
        for rule in self.puzzle.rules:
            for ban in self._level_rules.bans[rule].values():
                yield Sentence(
                    Message("{rule} (otherwise {because})", rule=ban, because=rule.because)
                    if rule.because
                    else ban
                )

    def scoring(self) -> Text:
        if self.puzzle.by_volume:
            return (
                Message("The amounts of all pours, fills and emptyings add up.")
                if self.puzzle.tap
                else Message("The amounts of all pours add up.")
            )
        return (
            Message("Each pour, fill or emptying is one move.")
            if self.puzzle.tap
            else Message("Each pour is one move.")
        )

    # Refusals

    def refusal(self, refusal: Refusal) -> Reason:
        facts = refusal.facts
        match refusal.code:
            case "not_in_puzzle":
                return Reason(
                    "not_in_puzzle",
                    "there is no {shown} in this puzzle",
                    **facts,
                    shown=quoted(facts["name"]),
                )
            case "no_pour":
                ends = {end: _OUTSIDE.get(name) or nouns.jug(name) for end, name in facts.items()}
                return Reason("no_pour", "nothing can be poured from {source} into {target}", **ends)
            case "no_tap":
                return Reason("no_tap", "you cannot get more water, or throw any away")
            case "wrong_amount":
                return Reason(
                    "wrong_amount",
                    "a pour goes on until one jug is empty or the other is full, so this one moves "
                    "{amount@unit}, not {stated@unit}",
                    **facts,
                    unit=self.unit,
                )
        return self._breach(**facts, at_start=self._is_at_start(refusal))

    def at_fault(self, refusal: Refusal) -> tuple[int, ...]:
        return self._level_rules.broken(**refusal.facts)[1] if refusal.code == "rule_broken" else ()

    def _breach(self, rule: Rule, levels: Levels, at_start: bool) -> Reason:
        ban, at_fault = self._level_rules.broken(rule, levels)
        return (
            Reason("rule_broken", "the start already breaks a rule: it has {levels}{why}")
            if at_start
            else Reason("rule_broken", "that would leave {levels}{why}")
        ).given(
            rule=rule.never,
            place=None,
            who=levels.by_name(),
            levels=in_turn(self._level(levels, at) for at in at_fault),
            why=Message(" ({because})", because=rule.because)
            if rule.because
            else Message(", but {rule}", rule=ban),
        )

    def _level(self, levels: Levels, at: int) -> Text:
        phrase = Message("{level@unit} in {jug}") if levels[at] else Message("nothing in {jug}")
        return phrase.given(jug=nouns.jug(levels.names[at]), level=levels[at], unit=self.unit)

    # Moves and states

    def move(self, move: Pour) -> Text:
        source, target, amount = move
        phrase = (
            Message("fill {target}")
            if source == TAP
            else Message("empty {source}")
            if target == DRAIN
            else Message("pour {amount} from {source} into {target}")
        )
        return phrase.given(source=source, target=target, amount=self.unit(amount, plain=True))

    def state(self, state: Levels) -> Text:
        return in_turn(self._level(state, at) for at in range(len(state)))

    def move_headings(self) -> list[object]:
        return [Message("move")]

    def move_cells(self, move: Pour) -> list[object]:
        return [self.move(move)]

    def state_headings(self) -> list[object]:
        return list(self.puzzle.names)

    def state_cells(self, lang: Lang) -> Callable[[Levels], Iterator[str]]:
        return lambda levels: map(str, levels)


_COMPARISONS = {
    "<": Message("{left} is less than {right}"),
    "<=": Message("{left} is at most {right}"),
    ">": Message("{left} is more than {right}"),
    ">=": Message("{left} is at least {right}"),
    "==": Message("{left} is {right}"),
    "!=": Message("{left} is not {right}"),
}
_HOLD_NEVER = {True: Message("may never hold"), False: in_context("several jugs", "may never hold")}
_HOLD_NOW = {True: Label("holds", ""), False: Message("hold")}


class LevelRules:
    def __init__(self, jugs: Jugs, unit: Unit) -> None:
        self.jugs, self.unit = jugs, unit
        self.sizes = dict(zip(jugs.names, jugs.sizes, strict=True)) | {TOTAL: sum(jugs.sizes)}
        self._ranges = {name: (0, size) for name, size in self.sizes.items()}
        self.bans = {rule: self._bans(rule) for rule in jugs.rules}

    def _bans(self, rule: Rule) -> dict[Case, Text]:
        """A sentence for each case of the condition; or one literal reading of it all, with an empty case."""
        cases = cases_of(rule.condition, self._ranges, self.jugs.names)
        if cases and all(self._phrase(bound) for case in cases for bound in case):
            return {case: self._ban(case) for case in cases}
        return {
            (): Message("it must never happen that {condition}", condition=statement(rule.condition, self))
        }

    def broken(self, rule: Rule, levels: Levels) -> tuple[Text, tuple[int, ...]]:
        """The sentence that these levels go against, and the positions of the jugs that it is about."""
        census = levels.by_name() | {TOTAL: sum(levels)}
        bans = self.bans[rule]
        case = next(case for case in bans if all(bound.holds(census) for bound in case))
        names = {name for bound in case for name in (*bound.plus, *bound.minus)} or {
            *names_in(rule.condition)
        }
        everyone = TOTAL in names or not names
        return bans[case], tuple(at for at, name in enumerate(self.jugs.names) if everyone or name in names)

    def _ban(self, case: Case) -> Text:
        rule, *when = (self._said(bound, banned=bound is case[0]) for bound in case)
        return (
            Message(
                "{rule} while {when}",
                rule=rule,
                when=Series(tuple(when), in_context("when a rule holds", " and ")),
            )
            if when
            else rule
        )

    def _phrase(self, bound: Bound) -> Message | None:
        plus, minus, least, most = bound
        if minus:
            if minus[1:] or least is None or least < 0 or most not in (None, least):
                return None
            if most is None:
                return {
                    0: Message("{jug} {hold} at least as much as {other}"),
                    1: Message("{jug} {hold} more water than {other}"),
                }.get(least, Message("{jug} {hold} at least {amount} more than {other}"))
            return (
                Message("{jug} {hold} exactly {amount} more than {other}")
                if least
                else Message("{jug} {hold} the same amount as {other}")
            )
        size = self.sizes[plus[0]]
        named: dict[tuple[int | None, int | None], Message] = {(1, None): Message("{jug} {hold} water")}
        if plus[1:] or plus[0] == TOTAL:
            named[None, 0] = Message("{jug} {hold} exactly {amount}")
        else:
            named |= {
                (None, 0): Message("{jug} {be} empty"),
                (1, size - 1): Message("{jug} {be} partly full"),
                (size, None): Message("{jug} {be} full"),
            }
        if (least, most) in named:
            return named[least, most]
        if least is None or most is None:
            return (
                Message("{jug} {hold} less than {amount}")
                if least is None
                else Message("{jug} {hold} more than {amount}")
            )
        return (
            Message("{jug} {hold} exactly {amount}")
            if least == most
            else Message("{jug} {hold} from {least} to {amount}")
        )

    def _said(self, bound: Bound, *, banned: bool) -> Text:
        plus, minus, least, most = bound
        phrase, one = self._phrase(bound), len(plus) == 1 and plus[0] != TOTAL
        assert phrase
        amount = (most if most is not None else least) or 0
        amount += (phrase == Message("{jug} {hold} less than {amount}")) - (
            phrase == Message("{jug} {hold} more than {amount}")
        )
        return phrase.given(
            jug=self._jugs(plus),
            other=minus and self._jugs(minus),
            be=Message("may never be") if banned else Label("is", ""),
            hold=(_HOLD_NEVER if banned else _HOLD_NOW)[one],
            least=least,
            amount=self.unit(amount),
        )

    def _jugs(self, names: tuple[str, ...]) -> Text:
        if names == (TOTAL,):
            return Message("the jugs together")
        return (
            nouns.jug(names[0])
            if len(names) == 1
            else Message("{jugs} together", jugs=listed(map(nouns.jug, names)))
        )

    # For a literal reading

    def truth(self, name: str, so: bool) -> Text:
        return _COMPARISONS["!=" if so else "=="].given(left=self.value(name), right=0)

    def value(self, name: str) -> Text:
        return (
            Message("the total of the levels")
            if name == TOTAL
            else Message("the level in {jug}", jug=nouns.jug(name))
        )
