"""rivercross count"""

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.solver import solving
from rivercross.support.messages import Message, Text
from rivercross.support.text import digits
from rivercross.views.step_table import of_one_size
from rivercross.views.style import PLAIN, preface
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
    """Count, and print the rules and the number."""
    puzzle = call.puzzle()
    cost = None
    with call.searching() as meter:
        if optimal:
            cost, ways = solving.count_optimal(puzzle, meter, named=named)
        else:
            ways = solving.count_all(puzzle, meter, named=named)
    if call.json:
        result = {"status": "counted", "count": digits(ways)}
        console.write_json(result | {"cost": cost} if optimal else result)
        return Exit.DONE

    wording = wording_of(puzzle)
    counted = (
        Message("{n:optimal solution|optimal solutions}") if optimal else Message("{n:solution|solutions}")
    )
    conclusion: Text = Message("{found}.", found=counted.given(n=ways))
    if cost is not None:
        conclusion = of_one_size(counted, ways, wording.cost(cost))
    console.write(preface(wording, call.lang, PLAIN, wording.conventions(named=named)))
    console.write(PLAIN.paragraph(conclusion.say(call.lang)))
    return Exit.DONE
