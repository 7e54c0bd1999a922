"""Which part of a text is the answer, and which is only drafts."""

import re
from collections.abc import Iterator

from rivercross.words import vocabulary

_THINKING = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_OPEN = re.compile(r"<(?:final_?)?(?:answer|solution)>", re.IGNORECASE)
_CLOSE = re.compile(r"</(?:final_?)?(?:answer|solution)>", re.IGNORECASE)
_MARK = re.compile(f"{vocabulary.FINAL_MARK}|({vocabulary.FRESH_START})", re.IGNORECASE | re.MULTILINE)
_MOST_TRIED = 3


def sections(text: str) -> Iterator[tuple[int, int]]:
    """Where the answer may start and end, the most final place first.

    A later place is tried only if the one before holds no answer at all, as "Final answer: 11" does not.
    """
    floor = max((mark.end() for mark in _THINKING.finditer(text)), default=0)
    end = len(text)
    if opening := max((mark.end() for mark in _OPEN.finditer(text, floor)), default=0):
        closing = _CLOSE.search(text, opening)
        floor, end = opening, closing.start() if closing else end
    for mark in reversed(list(_MARK.finditer(text, floor, end))[-_MOST_TRIED:]):
        yield mark.end(), end
        if mark[1]:
            return  # what came before a fresh start was given up
        end = mark.start()
    yield floor, end
