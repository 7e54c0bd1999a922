"""What the page needs to know of rivers, and of jugs: what a player can try, and why it is refused."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar, cast

from rivercross.rules import by_kind
from rivercross.rules.cast import Group, Load
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import LoadedPuzzle, M, Refusal, S
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.errors import BadInput
from rivercross.support.limits import Meter
from rivercross.support.messages import AND, COMMA, Lang, Message, Sentence, Text, in_context, paragraph, say
from rivercross.support.reasons import Reason
from rivercross.views.page.figures import figures_of
from rivercross.wording import nouns
from rivercross.wording.base import Wording
from rivercross.wording.jug_wording import JugWording
from rivercross.wording.nouns import counted
from rivercross.wording.river_wording import RiverWording

Choice = tuple[int, int]  # what a player asks for: a load and a place, or a source and a target

_STAND_IN = 7**40  # for a number that the script puts in: too long to get commas, or to be anyone's name
_MOST_LOADS = 100_000
_MOST_FIGURES = 1_000

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int]):
    """Numbers things from 0 as they are first looked up, so that a table lists each only once.

    >>> numbers = Numbering()
    >>> [numbers[name] for name in ("goat", "wolf", "goat")]
    [0, 1, 0]
    """

    def __missing__(self, thing: T) -> int:
        self[thing] = len(self)
        return self[thing]


def check_fits(size: int, limit: int, what: Text) -> None:
    """Refuse a puzzle that has too much of something for a page."""
    if size > limit:
        reason = Reason(
            "too_large",
            "a page holds {limit} {what} at most, and this puzzle has more; choose smaller "
            "settings, or get a solution from 'rivercross solve'",
        )
        raise BadInput(reason.given(limit=limit, what=what))


class Rebuke(NamedTuple):
    """A refusal as the page shows it."""

    text: str
    place: int | None = None  # where on land a rule would be broken
    culprits: tuple[int, ...] = ()  # the kinds or jugs at fault


class Scene(ABC, Generic[S, M]):
    """The part of the export that differs between rivers and jugs."""

    name: str  # of its template and its style
    wording: Wording[S, M]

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
    def choices_in(self, state: S) -> int:
        """How many moves a player can try here."""

    @abstractmethod
    def choice(self, move: M) -> Choice:
        """What a player does to make this move."""

    @abstractmethod
    def refused(self, state: S, legal: Collection[Choice]) -> Iterator[tuple[Choice, int]]:
        """The choices that this state refuses, each with the number of its reason."""

    @abstractmethod
    def phrases(self) -> dict[str, Text]:
        """What this scene's script says, with the slots left open."""

    @abstractmethod
    def tables(self, states: Sequence[S]) -> dict[str, object]:
        """What this scene's script looks up. Amounts are strings, since they may outgrow a double."""


# Rivers


# What differs between going by boat and going over a bridge: the template's words, and then the script's.
_CROSSINGS = {
    "river": {
        "name": Message("The boat"),
        "within": in_context("a passenger is", "in the boat"),
        "crossTo": Message("Cross to {place}"),
        "aboard": Message("In the boat: {who}."),
        "moored": Message("The boat is {at}."),
        "elsewhere": Message("The boat is {at}. Only those who are there can get in."),
        "howToPlay": Message("Who goes in the boat? Click them or drag them in, then cross."),
    },
    "bridge": {
        "name": Message("The bridge"),
        "within": in_context("a passenger is", "on the bridge"),
        "crossTo": Message("Walk to {place}"),
        "aboard": Message("Ready to walk: {who}."),
        "moored": Message("The torch is {at}."),
        "elsewhere": Message("The torch is {at}, and nobody can cross without it."),
        "howToPlay": Message("Who walks next? Click them or drag them to the torch, then cross."),
    },
}

_OVERLOADS = ("too_many", "too_heavy")  # no further passenger can put these right


class RiverScene(Scene[RiverState, Crossing]):
    """A player chooses a load, and a place to take it to."""

    name = "river"
    wording: RiverWording

    def __init__(self, river: River, lang: Lang, meter: Meter) -> None:
        super().__init__(lang)
        self.river, self.meter, self.wording = river, meter, RiverWording(river)
        self.crossing = _CROSSINGS[river.scene]
        self.figures = figures_of(river, lang)
        check_fits(
            len(self.figures) * len(river.places),
            _MOST_FIGURES,
            Message("figures (kinds and names, times places)"),
        )
        self.routes = [river.destinations(place) for place in range(len(river.places))]
        self._loads = Numbering[Load]({(): 0})
        self._listed = cache(self._list_loads)
        self._how_many: dict[tuple[tuple[int, int], ...], int] = {}
        self._unfit: dict[Load, int] = {(): self.reason_number(river.load_refusal(()))}
        self._breaches: dict[tuple[int, RiverState], int] = {}

    # For the template

    @property
    def seats_drawn(self) -> int:
        """How many figures stand side by side in the boat."""
        return min(max(self.river.boat.seats or 2, 2), len(self.figures), 4)

    def crossing_to(self, place: int) -> Text:
        """The words on the button that crosses to this place."""
        name = self.wording.the_place(place)
        if len(self.river.places) > 2:  # several buttons must fit
            return Message("To {place}", place=name)
        return self.crossing["crossTo"].given(place=name)

    # For the script

    def choices_in(self, state: RiverState) -> int:
        group = self._boardable(state)
        # Groups that differ only in who is who have equally many loads.
        weights = (kind.weight for kind in self.river.cast.kinds)
        shape = tuple(sorted((n, weight) for n, weight in zip(group, weights, strict=True) if n))
        if shape not in self._how_many:
            self._how_many[shape] = len(self._listed(group))
        return self._how_many[shape] * len(self.routes[state.boat])

    def choice(self, move: Crossing) -> Choice:
        return self._loads[self.river.load_of(move)], self.river.places.index(move.destination)

    def refused(self, state: RiverState, legal: Collection[Choice]) -> Iterator[tuple[Choice, int]]:
        """Only for what happens on land: a load that is refused in itself is listed once, with the loads."""
        river = self.river
        for load in self._listed(self._boardable(state)):
            for there in self.routes[state.boat]:
                choice = self._loads[load], there
                if choice in legal or load in self._unfit:
                    continue
                move = river.crossing(state.boat, there, load)
                if refusal := river.load_refusal(load):
                    self._unfit[load] = self.reason_number(refusal)
                    continue
                outcome = state.boat, river.outcome(state, move)[0]  # many crossings end in the same trouble
                if outcome not in self._breaches:
                    self._breaches[outcome] = self.reason_number(river.attempt(state, move))
                yield choice, self._breaches[outcome]

    def phrases(self) -> dict[str, Text]:
        return {
            **self.crossing,
            "whereTo": Message("Where to? Click the place, or its button."),
            "standing": Message("{place}: {who}."),
            "nobody": nouns.NOBODY,
            "comma": COMMA,
            "and": AND,
        }

    def tables(self, states: Sequence[RiverState]) -> dict[str, object]:
        river, lang, groups = self.river, self.lang, Numbering[Group]()
        return {
            "states": [[state.boat, *(groups[group] for group in state.groups)] for state in states],
            "groups": [list(map(str, group)) for group in groups],
            "kinds": [self.counting(partial(counted, kind)) for kind in river.cast.kinds],
            "places": [
                {
                    "name": self.wording.place(place).say(lang),
                    "at": self.wording.at(place).say(lang),
                    "routes": routes,
                    "noRoute": self._missing_routes(place),
                }
                for place, routes in enumerate(self.routes)
            ],
            **self._load_tables(),
        }

    def _missing_routes(self, here: int) -> dict[int, int]:
        """Why the boat cannot go from here to each place that it has no route to."""
        river = self.river
        state = river.state(river.start.groups, here)
        unlinked = sorted(set(range(len(river.places))) - {here, *self.routes[here]})
        crossings = {there: river.crossing(here, there, ()) for there in unlinked}
        return {there: self.reason_number(river.attempt(state, move)) for there, move in crossings.items()}

    def _boardable(self, state: RiverState) -> Group:
        """Those at the boat, but no more of a kind than there are seats: many states then look the same."""
        group, seats = state.groups[state.boat], self.river.boat.seats
        return group if seats is None else tuple(min(n, seats) for n in group)

    def _list_loads(self, group: Group) -> list[Load]:
        loads = []
        for load in self.meter.watch_moves(self.river.loads(group)):
            check_fits(self._loads[load], _MOST_LOADS, Message("different loads"))
            loads.append(load)
        return loads

    def _load_tables(self) -> dict[str, object]:
        """Each load with why it cannot cross, and for each kind why one more of it cannot board."""
        kinds, bulks = self.river.cast.kinds, Numbering[tuple[int, int]]()
        loads, overloads = [], []
        for load in self._loads:
            self.meter.tick()
            bulk = sum(n for _, n in load), sum(n * kinds[at].weight for at, n in load)
            if bulk not in bulks:
                overloads.append([self._overload((*load, (at, 1))) for at in range(len(kinds))])
            aboard = [[at, str(n)] for at, n in load]
            loads.append({"aboard": aboard, "refusal": self._unfit.get(load), "overloads": bulks[bulk]})
        return {"loads": loads, "overloads": overloads}

    def _overload(self, load: Load) -> int | None:
        refusal = self.river.boat.refusal(self.river.cast, load)
        return self.reason_number(refusal) if refusal and refusal.code in _OVERLOADS else None


# Jugs

_LEAST_HEIGHT = 0.16  # of the tallest jug's, so that a thimble beside a barrel can still be clicked


class DrawnJug(NamedTuple):
    """How a jug is drawn."""

    name: str
    size: int
    height: float
    wanted: int | None
    goal_lines: list[float]


class JugScene(Scene[Levels, Pour]):
    """A player chooses a vessel to pour from, and one to pour into."""

    name = "jugs"

    def __init__(self, puzzle: Jugs, lang: Lang) -> None:
        super().__init__(lang)
        self.puzzle, self.wording = puzzle, JugWording(puzzle)
        self.vessels = list(puzzle.names)
        if puzzle.has_tap:
            self.vessels.append(TAP)
        if puzzle.has_drain:
            self.vessels.append(DRAIN)
        self.jugs = list(_drawn(puzzle))
        self._word_once = cache(self._word)

    def unit_after(self, amount: int) -> str:
        """The words that follow this number, which the scene leaves out where room is short."""
        return self.wording.unit(amount).say(self.lang).removeprefix(say(amount, self.lang))

    def choices_in(self, state: Levels) -> int:
        return len(self.vessels) * (len(self.vessels) - 1)

    def choice(self, move: Pour) -> Choice:
        return self.vessels.index(move.source), self.vessels.index(move.target)

    def refused(self, state: Levels, legal: Collection[Choice]) -> Iterator[tuple[Choice, int]]:
        """A vessel with nothing to give is refused whatever the target, and listed as its own target."""
        for source, name in enumerate(self.vessels):
            if name == DRAIN:
                yield (source, source), self._word_once(Message("Water cannot come back out of the drain."))
            elif name != TAP and not state[source]:
                empty = Message("{jug} is empty, so there is nothing to pour.", jug=name)
                yield (source, source), self._word_once(empty)
            else:
                for target in range(len(self.vessels)):
                    if target != source and (source, target) not in legal:
                        yield (source, target), self._reason(state, name, self.vessels[target])

    def phrases(self) -> dict[str, Text]:
        how_to_play = [Message("Click a jug to pick it up, then the jug to pour into.")]
        if self.puzzle.tap:
            how_to_play = [Message("Click where water comes from, then where it goes.")]
        if self.puzzle.has_tap:
            how_to_play.append(Message("The tap fills a jug."))
        if self.puzzle.has_drain:
            how_to_play.append(Message("The drain empties a jug."))
        return {
            "chosen": Message("Where shall the water in {jug} go?"),
            "tapChosen": Message("Which jug shall the tap fill?"),
            "holding": Message("{jug} has {level} in it."),
            "howToPlay": paragraph(*how_to_play),
        }

    def tables(self, states: Sequence[Levels]) -> dict[str, object]:
        return {
            "states": [list(map(str, state)) for state in states],
            "sizes": list(map(str, self.puzzle.sizes)),
            "jugs": [say(name, self.lang) for name in self.puzzle.names],
            "level": self.counting(self.wording.unit),
        }

    def _reason(self, state: Levels, source: str, target: str) -> int:
        jugs = self.puzzle
        if (source, target) == (TAP, DRAIN):
            return self._word_once(Message("That would only waste water. Fill a jug."))
        if target == TAP:
            return self._word_once(Message("Water cannot go back into the tap."))
        if refusal := jugs.pair_refusal(source, target):
            return self.reason_number(refusal)
        pour = jugs.pour(state, source, target)
        if not pour.amount:  # this breaks no rule, but the page does not let it cost a move
            return self._word_once(Message("{jug} is already full.", jug=target))
        return self.reason_number(jugs.attempt(state, pour))

    def _word(self, phrase: Message) -> int:
        return self.reasons[Rebuke(phrase.say(self.lang))]


def _drawn(puzzle: Jugs) -> Iterator[DrawnJug]:
    tallest = max(*puzzle.sizes, 1)
    for name, size, wanted in zip(puzzle.names, puzzle.sizes, puzzle.goal.levels, strict=True):
        yield DrawnJug(
            name=name,
            size=size,
            height=round(max(size / tallest, _LEAST_HEIGHT), 4),
            wanted=wanted,
            goal_lines=[round(n / size, 4) for n in (wanted, puzzle.goal.any) if n and n <= size],
        )


def scene_of(puzzle: LoadedPuzzle[S, M], lang: Lang, meter: Meter) -> Scene[S, M]:
    """The scene that suits this puzzle."""
    match by_kind(puzzle):
        case River() as river:
            return cast(Scene[S, M], RiverScene(river, lang, meter))
        case Jugs() as jugs:
            return cast(Scene[S, M], JugScene(jugs, lang))
