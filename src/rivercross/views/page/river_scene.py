"""A river puzzle's loads, refusals and states, for the page."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from rivercross.rules.cast import Group, Load
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.limits import Meter
from rivercross.support.messages import AND, COMMA, Lang, Message, Text, in_context
from rivercross.views.page.figures import figures_of
from rivercross.views.page.reachable import MOST_FIGURES, MOST_LOADS, Numbering, check_fits
from rivercross.views.page.scene import Choice, Scene
from rivercross.wording import nouns
from rivercross.wording.nouns import counted
from rivercross.wording.river_wording import RiverWording


class CrossingWords(NamedTuple):
    """What differs between going by boat and going over a bridge."""

    name: Message
    within: Message
    aboard: Message
    moored: Message
    elsewhere: Message
    cross_to: Message
    how_to_play: Message


_CROSSINGS = {
    "river": CrossingWords(
        name=Message("The boat"),
        within=in_context("a passenger is", "in the boat"),
        aboard=Message("In the boat: {who}."),
        moored=Message("The boat is {at}."),
        elsewhere=Message("The boat is {at}. Only those who are there can get in."),
        cross_to=Message("Cross to {place}"),
        how_to_play=Message("Who goes in the boat? Click them or drag them in, then cross."),
    ),
    "bridge": CrossingWords(
        name=Message("The bridge"),
        within=in_context("a passenger is", "on the bridge"),
        aboard=Message("Ready to walk: {who}."),
        moored=Message("The torch is {at}."),
        elsewhere=Message("The torch is {at}, and nobody can cross without it."),
        cross_to=Message("Walk to {place}"),
        how_to_play=Message("Who walks next? Click them or drag them to the torch, then cross."),
    ),
}

_OVERLOADS = ("too_many", "too_heavy")  # no further passenger can put these right


class RiverScene(Scene):
    name = "river"
    wording: RiverWording

    def __init__(self, river: River, lang: Lang, meter: Meter) -> None:
        super().__init__(lang)
        self.river, self.meter, self.wording = river, meter, RiverWording(river)
        self.crossing = _CROSSINGS[river.scene]
        self.figures = figures_of(river)
        check_fits(
            len(self.figures) * len(river.places),
            MOST_FIGURES,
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
        phrase = (
            self.crossing.cross_to if len(self.river.places) == 2 else Message("To {place}")
        )  # several must fit
        return phrase.given(place=self.wording.the_place(place))

    # For the script

    def choices_in(self, state: RiverState) -> int:
        group = self._boardable(state)
        # Groups that differ only in who is who have equally many loads.
        shape = tuple(
            sorted((n, kind.weight) for n, kind in zip(group, self.river.cast.kinds, strict=True) if n)
        )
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
            "howToPlay": self.crossing.how_to_play,
            "aboard": self.crossing.aboard,
            "moored": self.crossing.moored,
            "elsewhere": self.crossing.elsewhere,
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
            check_fits(self._loads[load], MOST_LOADS, Message("different loads"))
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
