"""A jug puzzle in words."""

from collections.abc import Callable, Iterator

from rivercross.rules.conditions import Rule
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import Refusal
from rivercross.support.messages import Lang, Message, Sentence, Text, in_context, in_turn
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import nouns
from rivercross.wording.base import Wording
from rivercross.wording.level_rules import LevelRules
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
