"""Every path to the goal, by backtracking. Like the searches, it knows only the `Puzzle` protocol."""

from collections.abc import Iterator
from math import inf
from typing import Generic

from rivercross.rules.puzzle import M, Puzzle, S, Step
from rivercross.solver.search import Heuristic, no_heuristic
from rivercross.support.limits import Meter

_ENTRIES_IN_A_VISIT = 4  # a suspended generator is as large as several states


class _Visit(Generic[S, M]):
    """A state on the current path."""

    def __init__(self, puzzle: Puzzle[S, M], state: S, budget: float, failed_before: int) -> None:
        self.state = state
        self.untried = iter(puzzle.moves(state))
        self.budget = budget  # what is left to spend
        self.failed_before = failed_before  # how many states had failed when it was entered
        self.led_to_goal = False


def all_paths(
    puzzle: Puzzle[S, M], meter: Meter, max_cost: float = inf, heuristic: Heuristic[S] = no_heuristic
) -> Iterator[tuple[Step[M, S], ...]]:
    """The paths that repeat no state, in the puzzle's order.

    As in Johnson's algorithm for cycles, a state from which the goal was not found stays blocked for as
    long as the path that stood in its way. So the wait for the next path is never exponential.
    """
    if puzzle.is_goal(puzzle.start):
        yield ()
        return
    path: list[Step[M, S]] = []
    blocked_up_to = {puzzle.start: inf}  # a state is not worth entering with this budget, or less
    failed: list[S] = []
    stack = [_Visit(puzzle, puzzle.start, max_cost, 0)]
    while stack:
        visit = stack[-1]
        for step in visit.untried:
            meter.tick(_ENTRIES_IN_A_VISIT * len(stack) + len(failed))
            _, after, cost = step
            budget = inf if max_cost == inf else visit.budget - cost
            if budget <= blocked_up_to.get(after, -1):
                continue
            if budget < inf and budget < heuristic(after):
                continue
            if puzzle.is_goal(after):
                visit.led_to_goal = True
                yield *path, step
            else:
                path.append(step)
                blocked_up_to[after] = inf
                stack.append(_Visit(puzzle, after, budget, len(failed)))
                break
        else:  # every move from here has been tried, so step back
            stack.pop()
            del path[-1:]
            failed.append(visit.state)
            blocked_up_to[visit.state] = visit.budget
            if visit.led_to_goal and stack:
                stack[-1].led_to_goal = True
                for state in failed[visit.failed_before :]:
                    blocked_up_to.pop(state, None)
                del failed[visit.failed_before :]
