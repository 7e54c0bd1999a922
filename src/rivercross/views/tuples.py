"""States as textbooks write them: (3,3,1) is three monks, three monsters and the boat at the first place."""

from rivercross.rules import RiverOrJugs, State, by_kind
from rivercross.rules.jugs import Jugs, Levels
from rivercross.rules.river import River
from rivercross.support.errors import BadInput
from rivercross.support.messages import Lang, Message, say
from rivercross.support.reasons import Reason


def tuple_key(puzzle: RiverOrJugs, lang: Lang) -> str:
    """What each number counts: "(monk, monster, boat)". A puzzle whose tuples would be unclear is refused."""
    names: list[object]
    match by_kind(puzzle):
        case Jugs() as jugs:
            names = list(jugs.names)
        case River() as river:
            if len(river.places) > 2:
                raise BadInput(
                    Reason("usage", "--tuples counts those at one place, so it needs just two places")
                )
            names = [kind.label for kind in river.cast.kinds]
            names.append(carrier(river))
    return f"({', '.join(say(name, lang) for name in names)})"


def carrier(river: River) -> Message:
    """What goes to and fro."""
    return Message("torch") if river.scene == "bridge" else Message("boat")


def numbers_of(state: State) -> tuple[int, ...]:
    """The levels; or the counts at the first place, and then 1 if the boat lies there."""
    if isinstance(state, Levels):
        return tuple(state)
    return *state.groups[0], int(state.boat == 0)


def as_tuple(state: State) -> str:
    """The same as text: "(3,3,1)"."""
    return f"({','.join(map(str, numbers_of(state)))})"
