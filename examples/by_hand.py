"""Every way for three monks and three monsters to cross, with no library at all."""

START = (3, 3, 1)  # the monks on the left bank, the monsters there, and 1 if the boat is there
GOAL = (0, 0, 0)
LOADS = [(1, 0), (2, 0), (1, 1), (0, 1), (0, 2)]  # the monks and monsters in a boat for two


def is_safe(monks, monsters):
    """Monsters may never outnumber monks, unless no monk is there."""
    return monks == 0 or monks >= monsters


def moves(state):
    """Each state that one crossing leads to."""
    monks, monsters, boat = state
    sign = -1 if boat else +1  # the boat takes its load from the left bank, or brings it back
    for monks_aboard, monsters_aboard in LOADS:
        monks_left = monks + sign * monks_aboard
        monsters_left = monsters + sign * monsters_aboard
        possible = 0 <= monks_left <= 3 and 0 <= monsters_left <= 3
        if possible and is_safe(monks_left, monsters_left) and is_safe(3 - monks_left, 3 - monsters_left):
            yield monks_left, monsters_left, 1 - boat


def solutions(path):
    """Each way to go on from this path to the goal, with no state twice."""
    if path[-1] == GOAL:
        yield path
        return
    for state in moves(path[-1]):
        if state not in path:
            yield from solutions([*path, state])


if __name__ == "__main__":
    for solution in solutions([START]):
        print(*solution, sep=" -> ", end="\n\n")
