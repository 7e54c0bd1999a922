"""rivercross ask"""

from rivercross.api import ask
from rivercross.cli import console
from rivercross.cli.options import HTML, Call, Exit, option, subcommand
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.support.files import write_whole
from rivercross.support.messages import Message


@subcommand(
    Message("Print the question alone, with how to write the answer."),
    "ask wolf-goat-cabbage",
    "ask jugs sizes=3,5 tap=true any=4 --lang zh",
    "ask family -o sheet.html",
)
@option(
    "-o", "--output", says=Message("Write it as a worksheet to print, with its key: .html."), metavar="FILE"
)
def command(call: Call, output: str | None) -> Exit:
    """Print the question, or write its worksheet."""
    if output is not None:
        _write_worksheet(call, output)
        return Exit.DONE
    prompt = ask(call.puzzle(), lang=call.lang)
    if call.json:
        console.write_json({"status": "asked", "prompt": prompt})
    else:
        console.write(prompt + "\n")
    return Exit.DONE


def _write_worksheet(call: Call, file: str) -> None:
    from rivercross.views.worksheet import Sheet, worksheet

    puzzle = call.puzzle(file, HTML)
    with call.searching() as meter:
        solution = solving.solve(puzzle, meter)
        ways = solving.count_optimal(puzzle, call.meter()).ways if isinstance(solution, Plan) else 0
    sheet = Sheet(puzzle, solution, ways)
    write_whole(file, worksheet([sheet], call.lang, may_be_impossible=True))
    call.wrote(file, Message("Wrote {file}: a worksheet and its key."))
