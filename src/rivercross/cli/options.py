"""What all commands share: their options, their help, and the exit codes."""

import locale
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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
from rivercross.support.errors import BadInput
from rivercross.support.files import descriptor_named, output_ending
from rivercross.support.limits import ROW_SECONDS, Meter
from rivercross.support.messages import LANGUAGES, Lang, Message
from rivercross.support.reasons import Reason

DEFAULT_PUZZLE = "monks"
HTML = (".html", ".htm")


class Exit(IntEnum):
    """The exit codes."""

    DONE = 0
    BAD_INPUT = 2
    NO = 3
    GAVE_UP = 4
    INTERRUPTED = 130


Function = Callable[..., Exit]  # of a command: it takes a `Call` and the command's own options


class Call(NamedTuple):
    """The shared options, and the puzzle with its settings."""

    lang: Lang
    json: bool
    max_states: int | None
    timeout: float | None
    encoding: str | None
    words: tuple[str, ...] = ()  # [PUZZLE] [NAME=VALUE]...

    def puzzle(self, output: str | None = None, endings: Sequence[str] = ()) -> RiverOrJugs:
        """The puzzle that the words name. An `output` must have one of the endings, and not be its file."""
        template, settings = self.template()
        puzzle = template.fill(settings)
        if output is not None:
            output_ending(output, endings, template.file or "")
        return puzzle

    def template(self) -> tuple[Template, dict[str, str]]:
        """The puzzle and its settings, not yet put together."""
        words = [word for word in self.words if word.strip()]
        name = words.pop(0) if _opens_with_a_puzzle(words) else DEFAULT_PUZZLE
        return open_template(name, self.encoding), split_settings(words)

    def meter(self) -> Meter:
        """A meter with the limits that were asked for. Its clock starts now."""
        return Meter(self.max_states, self.timeout)

    @contextmanager
    def searching(self, default_timeout: float | None = None) -> Iterator[Meter]:
        """A new meter. On a terminal, what it has counted is shown as progress."""
        meter = Meter(self.max_states, self.timeout or default_timeout)
        status = Message("Searching: {stored:state|states} stored")
        with console.progress(lambda: status.given(stored=meter.stored), self.lang):
            yield meter

    def wrote(self, file: str, message: Message, **sizes: int) -> None:
        """Say that a file was written: on standard error if the file was standard output itself."""
        said = message.given(file=file, **sizes).say(self.lang)
        if self.json:
            console.write_json({"status": "written", "file": file, **sizes})
        elif descriptor_named(file) == 1:
            console.warn(said)
        else:
            console.write(said + "\n")

    @property
    def row_timeout(self) -> float:
        """The time for each row, in a command that goes through many."""
        return self.timeout or ROW_SECONDS


def _opens_with_a_puzzle(words: Sequence[str]) -> bool:
    if not words:
        return False
    if is_puzzle_file(words[0]) or is_json_text(words[0]):
        return True
    second = words[1] if len(words) > 1 else ""
    return "=" not in fold(words[0]) and not fold(second).startswith("=")  # "seats=3", or "seats = 3"


def clash(one: str, other: str) -> BadInput:
    """The error for two options that exclude each other."""
    return BadInput(Reason("usage", "{one} cannot go with {other}", one=one, other=other))


def needs(one: str, other: str) -> BadInput:
    """The error for an option that was given without the other one."""
    return BadInput(Reason("usage", "{one} needs {other}", one=one, other=other))


# Click, taught to help in the user's language


class _Option(click.Option):
    def __init__(self, names: Sequence[str], says: Message, **details: Any) -> None:
        super().__init__(names, **details)
        self.says = says

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        return {}  # rather than "[x>=1]"


class Helpful(click.Command):
    """A command whose help comes in the user's language, and ends with examples."""

    def __init__(self, summary: Message, examples: Sequence[str], **details: Any) -> None:
        super().__init__(**details)
        self.summary = summary
        self.examples = examples

    def speak(self, lang: Lang | None) -> None:
        """Put all its help into this language."""
        lang = lang or LANGUAGES[0]
        self.help = self.short_help = self.summary.say(lang)
        heading = "\b\n" + Message("Examples:").say(lang)  # Click does not wrap a paragraph that begins so
        self.epilog = "\n  rivercross ".join([heading, *self.examples])
        for parameter in self.params:
            if isinstance(parameter, _Option):
                parameter.help = parameter.says.say(lang)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.speak(ctx.obj)
        super().format_help(ctx, formatter)


def option(*names: str, says: Message, **details: object) -> Callable[[Function], Function]:
    """`click.option`, with a message as its help."""
    return click.option(*names, cls=_Option, says=says, **details)


jobs_option = option(
    "--jobs", says=Message("Use N processes."), type=click.IntRange(1, 60), default=1, metavar="N"
)

_SHARED_OPTIONS = (
    _Option(
        ["--lang"], Message("The language; by default, that of the locale."), type=click.Choice(LANGUAGES)
    ),
    _Option(["--json"], Message("Print JSON, one object a line."), is_flag=True),
    _Option(
        ["--max-states"], Message("Give up after storing N states."), type=click.IntRange(1), metavar="N"
    ),
    _Option(
        ["--timeout"],
        Message("Give up after this many seconds."),
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
    ),
    _Option(["--encoding"], Message("The encoding of input files, if it is not detected."), metavar="NAME"),
)


def subcommand(summary: Message, *examples: str, takes_puzzle: bool = True) -> Callable[[Function], Helpful]:
    """Make a command of a function that takes a `Call` and its own options, and returns an `Exit`."""

    def decorate(function: Function) -> Helpful:
        @wraps(function)
        def callback(**options: Any) -> Exit:
            options["lang"] = options["lang"] or _locale_language()
            shared = {name: options.pop(name) for name in Call._fields if name in options}
            call = Call(**shared)
            call.meter()  # a bad limit is refused before anything is printed
            return function(call, **options)

        command = click.command(cls=Helpful, summary=summary, examples=examples)(callback)
        command.params += _SHARED_OPTIONS
        if takes_puzzle:
            puzzle = click.Argument(
                ["words"], nargs=-1, metavar="[PUZZLE] [NAME=VALUE]...", shell_complete=_complete
            )
            command.params.append(puzzle)
        return command

    return decorate


def first_guess(arguments: Sequence[str]) -> tuple[Lang, bool]:
    """The language and whether to print JSON, for help and for errors in the arguments themselves."""
    line = f" {' '.join(arguments)} ".replace("--lang=", "--lang ")
    last_asked = max(LANGUAGES, key=lambda lang: line.rfind(f" --lang {lang} "))
    lang = last_asked if f" --lang {last_asked} " in line else _locale_language()
    return lang, "--json" in arguments


def _locale_language() -> Lang:
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    if not name and sys.platform == "win32":
        name = (locale.getlocale()[0] or "").replace("Chinese", "zh")
    return "zh" if name.lower().startswith("zh") and console.shows_chinese() else "en"


def _complete(context: click.Context, _: click.Parameter, typed: str) -> list[Any]:
    """For the shell: built-ins and their settings, or else files."""
    from click.shell_completion import CompletionItem

    words: Sequence[str] = context.params.get("words") or ()
    choices = [] if words else list(BUILT_INS)
    name = words[0] if _opens_with_a_puzzle(words) else DEFAULT_PUZZLE
    if name in BUILT_INS:
        choices += [f"{setting}=" for setting in BUILT_INS[name].defaults]
    return [choice for choice in choices if choice.startswith(typed)] or [CompletionItem(typed, type="file")]
