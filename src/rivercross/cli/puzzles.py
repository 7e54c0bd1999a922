"""rivercross puzzles"""

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, subcommand
from rivercross.loading.builtins import BUILT_INS
from rivercross.loading.documents import write_document
from rivercross.loading.settings import settings_line
from rivercross.loading.templates import open_template
from rivercross.support.messages import Message, say
from rivercross.views.style import PLAIN


@subcommand(
    Message("List the built-in puzzles, or print one as a file to edit."),
    "puzzles",
    "puzzles wolf-goat-cabbage goat=2",
)
def command(call: Call) -> Exit:
    """List the built-ins; or, given a puzzle, print its document."""
    if not call.words:
        _list_built_ins(call)
    elif call.json:
        console.write_json({"format": 1, **call.puzzle().document})
    else:
        console.write(write_document(call.puzzle().document).encode())
    return Exit.DONE


def _list_built_ins(call: Call) -> None:
    titles = {name: say(open_template(name).fill({}).title, call.lang) for name in BUILT_INS}
    if call.json:
        entries = [
            {"name": name, "title": titles[name], "settings": BUILT_INS[name].defaults} for name in titles
        ]
        console.write_json({"puzzles": entries})
        return
    headings = Message("puzzle"), Message("title"), Message("settings and defaults")
    head = tuple(heading.say(call.lang) for heading in headings)
    rows = [(name, titles[name], settings_line(BUILT_INS[name].defaults)) for name in titles]
    advice = Message("Each also takes max_cost=. 'rivercross puzzles NAME' prints one as a file to edit.")
    console.write("".join(PLAIN.table(head, rows)) + PLAIN.paragraph(advice.say(call.lang)))
