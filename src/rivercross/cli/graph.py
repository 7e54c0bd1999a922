"""rivercross graph"""

import click

from rivercross.cli.options import Call, Exit, clash, needs, option, subcommand
from rivercross.support import limits
from rivercross.support.files import output_ending, write_whole
from rivercross.support.messages import Message
from rivercross.views.graph.captions import captions_of
from rivercross.views.graph.chart import chart_of
from rivercross.views.graph.formats import to_dot, to_grid_svg, to_node_link, to_svg
from rivercross.views.graph.grid import lattice_river

_WRITERS = {".svg": to_svg, ".dot": to_dot, ".json": to_node_link}


@subcommand(
    Message("Draw the states and the moves between them."),
    "graph -o classic.svg",
    "graph monks=4 monsters=4 --layout grid --unsafe -o proof.svg",
    "graph monks=1000 monsters=500 --depth 3 -o opening.svg",
    "graph jugs -o buckets.json",
)
@option(
    "-o", "--output", says=Message("The file to write: .svg, .dot or .json."), required=True, metavar="FILE"
)
@option(
    "--depth",
    says=Message("Only the states within so many moves of the start."),
    type=click.IntRange(0),
    metavar="N",
)
@option("--unsafe", says=Message("Add the states that a rule refuses."), is_flag=True)
@option(
    "--layout",
    says=Message("For .svg: rows by distance, or the lattice of two kinds."),
    type=click.Choice(["layers", "grid"]),
    default="layers",
)
@option("--tuples", says=Message("Write states as tuples, such as (3,3,1)."), is_flag=True)
def command(call: Call, output: str, depth: int | None, unsafe: bool, layout: str, tuples: bool) -> Exit:
    """Chart the states, and write the file."""
    puzzle = call.puzzle(output, list(_WRITERS))
    ending = output_ending(output, list(_WRITERS))
    captions = captions_of(puzzle, call.lang, tuples=tuples)
    write = _WRITERS[ending]
    most = limits.SVG_STATES if ending == ".svg" else None
    if layout == "grid":
        if ending != ".svg":
            raise needs("--layout grid", "-o FILE.svg")
        if tuples:
            raise clash("--tuples", "--layout grid")
        lattice_river(puzzle)  # any other puzzle is refused before the search
        write = to_grid_svg
    with call.searching() as meter:
        chart = chart_of(puzzle, meter, depth=depth, unsafe=unsafe, most=most)
        write_whole(output, write(chart, captions))
    moves = sum(map(len, chart.graph.edges)) + len(chart.refused)
    written = Message("Wrote {file}: {states:state|states}, {moves:move|moves}.")
    call.wrote(output, written, states=len(chart.states), moves=moves)
    return Exit.DONE
