"""Which number of a row is which. The start, the labels and the words beside the rows must all agree."""

import re

from rivercross.answers.exact.forms import Notation
from rivercross.answers.exact.plain import telling_words
from rivercross.answers.exact.steps import Column, Layout, NotExact, Row
from rivercross.rules.conditions import BOAT

_LABEL = r"(?! *+\d++ *+[,)\]>])[^,()\[\]<>\n]{1,40}+"  # but not a number alone
_UNKNOWNS = ("x", "y", "z")  # which label columns without saying what they are
_LONGEST_LEGEND = 1_000  # characters


def layouts(rows: list[Row], legend: str, notation: Notation) -> list[Layout]:
    """The ways to read these rows, the most usual first. A key in the legend labels them too."""
    width = len(rows[0].values)
    if len(legend) > _LONGEST_LEGEND or any(len(row.values) != width for row in rows):
        raise NotExact
    key = re.compile(
        rf"[(\[<]((?:{_LABEL},){{{width - 1}}}{_LABEL})[)\]>]"
    )  # (cannibals, missionaries, boat)
    keys = {row.labels for row in rows if any(row.labels)}
    keys |= {tuple(labels.split(",")) for labels in key.findall(legend)}
    fitting = [
        layout
        for layout in notation.layouts([row.values for row in rows])
        if all(_is_key(labels, layout, notation) for labels in keys)
    ]
    if not (fitting and _describes(key.sub(" ", legend), fitting[0], notation)):
        raise NotExact
    return fitting


def _is_key(key: tuple[str, ...], layout: Layout, notation: Notation) -> bool:
    if len(key) != len(layout):
        return False
    return all(_is_label(label.strip(), column, notation) for label, column in zip(key, layout, strict=True))


def _is_label(label: str, column: Column, notation: Notation) -> bool:
    """A label may give its column's name and place, and nothing else: "monks on the left", "m_left", "ML"."""
    if label in _UNKNOWNS or column.name in notation.meanings(label):
        return True
    words = list(label) if re.fullmatch("[A-Za-z][LRlr]", label) else telling_words(label.replace("_", " "))
    return all(notation.meanings(word) & {column.name, column.place} for word in words)


def _describes(legend: str, layout: Layout, notation: Notation) -> bool:
    """Beside plain words, a legend may name the columns in their order, and the one bank that they count."""
    places = {column.place for column in layout}
    boat_at_start = [str(column.at_start) for column in layout if column.name == BOAT]  # "B = 1 on the left"
    for word in telling_words(legend):
        meanings = notation.meanings(word)
        if places <= meanings or word in boat_at_start:
            continue
        while layout and layout[0].name not in meanings:
            layout = layout[1:]
    return bool(layout)
