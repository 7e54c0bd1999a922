"""A puzzle as a question, for a pupil or a language model. Nothing here solves it."""

from typing import NamedTuple

from rivercross.rules import RiverOrJugs
from rivercross.support.messages import Lang, Message, Text, paragraph
from rivercross.wording import wording_of
from rivercross.wording.short_form import IMPOSSIBLE, answer_form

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
