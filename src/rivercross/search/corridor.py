"""The part of a space that optimal solutions use. Any walk through it is one of them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from rivercross.limits import ENTRY_BYTES, Meter
from rivercross.puzzles.protocol import Node, Space, Step, UnitSpace

if TYPE_CHECKING:
    from random import Random


class Corridor(Space):
    """`spent` has the least cost of each node that lies on an optimal path, and of no other."""

    def __init__(self, space: Space, spent: Mapping[Node, int]) -> None:
        self.space, self.spent = space, spent
        self.start, self.holds_states = space.start, space.holds_states

    @classmethod
    def within(cls, space: Space, settled: Mapping[Node, int]) -> "Corridor":
        """Walk back from the goals, keeping those of the settled nodes that lead to one at no extra cost."""
        spent: dict[Node, int] = {}
        corridor = cls(space, spent)
        for node in sorted(settled, key=settled.__getitem__, reverse=True):
            spent[node] = settled[node]
            if not space.is_goal(node) and next(corridor.moves(node), None) is None:
                del spent[node]
        return corridor

    def is_goal(self, node: Node) -> bool:
        return self.space.is_goal(node)

    def moves(self, node: Node) -> Iterator[Step]:
        so_far = self.spent[node]
        return (step for step in self.space.moves(node) if self.spent.get(step[1]) == so_far + step[2])

    def first_path(self, meter: Meter) -> list[Step]:
        path, node = [], self.start
        while not self.is_goal(node):
            meter.tick()
            path.append(next(self.moves(node)))
            node = path[-1][1]
        return path

    def random_paths(self, meter: Meter, random: "Random") -> Iterator[list[Step]]:
        """Paths without end, each drawn exactly uniformly: a move is as likely as the ways that follow it."""
        onward: dict[Node, int] = {}

        def shares(node: Node) -> Iterator[tuple[Step, int]]:
            return ((step, self.space.ways(node, step[0]) * onward[step[1]]) for step in self.moves(node))

        for node in sorted(self.spent, key=self.spent.__getitem__, reverse=True):
            if self.is_goal(node):
                onward[node] = 1
            elif isinstance(self.space, UnitSpace):  # the same sum, without spelling out the moves
                depth = self.spent[node] + 1
                onward[node] = sum(
                    [onward[after] for after in self.space.neighbours(node) if self.spent.get(after) == depth]
                )
            else:
                onward[node] = sum(share for _, share in shares(node))
            meter.store(onward[node].bit_length() // (4 * ENTRY_BYTES))  # long counts take room of their own
        while True:
            meter.tick()
            path, node = [], self.start
            ticket = random.randrange(onward[node])
            while not self.is_goal(node):
                meter.tick()
                for step, share in shares(node):
                    if ticket < share:
                        path.append(step)
                        break
                    ticket -= share
                node = path[-1][1]
                ticket %= onward[node]
            yield path
