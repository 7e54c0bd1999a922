"""What all commands share: their options, their help, and the exit codes."""

import os
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import wraps
from typing import Any, NamedTuple

import click

from rivercross.cli import console
from rivercross.loading.builtins import BUILT_INS
from rivercross.loading.entry import fold
from rivercross.loading.settings import split_settings
from rivercross.loading.templates import Template, is_json_text, is_puzzle_file, open_template
from rivercross.rules import RiverOrJugs
from rivercross.support.limits import ROW_SECONDS, Meter
from rivercross.support.messages import LANGUAGES, Lang, Message

Decorator = Callable[[Callable[..., Any]], Any]


class Exit(IntEnum):
    DONE = 0
    BAD_INPUT = 2
    NO = 3
    GAVE_UP = 4
    INTERRUPTED = 130


class Call(NamedTuple):
    """The shared options, and the puzzle with its settings."""

    lang: Lang
    json: bool
    max_states: int | None
    timeout: float | None
    encoding: str | None
    words: tuple[str, ...]

    def meter(self) -> Meter:
        return Meter(self.max_states, self.timeout)

    @property
    def row_timeout(self) -> float:
        return self.timeout or ROW_SECONDS

    def template(self) -> tuple[Template, dict[str, str]]:
        given = [word for word in self.words if word.strip()]
        opens_with_setting = not given or "=" in fold(given[0]) or fold("".join(given[1:2])).startswith("=")
        if opens_with_setting and not (given and (is_puzzle_file(given[0]) or is_json_text(given[0]))):
            given.insert(0, "monks")
        return open_template(given[0], self.encoding), split_settings(given[1:])

    def puzzle(self) -> RiverOrJugs:
        template, settings = self.template()
        return template.fill(settings)


class _Option(click.Option):
    def __init__(self, *args: Any, says: Message, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.says = says

    def get_help_extra(self, ctx: click.Context) -> Any:
        return {}  # rather than "[x>=1]"


class Helpful(click.Command):
    """A command whose help comes in the user's language, and ends with examples."""

    def __init__(self, *args: Any, summary: Message, examples: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.summary, self.examples = summary, examples

    def speak(self, lang: Lang | None) -> None:
        lang = lang or LANGUAGES[0]
        self.help = self.short_help = self.summary.say(lang)
        self.epilog = "\n  rivercross ".join(["\b\n" + Message("Examples:").say(lang), *self.examples])
        for parameter in self.params:
            if isinstance(parameter, _Option):
                parameter.help = parameter.says.say(lang)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.speak(ctx.obj)
        super().format_help(ctx, formatter)


def option(*names: str, says: Message, **details: Any) -> Decorator:
    return click.option(*names, cls=_Option, says=says, **details)


jobs_option = option(
    "--jobs", says=Message("Use N processes."), type=click.IntRange(1, 60), default=1, metavar="N"
)

_SHARED = (
    option(
        "--lang", says=Message("The language; by default, that of the locale."), type=click.Choice(LANGUAGES)
    ),
    option("--json", says=Message("Print JSON, one object a line."), is_flag=True),
    option(
        "--max-states", says=Message("Give up after storing N states."), type=click.IntRange(1), metavar="N"
    ),
    option(
        "--timeout",
        says=Message("Give up after this many seconds."),
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
    ),
    option("--encoding", says=Message("The encoding of input files, if it is not detected."), metavar="NAME"),
)


def subcommand(summary: Message, *examples: str, takes_puzzle: bool = True) -> Decorator:
    """Make a command of a function that takes a `Call` and its own options, and returns an `Exit`."""

    def decorate(function: Callable[..., Exit]) -> click.Command:
        @wraps(function)
        def callback(lang: Lang | None, words: tuple[str, ...] = (), **options: Any) -> Exit:
            shared = [options.pop(name) for name in ("json", "max_states", "timeout", "encoding")]
            return function(Call._make([lang or _locale_language(), *shared, words]), **options)

        command: click.Command = click.command(cls=Helpful, summary=summary, examples=examples)(callback)
        for add in _SHARED:
            add(command)
        if takes_puzzle:
            click.argument("words", nargs=-1, metavar="[PUZZLE] [NAME=VALUE]...", shell_complete=_complete)(
                command
            )
        return command

    return decorate


def first_guess(arguments: Sequence[str]) -> tuple[Lang, bool]:
    """The language and whether to print JSON, for help and for errors in the arguments themselves."""
    line = f" {' '.join(arguments)} ".replace("--lang=", "--lang ")
    asked = max(LANGUAGES, key=lambda lang: line.rfind(f" --lang {lang} "))
    return asked if f" --lang {asked} " in line else _locale_language(), "--json" in arguments


def _locale_language() -> Lang:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import locale

        name = (locale.getlocale()[0] or "").replace("Chinese", "zh")
    return "zh" if name.lower().startswith("zh") and console.shows_chinese() else "en"


def _complete(context: click.Context, _: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    given = context.params.get("words") or ()
    built_in = BUILT_INS.get(given[0] if given and "=" not in given[0] else "monks")
    choices = [
        *([] if given else BUILT_INS),
        *(f"{name}=" for name in (built_in.defaults if built_in else ())),
    ]
    return [choice for choice in choices if choice.startswith(typed)] or [CompletionItem(typed, type="file")]
