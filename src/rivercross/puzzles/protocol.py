"""All that a search knows of a puzzle.

A user's class needs only `Puzzle`. `Model` and `Space` add what makes rivercross's own puzzles fast;
each addition has a default that is right for any puzzle.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from rivercross.limits import Meter
from rivercross.words.phrase import Message

if TYPE_CHECKING:
    from random import Random

    from numpy import bool_, int64
    from numpy.typing import NDArray

S = TypeVar("S", bound=Hashable)
M_co = TypeVar("M_co", covariant=True)

Node = Any  # a state, in whatever form its space finds quickest
Step = tuple[Any, Node, int]  # a move, where it leads, and its cost


class Puzzle(Protocol[S, M_co]):
    """A start, a goal, and the moves between states. Moves need not be reversible."""

    @property
    def start(self) -> S: ...

    def is_goal(self, state: S, /) -> bool: ...

    def moves(self, state: S, /) -> Iterable[tuple[M_co, S, int]]:
        """Yield `(move, next state, cost)` in a fixed order. Each cost is a positive integer."""


class Space(ABC):
    """A puzzle made ready for one search. A node may stand for many states, and a move for many moves."""

    start: Node
    merges_states = False  # whether a node or a move may stand for several
    holds_states = True  # whether its nodes are the puzzle's own states

    @abstractmethod
    def is_goal(self, node: Node) -> bool: ...

    @abstractmethod
    def moves(self, node: Node) -> Iterable[Step]: ...

    def bound(self, node: Node) -> int:
        """A cost that no way from here to the goal undercuts. One move lowers it by its cost at most."""
        return 0

    def ways(self, node: Node, move: Any) -> int:
        """How many of the puzzle's moves this one stands for."""
        return 1

    def realise(self, steps: Sequence[Step], random: Random | None = None) -> Sequence[Step]:
        """The puzzle's own moves for a path from the start: the first that fit, or drawn uniformly."""
        return steps

    def unfold(self, part: Space) -> Space:
        """A part of this space, with each move replaced by all that it stands for."""
        return part

    def survey(self, nodes: Collection[Node]) -> tuple[int, int | None]:
        """How many states these nodes stand for and, on a river, the most who are ever across."""
        return len(nodes), None


class UnitSpace(Space):
    """A space of integers whose moves all cost 1 and stand for themselves. It can be searched in layers."""

    reversible = False

    neighbours: Callable[
        [Node], list[Node]
    ]  # where the moves lead, in any order; may include the node itself

    def has_goal(self, nodes: Collection[Node]) -> bool:
        return any(map(self.is_goal, nodes))

    @abstractmethod
    def arrays(self) -> Arrays | None:
        """The same moves for a whole layer at once, if the nodes fit in machine integers."""


class Fan(NamedTuple):
    """Moves from some of the nodes in an array: a column for each node, a row for each kind of move."""

    sources: NDArray[int64]  # each column's index in the array
    afters: NDArray[int64]
    possible: NDArray[bool_]  # where the move can be made, if `admits` also accepts where it leads
    left_out: bool  # whether the allowance ruled out any


class Patch(NamedTuple):
    """Nodes laid out in a row of cells so closely that each kind of move can shift the whole row."""

    cells: NDArray[int64]  # of the nodes
    shifts: list[int]  # of the moves; none is negative
    # For shifted cells: which are nodes within the allowance, those nodes, and whether it ruled out any.
    read: Callable[[NDArray[int64]], tuple[NDArray[int64], NDArray[int64], bool]]


class Arrays(Protocol):
    """A `UnitSpace` for sorted arrays of nodes."""

    @property
    def fan_out(self) -> int:
        """The most moves that a node can have."""

    def spread(self, nodes: NDArray[int64], allowance: int) -> Iterator[Fan]:
        """The moves from these nodes to any whose bound is within the allowance."""

    def patch(self, nodes: NDArray[int64], allowance: int) -> Patch | None:
        """The same moves as `spread`, in a form that needs no sorting, if the nodes lie close together."""

    def admits(self, nodes: NDArray[int64]) -> NDArray[bool_]: ...

    def goals(self, nodes: NDArray[int64]) -> NDArray[bool_]: ...


class Model(ABC):
    """A puzzle that can prepare itself for a search."""

    max_cost: int | None = None

    @abstractmethod
    def space(self, meter: Meter, *, named: bool = False) -> Space:
        """The states and moves just as they are. With `named`, everyone is told apart."""

    def quick_space(self, meter: Meter, *, named: bool = False) -> Space:
        """The quickest space that has the same optimal solutions."""
        return self.space(meter, named=named)

    def obstacle(self) -> Message | None:
        """A reason why there is no solution that needs no search."""
        return None

    def least_length(self) -> int:
        """A number of moves that no solution undercuts."""
        return 0

    def repairs(self) -> Iterator[tuple[int, Model]]:
        """Easier versions of the puzzle to suggest when it is impossible, each with its number of seats."""
        return iter(())

    def furthest(self, most_across: int) -> Message | None:
        """Words for the second figure of `Space.survey`."""
        return None
