"""rivercross play"""

import tempfile
import webbrowser
from pathlib import Path

from rivercross.cli import console
from rivercross.cli.options import HTML, Call, Exit, option, subcommand
from rivercross.support.errors import BadInput
from rivercross.support.files import cause_of, write_whole
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason


@subcommand(
    Message("Make a page to play in: one HTML file that needs no network."),
    "play",
    "play family -o family.html",
    "play jugs sizes=3,5 tap=true any=4 --lang zh",
)
@option("-o", "--output", says=Message("Write the page here, and do not open it."), metavar="FILE")
def command(call: Call, output: str | None) -> Exit:
    """Write the page, and open it unless a file was named."""
    from rivercross.views.page.document import page

    puzzle = call.puzzle(output, HTML)
    with call.searching() as meter:
        html, states = page(puzzle, call.lang, meter)
    file = _temporary_file() if output is None else output
    write_whole(file, html)
    call.wrote(file, Message("Wrote {file}: {states:state|states}."), states=states)
    if output is None and not webbrowser.open(Path(file).as_uri()):
        console.remark(Message("no browser could be started; open the file yourself"), call.lang)
    return Exit.DONE


def _temporary_file() -> str:
    """It outlives the command, since the browser reads it later."""
    try:
        with tempfile.NamedTemporaryFile(prefix="rivercross-", suffix=".html", delete=False) as file:
            return file.name
    except OSError as error:
        raise BadInput(Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error))) from None
