"""What the page needs to know of a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from rivercross.rules.puzzle import Refusal
from rivercross.support.messages import Lang, Sentence, Text, say
from rivercross.views.page.reachable import Numbering
from rivercross.wording.base import Wording

Choice = tuple[int, int]  # what a player asks for: a load and a place, or a source and a target

_STAND_IN = 7**40  # for a number that the script puts in: too long to get commas, or to be anyone's name


class Rebuke(NamedTuple):
    """A refusal as the page shows it."""

    text: str
    place: int | None = None  # where on land a rule would be broken
    culprits: tuple[int, ...] = ()  # the kinds or jugs at fault


class Scene(ABC):
    """The part of the export that differs between rivers and jugs."""

    name: str  # of its template and its style
    wording: Wording

    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.reasons = Numbering[Rebuke]()

    def reason_number(self, refusal: object) -> int:
        """`refusal` is what the rules answered to a choice that is not among the moves."""
        assert isinstance(refusal, Refusal), "whatever is not a move is refused"
        text = Sentence(self.wording.refusal(refusal)).say(self.lang)
        return self.reasons[Rebuke(text, refusal.facts.get("place"), self.wording.at_fault(refusal))]

    def counting(self, in_words: Callable[[int], object]) -> dict[str, object]:
        """How the script says any number of something: one, and the words either side of other numbers."""
        many = say(in_words(_STAND_IN), self.lang).split(str(_STAND_IN))
        return {"one": say(in_words(1), self.lang), "many": many}

    @abstractmethod
    def choices_in(self, state: Any) -> int:
        """How many moves a player can try here."""

    @abstractmethod
    def choice(self, move: Any) -> Choice: ...

    @abstractmethod
    def refused(self, state: Any, legal: Collection[Choice]) -> Iterator[tuple[Choice, int]]:
        """The choices that this state refuses, each with the number of its reason."""

    @abstractmethod
    def phrases(self) -> dict[str, Text]:
        """What this scene's script says, with the slots left open."""

    @abstractmethod
    def tables(self, states: Sequence[Any]) -> dict[str, object]:
        """What this scene's script looks up. Amounts are strings, since they may outgrow a double."""
