"""rivercross puzzles"""

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, subcommand
from rivercross.loading.builtins import BUILT_INS, TITLES
from rivercross.loading.settings import settings_line
from rivercross.support.messages import Message
from rivercross.views import text


@subcommand(
    Message("List the built-in puzzles, or print one as a file to edit."),
    "puzzles",
    "puzzles wolf-goat-cabbage goat=2",
)
def command(call: Call) -> Exit:
    if not call.words:
        _list_built_ins(call)
    elif call.json:
        console.write_json({"format": 1, **call.puzzle().document})
    else:
        from rivercross.loading.documents import write_document

        console.write(write_document(call.puzzle().document).encode())
    return Exit.DONE


def _list_built_ins(call: Call) -> None:
    entries = [(name, TITLES[name][call.lang], built_in.defaults) for name, built_in in BUILT_INS.items()]
    if call.json:
        console.write_json(
            {
                "puzzles": [
                    {"name": name, "title": title, "settings": settings} for name, title, settings in entries
                ]
            }
        )
        return
    heading = tuple(
        phrase.say(call.lang)
        for phrase in (Message("puzzle"), Message("title"), Message("settings and defaults"))
    )
    rows = [(name, title, settings_line(settings)) for name, title, settings in entries]
    console.write(
        "".join(text.table(heading, rows))
        + text.paragraph(
            Message("Each also takes max_cost=. 'rivercross puzzles NAME' prints one as a file to edit.").say(
                call.lang
            )
        )
    )
