"""A puzzle as a question for a pupil or a language model, and the short form that its answer takes."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import Jugs, Pour
from rivercross.rules.river import Crossing, River
from rivercross.support.messages import OR, Lang, Message, Series, Text, in_context, listed, paragraph, say
from rivercross.wording import nouns, wording_of
from rivercross.wording.jug_wording import as_command

_MOST_REPEATED = 100  # a larger party is written once, with its number
_MOST_FAMILIES = 4  # past this, only the first and the last of each role are named
_PLAIN_WORD = r"[a-z]{3,}|(\d+号)?[\u4e00-\u9fff]+"  # cannibal, 农夫, 1号丈夫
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
    """The story, every rule that `check` enforces, and how to write the answer.

    It has no tags around a real answer, and ends in words, so that a reply which repeats it earns nothing.
    """
    story, rules, task = problem(puzzle)
    match by_kind(puzzle):
        case River() as river:
            instructions = paragraph(*_ask_for_lists(river, lang))
        case Jugs() as jugs:
            instructions = paragraph(*_ask_for_commands(jugs))
    ending = Message(
        "If it cannot be done, put only the word impossible in the tags. End your reply with the closing tag."
    )
    bullets = [f"- {rule.say(lang)}" for rule in rules]
    lines = [story, "", Message("Rules:"), *bullets, "", task, "", instructions, ending]
    return "\n".join(say(line, lang) for line in lines)


# Asking for the short form


def _ask_for_lists(river: River, lang: Lang) -> Iterator[Text]:
    if len(river.places) == 2:
        example = Message('[["name", "name"], ["name"], ...]')
    else:
        example = Message('[["name", "name", "-> place"], ["name", "-> place"], ...]')
    yield Message(
        "Give your answer in answer tags, as a JSON list with one list for each crossing, in order: "
        "<answer>{example}</answer>.",
        example=example,
    )
    if river.scene == "bridge":
        yield Message("In each list, name everyone who crosses, including whoever carries the torch.")
    else:
        yield Message("In each list, name all that the boat carries, including whoever rows.")
    if max(river.cast.everyone) > 1:
        yield Message("For several of one kind, repeat the name.")
    written = _spellings(river, lang)
    yield _USE_THESE_NAMES.given(names=listed(_cast_list(river, written), None))
    if len(river.places) > 2:
        ending = Message('End each list with "->" and the place where that crossing ends, one of {places}.')
        yield ending.given(places=listed([written[name] for name in river.places], None))


class _Spelling(NamedTuple):
    word: str  # that an answer must use
    meaning: str = ""  # what the story says, where that is something else

    def say(self, lang: Lang) -> str:
        if self.meaning:
            return Message("{name} ({meaning})", name=f'"{self.word}"', meaning=self.meaning).say(lang)
        return f'"{self.word}"'


def _spellings(river: River, lang: Lang) -> dict[str, _Spelling]:
    """How to write each passenger and place: by the story's word, if it is plain and means nothing else."""
    words = {kind.name: nouns.called(kind).say(lang) for kind in river.cast.kinds}
    words |= {name: nouns.place(name).say(lang) for name in river.places}
    uses = Counter([*words, *words.values()])
    spellings = {}
    for name, word in words.items():
        if re.sub("[ _]", "", word) == name.replace("_", ""):  # "wife 1" is plainly wife1
            spellings[name] = _Spelling(name)
        elif uses[word] == 1 and re.fullmatch(_PLAIN_WORD, word):
            spellings[name] = _Spelling(word)
        else:
            spellings[name] = _Spelling(name, word)
    return spellings


def _cast_list(river: River, written: dict[str, _Spelling]) -> Iterator[Text]:
    yield from (written[kind.name] for kind in river.cast.singles if kind.number)
    for role in river.cast.roles:
        members = [written[kind.name] for kind in river.cast.kinds if kind.role == role.name]
        if len(members) <= _MOST_FAMILIES:
            yield from members
        else:
            yield nouns.FAMILY_RUN.given(first=members[0], last=members[-1])


def _ask_for_commands(jugs: Jugs) -> Iterator[Text]:
    yield Message(
        "Give your answer in answer tags, as the moves in order with commas between them: "
        "<answer>first move, second move, ...</answer>."
    )
    examples: dict[str, Message] = {}  # the first move of each sort
    for source, target in jugs.ways_to_pour():
        command = as_command(source, target)
        examples.setdefault(command.english, Message('"{move}"', move=command))
    if examples:
        yield Message("Write each move in the form {examples}.", examples=listed(examples.values(), OR))
    yield _USE_THESE_NAMES.given(names=listed([f'"{name}"' for name in jugs.names], None))


# Writing the short form


def short_form(puzzle: object, moves: Iterable[object], lang: Lang | None = None) -> str:
    """A solution of a river or jugs: by their names, or in the words that a question in `lang` asks for."""
    match by_kind(puzzle):
        case River() as river:
            spellings = _spellings(river, lang) if lang else {}
            lists = [_as_list(river, move, spellings) for move in cast(Iterable[Crossing], moves)]
            answer = json.dumps(lists, ensure_ascii=False)
        case Jugs():
            commands = [as_command(source, target) for source, target, _ in cast(Iterable[Pour], moves)]
            answer = Series(tuple(commands), in_context("clauses", ", ")).say(lang or "en") or "[]"
    return f"<answer>{answer}</answer>"


def impossible_form(lang: Lang = "en") -> str:
    """That there is no solution, in the words that a question in this language asks for."""
    return Message("<answer>impossible</answer>").say(lang)


def _as_list(river: River, crossing: Crossing, spellings: dict[str, _Spelling]) -> list[str]:
    """Everyone aboard; then where they go, if there are more places than two."""

    def word(name: str) -> str:
        return spellings[name].word if spellings else name

    words = []
    for name, n in crossing.load:
        if n <= _MOST_REPEATED:
            words += [word(name)] * n
        else:
            words.append(f"{n} {word(name)}")
    if len(river.places) > 2:
        words.append(f"-> {word(crossing.destination)}")
    return words
