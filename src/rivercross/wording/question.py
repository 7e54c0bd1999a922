"""A puzzle as a question for a pupil or a language model, and the short form that its answer takes."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple, cast

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Pour
from rivercross.rules.river import Crossing, River
from rivercross.support.messages import Lang, Message, Text, listed, paragraph, say
from rivercross.wording import nouns, wording_of

IMPOSSIBLE = "<answer>impossible</answer>"
_MOST_REPEATED = 100  # a larger party is written once, with its number
_MOST_FAMILIES = 4  # past this, only the first and the last of each role are named
_USE_THESE_NAMES = Message("Use exactly these names: {names}.")


class Problem(NamedTuple):
    """The question without the form of its answer, as a worksheet shows it."""

    story: Text  # with the goal
    rules: list[Text]
    task: Text


def problem(puzzle: RiverOrJugs) -> Problem:
    """What is asked. The title is left out: a setting can make it untrue, and it may give the answer away."""
    wording = wording_of(puzzle)
    story = paragraph(*wording.story(), wording.goal())
    rules = [*wording.limits(), *wording.details(), wording.scoring()]
    tasks = {
        "crossings": Message("Can it be done? If so, do it in as few crossings as possible."),
        "moves": Message("Can it be done? If so, do it in as few moves as possible."),
        "time": Message("Can it be done? If so, do it in as little time as possible."),
        "volume": Message("Can it be done? If so, do it by moving as little water as possible."),
    }
    return Problem(story, rules, tasks[wording.measure])


def question(puzzle: RiverOrJugs, lang: Lang) -> str:
    """The story, every rule that `check` enforces, and how to write the answer."""
    story, rules, task = problem(puzzle)
    match by_kind(puzzle):
        case River() as river:
            instructions, example = _ask_for_lists(river)
        case Jugs() as jugs:
            instructions, example = _ask_for_commands(jugs)
    lines = [
        story,
        "",
        Message("Rules:"),
        *(f"- {rule.say(lang)}" for rule in rules),
        "",
        task,
        "",
        paragraph(*instructions),
        Message("If it cannot be done, write {answer}", answer=IMPOSSIBLE),
        Message("Otherwise, set out your answer like this: <answer>{example}</answer>", example=example),
    ]
    return "\n".join(say(line, lang) for line in lines)


# Asking for the short form


class _AnswerForm(NamedTuple):
    instructions: list[Text]
    example: Text | str  # with no real name in it, so that it gives nothing away and solves nothing


class _ExactName(NamedTuple):
    """A name as it must be written, and what the story calls it, where that is something else."""

    name: str
    meaning: Text

    def say(self, lang: Lang) -> str:
        name = json.dumps(self.name, ensure_ascii=False)
        if self.meaning.say(lang) == nouns.label_for(self.name).say(lang):
            return say(name, lang)
        return Message("{name} ({meaning})", name=name, meaning=self.meaning).say(lang)


def _ask_for_lists(river: River) -> _AnswerForm:
    if river.scene == "bridge":
        everyone = Message("In each list, name everyone who crosses, including whoever carries the torch.")
    else:
        everyone = Message("In each list, name everyone in the boat, including whoever rows.")
    lists = Message(
        "End with your answer in answer tags, as a JSON list that has one list for each crossing, in order."
    )
    instructions: list[Text] = [lists, everyone]
    if max(river.cast.everyone) > 1:
        instructions.append(Message("For several of one kind, repeat the name."))
    instructions.append(_USE_THESE_NAMES.given(names=listed(_passenger_names(river), None)))
    if len(river.places) == 2:
        return _AnswerForm(instructions, Message('[["name", "name"], ["name"]]'))
    places = [_ExactName(name, nouns.place(name)) for name in river.places]
    ending = Message('End each list with "->" and the place where that crossing ends, one of {places}.')
    instructions.append(ending.given(places=listed(places, None)))
    return _AnswerForm(instructions, Message('[["name", "name", "-> place"], ["name", "-> place"]]'))


def _passenger_names(river: River) -> Iterator[Text]:
    for kind in river.cast.singles:
        if kind.number:
            yield _ExactName(kind.name, kind.label)
    for role in river.cast.roles:
        members = [_ExactName(kind.name, kind.label) for kind in river.cast.kinds if kind.role == role.name]
        if len(members) <= _MOST_FAMILIES:
            yield from members
        else:
            yield nouns.FAMILY_RUN.given(first=members[0], last=members[-1])


def _ask_for_commands(jugs: Jugs) -> _AnswerForm:
    taken = {name.upper() for name in jugs.names}
    letters = chain("XYPQ", (f"X{n}" for n in count(1)))
    x, y = islice((letter for letter in letters if letter not in taken), 2)
    if jugs.tap:
        form = Message(
            'Write each move as "fill {x}", "empty {x}" or "pour {x} into {y}", with the names '
            "of jugs in place of {x} and {y}."
        )
        example = f"fill {x}, pour {x} into {y}, empty {y}"
    else:
        form = Message(
            'Write each move as "pour {x} into {y}", with the names of jugs in place of {x} and {y}.'
        )
        example = f"pour {x} into {y}, pour {y} into {x}"
    names = [_ExactName(name, nouns.label_for(name)) for name in jugs.names]
    instructions: list[Text] = [
        Message("End with your answer in answer tags: the moves in order, with commas between them."),
        form.given(x=x, y=y),
        _USE_THESE_NAMES.given(names=listed(names, None)),
    ]
    return _AnswerForm(instructions, example)


# Writing the short form


def short_form(puzzle: object, moves: Iterable[object]) -> str:
    """A solution of a river or jugs, as a question asks for it."""
    match by_kind(puzzle):
        case River() as river:
            lists = [_as_list(river, move) for move in cast(Iterable[Crossing], moves)]
            answer = json.dumps(lists, ensure_ascii=False)
        case Jugs():
            commands = [_as_command(move) for move in cast(Iterable[Pour], moves)]
            answer = ", ".join(commands) or "[]"
    return f"<answer>{answer}</answer>"


def _as_list(river: River, crossing: Crossing) -> list[str]:
    """Everyone aboard; then where they go, if there are more places than two."""
    words = []
    for name, n in crossing.load:
        if n <= _MOST_REPEATED:
            words += [name] * n
        else:
            words.append(f"{n} {name}")
    if len(river.places) > 2:
        words.append(f"-> {crossing.destination}")
    return words


def _as_command(pour: Pour) -> str:
    if pour.source == TAP:
        return f"fill {pour.target}"
    if pour.target == DRAIN:
        return f"empty {pour.source}"
    return f"pour {pour.source} into {pour.target}"
