"""rivercross check"""

import sys

from rivercross.answers.judging import Judge, Transcriber
from rivercross.answers.listing import ListReport, check_all
from rivercross.answers.report import Report
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, needs, option, subcommand
from rivercross.support import limits
from rivercross.support.files import read_text
from rivercross.support.messages import Message
from rivercross.views import feedback
from rivercross.views.style import PLAIN

_EXITS = {True: Exit.DONE, False: Exit.NO, None: Exit.GAVE_UP}  # by whether it is correct
transcriber_option = option(
    "--transcriber",
    says=Message(
        "A language model's command, such as 'llm', to rewrite an answer that cannot be read otherwise."
    ),
    metavar="COMMAND",
)


@subcommand(
    Message("Judge an answer, and name its first wrong step."),
    "check wolf-goat-cabbage --answer homework.txt",
    "check actors pairs=5 seats=3 --strict --json < reply.txt",
    "check monks --all --answer output.txt",
)
@option(
    "--answer", says=Message("The file with the answer; - is standard input."), default="-", metavar="FILE"
)
@option(
    "--all",
    "every",
    says=Message("The answer lists solutions: check each, and that none is missing."),
    is_flag=True,
)
@option("--optimal", says=Message("Only the optimal solutions."), is_flag=True)
@option(
    "--strict",
    says=Message(
        "Read only the short form, lists of names, states, jug commands and what solve "
        "prints; imply no rower."
    ),
    is_flag=True,
)
@transcriber_option
def command(
    call: Call, answer: str, every: bool, optimal: bool, strict: bool, transcriber: str | None
) -> Exit:
    """Read the answer, judge it, and print the report."""
    if optimal and not every:
        raise needs("--optimal", "--all")
    judge = Judge(
        call.puzzle(),
        strict=strict,
        transcriber=transcriber_of(transcriber, call.timeout),
        max_states=call.max_states,
        timeout=call.timeout,
    )
    written = _read(answer, call)
    found: Report | ListReport
    with console.progress(lambda: Message("Checking"), call.lang):
        if every:
            found = check_all(judge, written, (call.max_states, call.row_timeout), optimal=optimal)
            reports, is_right = found.reports, found.complete
            parts = feedback.on_list(found, call.lang, PLAIN)
        else:
            found = judge.check(written)
            reports, is_right = [found], found.correct
            parts = feedback.in_full(found, call.lang, PLAIN)
    if call.json:
        console.write_json(found.to_dict(call.lang))
    else:
        for part in parts:
            console.write(part)
    if any(report.verdict == "unreadable" for report in reports):
        return Exit.BAD_INPUT
    return _EXITS[is_right]


def transcriber_of(line: str | None, timeout: float | None) -> Transcriber | None:
    """The transcriber that runs this command line, if one was given."""
    if line is None:
        return None
    from rivercross.answers import transcribing

    return transcribing.command(line, timeout)


def _read(answer: str, call: Call) -> str:
    if answer == "-" and sys.stdin and sys.stdin.isatty():
        how = Message("Type or paste the answer, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        console.warn(how.say(call.lang))
    name = "<stdin>" if answer == "-" else answer
    too_much = Message("too many bytes for an answer")
    with console.opened(answer) as stream:
        return read_text(stream, name, limit=limits.ANSWER_BYTES, what=too_much, encoding=call.encoding)
