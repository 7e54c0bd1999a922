"""Where states and lines go in the picture in layers, which has a row for each distance from the start.

A move leads one row on, along its row, or back by any number of rows. One that goes far back gets a lane,
which has its own place in each row and so passes over no state. In a large picture, those that go
back to the same state share a lane.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rivercross.support.limits import Meter
from rivercross.views.graph.canvas import Box, Curve
from rivercross.views.graph.chart import Chart, Connection

_PAGE_WIDTH = 1600
_LANE, _LABELLED_LANE, _ARROW_HEAD = 15, 48, 14
_MOST_LANE_PIECES = 200  # with more, a lane for each move would bury the states
_SWEEPS = 4
_PULLS = 24
_STRENGTHS = {"optimal": 4, "plain": 1, "dead": 1, "unsafe": 0.5}


class Spacing(NamedTuple):
    """Labels are wider than they are tall, so the room that they need depends on the way the rows run."""

    in_row: float
    least_pitch: float
    least_gap: float
    most_gap: float


_DOWNWARDS = Spacing(in_row=56, least_pitch=180, least_gap=46, most_gap=260)
_SIDEWAYS = Spacing(in_row=20, least_pitch=0, least_gap=130, most_gap=420)


class Track(NamedTuple):
    """What is drawn in one stroke."""

    through: list[int]  # states and pieces of lanes, each at most a row from the last
    look: str
    connection: Connection | None  # None along a shared lane


class Segment(NamedTuple):
    """A line between things in neighbouring rows. The stronger it is, the straighter it is kept."""

    upper: int
    lower: int
    strength: float


class Layout:
    """States keep their numbers, and each row's piece of a lane gets a number after theirs.

    All is worked out with the rows going down the page. If they would be too wide, it is then turned.
    """

    def __init__(self, chart: Chart, card: Box, tags: Mapping[int, Box]) -> None:
        self.chart, self.card, self.tags = chart, card, tags
        widest, deepest = max(Counter(chart.depths).values()), max(chart.depths) + 1
        width = widest * (card.width + _DOWNWARDS.in_row)
        self.sideways = width > max(_PAGE_WIDTH, 0.75 * deepest * (card.width + _SIDEWAYS.least_gap))
        self.spacing = _SIDEWAYS if self.sideways else _DOWNWARDS
        self.broad, self.deep = self._size(card)
        self.depths = list(chart.depths)
        self.tracks = list(chart.meter.watch(self._tracks()))
        self._entrances = {track.through[1] for track in self.tracks if track.connection}  # where labels go
        rows: list[list[int]] = [[] for _ in range(deepest)]
        for thing, depth in enumerate(self.depths):
            rows[depth].append(thing)
        widths = [self._room(thing) for thing in range(len(self.depths))]
        self.x = arrange(rows, widths, self._segments(), chart.meter)
        self.gaps = self._gaps(deepest)
        self.y = list(accumulate((self.deep + gap for gap in self.gaps[1:]), initial=0.0))
        self._offsets = self._port_offsets()

    def turned(self, point: complex) -> complex:
        """The point as it lies on the page."""
        return complex(point.imag, point.real) if self.sideways else point

    def is_state(self, thing: int) -> bool:
        """Whether it is a state, and not a piece of a lane."""
        return thing < len(self.chart.states)

    def box(self, state: int) -> Box:
        """Where this state's card is."""
        return self.card._replace(centre=self.turned(self._centre(state)))

    def beside(self, card: Box, tag: Box) -> Box:
        """The tag, moved next to the card in its row."""
        along, _ = self._size(tag)
        return tag._replace(centre=card.centre + self.turned((self.broad + along) / 2 + 9))

    def beyond(self, card: Box, distance: float) -> complex:
        """The point so far past the card, towards the next row."""
        return card.centre + self.turned(1j * (self.deep / 2 + distance))

    def route(self, track: Track) -> list[Curve]:
        """The curves that draw it."""
        curves = (curve for ends in pairwise(track.through) for curve in self._route(*ends))
        return [Curve._make(map(self.turned, curve)) for curve in curves]

    def _size(self, box: Box) -> tuple[float, float]:
        """Along its row, and across it."""
        return (box.height, box.width) if self.sideways else (box.width, box.height)

    def _tracks(self) -> Iterator[Track]:
        connections = self.chart.connections
        alone = (
            sum(max(0, self._rows_back(connection) - 1) for connection in connections) <= _MOST_LANE_PIECES
        )
        shared: dict[tuple[int, str], list[int]] = {}
        for connection in connections:
            source, target = connection.edge[:2]
            rows = max(1, self._rows_back(connection))
            lane = [target] if alone else shared.setdefault((target, connection.look), [target])
            while len(lane) < rows:  # from the state itself downwards
                lane.append(len(self.depths))
                self.depths.append(self.depths[lane[-2]] + 1)
                if not alone:
                    yield Track([lane[-1], lane[-2]], connection.look, None)
            through = reversed(lane) if alone else [lane[rows - 1]]
            yield Track([source, *through], connection.look, connection)

    def _rows_back(self, connection: Connection) -> int:
        return self.depths[connection.edge.source] - self.depths[connection.edge.target]

    def _parts(self) -> Iterator[tuple[int, int, str]]:
        """Each part of a line that lies between two things, with its look."""
        for track in self.chart.meter.watch(self.tracks):
            for source, target in pairwise(track.through):
                yield source, target, track.look

    def _room(self, thing: int) -> float:
        if not self.is_state(thing):
            return _LABELLED_LANE if thing in self._entrances else _LANE
        tag = self._size(self.tags[thing])[0] + 4 if thing in self.tags else 0
        return max(self.spacing.least_pitch, self.broad + self.spacing.in_row + 2 * tag)

    def _segments(self) -> Iterator[Segment]:
        for source, target, look in self._parts():
            if self.depths[source] != self.depths[target]:
                upper, lower = sorted((source, target), key=self.depths.__getitem__)
                if not self.is_state(source):
                    yield Segment(upper, lower, 8)  # a lane runs straight
                elif not self.is_state(target):
                    yield Segment(upper, lower, 0.3)  # and may lie far from where it is entered
                else:
                    yield Segment(upper, lower, _STRENGTHS[look])

    def _gaps(self, rows: int) -> list[float]:
        """The room before each row: more where lines are many, or run far along the rows."""
        rises, labelled = [0.0] * rows, [0] * rows
        for source, target, _ in self._parts():
            row = max(self.depths[source], self.depths[target])
            run_per_rise = 2  # lanes run side by side, and would close up on a shallow slope
            if self.is_state(source):
                labelled[row] += 1
                run_per_rise = 10 if self.is_state(target) else 4
            rises[row] = max(rises[row], abs(self.x[source] - self.x[target]) / run_per_rise)
        extras = (rises[row] + 8 * max(0, labelled[row] - 2) for row in range(rows))
        return [min(self.spacing.most_gap, self.spacing.least_gap + extra) for extra in extras]

    def _centre(self, thing: int) -> complex:
        return complex(self.x[thing], self.y[self.depths[thing]])

    def _port_offsets(self) -> dict[tuple[int, int], float]:
        """How far from a state's middle the line to each other thing meets it: in order, and apart."""
        sides: defaultdict[tuple[int, bool], set[tuple[float, int]]] = defaultdict(set)
        for source, target, _ in self._parts():
            for thing, other in ((source, target), (target, source)):
                down = self.depths[other] - self.depths[thing]
                away = (self.x[other] - self.x[thing]) * (1 if down else 3)  # an arch comes in low
                sides[thing, down > 0].add((away, other))
        shifts = {}
        for (thing, _), lines in self.chart.meter.watch(sides.items()):
            room = 0.9 * self.broad if self.is_state(thing) else 0.0
            pitch = min(_ARROW_HEAD, room / len(lines))
            spare = room - pitch * (len(lines) - 1)
            for rank, (away, other) in enumerate(sorted(lines)):
                lean = spare / 2 * away / (abs(away) + self.broad)
                shifts[thing, other] = lean + pitch * (rank - (len(lines) - 1) / 2)
        return shifts

    def _port(self, thing: int, other: int, side: int) -> complex:
        """Where the line to the other meets the top (-1) or the bottom (1)."""
        return self._centre(thing) + complex(self._offsets[thing, other], side * self.deep / 2)

    def _route(self, source: int, target: int) -> list[Curve]:
        down = self.depths[target] - self.depths[source]
        if not down:
            return [self._along_row(source, target)]
        start, end = self._port(source, target, down), self._port(target, source, -down)
        curve, upright = Curve.between(start, end), 0.45j * (end - start).imag
        if not self.is_state(source):
            curve = curve._replace(pull=start + upright)
        if self.is_state(target):
            return [curve]
        return [curve._replace(push=end - upright), Curve.between(end, end - 1j * self.deep)]

    def _along_row(self, source: int, target: int) -> Curve:
        apart = self.x[target] - self.x[source]
        next_door = self.broad + 50 < abs(apart) < 2 * self._room(source) - 1  # room for a label, not a state
        if next_door and not self.tags.keys() & {source, target}:
            edge = self.broad / 2 * apart / abs(apart)
            return Curve.between(self._centre(source) + edge, self._centre(target) - edge)
        rise = min(0.6 * self.gaps[self.depths[source]], 0.35 * self.spacing.least_gap + abs(apart) / 8)
        return Curve.between(self._port(source, target, -1), self._port(target, source, -1), -1j * rise)


# The order within rows


Neighbours = Mapping[int, list[tuple[int, float]]]


def arrange(
    rows: Sequence[list[int]], widths: Sequence[float], segments: Iterable[Segment], meter: Meter
) -> list[float]:
    """The x of each thing's centre, so that lines are short and seldom cross. `widths` include margins.

    This is the middle of Sugiyama's method: order each row by its neighbours, then pull it towards them.
    """
    above: Neighbours = defaultdict(list)
    below: Neighbours = defaultdict(list)
    for upper, lower, strength in meter.watch(segments):
        above[lower].append((upper, strength))
        below[upper].append((lower, strength))
    around = {thing: above[thing] + below[thing] for row in rows for thing in row}
    x = [0.0] * len(widths)

    def settle(row: list[int], neighbours: Neighbours, *, reorder: bool) -> None:
        meter.tick()
        wishes = {thing: _mean(neighbours[thing], x, x[thing]) for thing in row}
        if reorder:
            row.sort(key=lambda thing: round(wishes[thing], 6))  # Pythons differ in a sum's last digits
        weights = [sum(strength for _, strength in around[thing]) or 1 for thing in row]
        places = _spread([wishes[thing] for thing in row], weights, [widths[thing] for thing in row])
        for thing, place in zip(row, places, strict=True):
            x[thing] = place

    for row in rows:
        settle(row, above, reorder=True)
    for _ in range(_SWEEPS):
        for order, neighbours in ((rows[::-1], below), (rows, above)):
            for row in order:
                settle(row, neighbours, reorder=True)
    for _ in range(_PULLS // 2):
        for row in (*rows, *reversed(rows)):
            settle(row, around, reorder=False)
    return x


def _mean(neighbours: list[tuple[int, float]], x: Sequence[float], default: float) -> float:
    total = sum(strength for _, strength in neighbours)
    return sum(x[other] * strength for other, strength in neighbours) / total if total else default


def _spread(wishes: Sequence[float], weights: Sequence[float], widths: Sequence[float]) -> list[float]:
    """The places nearest to these wishes that keep the order and do not overlap.

    Things that would collide move on as one block, to the mean of their wishes.

    >>> _spread([0, 0, 50], [1, 1, 1], [10, 10, 10])
    [-5.0, 5.0, 50.0]
    """
    offsets = list(accumulate(((left + right) / 2 for left, right in pairwise(widths)), initial=0.0))
    blocks: list[tuple[float, float, int]] = []  # shift, weight, how many
    for wish, weight, offset in zip(wishes, weights, offsets, strict=True):
        shift, size = wish - offset, 1
        while blocks and blocks[-1][0] > shift:
            other, heavy, many = blocks.pop()
            shift = (shift * weight + other * heavy) / (weight + heavy)
            weight, size = weight + heavy, size + many
        blocks.append((shift, weight, size))
    shifts = (shift for shift, _, size in blocks for _ in range(size))
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]
