"""rivercross ask"""

from rivercross.api import ask
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, subcommand
from rivercross.support.messages import Message


@subcommand(
    Message("Print the question alone, with how to write the answer."),
    "ask wolf-goat-cabbage",
    "ask jugs sizes=3,5 tap=true any=4 --lang zh",
)
def command(call: Call) -> Exit:
    """Print the question."""
    prompt = ask(call.puzzle(), lang=call.lang)
    if call.json:
        console.write_json({"status": "asked", "prompt": prompt})
    else:
        console.write(prompt + "\n")
    return Exit.DONE
