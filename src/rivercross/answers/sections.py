"""Which part of a text is the answer, and which is only drafts."""

import re
from collections.abc import Iterator

from rivercross.words import vocabulary

_THINKING = re.compile(r"</think(?:ing)?>")
_OPEN = re.compile(r"<(?:final_?)?(?:answer|solution)>")
_CLOSE = re.compile(r"</(?:final_?)?(?:answer|solution)>")
_MARK = re.compile(f"{vocabulary.FINAL_MARK}|{vocabulary.FRESH_START}")
_FRESH_START = re.compile(vocabulary.FRESH_START)
_MOST_TRIED = 3


def sections(text: str) -> Iterator[tuple[int, int]]:
    """Where the answer may start and end, the most final place first.

    A later place is tried only if the one before holds no answer at all, as "Final answer: 11" does not.
    """
    # Ignoring case in the patterns is several times slower. Only İ changes its length in lower case.
    text = text.replace("İ", "I").lower()
    floor = max((mark.end() for mark in _THINKING.finditer(text)), default=0)
    end = len(text)
    if opening := max((mark.end() for mark in _OPEN.finditer(text, floor)), default=0):
        closing = _CLOSE.search(text, opening)
        floor, end = opening, closing.start() if closing else end
    for mark in reversed(list(_MARK.finditer(f"\n{text[floor:end]}"))[-_MOST_TRIED:]):
        yield floor + mark.end() - 1, end
        if _FRESH_START.match(mark[0]):
            return  # what came before a fresh start was given up
        end = floor + max(mark.start() - 1, 0)
    yield floor, end
