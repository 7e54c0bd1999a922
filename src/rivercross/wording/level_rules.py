"""Rules about the levels of jugs, as a teacher would say them."""

from rivercross.rules.conditions import TOTAL, Rule, names_in
from rivercross.rules.jugs import Jugs, Levels
from rivercross.support.messages import Label, Message, Series, Text, in_context, listed
from rivercross.wording import nouns
from rivercross.wording.condition_wording import statement
from rivercross.wording.normal_form import Bound, Case, cases_of
from rivercross.wording.units import Unit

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
