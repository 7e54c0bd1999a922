"""rivercross count"""

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.solver import solving
from rivercross.support.messages import Message
from rivercross.support.text import digits
from rivercross.wording import wording_of


@subcommand(
    Message("Count the solutions exactly, without listing them."),
    "count monks=8 monsters=4",
    "count --optimal --named",
    "count couples couples=10 seats=4 --optimal",
)
@option("--optimal", says=Message("Only the optimal solutions."), is_flag=True)
@option("--named", says=Message("Count members of one kind as different individuals."), is_flag=True)
def command(call: Call, optimal: bool, named: bool) -> Exit:
    puzzle = call.puzzle()
    with console.searching(call.meter(), call.lang) as meter:
        if optimal:
            cost, ways = solving.count_optimal(puzzle, meter, named=named)
        else:
            cost, ways = None, solving.count_all(puzzle, meter, named=named)
    if call.json:
        console.write_json({"status": "counted", "count": digits(ways)} | ({"cost": cost} if optimal else {}))
        return Exit.DONE
    from rivercross.views import style, text

    wording = wording_of(puzzle)
    found = (
        Message("{n:optimal solution|optimal solutions}") if optimal else Message("{n:solution|solutions}")
    ).given(n=ways)
    if cost is None:
        line = Message("{found}.", found=found)
    else:
        line = (Message("{found}, of {size}.") if ways == 1 else Message("{found}, each of {size}.")).given(
            found=found, size=wording.cost(cost)
        )
    preface = style.preface(wording, call.lang, text, wording.conventions(named=named))
    console.write(preface + text.paragraph(line.say(call.lang)))
    return Exit.DONE
