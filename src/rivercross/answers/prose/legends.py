"""The names that an answer gives: "M = monk", "Ann (5 minutes)", "call the 5-litre jug A"."""

import re
from collections.abc import Mapping

from rivercross.answers import vocabulary
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.sections import simplified
from rivercross.answers.tokens import Lexicon
from rivercross.answers.vocabulary import Tag
from rivercross.rules.river import River

_LETTERED_COUPLES = re.compile(r"(?<![A-Za-z])(?:B(?![A-Za-z]).*(?<![A-Za-z])b|Bb)(?![A-Za-z])")
_WITHIN = 20_000  # characters from the start of the text

Legend = list[tuple[str, str]]  # each label, and the puzzle's name for what it means


def by_number(text: str, numbers: Mapping[str, int | None], lexicon: Lexicon) -> Legend:
    """Walkers and jugs are known by their times and sizes. The answer must name every one."""
    text = simplified(text[:_WITHIN])
    for cue in cues.NUMBER_NAMED:
        unnamed, legend = dict(numbers), dict[str, str]()
        for found in re.finditer(cue, text):
            name = next((name for name, n in unnamed.items() if n == int(found["number"])), None)
            if name and found["label"] not in legend and _is_free(found["label"], lexicon):
                legend[found["label"]] = name
                del unnamed[name]
        if not unnamed and len(set(map(str.isascii, legend))) == 1:
            return [(label, name) for label, name in legend.items() if label != name]
    return [
        (label, name) for label, name in zip(vocabulary.LABELS[1], numbers, strict=False) if label in text
    ]


def _is_free(label: str, lexicon: Lexicon) -> bool:
    tags = {token.tag for token in lexicon.tokens(label)}
    return (
        (len(label) == 1 and label.isascii())
        or tags == {Tag.NAME}
        or not (lexicon.knows(label) or tags - {Tag.UNKNOWN})
    )


def of_passengers(text: str, river: River, lexicon: Lexicon) -> Legend:
    """Couples may be lettered with no legend: A and a, B and b."""
    kinds = river.cast.kinds
    times = {kind.name: kind.time for kind in kinds}
    legend = by_number(text, times, lexicon) if river.timed else _by_name(text, lexicon)
    if len(river.cast.roles) == 2 and _LETTERED_COUPLES.search(text[:2000]):
        letters = (letter for capital in vocabulary.LABELS[0] for letter in (capital, capital.lower()))
        legend += zip(letters, (kind.name for kind in kinds if kind.family), strict=False)
    return legend


def _by_name(text: str, lexicon: Lexicon) -> Legend:
    legend = []
    for cue in cues.KIND_NAMED:
        for found in re.finditer(cue, text[:_WITHIN], re.MULTILINE):
            meant = lexicon.tokens(found["name"])[:1]
            if meant and meant[0].tag is Tag.NAME and (len(found["name"]) > 1 or not found["name"].isascii()):
                legend.append((found["label"], meant[0].value.name))
    return legend
