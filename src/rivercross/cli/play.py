"""rivercross play"""

import tempfile
from pathlib import Path

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.support.errors import BadInput
from rivercross.support.files import cause_of, output_ending, write_whole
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

    template, settings = call.template()
    puzzle = template.fill(settings)
    if output is not None:
        output_ending(output, [".html", ".htm"], template.file or "")
    with console.searching(call.meter(), call.lang) as meter:
        html, states = page(puzzle, call.lang, meter)
    file = _temporary_file() if output is None else output
    write_whole(file, html)
    if call.json:
        console.write_json({"status": "written", "file": file, "states": states})
    else:
        console.announce(
            Message("Wrote {file}: {states:state|states}.", file=file, states=states), file, call.lang
        )
    if output is None:
        import webbrowser

        if not webbrowser.open(Path(file).as_uri()):
            console.warn(
                f"rivercross: {Message('no browser could be started; open the file yourself').say(call.lang)}"
            )
    return Exit.DONE


def _temporary_file() -> str:
    """It outlives the command, since the browser reads it later."""
    try:
        with tempfile.NamedTemporaryFile(prefix="rivercross-", suffix=".html", delete=False) as file:
            return file.name
    except OSError as error:
        raise BadInput(Reason("cannot_write", "cannot write: {cause}", cause=cause_of(error))) from None
