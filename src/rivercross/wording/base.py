"""What each kind of puzzle says in its own way, and what all say alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic

from rivercross.rules.conditions import Rule
from rivercross.rules.puzzle import LoadedPuzzle, M, Refusal, S
from rivercross.support.messages import Lang, Message, Sentence, Text, in_context, paragraph
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording.units import Unit


class Wording(ABC, Generic[S, M]):
    """The words for one puzzle."""

    measure: str  # what the cost counts: "crossings", "time", "moves" or "volume"
    length_measure: str  # and the length: "crossings" or "moves"
    unit: Unit  # words a level or a time

    def __init__(self, puzzle: LoadedPuzzle[S, M]) -> None:
        self.puzzle = puzzle

    # The puzzle, in whole sentences

    def rules(self) -> list[Text]:
        """All of it but the title, a line for each matter."""
        best = {
            "crossings": Message("An optimal solution has the fewest crossings."),
            "moves": Message("An optimal solution has the fewest moves."),
            "time": Message("An optimal solution takes the least time."),
            "volume": Message("An optimal solution moves the least water."),
        }
        scoring = paragraph(self.scoring(), best[self.measure])
        limits = self.limits(for_author=True)
        return [paragraph(*self.story()), self.goal(), *limits, *self.details(), scoring]

    @abstractmethod
    def story(self) -> list[Text]:
        """Who or what there is, and how it all starts."""

    @abstractmethod
    def goal(self) -> Text:
        """What must be so at the end, in one sentence."""

    def limits(self, *, for_author: bool = False) -> list[Text]:
        """The rules that limit a move. `for_author` shows the condition beside a sentence of the author's."""
        return [*self._ways_to_move(brief=False), *self._nevers(for_author), *self._budget()]

    def limits_in_brief(self) -> list[Text]:
        """The same for a small screen: the bans first, and nothing that playing shows by itself."""
        limits = [*self._nevers(for_author=False), *self._ways_to_move(brief=True), *self._budget()]
        if self.measure == "volume":
            limits.append(self.scoring())
        return limits

    @abstractmethod
    def _ways_to_move(self, *, brief: bool) -> Iterator[Text]:
        """What the boat or a pour can do."""

    @abstractmethod
    def _nevers(self, for_author: bool) -> Iterator[Text]:
        """What must never happen."""

    def _budget(self) -> Iterator[Text]:
        if self.puzzle.max_cost is not None:
            budget = {
                "crossings": Message("you may make at most {most}"),
                "moves": in_context("jugs", "you may make at most {most}"),
                "time": Message("you have at most {most} in all"),
                "volume": Message("you may move at most {most} of water in all"),
            }
            yield Sentence(budget[self.measure].given(most=self.cost(self.puzzle.max_cost)))

    def details(self) -> list[Text]:
        """The points on which books differ. A page that is played shows them by itself."""
        return []

    @abstractmethod
    def scoring(self) -> Text:
        """What counts towards the cost."""

    def conventions(self, *, named: bool = False) -> Text:
        """Which solutions are listed or counted. These are no rules of the game."""
        return Message("A solution never repeats a position.")

    # Amounts

    def cost(self, cost: int) -> Text:
        """A cost: "11 crossings", "17 minutes"."""
        if self.measure == self.length_measure:
            return self.length(cost)
        return self.unit(cost)

    def cost_heading(self) -> Text:
        """What stands above a column of costs: "crossings", "minutes"."""
        headings = {
            "crossings": Message("crossings"),
            "moves": Message("moves"),
            "time": in_context("time", "{units}", units=self.unit.many),
            "volume": in_context("volume", "{units}", units=self.unit.many),
        }
        return headings[self.measure]

    def length(self, length: int) -> Text:
        """A length: "11 crossings", "7 moves"."""
        if self.length_measure == "crossings":
            return Message("{n:crossing|crossings}", n=length)
        return Message("{n:move|moves}", n=length)

    def size(self, length: int, cost: int) -> Text:
        """The length, and the cost too where that is something else."""
        if self.measure == self.length_measure:
            return self.length(length)
        return Message("{length}, {cost}", length=self.length(length), cost=self.cost(cost))

    # Refusals and reasons, as clauses with the code and the fields that go into JSON

    @abstractmethod
    def refusal(self, refusal: Refusal) -> Reason:
        """Why a move cannot be made."""

    @abstractmethod
    def at_fault(self, refusal: Refusal) -> tuple[int, ...]:
        """The positions of the kinds or jugs that the words for this refusal name."""

    def over_budget(self, spent: int) -> Reason:
        """The refusal of a move that brings the cost past `max_cost`."""
        limit = self.puzzle.max_cost or 0
        reason = Reason("over_max_cost", "that would make {spent} in all, and the limit is {most}")
        return reason.given(amount=spent, limit=limit, spent=self.cost(spent), most=self.cost(limit))

    def unsafe_start(self, refusal: Refusal) -> Reason:
        """Why a puzzle whose start breaks a rule is impossible."""
        breach = self.refusal(refusal)
        return Reason("unsafe_start", "{breach}", breach=breach, **breach.facts)

    def too_costly(self, best: int | None) -> Reason:
        """Why a puzzle cannot be solved within its `max_cost`."""
        limit = self.puzzle.max_cost or 0
        if best:
            reason = Reason("too_costly", "{most} would not be enough; it takes at least {least}")
            reason = reason.given(least=self.cost(best))
        else:
            reason = Reason("too_costly", "{most} would not be enough")
        return reason.given(max_cost=limit, best=best, most=self.cost(limit))

    def furthest(self, most_arrived: int) -> Text | None:
        """How near an impossible puzzle comes to its goal."""
        return None

    def _is_at_start(self, refusal: Refusal) -> bool:
        """Whether this broken rule is there before any move."""
        return self._start_refusal is not None and self._start_refusal.facts == refusal.facts

    @cached_property
    def _start_refusal(self) -> Refusal | None:
        return self.puzzle.start_refusal()

    # Moves and states

    @abstractmethod
    def move(self, move: M) -> Text:
        """A move as a clause."""

    @abstractmethod
    def state(self, state: S) -> Text:
        """Who is where, or what is in each jug."""

    # The columns of a table of steps

    move_headings: Sequence[object]  # what stands above the cells of a move
    state_headings: Sequence[object]  # the name of each place or jug

    @abstractmethod
    def move_cells(self, move: M) -> list[object]:
        """A move, in a cell for each heading."""

    @abstractmethod
    def state_cells(self, lang: Lang) -> Callable[[S], Iterator[str]]:
        """A quick function that says who is at each place, or the level of each jug."""


def no_solution(reason: Text) -> Text:
    """The sentence that says that a puzzle is impossible, and why."""
    return Message("There is no solution: {reason}.", reason=reason)


def not_in_puzzle(name: str) -> Reason:
    """The refusal of a move that names a stranger."""
    return Reason("not_in_puzzle", "there is no {shown} in this puzzle", name=name, shown=quoted(name))


def rule_sentences(rule: Rule, bans: Iterable[Text], for_author: bool) -> list[Text]:
    """A sentence for each of a rule's bans, or else the author's own; with the author's reason."""
    if rule.says and for_author:
        bans = [Message("{rule} (never: {condition})", rule=rule.says, condition=rule.never)]
    elif rule.says:
        bans = [rule.says]
    if rule.because:
        bans = [Message("{rule} (because {because})", rule=ban, because=rule.because) for ban in bans]
    return [Sentence(ban) for ban in bans]


def why_not(rule: Rule, ban: Text) -> Text:
    """The end of a refusal: the author's reason, or else the rule that is broken."""
    if rule.because:
        return Message(" ({because})", because=rule.because)
    if rule.says:
        return Message(', but the rule is "{rule}"', rule=rule.says)
    if rule.on_land and rule.in_boat:
        return Message(", but {rule}", rule=ban)
    return Message(", where {rule}", rule=ban)
