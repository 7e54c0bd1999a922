"""A puzzle that is still being changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rivercross.loading.puzzle_file import Document, read_puzzle
from rivercross.rules import RiverOrJugs
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.families import Family


@dataclass(frozen=True)
class Draft:
    """A family's draw, and what has been done to it since. Every family is changed in the same two ways."""

    family: Family
    size: int
    seed: float
    thrown_again: Mapping[int, float] = field(default_factory=dict)  # among the throws of the details
    dropped: frozenset[int] = frozenset()  # among the rules that are drawn

    @cached_property
    def _drawn(self) -> tuple[Document, int]:
        """The puzzle file with all its rules, and how many details it has."""
        detail = Dice(self.seed, "detail", instead=self.thrown_again)
        document = self.family.draw(Dice(self.seed, "outline"), detail, self.size)
        return document, detail.throws

    @cached_property
    def rules(self) -> dict[int, Document]:
        """Those that have not been dropped, by their numbers."""
        document, _ = self._drawn
        return {at: rule for at, rule in enumerate(document["rules"]) if at not in self.dropped}

    @property
    def document(self) -> Document:
        """The puzzle file."""
        document, _ = self._drawn
        document = document | {"rules": list(self.rules.values())}
        return {key: value for key, value in document.items() if value not in ([], {})}

    @cached_property
    def puzzle(self) -> RiverOrJugs:
        """The puzzle."""
        return read_puzzle(self.document)

    def changes(self, dice: Dice, tries: int) -> Iterator["Draft"]:
        """Drafts that each have one detail thrown again. A try that changes nothing gives none."""
        _, details = self._drawn
        for _ in range(tries):
            changed = replace(
                self, thrown_again={**self.thrown_again, dice.between(1, details): dice.throw()}
            )
            if changed.document != self.document:
                yield changed

    def without(self, *rules: int) -> "Draft":
        """With these rules dropped."""
        return replace(self, dropped=self.dropped.union(rules))
