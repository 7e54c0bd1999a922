"""What the clauses about jugs mean: from where, to where, how much, and what the levels are."""

from functools import lru_cache

from rivercross.answers import names
from rivercross.answers.prose.clauses import Clause, Grammar, phrases
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.words import NUMERALS, Lexicon, Tag, Word, general_lexicon, shape
from rivercross.answers.reading import AMBIGUOUS, DISAGREES
from rivercross.rules import State, loaded
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour

_ITEMS = "[FROM TO WITH AT ARROW JUG AMOUNT TAP DRAIN]*"
_OPERANDS = (Tag.JUG, Tag.AMOUNT, Tag.TAP, Tag.DRAIN)
_ROLES = {Tag.FROM: Tag.FROM, Tag.WITH: Tag.FROM, Tag.TO: Tag.TO, Tag.ARROW: Tag.TO}
_MOVE = shape(
    f"(?= .* [JUG AMOUNT DRAIN]) (YOU? MODAL? {_ITEMS} (POUR {_ITEMS} FILL | [POUR FILL EMPTY]) {_ITEMS}"
    "| (AMOUNT? FROM)? [JUG TAP] [TO ARROW] [JUG DRAIN] AMOUNT? ARROW? | AMOUNT TO AMOUNT) [FACT ROW]*"
)
_ACTION = shape("[POUR FILL EMPTY VAGUE] | [JUG TAP] [TO ARROW] [JUG DRAIN] | ^ AMOUNT TO AMOUNT")


class PourPlan(Plan):
    """Follows clauses such as "fill the big jug", "pour 2 litres from B into A" and "B -> A"."""

    def __init__(self, jugs: Jugs, start: State | None) -> None:
        self.sizes = dict(zip(jugs.names, jugs.sizes, strict=True))
        super().__init__(loaded(jugs), start, _grammar(jugs), self.sizes)
        self.jugs = jugs
        self.held: str | None = None  # the jug that "it" means

    def may_undo(self, clause: Clause) -> bool:
        return clause.has(Tag.POUR, Tag.EMPTY, Tag.VAGUE)

    def may_begin(self, clause: Clause) -> bool:
        return True

    def could_repeat_first_move(self) -> bool:
        first = self.replay.moves[0]
        return isinstance(first, Pour) and self.jugs.pour(_levels(self.replay.state), *first[:2]).amount > 0

    def end(self) -> None:
        pass  # a pour is told in one clause

    # Moves

    def make(self, clause: Clause) -> None:
        sources, targets, amounts = self._operands(clause)
        if len(sources) > 1 or len(targets) > 1 or len(amounts) > 1:
            self.stop(clause.quote)
        if clause.has(Tag.FILL) and targets and not sources:
            if not self.jugs.has_tap:
                self.stop(clause.quote, AMBIGUOUS)  # from which jug?
            for target in self._meant(clause, targets[0]):
                self._pour(clause, TAP, target, amounts)
            return
        if not targets and not clause.has(Tag.EMPTY):
            self.stop(clause.quote)
        source = self._one(clause, sources[0]) if sources else None
        if source and source != TAP:
            self.held = source  # so that "the other" is not the source
        target = self._one(clause, targets[0], but=source) if targets else DRAIN
        others = [name for name in self.jugs.names if name != target]
        source = source or (others[0] if len(others) == 1 else self.held)
        if source in (None, target):
            self.stop(clause.quote, AMBIGUOUS)
        self._pour(clause, str(source), target, amounts)

    def _operands(self, clause: Clause) -> tuple[list[Word], list[Word], list[int]]:
        """The sources, the targets and the amounts. A size may stand for its jug: "pour 5L into 3L"."""
        by_role: dict[Tag | None, list[Word]] = {Tag.FROM: [], Tag.TO: [], None: []}
        role = None
        for word in clause.words:
            role = _ROLES.get(word.tag, role)
            if word.tag in _OPERANDS:
                by_role[Tag.TO if word.tag == Tag.DRAIN else role].append(word)
            if word.tag in (*_OPERANDS, Tag.POUR, Tag.FILL, Tag.EMPTY):
                role = None
        sources, targets, objects = by_role.values()
        if clause.has(Tag.FILL):
            verb = clause.all(Tag.FILL)[0]
            if (
                objects
                and objects[0].end <= verb.start
                and (clause.has(Tag.POUR) or objects[-1].start > verb.start)
            ):
                sources.append(objects.pop(0))  # A倒满B
            targets[:0] = objects
        elif not targets and clause.has(Tag.POUR):
            sources += objects[:1]
            targets += objects[1:]
        else:
            sources += objects
        amounts = []
        for operands in (sources, targets):
            for word in operands[::-1]:
                if word.tag == Tag.AMOUNT and (
                    len(operands) > 1 or self._is_amount(clause, word, operands is sources)
                ):
                    amounts.append(int(word.value))
                    operands.remove(word)
        return sources, targets, amounts

    def _is_amount(self, clause: Clause, word: Word, is_source: bool) -> bool:
        """Whether a number that stands where a jug might is not one: "pour 2 litres into A"."""
        is_plural = word.parts[-1].text.endswith("s")
        return is_source and (is_plural or clause.has(Tag.WITH) or int(word.value) not in self.jugs.sizes)

    def _pour(self, clause: Clause, source: str, target: str, amounts: list[int]) -> None:
        levels = _levels(self.replay.state)
        if source == DRAIN or target == TAP or (source, target) == (TAP, DRAIN):
            self.stop(clause.quote)
        pour = self.jugs.pour(levels, source, target)
        last = self._last()
        if last and self.step_has_move and not pour.amount and last.target == target:
            return  # the step's move is told again: "pour B into A, filling A"
        if (
            source == TAP
            and any(levels)
            and any(verb.value == "up" or verb.text == "filling" for verb in clause.words)
        ):
            self.doubt(clause.quote)  # it may be topped up from another jug
        # A pour that moves nothing may tell of an earlier move, or be meant to overfill its target
        is_idle = not pour.amount and not (self.in_list and (source == TAP or "until" in clause.sentence))
        is_left_over = clause.has(Tag.EMPTY) and pour.amount < levels.by_name().get(source, 0)
        if is_idle or is_left_over:
            self.stop(clause.quote, AMBIGUOUS)
        if not pour.amount:
            self.doubt(clause.quote)  # a move may have been missed
        for amount in amounts:
            held = self.jugs.sizes[self.jugs.position[target]] if source == TAP else levels.by_name()[source]
            if amount != pour.amount and not (source == TAP and amount == held):
                if amount == held:  # "pour the 5 litres into A" may mean as much of them as fits
                    self.stop(clause.quote, AMBIGUOUS)
                pour = pour._replace(amount=amount)
        self.play(clause, pour)
        jugs = [name for name in (source, target) if name not in (TAP, DRAIN)]
        self.held = jugs[0] if len(jugs) == 1 else None

    def _last(self) -> Pour | None:
        return next((move for move in self.replay.moves[-1:] if isinstance(move, Pour)), None)

    # Which jug is meant

    def _one(self, clause: Clause, word: Word, but: str | None = None) -> str:
        meant = self._meant(clause, word, but)
        if len(meant) != 1:
            self.stop(clause.quote, AMBIGUOUS)
        return meant[0]

    def _meant(self, clause: Clause, word: Word, but: str | None = None) -> list[str]:
        """The jug that a phrase must mean, or two for "both"."""
        if word.tag in (Tag.TAP, Tag.DRAIN):
            return [TAP if word.tag == Tag.TAP else DRAIN]
        if word.all(Tag.AND):
            return [self._one(clause, part) for part in word.all(Tag.JUG, Tag.AMOUNT)]
        levels = _levels(self.replay.state).by_name()
        suited = [name for name in self._suited(word) if name != but]
        if word.all(Tag.OTHER):
            suited = [name for name in suited if self.held and name != self.held]
        if len(suited) > 1 and word.all(Tag.FULL, Tag.DRY):
            suited = [name for name in suited if bool(levels[name]) == bool(word.all(Tag.FULL))]
        if len(suited) == 1 or (word.all(Tag.BOTH, Tag.EACH) and len(suited) == 2):
            return suited
        if self.held in suited and (self.step_has_move or not word.all(Tag.ONE)):
            return [str(self.held)]
        goals = self.jugs.goal.levels
        features = {
            (self.jugs.sizes[at], levels[name], goals[at])
            for name, at in self.jugs.position.items()
            if name in suited
        }
        if len(features) != 1:
            self.stop(clause.quote, AMBIGUOUS)
        return suited[:1]  # they are alike, so any will do

    def _suited(self, word: Word) -> list[str]:
        """The jugs that have the name, the size, the rank and the position that a phrase gives."""
        size_of = dict(zip(self.jugs.names, self.jugs.sizes, strict=True))
        by_size = sorted(set(self.jugs.sizes))
        ranked = {
            "small": by_size[0],
            "big": by_size[-1],
            "middle": by_size[1] if len(by_size) == 3 else None,
        }
        suited = list(self.jugs.names)
        for part, following in zip(word.parts, [*word.parts[1:], word], strict=True):
            if part.tag == Tag.NAME:
                fitting = [part.value]
            elif part.tag == Tag.RANK:
                fitting = [name for name in suited if size_of[name] == ranked[part.value]]
            elif part.tag == Tag.ORDINAL:
                fitting = list(self.jugs.names[int(part.value) - 1 :][:1])
            elif part.tag == Tag.NUMBER or (part.tag in NUMERALS and following.tag == Tag.UNIT):
                fitting = [name for name in suited if size_of[name] == int(part.value)]
                if following.tag != Tag.UNIT and int(part.value):  # "jug 2" may be a position too
                    fitting += self.jugs.names[int(part.value) - 1 :][:1]
            else:
                continue
            suited = [name for name in suited if name in fitting]
        return suited

    # Everything else

    def note(self, clause: Clause) -> None:
        jugs = [self._suited(word) for word in clause.all(Tag.JUG)]
        last = self._last()
        adds_a_jug = self.step_has_move and clause.opener == Tag.AND and clause.tags == Tag.JUG
        if adds_a_jug or (Tag.UNTIL in clause.opener and not clause.has(Tag.FACT)):
            self.stop(clause.quote)
        if _TAKING.fullmatch(clause.tags):
            self.held = self._one(clause, clause.words[-1])
        elif not clause.has(Tag.RULE) and (
            clause.has_action or (self.step_has_move and _ANOTHER_END.fullmatch(clause.tags))
        ):
            if not last or any(last.source not in suited and last.target not in suited for suited in jugs):
                self.stop(clause.quote)
            if clause.has(Tag.POUR, Tag.EMPTY) and last.source == TAP:
                self.stop(clause.quote)
        elif len(jugs) == 1 and len(jugs[0]) == 1 and jugs[0] != [self.held]:
            self.held = None
        if last and not clause.has(Tag.RULE, Tag.TALK, Tag.TASK, Tag.STEP):
            possible: set[int | None] = {
                last.amount,
                sum(_levels(self.replay.state)),
                *_levels(self.replay.state),
            }
            if clause.tags == Tag.AMOUNT:  # "(3 litres)" is what is poured, or tells the jugs apart
                possible = {last.amount, *map(self.numbers.get, (last.source, last.target))}
                if not clause.words[0].all(Tag.UNIT):  # "(3)" may also be the level that it makes
                    possible.add(_levels(self.replay.state).by_name().get(last.target))
            if any(int(amount.value) not in possible for amount in clause.all(Tag.AMOUNT)):
                self.stop(clause.quote, DISAGREES)

    def is_true(self, fact: Word, state: State) -> bool:
        levels = _levels(state)
        if fact.tag == Tag.ROW:
            row = tuple(int(number.value) for number in fact.all(Tag.NUMBER))
            return row in (tuple(levels), tuple(levels)[::-1])
        if fact.tag == Tag.TOTAL:
            return True
        operands = fact.all(Tag.JUG, Tag.AMOUNT)
        if fact.all(Tag.YOU, Tag.AND):
            *terms, result = (int(operand.value) for operand in operands)
            return result in (sum(levels), *levels) or (bool(terms) and result == sum(terms))
        jug = next(iter(fact.all(Tag.JUG) or operands), None)
        suited = self._suited(jug) if jug else self.jugs.names
        if amounts := [int(word.value) for word in operands if word is not jug]:
            stated = dict.fromkeys(suited, amounts[0])
        elif fact.all(Tag.FULL):
            stated = {name: self.sizes[name] for name in suited}
        else:
            stated = dict.fromkeys(suited, 0)
        agreements = [levels.by_name()[name] == level for name, level in stated.items()]
        if jug and (
            jug.all(Tag.BOTH, Tag.EACH) or jug.parts[-1].text == "jugs"
        ):  # "both jugs hold 3 litres" may be their sum or their size
            return all(agreements) or any(amount in (sum(levels), *self.jugs.sizes) for amount in amounts)
        return any(agreements)


_TAKING = shape("YOU? MODAL? WITH JUG")  # take the big jug
_ANOTHER_END = shape("[TO FROM OR]? JUG")  # "fill A (from B)"


def _levels(state: State) -> Levels:
    assert isinstance(state, Levels)
    return state


@lru_cache(64)
def _grammar(jugs: Jugs) -> Grammar:
    entries = [(spelling, Tag.NAME, name) for spelling, name in names.jugs(jugs).spellings.items()]
    entries += [(unit, Tag.UNIT, "") for unit in jugs.unit or ()]
    return Grammar(
        Lexicon(entries, general_lexicon("talk", "any", "jugs")), phrases("any", "jugs"), _MOVE, _ACTION
    )
