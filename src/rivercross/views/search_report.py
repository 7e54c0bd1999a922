"""What a textbook search did, and what was found of its heuristic, in words."""

from rivercross.rules import Move, State
from rivercross.solver.heuristics import Drop, Findings, Overestimate
from rivercross.solver.search import Estimate
from rivercross.solver.textbook import SearchReport
from rivercross.support.messages import Message, Text, paragraph
from rivercross.views.graph.captions import Captions, TupleCaptions

SEARCH_NAMES = {
    "bfs": Message("Breadth-first search"),
    "dfs": Message("Depth-first search"),
    "ids": Message("Iterative deepening"),
    "ucs": Message("Uniform-cost search"),
    "greedy": Message("Greedy best-first search"),
    "astar": Message("A* search"),
}


def work_done(report: SearchReport[State]) -> Text:
    """How many states the search expanded."""
    return Message(
        "{search} expanded {n:state|states}.", search=SEARCH_NAMES[report.search], n=report.expanded
    )


def verdicts(findings: Findings[State], captions: Captions[State, Move]) -> Text:
    """Whether the heuristic is admissible, and whether it is consistent; with a state where it fails."""
    if not findings.known:
        return Message(
            "Whether the heuristic is admissible or consistent could not be settled within the limits."
        )
    first = Message("The heuristic is admissible: it is never more than the true cost of finishing.")
    if findings.overestimate:
        fault = _fault(findings.overestimate, captions)
        first = Message("The heuristic is not admissible: {fault}.", fault=fault)
    second = Message(
        "It is consistent: it is 0 wherever the goal is reached, and no move lowers it by more than its cost."
    )
    if findings.drop:
        second = Message("It is not consistent: {fault}.", fault=_fault(findings.drop, captions))
    return paragraph(first, second)


def _fault(found: Overestimate[State] | Drop[State], captions: Captions[State, Move]) -> Text:
    def name(state: State) -> str:
        return captions.state(state) if isinstance(captions, TupleCaptions) else f"({captions.state(state)})"

    facts = {"state": name(found.state), "estimate": shown(found.estimate), "cost": found.cost}
    if isinstance(found, Overestimate):
        return Message("at {state} it is {estimate}, but finishing from there costs {cost}", **facts)
    falls = Message(
        "it falls from {estimate} at {state} to {estimate_after} at {after}, in a move that costs {cost}"
    )
    return falls.given(after=name(found.after), estimate_after=shown(found.estimate_after), **facts)


def shown(estimate: Estimate) -> str:
    """An estimate as a decimal if that is exact and short, or else as a fraction.

    >>> from fractions import Fraction
    >>> [shown(Fraction(n, 6)) for n in (12, 15, 10)]
    ['2', '2.5', '5/3']
    """
    hundredths = estimate * 100
    if estimate == int(estimate) or hundredths != int(hundredths):
        return str(estimate)
    whole, rest = divmod(int(hundredths), 100)
    return f"{whole}.{rest:02}".rstrip("0")


def as_number(estimate: Estimate) -> int | float:
    """An estimate as JSON shows it."""
    return int(estimate) if estimate == int(estimate) else float(estimate)
