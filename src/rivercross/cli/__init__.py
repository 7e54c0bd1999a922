"""Arguments in, exit code out. The only code that prints or exits. Each command is the module of its name."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from rivercross import __version__
from rivercross.cli import console
from rivercross.cli.options import Exit, Helpful, first_guess
from rivercross.loading.builtins import BUILT_INS
from rivercross.loading.templates import open_template
from rivercross.support.errors import BadInput, GaveUp, unknown
from rivercross.support.messages import OR, Lang, Message, Text, listed
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

COMMANDS = ("solve", "count", "sweep", "ask", "generate", "check", "grade", "graph", "play", "puzzles")


class _Commands(Helpful, click.Group):
    """Imports a command only when it is called: start-up is most of a small puzzle's time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # the shell is completing a word
                return None
            raise unknown(Reason("usage", "unknown command {shown}; {hint}"), cmd_name, COMMANDS)
        command: Helpful = import_module(f"{__name__}.{cmd_name}").command
        command.speak(ctx.obj)
        return command


_GROUP = _Commands(
    name="rivercross",
    summary=Message(
        "Solve, count, check, draw and play river-crossing and water-jug puzzles. "
        "PUZZLE is a built-in's name (monks, if left out) or a .toml or .json file."
    ),
    examples=(
        "solve --all",
        "solve monks=4 monsters=4 seats=3 --lang zh",
        "count monks=8 monsters=4",
        "solve jugs sizes=3,5 tap=true any=4",
        "sweep monks=1..6 monsters=monks seats=2..4",
        "play wolf-goat-cabbage -o wolf.html",
    ),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(__version__, message="%(prog)s %(version)s")(_GROUP)


def run() -> NoReturn:
    """Run this process's command line, and exit."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's pool of threads is slow to start, and unused
    code = main(sys.argv[1:])
    if code == Exit.INTERRUPTED:
        # If Ctrl-C came during an `exec`, `python -m` would end by the signal although it was handled.
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
        os._exit(code)
    gc.freeze()  # or Python's last collections take a tenth of a small puzzle's time
    sys.exit(code)


def main(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit code. Any error becomes one line."""
    lang, as_json = first_guess(arguments)
    console.prepare()
    try:
        return _dispatch(arguments, lang)
    except BadInput as error:
        console.complain(error, Message("error: {reason}", reason=error), lang, as_json=as_json)
        return Exit.BAD_INPUT
    except GaveUp as error:
        console.complain(error, Message("gave up: {reason}", reason=error), lang, as_json=as_json)
        return Exit.GAVE_UP
    except console.ReaderLeft:
        return Exit.DONE
    except (click.Abort, KeyboardInterrupt):
        console.remark(Message("interrupted"), lang)
        return Exit.INTERRUPTED


def _dispatch(arguments: Sequence[str], lang: Lang) -> int:
    """Let Click call the command. Its errors and the system's become ours."""
    try:
        code = _GROUP.main(_command_first(arguments), "rivercross", standalone_mode=False, obj=lang)
        return int(code or Exit.DONE)
    except click.ClickException as misuse:
        raise _in_our_words(misuse) from None
    except OSError as error:  # Click prints the help by itself
        console.give_up_writing(error)
        return Exit.DONE
    except MemoryError:
        pass  # leaving the handler frees what the search held
    raise GaveUp(Reason("out_of_memory", "the memory ran out; a lower --max-states gives up sooner"))


def _command_first(arguments: Sequence[str]) -> list[str]:
    """Options belong to commands, but people also write `rivercross --lang zh solve`."""
    words = list(arguments)
    command = next((word for word in words if word in COMMANDS), None)
    if command and words[0].startswith("-"):
        words.remove(command)
        return [command, *words]
    only_a_language = command is None and len(words) <= 3 and "--lang" in "".join(words[:2])
    return ["--help"] if only_a_language or not words else words


def _in_our_words(misuse: click.ClickException) -> BadInput:
    if isinstance(misuse, click.NoSuchOption) and misuse.ctx:
        return _unknown_option(misuse.option_name, misuse.ctx)
    if not (isinstance(misuse, click.BadParameter) and misuse.param):
        return BadInput(Reason("usage", "{detail}", detail=misuse.format_message()))
    is_option = isinstance(misuse.param, click.Option)
    name = max(misuse.param.opts, key=len) if is_option else misuse.param.human_readable_name
    if isinstance(misuse, click.MissingParameter):
        return BadInput(Reason("usage", "{name} is missing", name=name))
    return BadInput(Reason("usage", "{name} takes {wanted}", name=name, wanted=_wanted(misuse.param.type)))


def _unknown_option(option: str, context: click.Context) -> BadInput:
    names = [name for parameter in context.command.get_params(context) for name in parameter.opts]
    setting = option.lstrip("-").replace("-", "_")
    takes_a_puzzle = "words" in names
    if takes_a_puzzle and _is_a_setting(setting):
        fault = Reason(
            "usage", "{shown} is not an option; write a setting without dashes, as {setting}=VALUE"
        )
        return BadInput(fault.given(shown=quoted(option), setting=setting))
    options = [name for name in names if name.startswith("-")]
    return unknown(Reason("usage", "unknown option {shown}; {hint}"), option, options)


def _is_a_setting(name: str) -> bool:
    of_a_file = name in ("max_weight", "families")
    return of_a_file or any(open_template(puzzle).setting_names([name]) for puzzle in BUILT_INS)


def _wanted(kind: object) -> Text:
    """What an option of this type takes."""
    if isinstance(kind, click.Choice):
        return listed(kind.choices, OR)
    if isinstance(kind, click.IntRange) and kind.max:
        return Message("a whole number from {least} to {most}", least=kind.min, most=kind.max)
    if isinstance(kind, click.IntRange):
        return Message("a whole number, {least} or more", least=kind.min)
    if isinstance(kind, click.FloatRange):
        return Message("a number above 0")
    return Message("a whole number")
