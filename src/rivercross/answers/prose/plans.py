"""Which plan a text stands by, and how it fares. Text outside that plan is never a move."""

import re
from enum import Enum, auto
from functools import cache, cached_property
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from rivercross.answers import claims, verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.exact.agreement import agreed, contradicts_itself
from rivercross.answers.exact.forms import Forms
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.exact.states import Lines, Path
from rivercross.answers.prose.candidates import candidates
from rivercross.answers.prose.interpreting import Grammar
from rivercross.answers.prose.layout import lines_of
from rivercross.answers.prose.statements import Plan, Role, Statement
from rivercross.answers.replay import Player, Replay, Unreadable
from rivercross.answers.sections import FINAL, folded

_MOST_PLANS = 60  # only the last so many are played
_LINES_OF_INTRODUCTION, _LINES_OF_CONCLUSION = 3, 4
_MOST_CHOICES = 8
_LONGEST_TESTED = 100  # statements, in a plan that is played again without each doubtful one


class Attempt(NamedTuple):
    """A plan, as it was played."""

    plan: Plan
    replay: Replay

    @property
    def length(self) -> int:
        """About how many moves it tells of, read or not."""
        played, stated = len(self.replay.quotes), self.plan.stated_length
        if self.replay.solves:
            return played if self.plan.listed else min(played, stated)
        return max(played, stated)


class _Relation(Enum):
    """Of a plan to the one before it."""

    REMARK = auto()
    ALTERNATIVE = auto()
    REPLACEMENT = auto()


class Prose:
    """One text."""

    def __init__(self, source: Lines, grammar: Grammar, forms: Forms, play: Player) -> None:
        self._source, self._grammar, self._forms, self._play = source, grammar, forms, play
        self._lines = lines_of(source.text)
        self._texts = [line.text for line in self._lines]
        self._statements = cache(grammar.statements)

    def read(self, path: Path | None) -> Replay | None:
        """The plan in words, checked against the path of states if there is one; or else what is drawn."""
        attempt = self._standing_attempt()
        in_words = attempt is not None and attempt.plan.has_verbs
        if not (attempt and attempt.replay.solves) and (drawn := self._drawn(attempt, path)):
            return drawn
        told = (attempt.replay, attempt.length) if attempt and (in_words or not path) else None
        return agreed(self._forms, self._play, told, path)

    # What programs print

    def _drawn(self, attempt: Attempt | None, path: Path | None) -> Replay | None:
        """Pictures of the states, or rows of loads, where the words hold few moves."""
        tells = bool(attempt and attempt.plan.has_verbs and attempt.replay.moves)
        moves = sum(each.role is Role.MOVE for at in range(len(self._lines)) for each in self._said(at))
        is_unclear = attempt and attempt.replay.doubt and not contradicts_itself(attempt.replay.doubt)
        if attempt and is_unclear and (pictured := self._pictured(more_than=attempt.length)):
            replay = agreed(self._forms, self._play, (attempt.replay, attempt.length), pictured)
            if replay and replay.solves:
                return replay
        if tells and 3 * moves >= len(self._lines):
            return None
        if pictured := self._pictured(more_than=2 * moves):
            replay = agreed(self._forms, self._play, None, pictured)
            if not tells or (replay and replay.legal_moves):
                return replay
        if tells or (path and path.from_start):
            return None
        plan = next(filter(None, map(self._grammar.loads, self._source.row_sets)), None)
        return plan and self._interpreted(plan)

    @cached_property
    def _pictures(self) -> list[Row]:
        return [*self._forms.labelled_rows(self._texts), *self._grammar.pictures(self._texts)]

    def _pictured(self, more_than: int) -> Path | None:
        rows = self._pictures
        is_dense = len(rows) > more_than and 6 * len(rows) > rows[-1].line - rows[0].line
        return self._source.path_through(rows, self._texts) if is_dense else None

    # Choosing

    def _standing_attempt(self) -> Attempt | None:
        """The plan that stands at the end. Of several that are offered, the first; and none may be wrong."""
        offered = self._offered()
        if not offered or not (offered[0].replay.quotes or offered[0].replay.doubt):
            return None
        first, last = self._tested(offered[0]), offered[-1].plan
        outcomes = {
            (each.replay.solves, bool(each.replay.fault)) for each in offered if not each.replay.doubt
        }
        rest = [*(self._lines[at].text for at in last.lines), self._text(last.lines[-1] + 1, None)]
        if words := claims.withdrawal("\n".join(rest).replace(":\n", ": ")):
            first.replay.doubt = Unreadable(words, verdicts.TWO_ANSWERS)
        elif len(outcomes) > 1 or (len(offered) > 1 and offered[-1].replay.doubt and not first.replay.solves):
            first.replay.doubt = Unreadable(self._lines[last.lines[0]].text, verdicts.TWO_ANSWERS)
        return first

    def _offered(self) -> list[Attempt]:
        plans = candidates(self._lines, self._said)
        plans = [plan for plan in plans if plan.has_verbs] or list(filter(self._is_bare_list, plans))
        offered: list[Attempt] = []
        for later in map(self._attempt, plans[-_MOST_PLANS:]):
            if not offered:
                offered = [later]
            elif joined := self._joined(offered[-1], later):
                offered[-1] = joined
            elif (relation := self._relation(offered[-1], later)) is not _Relation.REMARK:
                offered = [*offered, later] if relation is _Relation.ALTERNATIVE else [later]
        return offered

    def _is_bare_list(self, plan: Plan) -> bool:
        """Names alone are a plan if they are all the text, or more than a list of the cast."""
        parts = [statement.meaning[1:] for statement in plan.moves]
        return bool(parts) and (len(plan.lines) == len(self._lines) or len(set(parts)) < len(parts))

    def _joined(self, earlier: Attempt, later: Attempt) -> Attempt | None:
        """The two as one, if the earlier stops short and the later is no beginning."""
        one, other = earlier.plan, later.plan
        stops_short = not (earlier.replay.solves or earlier.replay.fault or earlier.replay.doubt)
        if not stops_short or later.replay.solves or self._is_final(other):
            return None
        if claims.withdrawal(self._between(earlier, later)):
            return None
        both = self._attempt(Plan(one.steps + other.steps, one.listed, one.lines + other.lines))
        goes_on = other.listed and later.replay.fault and not (both.replay.fault or both.replay.doubt)
        if not (both.replay.solves or goes_on):
            return None
        if not (other.listed or self._goes_on(other.lines[0])):
            both.replay.doubt = Unreadable(other.moves[0].words, verdicts.AMBIGUOUS)
        return both

    def _relation(self, earlier: Attempt, later: Attempt) -> _Relation:
        between, is_final = self._between(earlier, later), self._is_final(later.plan)
        if later.plan.length > 1 and claims.withdrawal(between):
            return _Relation.REPLACEMENT
        is_numbered = re.search(cues.NUMBERED_ANSWER, folded(between[-200:]))
        if not is_numbered and _is_remark(earlier, later, is_final):
            return _Relation.REMARK
        sums_up = earlier.replay.fault and set(later.replay.moves) <= set(earlier.replay.moves)
        if is_final and not sums_up:
            return _Relation.REPLACEMENT
        is_beside = claims.offers_choice(between) or _is_no_correction(earlier, later, between)
        return _Relation.ALTERNATIVE if is_beside else _Relation.REPLACEMENT

    def _is_final(self, plan: Plan) -> bool:
        first = plan.lines[0]
        return bool(
            FINAL.search(folded(self._text(max(first - _LINES_OF_INTRODUCTION, 0), first + 1) + "\n"))
        )

    # Playing

    def _attempt(self, plan: Plan) -> Attempt:
        """With what the next lines say that it comes to."""
        below = range(len(self._lines))[plan.lines[-1] + 1 :][:_LINES_OF_CONCLUSION]
        following = map(self._said, takewhile(lambda at: self._lines[at].number is None, below))
        closing = takewhile(lambda said: all(each.role <= Role.MENTION for each in said), following)
        goes_on = below and self._goes_on(below[0])
        facts = [each for said in closing for each in said if each.role is Role.FACT or goes_on]
        return Attempt(plan, self._interpreted(plan._replace(closing=facts)))

    def _interpreted(self, plan: Plan) -> Replay:
        return self._play(lambda replay: self._grammar.interpreter(replay, plan).run())

    def _tested(self, attempt: Attempt) -> Attempt:
        """Its verdict must not hang on a choice that it offers, nor on a clause that may be no move."""
        plan, replay = attempt
        for count, choice in enumerate(filter(attrgetter("otherwise"), plan.moves)):
            other = self._interpreted(plan.with_replaced(choice, choice._replace(meaning=choice.otherwise)))
            if not (replay.solves and other.solves and other.cost == replay.cost and count < _MOST_CHOICES):
                replay.doubt = replay.doubt or Unreadable(choice.words, verdicts.AMBIGUOUS)
                break
        if not (replay.solves or replay.doubt or len(plan.moves) > _LONGEST_TESTED):
            for statement in _doubtful(plan):
                if self._interpreted(plan.with_replaced(statement)).solves:
                    replay.doubt = Unreadable(statement.words, verdicts.AMBIGUOUS)
                    break
        return attempt

    def _said(self, at: int) -> list[Statement]:
        return self._statements(self._lines[at].text)

    def _goes_on(self, at: int) -> bool:
        return bool(re.match(cues.GOING_ON, folded(self._texts[at])))

    def _text(self, start: int, end: int | None) -> str:
        return "\n".join(self._texts[start:end])

    def _between(self, earlier: Attempt, later: Attempt) -> str:
        return self._text(earlier.plan.lines[-1] + 1, later.plan.lines[0] + 1)


def _is_no_correction(earlier: Attempt, later: Attempt, between: str) -> bool:
    """Unless it says so, a worse plan does not replace a good one, nor a short summary a list."""
    if earlier.replay.solves and not later.replay.solves:
        return True
    if re.search(cues.CORRECTION, folded(between)):
        return False
    if earlier.replay.solves:
        return later.replay.cost > earlier.replay.cost
    return not later.plan.listed and later.length < earlier.length


def _is_remark(earlier: Attempt, later: Attempt, is_final: bool) -> bool:
    """Whether the later only speaks of some of the earlier's moves, rather than being a plan itself."""
    plan, replay = later
    # A list outranks a paragraph that is any shorter; otherwise a plan yields only to one twice its size.
    outranks = earlier.plan.listed and not plan.listed
    is_slight = later.length < earlier.length if outranks else 2 * later.length <= earlier.length
    if replay.solves:
        return is_slight and not (is_final or plan.listed)
    made = iter(earlier.replay.moves)
    retells = all(move in made for move in replay.legal_moves)
    if plan.listed:
        return not is_final and (is_slight or (retells and bool(replay.doubt)))
    return retells or (is_slight and not is_final)


def _doubtful(plan: Plan) -> list[Statement]:
    """The moves that may only be talk: those that are not plainly stated, nor open a step of a list."""
    doubtful = []
    for number, step in enumerate(plan.steps):
        moves = [statement for statement in step if statement.moves]
        for at, statement in enumerate(moves):
            is_plain = statement.role is Role.MOVE and not statement.tentative
            opens = at == 0 and (plan.listed or (number > 0 and is_plain))
            if not (opens or (is_plain and statement.link.goes_on)):
                doubtful.append(statement)
    return doubtful
