"""Tables: the heading says which columns hold a move, and each row is put as a sentence."""

import re

from rivercross.answers.lexicon import Lexicon
from rivercross.answers.tokens import tokenize
from rivercross.puzzles.jugs import Jugs
from rivercross.words import vocabulary
from rivercross.words.vocabulary import Tag

_RULE = re.compile(r"[\s|:+=-]*")
_GAP = re.compile(r"\t| {2,}")
_COLUMNS = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in vocabulary.COLUMNS.items()}
_NOUNS = {Tag.NAME, Tag.ROLE, Tag.QUANTITY, Tag.RANK}
_LONGEST_HEADING = 500


def is_row(line: str) -> bool:
    return "|" in line or line.startswith("+-") or bool(_GAP.search(line.strip()))


def cells(line: str) -> list[str]:
    line = line.strip()
    parts = line.removeprefix("|").removesuffix("|").split("|") if "|" in line else _GAP.split(line)
    return [part.strip(" *`") for part in parts]


def rows_in_words(lines: list[str], lexicon: Lexicon) -> list[str] | None:
    """A sentence for each row that holds a move, or None if there is no heading that is understood."""
    heading, *rows = [cells(line) for line in lines if not _RULE.fullmatch(line)] or [[]]
    numbered = re.search(r"\d[:.)]", lines[0])  # a line that opens a step is no heading
    if len(lines[0]) > _LONGEST_HEADING or numbered or not rows:
        return None
    roles = [_role(title, lexicon) for title in heading]
    if "move" not in roles:  # "Boat" and "Move" may also head the boat's side and the step's number
        for column, role in enumerate(roles):
            if role == "maybe move" and _holds_moves(
                [row[column] for row in rows if column < len(row)], lexicon
            ):
                roles[column] = "move"
    if not {"move", "count", "from", "state"} & {*roles} or len({*roles} - {""}) < 2 or "data" in roles:
        return None
    if "move" in roles or "way" not in roles:
        roles = ["state" if role == "count" else role for role in roles]
    if not {"move", "count", "from"} & {*roles}:
        return [] if len({len(row) for row in rows}) == 1 and "step" in roles else None
    said = (_in_words(row, heading, roles) for row in rows if not _is_start(row, roles, lexicon))
    return [words for words in said if words]


def _role(title: str, lexicon: Lexicon) -> str:
    tokens = tokenize(title, lexicon, {})
    tags = {token.tag for token in tokens}
    if Tag.PLACE in tags and not tags & {Tag.ARROW, Tag.TO} and not _COLUMNS["way"].search(title):
        return "state" if Tag.COLON not in tags else "data"
    if (
        tags & _NOUNS
        and not tags & {Tag.STEP, Tag.CARRY, Tag.WITH, Tag.GO}
        and not _COLUMNS["move"].fullmatch(title)
    ):
        if isinstance(lexicon.puzzle, Jugs):
            return "data" if tags & {Tag.POUR, Tag.FILL, Tag.EMPTY} else "state"
        return "count" if len([token for token in tokens if token.tag in _NOUNS]) == 1 else "state"
    return next((role for role, pattern in _COLUMNS.items() if pattern.search(title)), "")


def _holds_moves(column: list[str], lexicon: Lexicon) -> bool:
    tags = {token.tag for cell in column[:5] for token in tokenize(cell, lexicon, {})}
    return bool(tags & {*_NOUNS, Tag.ARROW, Tag.OVER, Tag.BACK, Tag.AND, Tag.COMMA, Tag.POUR, Tag.FILL})


def _is_start(row: list[str], roles: list[str], lexicon: Lexicon) -> bool:
    """Whether a row only shows the start or the end."""
    for role, cell in zip(roles, row, strict=False):
        tags = {token.tag for token in tokenize(cell, lexicon, {})} if role in ("step", "move") else set()
        if (role == "step" and cell == "0") or (
            Tag.STATE in tags and tags <= {Tag.STATE, Tag.OPEN, Tag.CLOSE}
        ):
            return (
                role == "move"
                or "move" not in roles[: len(row)]
                or not tags
                or _is_blank(row[roles.index("move")])
            )
    return False


def _is_blank(cell: str) -> bool:
    return not cell.strip("-–— /")


def _in_words(row: list[str], heading: list[str], roles: list[str]) -> str:
    if len(row) != len(roles):
        return " ".join([*row, "..."])  # the cells cannot be told apart, so the row is not understood
    parts: dict[str, list[str]] = {"move": [], "count": [], "amount": [], "way": [], "from": [], "to": []}
    for role, title, cell in zip(roles, heading, row, strict=True):
        if role in parts and not _is_blank(cell):
            parts[role].append(
                f"{cell} {title}" if role == "count" else f"{role} {cell}" if role in ("from", "to") else cell
            )
    who = " ".join(part for role in ("move", "count") for part in parts[role])
    route = " ".join(part for role in ("way", "from", "to") for part in parts[role])
    if parts["from"]:
        return " ".join([who, *parts["amount"], route])
    return f"{who} ({route})" if who and route else who or route
