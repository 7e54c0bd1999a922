"""rivercross check"""

import sys

from rivercross.answers import verdicts
from rivercross.answers.judging import Judge, Transcriber
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.support import limits
from rivercross.support.files import read_text
from rivercross.support.messages import Message


@subcommand(
    Message("Judge an answer, and name its first wrong step."),
    "check wolf-goat-cabbage --answer homework.txt",
    "check actors pairs=5 seats=3 --strict --json < reply.txt",
)
@option(
    "--answer", says=Message("The file with the answer; - is standard input."), default="-", metavar="FILE"
)
@option(
    "--strict",
    says=Message(
        "Read only the short form, lists of names, states, jug commands and what solve "
        "prints; imply no rower."
    ),
    is_flag=True,
)
@option(
    "--transcriber",
    says=Message(
        "A language model's command, such as 'llm', to rewrite an answer that cannot be read otherwise."
    ),
    metavar="COMMAND",
)
def command(call: Call, answer: str, strict: bool, transcriber: str | None) -> Exit:
    judge = Judge(
        call.puzzle(),
        strict=strict,
        transcriber=transcriber_of(transcriber, call.timeout),
        max_states=call.max_states,
        timeout=call.timeout,
    )
    written = _read(answer, call)
    with console.progress(lambda: Message("Checking"), call.lang):
        report = judge.check(written)
    if call.json:
        console.write_json(report.to_dict(call.lang))
    else:
        from rivercross.views import text
        from rivercross.views.feedback import in_full

        for part in in_full(report, call.lang, text):
            console.write(part)
    if report.verdict == "unreadable":
        return Exit.BAD_INPUT
    return {True: Exit.DONE, False: Exit.NO, None: Exit.GAVE_UP}[report.correct]


def transcriber_of(line: str | None, timeout: float | None) -> Transcriber | None:
    if line is None:
        return None
    from rivercross.answers.transcribing import Command

    return Command(line, timeout)


def _read(answer: str, call: Call) -> str:
    if answer == "-" and sys.stdin and sys.stdin.isatty():
        console.warn(
            Message("Type or paste the answer, then press Ctrl-D (on Windows, Ctrl-Z and Enter).").say(
                call.lang
            )
        )
    name = "<stdin>" if answer == "-" else answer
    with console.opened(answer) as stream:
        return read_text(
            stream, name, limit=limits.ANSWER_BYTES, what=verdicts.ANSWER_BYTES, encoding=call.encoding
        )
