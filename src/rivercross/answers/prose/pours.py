"""What the clauses about jugs mean: from where, to where, how much, and what the levels are."""

from functools import lru_cache

from rivercross.answers import names
from rivercross.answers.prose.clauses import Clause, Grammar, phrases
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.words import NUMERALS, Lexicon, Tag, Word, general_lexicon, shape
from rivercross.answers.reading import AMBIGUOUS, DISAGREES
from rivercross.rules import State, loaded
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour

_ITEMS = "[FROM TO WITH AT ARROW ALL JUG AMOUNT TAP DRAIN]*"
_MOVE = shape(
    "(?= .* [JUG AMOUNT DRAIN]) ("
    f"  YOU? MODAL? {_ITEMS} (POUR {_ITEMS} FILL | [POUR FILL EMPTY]) {_ITEMS}"  # pour from B to fill A
    "| (AMOUNT? FROM)? [JUG TAP] [TO ARROW] [JUG DRAIN] AMOUNT? ARROW?"  # B -> A
    "| AMOUNT TO AMOUNT ) [FACT ROW TOTAL]*"  # 5L into 3L
)
_ACTION = shape("[POUR FILL EMPTY VAGUE] | [JUG TAP] [TO ARROW] [JUG DRAIN] | ^ AMOUNT TO AMOUNT")
_SOURCE_FIRST = shape("POUR? [JUG AMOUNT] TO? FILL JUG | JUG POUR")  # A倒满B
_TAKING = shape("YOU? MODAL? WITH JUG")  # take the big jug
_ANOTHER_END = shape("[TO FROM OR]? JUG")  # fill A (from B)
_OPERANDS = (Tag.JUG, Tag.AMOUNT, Tag.TAP, Tag.DRAIN)
_ROLES = {Tag.FROM: Tag.FROM, Tag.WITH: Tag.FROM, Tag.TO: Tag.TO, Tag.ARROW: Tag.TO}


class PourPlan(Plan):
    """Follows clauses such as "fill the big jug", "pour 2 litres from B into A" and "B -> A"."""

    def __init__(self, jugs: Jugs, start: State | None) -> None:
        self.sizes = dict(zip(jugs.names, jugs.sizes, strict=True))
        super().__init__(loaded(jugs), start, _grammar(jugs), self.sizes)
        self.jugs = jugs
        self.last: Pour | None = None
        self.held: str | None = None  # the jug that "it" means

    @property
    def levels(self) -> Levels:
        """The present state."""
        assert isinstance(self.replay.state, Levels)
        return self.replay.state

    # Moves

    def make(self, clause: Clause) -> None:
        sources, targets = _ends(clause)
        amounts = self._take_amounts(clause, sources, targets)
        if max(len(sources), len(targets), len(amounts)) > 1 or not (targets or clause.has(Tag.EMPTY)):
            self.stop(clause.quote)
        amount = amounts[0] if amounts else None
        has_no_water_yet = clause.has(Tag.POUR) and not any(self.levels)  # "pour water into A"
        if targets and not sources and (clause.has(Tag.FILL) or has_no_water_yet):
            self._fill(clause, targets[0], amount)
            return
        source = self._one(clause, sources[0]) if sources else None
        self.held = source or self.held  # so that "the other" is not the source
        target = self._one(clause, targets[0], but=source) if targets else DRAIN
        others = [name for name in self.jugs.names if name != target]
        source = source or (others[0] if len(others) == 1 else self.held)
        if source is None or source == target:
            self.stop(clause.quote, AMBIGUOUS)
        self._pour(clause, source, target, amount)

    def _take_amounts(self, clause: Clause, sources: list[Word], targets: list[Word]) -> list[int]:
        """Take out the numbers that say how much. The others stand for jugs: "pour 5L into 3L"."""
        amounts = []
        for ends in (sources, targets):
            for word in [word for word in reversed(ends) if word.tag == Tag.AMOUNT]:
                is_water = word.parts[-1].text.endswith("s") or clause.has(Tag.WITH)  # "with 2 litres"
                is_no_source = ends is sources and (is_water or int(word.value) not in self.jugs.sizes)
                if len(ends) > 1 or is_no_source:
                    amounts.append(int(word.value))
                    ends.remove(word)
        return amounts

    def _fill(self, clause: Clause, jugs: Word, amount: int | None) -> None:
        if not self.jugs.has_tap:
            self.stop(clause.quote, AMBIGUOUS)  # from which jug?
        if any(self.levels) and clause.all(Tag.FILL)[0].value == "up":
            self.doubt(clause.quote)  # it may be topped up from another jug
        for target in self._meant(clause, jugs):
            self._pour(clause, TAP, target, None if amount == self.sizes.get(target) else amount)

    def _pour(self, clause: Clause, source: str, target: str, amount: int | None) -> None:
        if source == DRAIN or target == TAP or (source, target) == (TAP, DRAIN):
            self.stop(clause.quote)
        pour = self.jugs.pour(self.levels, source, target)
        if not pour.amount:
            if self.last and self.step_has_move and self.last.target == target:
                return  # the step's move is told again: "pour B into A, filling A"
            if not self.sentence.in_list or not (source == TAP or self.sentence.has(Tag.UNTIL)):
                self.stop(clause.quote, AMBIGUOUS)  # it may recall a move, or be meant to overfill the jug
            self.doubt(clause.quote)
        in_source = self.levels.by_name().get(source, pour.amount)
        says_all = clause.has(Tag.EMPTY, Tag.ALL) or amount == in_source
        if says_all and pour.amount < in_source:
            self.stop(clause.quote, AMBIGUOUS)  # "pour the 5 litres into A" may mean as much as fits
        if amount not in (None, pour.amount) and clause.tags.endswith(Tag.JUG + Tag.AMOUNT):
            self.doubt(clause.quote)  # in "pour A into B 5" the number may give a level
        self.last = pour if amount is None else pour._replace(amount=amount)
        self.play(clause, self.last)
        jugs = [name for name in (source, target) if name in self.sizes]
        self.held = jugs[0] if len(jugs) == 1 else None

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
        levels = self.levels.by_name()
        suited = [name for name in self._suited(word) if name != but]
        if word.all(Tag.OTHER):
            suited = [name for name in suited if self.held and name != self.held]
        if len(suited) > 1 and word.all(Tag.FULL, Tag.DRY):
            suited = [name for name in suited if bool(levels[name]) == bool(word.all(Tag.FULL))]
        if len(suited) == 1 or (word.all(Tag.BOTH, Tag.EACH) and len(suited) == 2):
            return suited
        if self.held and self.held in suited and (self.step_has_move or not word.all(Tag.ONE)):
            return [self.held]
        goals = dict(zip(self.jugs.names, self.jugs.goal.levels, strict=True))
        if len({(self.sizes[name], levels[name], goals[name]) for name in suited}) != 1:
            self.stop(clause.quote, AMBIGUOUS)
        return suited[:1]  # they are alike, so any will do

    def _suited(self, word: Word) -> list[str]:
        """The jugs that have the name, the size, the rank and the position that a phrase gives."""
        sizes = sorted(set(self.jugs.sizes))
        ranked = {"small": sizes[0], "big": sizes[-1], "middle": sizes[1] if len(sizes) == 3 else None}
        suited = list(self.jugs.names)
        for part, following in zip(word.parts, [*word.parts[1:], word], strict=True):
            has_unit = following.tag == Tag.UNIT
            if part.tag == Tag.NAME:
                fitting = [part.value]
            elif part.tag == Tag.RANK:
                fitting = self._of_size(ranked[part.value])
            elif part.tag == Tag.ORDINAL:
                fitting = self._at_position(int(part.value))
            elif part.tag in NUMERALS and has_unit:
                fitting = self._of_size(int(part.value))
            elif part.tag == Tag.NUMBER:  # "jug 2" may be either
                fitting = self._of_size(int(part.value)) + self._at_position(int(part.value))
            else:
                continue
            suited = [name for name in suited if name in fitting]
        return suited

    def _of_size(self, size: int | None) -> list[str]:
        return [name for name in self.jugs.names if self.sizes[name] == size]

    def _at_position(self, position: int) -> list[str]:
        return [name for at, name in enumerate(self.jugs.names, 1) if at == position]

    # Everything else

    def note(self, clause: Clause) -> None:
        jugs = [self._suited(word) for word in clause.all(Tag.JUG)]
        adds_a_jug = self.step_has_move and clause.opener.endswith(Tag.AND) and clause.tags == Tag.JUG
        if adds_a_jug or (Tag.UNTIL in clause.opener and not clause.has(Tag.FACT)):
            self.stop(clause.quote)
        hints_at_move = clause.action or (self.step_has_move and _ANOTHER_END.fullmatch(clause.tags))
        if _TAKING.fullmatch(clause.tags):
            self.held = self._one(clause, clause.words[-1])
        elif hints_at_move and not clause.has(Tag.RULE):
            if not self._is_of_last_move(clause, jugs):
                self.stop(clause.quote)
        elif any(suited != [self.held] for suited in jugs):
            self.held = None  # another jug is spoken of, so "it" is in doubt
        if self.last and not clause.has(Tag.RULE, Tag.TALK, Tag.TASK, Tag.STEP):
            for amount in clause.all(Tag.AMOUNT):
                if int(amount.value) not in self._fitting_amounts(clause, self.last):
                    self.stop(clause.quote, DISAGREES)

    def _is_of_last_move(self, clause: Clause, jugs: list[list[str]]) -> bool:
        if not self.last or (self.last.source == TAP and clause.has(Tag.POUR, Tag.EMPTY)):
            return False
        return all(self.last.source in suited or self.last.target in suited for suited in jugs)

    def _fitting_amounts(self, clause: Clause, last: Pour) -> set[int | None]:
        """What a number beside a move may be. "(3 litres)" alone is what is poured, or a jug's size."""
        if clause.tags != Tag.AMOUNT:
            return {last.amount, sum(self.levels), *self.levels}
        fitting = {last.amount, self.sizes.get(last.source), self.sizes.get(last.target)}
        if last.target == DRAIN or not clause.words[0].all(Tag.UNIT):
            fitting.add(self.levels.by_name().get(last.target, 0))
        return fitting

    def is_true(self, fact: Word) -> bool:
        levels = self.levels
        operands = fact.all(Tag.JUG, Tag.AMOUNT)
        if fact.tag == Tag.TOTAL:  # the water in the jugs, all that was poured, the moves, or the goal
            poured = sum(move.amount for move in self.replay.moves if isinstance(move, Pour))
            fitting = sum(levels), poured, len(self.replay.moves), self.jugs.goal.any, *self.jugs.goal.levels
            return all(int(number.value) in fitting for number in fact.all(Tag.NUMBER))
        if fact.tag == Tag.ROW:
            row = tuple(int(number.value) for number in fact.all(Tag.NUMBER))
            return levels in (row, row[::-1])
        if fact.all(Tag.YOU, Tag.AND):  # "you have 3 litres", "2 + 1 = 3"
            *terms, result = (int(operand.value) for operand in operands)
            return result in (sum(levels), *levels) or (bool(terms) and result == sum(terms))
        jug = next(iter(fact.all(Tag.JUG) or operands), None)
        amounts = [int(word.value) for word in operands if word is not jug]
        suited = self._suited(jug) if jug else self.jugs.names
        stated = self.sizes if fact.all(Tag.FULL) else dict.fromkeys(suited, sum(amounts))  # "empty" has none
        agreements = [levels.by_name()[name] == stated[name] for name in suited]
        if jug and (jug.all(Tag.BOTH, Tag.EACH, Tag.THEY) or jug.parts[-1].text == "jugs"):
            is_sum_or_size = any(amount in (sum(levels), *self.jugs.sizes) for amount in amounts)
            return all(agreements) or is_sum_or_size
        return any(agreements)


def _ends(clause: Clause) -> tuple[list[Word], list[Word]]:
    """What stands as the source, and what as the target. Amounts are still among them."""
    by_role: dict[Tag | None, list[Word]] = {Tag.FROM: [], Tag.TO: [], None: []}
    role = None
    for word in clause.words:
        role = _ROLES.get(word.tag, role)
        if word.tag in _OPERANDS:
            by_role[Tag.TO if word.tag == Tag.DRAIN else role].append(word)
        if word.tag in (*_OPERANDS, Tag.POUR, Tag.FILL, Tag.EMPTY):
            role = None
    sources, targets, objects = by_role.values()
    if clause.has(Tag.FILL) and not _SOURCE_FIRST.match(clause.tags):
        return sources, objects + targets
    if clause.has(Tag.FILL) or (clause.has(Tag.POUR) and not targets):
        return sources + objects[:1], objects[1:] + targets
    return sources + objects, targets


@lru_cache(64)
def _grammar(jugs: Jugs) -> Grammar:
    entries = [(spelling, Tag.NAME, name) for spelling, name in names.jugs(jugs).spellings.items()]
    entries += [(unit, Tag.UNIT, "") for unit in jugs.unit or ()]
    lexicon = Lexicon(entries, general_lexicon("talk", "any", "jugs"))
    return Grammar(lexicon, phrases("any", "jugs"), _MOVE, _ACTION)
