"""A puzzle as a question, for a pupil or a language model. Nothing here solves it."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple, cast

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Pour
from rivercross.rules.river import Crossing, River
from rivercross.support.messages import Lang, Message, Text, listed, paragraph, say
from rivercross.wording import nouns, wording_of

_FIND = {
    "crossings": Message("Can it be done? If so, do it in as few crossings as possible."),
    "moves": Message("Can it be done? If so, do it in as few moves as possible."),
    "time": Message("Can it be done? If so, do it in as little time as possible."),
    "volume": Message("Can it be done? If so, do it by moving as little water as possible."),
}


class Problem(NamedTuple):
    """The question without the form of its answer, as a worksheet shows it."""

    story: Text  # with the goal
    rules: list[Text]
    task: Text


def problem(puzzle: RiverOrJugs) -> Problem:
    # The title is left out: a setting can make it untrue, and it may name a classic or give the answer away.
    wording = wording_of(puzzle)
    rules = [*wording.limits(), *wording.details(), wording.scoring()]
    return Problem(paragraph(*wording.story(), wording.goal()), rules, _FIND[wording.measure])


def question(puzzle: RiverOrJugs, lang: Lang) -> str:
    """The story, every rule that `check` enforces, and how to write the answer."""
    story, rules, task = problem(puzzle)
    instructions, example = answer_form(puzzle)
    answers = (
        Message("If it cannot be done, write {answer}", answer=IMPOSSIBLE),
        Message("Otherwise, set out your answer like this: <answer>{example}</answer>", example=example),
    )
    blocks = (
        [story.say(lang)],
        [Message("Rules:").say(lang), *(f"- {rule.say(lang)}" for rule in rules)],
        [task.say(lang)],
        [text.say(lang) for text in (paragraph(*instructions), *answers)],
    )
    return "\n\n".join(map("\n".join, blocks))


IMPOSSIBLE = "<answer>impossible</answer>"
_MOST_REPEATED = 100  # a larger party is written once, with its number


def short_form(puzzle: object, moves: Iterable[object]) -> str:
    """A solution of a river or jugs, in the short form."""
    match by_kind(puzzle):
        case River() as river:
            return _crossings(river, cast(Iterable[Crossing], moves))
        case Jugs():
            return _pours(cast(Iterable[Pour], moves))


def _crossings(river: River, moves: Iterable[Crossing]) -> str:
    """Everyone aboard, for each crossing; then where it goes, if there are more places than two."""
    loads = []
    for move in moves:
        load = []
        for name, n in move.load:
            load += [name] * n if n <= _MOST_REPEATED else [f"{n} {name}"]
        loads.append([*load, f"-> {move.destination}"] if len(river.places) > 2 else load)
    return f"<answer>{json.dumps(loads, ensure_ascii=False)}</answer>"


def _pours(moves: Iterable[Pour]) -> str:
    return f"<answer>{', '.join(map(_command, moves)) or '[]'}</answer>"


def _command(pour: Pour) -> str:
    if pour.source == TAP:
        return f"fill {pour.target}"
    return f"empty {pour.source}" if pour.target == DRAIN else f"pour {pour.source} into {pour.target}"


_EVERYONE_ABOARD = {
    "river": Message("In each list, name everyone in the boat, including whoever rows."),
    "bridge": Message("In each list, name everyone who crosses, including whoever carries the torch."),
}

_MOST_FAMILIES = 4  # past this, only the first and the last of each role are named


class AnswerForm(NamedTuple):
    instructions: list[Text]
    example: Text | str  # with no real name in it, so that it gives nothing away and solves nothing


class _Name(NamedTuple):
    """A name as it must be written, and what the story calls it, where that is something else."""

    name: str
    meaning: Text

    def say(self, lang: Lang) -> str:
        name = json.dumps(self.name, ensure_ascii=False)
        evident = self.meaning.say(lang) == nouns.label_for(self.name).say(lang)
        return say(name if evident else Message("{name} ({meaning})", name=name, meaning=self.meaning), lang)


def answer_form(puzzle: RiverOrJugs) -> AnswerForm:
    """How a question asks for the short form."""
    match by_kind(puzzle):
        case River() as river:
            return _lists(river)
        case Jugs() as jugs:
            return _commands(jugs)


def _lists(river: River) -> AnswerForm:
    instructions: list[Text] = [
        Message(
            "End with your answer in answer tags, as a JSON list that has one list for each "
            "crossing, in order."
        ),
        _EVERYONE_ABOARD[river.scene],
    ]
    instructions += [Message("For several of one kind, repeat the name.")] * (max(river.cast.everyone) > 1)
    instructions.append(Message("Use exactly these names: {names}.", names=listed(_names(river), None)))
    if len(river.places) == 2:
        return AnswerForm(instructions, Message('[["name", "name"], ["name"]]'))
    places = listed((_Name(name, nouns.place(name)) for name in river.places), None)
    return AnswerForm(
        [
            *instructions,
            Message(
                'End each list with "->" and the place where that crossing ends, one of {places}.',
                places=places,
            ),
        ],
        Message('[["name", "name", "-> place"], ["name", "-> place"]]'),
    )


def _names(river: River) -> Iterator[Text]:
    cast = river.cast
    yield from (_Name(kind.name, kind.label) for kind in cast.singles if kind.number)
    for role in cast.roles:
        families = range(1, cast.families + 1) if cast.families <= _MOST_FAMILIES else (1, cast.families)
        names = [_Name(member.name, member.label) for member in map(role.member, families)]
        yield from (
            names
            if cast.families <= _MOST_FAMILIES
            else [nouns.FAMILY_RUN.given(first=names[0], last=names[1])]
        )


def _commands(jugs: Jugs) -> AnswerForm:
    names = Message(
        "Use exactly these names: {names}.",
        names=listed((_Name(name, nouns.label_for(name)) for name in jugs.names), None),
    )
    taken = {name.upper() for name in jugs.names}
    letters = chain("XYPQ", (f"X{n}" for n in count(1)))
    x, y = islice((letter for letter in letters if letter not in taken), 2)
    if jugs.tap:
        form, example = (
            Message(
                'Write each move as "fill {x}", "empty {x}" or "pour {x} into {y}", with the names '
                "of jugs in place of {x} and {y}."
            ),
            f"fill {x}, pour {x} into {y}, empty {y}",
        )
    else:
        form, example = (
            Message(
                'Write each move as "pour {x} into {y}", with the names of jugs in place of {x} and {y}.'
            ),
            f"pour {x} into {y}, pour {y} into {x}",
        )
    return AnswerForm(
        [
            Message("End with your answer in answer tags: the moves in order, with commas between them."),
            form.given(x=x, y=y),
            names,
        ],
        example,
    )
