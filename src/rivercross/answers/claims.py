"""Claims that there is no solution."""

from enum import Enum, auto

from rivercross.answers.clauses import Clause, split
from rivercross.answers.tokens import Token
from rivercross.words.vocabulary import Tag

_HEDGES = (Tag.IF, Tag.UNSURE, Tag.OR, Tag.PROVISO)
_PARTICULARS = (Tag.UNKNOWN, Tag.NAME, Tag.ROLE, Tag.GO, Tag.CARRY, Tag.LEAVE, Tag.POUR, Tag.FILL, Tag.EMPTY)


class Claim(Enum):
    IMPOSSIBLE = auto()  # "there is no solution"
    OUT_OF_REACH = auto()  # "they cannot all get across": the same, unless the answer has moves
    SOLVABLE = auto()


def claim_in(tokens: list[Token]) -> Claim | None:
    """What a sentence says outright about whether there is a solution."""
    clauses = split(tokens)
    for index, clause in enumerate(clauses):
        if clause.has(*_HEDGES) and not clause.has(Tag.BECAUSE):
            return None
        if clause.has(Tag.SOLVABLE) and not clause.has(Tag.NOT):
            changed = any(token.tag in (Tag.NUMBER, Tag.QUANTITY, Tag.WITH, Tag.IF) for token in tokens)
            return None if changed else Claim.SOLVABLE  # "with 3 seats it can be done"
        if _may_claim(clause):
            rest = clauses[index + 1 :]
            return None if any(map(_takes_back, rest)) else _claim_of(clause, rest)
    return None


def _may_claim(clause: Clause) -> bool:
    denies = clause.has(Tag.NOT) and _names_the_goal(clause) and not clause.has(Tag.BECAUSE, Tag.LEAVING)
    return denies or clause.has(Tag.NO_SOLUTION, Tag.IMPOSSIBLE)


def _takes_back(clause: Clause) -> bool:
    return (clause.gap is Tag.BUT and not clause.has(Tag.NUMBER, Tag.IF, Tag.WITH)) or clause.has(Tag.RETRACT)


def _names_the_goal(clause: Clause) -> bool:
    everyone = clause.has(Tag.EVERYONE, Tag.ALL) and clause.has(Tag.OVER, Tag.TO, Tag.LAND)
    return everyone or clause.has(Tag.GOAL)


def _claim_of(clause: Clause, rest: list[Clause]) -> Claim | None:
    tags = [token.tag for token in clause.tokens]
    if not clause.has(Tag.NO_SOLUTION, Tag.IMPOSSIBLE):
        return Claim.OUT_OF_REACH
    place = tags.index(Tag.NO_SOLUTION if clause.has(Tag.NO_SOLUTION) else Tag.IMPOSSIBLE)
    if {Tag.NOT, Tag.MUST, Tag.IMPOSSIBLE} & {*tags[:place]}:
        return None
    if clause.has(Tag.NO_SOLUTION):
        return Claim.IMPOSSIBLE
    if {Tag.STEP, Tag.NEXT} & {*tags[:place]} or (Tag.GO in tags[:place] and not _names_the_goal(clause)):
        return None  # "this move is impossible"
    if not clause.has(*_PARTICULARS, Tag.OVER, Tag.TO, Tag.QUANTITY):
        return Claim.IMPOSSIBLE
    listed = any(
        _names_the_goal(more) or more.has(Tag.OVER) for more in rest if more.gap in (Tag.AND, Tag.COMMA)
    )
    whole = _names_the_goal(clause) or listed or clause.has(Tag.QUANTITY, Tag.OVER)
    return Claim.OUT_OF_REACH if whole or not {*tags[place:]} & {*_PARTICULARS} else None
