"""What the clauses about a river or a bridge mean: who crosses, which way, and who is where."""

import re
from functools import lru_cache

from rivercross.answers import names
from rivercross.answers.prose import words
from rivercross.answers.prose.clauses import Clause, Grammar, Role, phrases
from rivercross.answers.prose.passengers import People, Scene, meant_by, named_in, parties
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.words import NAMES, Tag, Word, shape
from rivercross.answers.reading import AMBIGUOUS, DISAGREES
from rivercross.rules import State, loaded
from rivercross.rules.cast import sparse
from rivercross.rules.river import Crossing, River, RiverState

_HOW = "[GO CARRY BOARD WAY ARROW ROUTE PLACE ALONE BOAT]*+"
_MOVE = shape(
    "(?! BOAT | [GO WAY] [CARRY BOARD] WHO) [GO WAY ARROW ROUTE]*+ WHO? MODAL? ("
    f"  {_HOW} (WITH WHO {_HOW})?"  # he rows back with the goat
    f"| [GO ROUTE ALONE BOAT]* [CARRY BOARD]+ WHO {_HOW} (WITH WHO {_HOW})?"  # he takes the goat over
    "| CARRY WAY WHO [ROUTE BOAT]* (WITH WHO)? [ROUTE BOAT]* ) TOTAL?"  # he brings back the goat
)
_ACTION = shape("[GO CARRY BOARD WAY ARROW ROUTE VAGUE]")
_SUBJECT = shape("[GO WAY ARROW ROUTE]* WHO")  # "back comes the farmer"
# "take the wolf over with the cabbage", which is there?
_COMPANY = shape("CARRY WHO .* [ROUTE WAY] .* WITH WHO")
_STAYS_ABOARD = shape("[IS LAND] WHO? BOAT $")  # "he leaves the goat in the boat"
_ALSO_ABOARD = shape("[TALK OR]? WITH? WHO")  # "and the wolf too"
_LEFT_TOGETHER = shape("WHO? [LAND IS] WHO [LAND ALONE]*")  # "leaving the wolf with the goat"
_JOINS_THEM = shape("^ WITH WHO | ^ IS WHO $ | WHO IS WITH WHO $")  # "with the cabbage in his hand"
_WAYS = (Tag.GO, Tag.WAY, Tag.ARROW, Tag.ROUTE, Tag.PLACE)


class CrossingPlan(Plan):
    """Follows clauses such as "the farmer rows the goat over", "<- MC" and "judge and reporter"."""

    def __init__(self, river: River, start: State | None) -> None:
        times = {kind.name: kind.time for kind in river.cast.kinds}
        super().__init__(loaded(river), start, _grammar(river), times)
        self.river = river
        self.rower = People(filter(None, [names.sole_rower(river)]))  # who need not be named
        self.boarded = People()  # who has got in for the next crossing
        self.before = self.replay.state  # the state before the last crossing
        self.last = People()  # who made that crossing
        self.lacks_way = False  # whether that was told as "he takes the goat", to which "he rows over" adds
        self.subject = People()
        self.mentioned = People()

    def may_begin(self, clause: Clause) -> bool:
        """Both "he has to cross" and "everyone crosses" state the task, unless they say how: "together"."""
        is_of_all = any(map(_is_everyone, parties(clause.words)))
        return _gets_in(clause) or clause.has_manner or not (clause.has(Tag.MODAL) or is_of_all)

    # Moves

    def make(self, clause: Clause) -> None:
        first = clause.words[0]
        if self.step_has_move and first.text == "across":  # "Across: the goat" tells who is there
            if not self.is_true(first._replace(tag=Tag.FACT, parts=tuple(clause.words))):
                self.stop(clause.quote, DISAGREES)
        elif _gets_in(clause) and not clause.has(*_WAYS):
            self._board(clause)
        else:
            self._cross(clause)

    def _board(self, clause: Clause) -> None:
        if clause.is_aside:
            self.stop(clause.quote)  # for this crossing, or the next?
        if not clause.has(Tag.BOARD):
            self.doubt(clause.quote)  # "A takes the torch" may be a crossing
        self.boarded |= self._passengers(clause, self.replay.state)
        if self.boarded - self.last or not self.step_has_move:  # unlike "they cross, carrying the torch"
            self.boarding = clause.quote

    def _cross(self, clause: Clause) -> None:
        has_way = clause.has(*_WAYS)
        if not has_way and (self.step_has_move or clause.has(Tag.MODAL)):
            self.doubt(clause.quote)  # "he rows over, bringing the sheep" is one crossing
        is_new = not self._restates(clause)
        if is_new:
            self.before = self.replay.state
            self.last = self._load(clause, self.before)
            self.play(clause, self._crossing(clause, self.last))
            takes_everyone = self.last.total() == sum(self.river.cast.everyone)
            if self.replay.fault and takes_everyone and len(self.replay.moves) == 1 and not clause.has_manner:
                self.doubt(clause.quote)  # "A, B, C and D cross" may only sum up
        self.lacks_way = is_new and clause.has(Tag.CARRY) and not has_way
        self.boarded = People()
        self.boarding = ""

    def _restates(self, clause: Clause) -> bool:
        """Whether it tells the last move again, as an explanation does under a heading."""
        sums_up = self.has_succeeded and clause.has(Tag.TOTAL)  # "so all four cross in 10 minutes"
        explains = (self.step_has_move or sums_up) and Tag.THEN not in clause.opener
        if not explains and not (self.lacks_way and not _has_object(clause)):
            return False
        here = _boat(self.replay.state)
        if self._destination(clause, _boat(self.before)) != here or self._destination(clause, here) != here:
            return False
        load = self._load(clause, self.before)
        if load != self.last:
            if clause.has(Tag.ALONE) or not load < self.last:
                self.stop(clause.quote, AMBIGUOUS)
            self.doubt(clause.quote)  # "he takes the goat and crosses"
        return True

    def _crossing(self, clause: Clause, load: People) -> Crossing:
        here = _boat(self.replay.state)
        routes = clause.all(Tag.ROUTE)
        origins = [route.all(Tag.PLACE)[0] for route in routes if route.parts[0].tag in (Tag.FROM, Tag.PLACE)]
        origin = self._place(origins[0].value) if origins else here
        destination = self._destination(clause, here)
        if len(self.river.places) == 2:
            if destination is None:
                destination = 1 - origin
            elif not origins:
                origin = 1 - destination
        if destination is None or destination == origin:
            self.stop(clause.quote, AMBIGUOUS)
        is_present = load <= self._at(self.replay.state)
        if origin != here and is_present:
            # "Across" may be said of a return too, and a first move may have the banks the other way round
            is_plain = any(word.value.startswith(("at ", "→", "←")) for word in _pointers(clause))
            is_before_a_time = self.river.timed and re.search(r">\s*\d|→\s*\d", clause.quote)  # A -> 1
            if not is_plain or is_before_a_time or not self.replay.moves:
                self.stop(clause.quote, AMBIGUOUS)
        omits_the_rower = clause.role == Role.NAMES and len(parties(clause.words)) < load.total()
        lists_cargo = omits_the_rower or here != origin == self.river.start.boat
        if self.rower and lists_cargo and not is_present:
            self.doubt(clause.quote)  # "goat over, wolf over" may leave out the empty returns
        return names.crossing(self.river, origin, destination, load)

    def _destination(self, clause: Clause, here: int) -> int | None:
        """Where the clause says that the boat goes, if it does."""
        start = self.river.start.boat
        stated = [word.value for word in _pointers(clause)]
        ways = {word.value for word in clause.all(Tag.GO, Tag.WAY)}
        if len(self.river.places) > 2:
            stated = [value for value in stated if value.startswith("at ")]
        elif "back" in ways and (stated == ["other"] or (not stated and "over" in ways and here == start)):
            return 1 - here  # "back to the other side" and "back across" suit either way
        elif "back" in ways and stated != ["last"]:  # "back to the far side"
            stated.append("first")
        elif "over" in ways and not stated:
            stated.append("last")
        found = set(map(self._place, stated))
        if len(found) > 1:
            self.stop(clause.quote, AMBIGUOUS)
        return found.pop() if found else None

    def _place(self, value: str) -> int:
        """The place that a word stands for: by its name, or as it is seen from the start."""
        if value.startswith("at "):
            return self.river.places.index(value.removeprefix("at "))
        first = self.river.start.boat
        last = len(self.river.places) - 1
        return {"→": last, "←": 0, "first": first, "back": first}.get(value, 0 if first else last)

    # Who is aboard

    def _load(self, clause: Clause, state: State) -> People:
        """Everyone who makes the crossing that a clause tells."""
        load = self._passengers(clause, state)
        lists = clause.all(Tag.WHO)
        leaves_some_out = not self.boarded <= load and (_has_object(clause) or clause.has(Tag.ALONE))
        is_not_alone = clause.has(Tag.ALONE) and load.total() > 1 and (self.rower or not lists)
        has_company = _COMPANY.search(clause.tags) and lists[-1].parts[0].all(*NAMES)
        nobody_goes = clause.words[0].value == "nobody" and clause.has(Tag.GO, Tag.CARRY)
        if leaves_some_out or is_not_alone or has_company or nobody_goes or not (load or self.boarded):
            self.stop(clause.quote, AMBIGUOUS)
        return load | self.boarded

    def _passengers(self, clause: Clause, state: State) -> People:
        """Those whom a clause names or implies."""
        named = People()
        implied = People(self.rower)
        has_subject = _SUBJECT.match(clause.tags)
        if not has_subject and not self.rower and _needs_subject(clause):
            implied = People(self.subject)
            if clause.has(Tag.WHO):
                self.doubt(clause.quote)
        for at, who in enumerate(clause.all(Tag.WHO)):
            for party in who.all(Tag.PARTY):
                if party.all(Tag.YOU) or (party.all(Tag.HE) and self.rower):
                    continue
                meant = self._meant(clause, party, state, named or self.subject)
                if party.all(Tag.HE, Tag.THEY, Tag.IT):
                    implied |= meant
                elif meant & named and party.all(*words.NUMERALS):
                    self.stop(clause.quote, AMBIGUOUS)  # "2 monks 1 monk" may be two crossings
                else:
                    named += meant
            if has_subject and at == 0:
                self.subject = named | implied
        load = named | implied
        kinds = self.river.cast.by_name
        if any(name not in kinds or n > 1 == kinds[name].number for name, n in load.items()):
            self.stop(clause.quote)  # a family that is not there, or somebody twice
        self.mentioned = (load - self.rower) or self.mentioned
        return load

    def _meant(self, clause: Clause, party: Word, state: State, subject: People) -> People:
        scene = Scene(self._at(state), self.boarded or self.last, subject, self.mentioned)
        meant = meant_by(party, self.river.cast, scene)
        is_bare_count = all(part.tag in words.NUMERALS for part in party.parts) and not self.river.timed
        is_among_others = len(parties(clause.words)) > 1
        is_him = party.all(Tag.HE) and party.start > clause.words[0].start  # "B crosses with him"
        if meant is None or is_him or (is_bare_count and is_among_others):
            self.stop(clause.quote, AMBIGUOUS)
        if party.all(Tag.IT) or (party.all(Tag.PLURAL) and len(party.parts) == 1):
            self.doubt(clause.quote)  # "monks cross" need not mean all of them
        return meant

    def _at(self, state: State, place: int | None = None) -> People:
        """Those at a place, or else where the boat is."""
        assert isinstance(state, RiverState)
        group = state.groups[state.boat if place is None else place]
        return People(dict(self.river.cast.named(sparse(group))))

    # Everything else

    def note(self, clause: Clause) -> None:
        named = named_in(clause.words, self.river.cast)
        self.mentioned = (named - self.rower) or self.mentioned
        if _LEFT_TOGETHER.fullmatch(clause.tags) and not clause.is_remark:
            places = range(len(self.river.places))
            if not any(named - self.rower <= self._at(self.replay.state, place) for place in places):
                self.stop(clause.quote, DISAGREES)
        if not clause.has(Tag.RULE) and (self._changes_the_load(clause, named) or self._rower_stays(clause)):
            self.stop(clause.quote)

    def _changes_the_load(self, clause: Clause, named: People) -> bool:
        """Whether a clause that is no move puts somebody into the boat, or takes somebody out."""
        aboard = self.last | self.boarded
        if Tag.WITHOUT in clause.opener and (clause.has(Tag.BOAT) or named & aboard):
            return True
        if _STAYS_ABOARD.search(clause.tags) and clause.words[-1].parts and named - self.rower:
            return True
        if _JOINS_THEM.search(clause.tags) and not named <= self._at(self.replay.state):
            return True
        is_a_list = _ALSO_ABOARD.fullmatch(clause.tags) and not clause.is_remark
        if is_a_list and not named:
            return clause.opener.endswith(Tag.AND)  # "plus one"
        if is_a_list and self.has_succeeded and named.total() > 2:
            return False  # "all are across (A, B and C)"
        says_aboard = is_a_list or clause.has(Tag.GO, Tag.CARRY, Tag.WAY, Tag.ARROW, Tag.ROUTE, Tag.BOAT)
        return bool(says_aboard and aboard) and not named <= aboard

    def _rower_stays(self, clause: Clause) -> bool:
        """In "the goat goes back while the farmer stays", he must not be taken to row."""
        told = clause.words[0].parts if clause.tags.startswith(Tag.FACT) else clause.words
        stays = any(word.value == "stay" for word in told[:2])
        others = named_in([told[0]], self.river.cast) - self.rower
        return bool(self.rower) and stays and not others and not clause.is_remark

    def is_true(self, fact: Word) -> bool:
        state = self.replay.state
        if fact.tag == Tag.TOTAL:
            totals = [int(number.value) for number in fact.all(Tag.NUMBER)]
            fitting = {self.replay.cost, len(self.replay.moves)}
            if not fact.all(Tag.TOTAL, Tag.SUMMING):  # "in 10 minutes" may be said of one crossing
                fitting.add(max((self.numbers[name] or 0 for name in self.last), default=0))
            return not totals or totals[-1] in fitting
        cast = self.river.cast
        if fact.tag == Tag.ROW:
            waiting = self._at(state, self.river.start.boat)
            row = [int(number.value) for number in fact.all(Tag.NUMBER)]
            lists_the_times = row == list(self.numbers.values())
            return lists_the_times or row[: len(cast.kinds)] == [waiting[kind.name] for kind in cast.kinds]
        listed = parties(list(fact.parts))
        stated = named_in(list(fact.parts), cast)
        for party in listed:
            if party.all(Tag.IT):
                stated |= self.last - self.rower
            elif _is_everyone(party):
                stated = People({kind.name: kind.number for kind in cast.kinds})
        side = fact.all(Tag.PLACE, Tag.WAY)[-1].value
        if side == "other" and fact.parts[0].tag == Tag.LAND and not stated & self.last:
            # In "he rows over, leaving the wolf on the other side", that may be the side that he left
            return stated <= self._at(state) or stated <= self._at(state, _boat(self.before))
        there = self._at(state, self._place(side))
        is_roll_call = (fact.all(Tag.COLON) or not listed) and all(party.all(*NAMES) for party in listed)
        return stated <= there and (not is_roll_call or there - self.rower <= stated)


def _pointers(clause: Clause) -> list[Word]:
    """The places and the arrows that say where a crossing goes."""
    ends = [route.parts[-1] for route in clause.all(Tag.ROUTE) if route.parts[-2].tag != Tag.FROM]
    return ends + clause.all(Tag.PLACE, Tag.ARROW)


def _is_everyone(party: Word) -> bool:
    """So is "all four", but not "all the monks"."""
    return bool(party.all(Tag.ALL)) and not party.all(*NAMES)


def _gets_in(clause: Clause) -> bool:
    """So do "he picks up the goat" and "he takes it into the boat"."""
    return clause.has(Tag.BOARD) or (clause.has(Tag.CARRY) and clause.has(Tag.BOAT))


def _has_object(clause: Clause) -> bool:
    subject = _SUBJECT.match(clause.tags)
    return Tag.WHO in clause.tags[subject.end() if subject else 0 :]


def _needs_subject(clause: Clause) -> bool:
    """Whether it goes on from the clause before: "takes his wife over", but not "send two monks over"."""
    if not clause.has(Tag.WHO) or clause.has(Tag.WITH):
        return True
    return any(verb.text.endswith("s") or "带" in verb.text for verb in clause.all(Tag.CARRY, Tag.BOARD))


def _boat(state: State) -> int:
    assert isinstance(state, RiverState)
    return state.boat


@lru_cache(64)
def _grammar(river: River) -> Grammar:
    """The puzzle's own names win over initials and nicknames, and all of those over the general words."""
    vocabulary = words.data_file("words.toml")
    lookup = names.passengers(river)
    kinds = (*river.cast.singles, *river.cast.roles)
    initials = [(kind.label.en[0].upper(), kind.name) for kind in kinds if kind.label.en.isascii()]
    spelt = names.Lookup(initials).spellings
    for nicknames in map(str.split, vocabulary["nicknames"]):
        meant = set(filter(None, map(lookup.find, nicknames)))
        if len(meant) == 1:
            spelt |= dict.fromkeys(nicknames, meant.pop())
    places = names.places(river).spellings
    for place in river.places:
        places |= dict.fromkeys(words.spellings(vocabulary["places"].get(place, "")), place)
    entries = [(kind.measure, Tag.FILLER, "") for kind in kinds]
    entries += [(unit, Tag.UNIT, "") for unit in river.unit or ()]
    entries += [(spelling, Tag.PLACE, f"at {place}") for spelling, place in places.items()]
    if river.cast.roles:
        entries += [(spelling, Tag.ROLE, "") for spelling in words.spellings(vocabulary["family"])]
    for spelling, name in (spelt | lookup.spellings).items():
        tag = Tag.NAME if name in river.cast.position else Tag.ROLE
        entries.append((spelling, Tag.PLURAL if spelling in lookup.plurals else tag, name))
    on_foot = ["bridge"] if river.timed or river.scene == "bridge" else []
    lexicon = words.Lexicon(entries, words.general_lexicon("talk", "any", "river", *on_foot))
    timed = ["timed"] if river.timed else []
    return Grammar(lexicon, phrases("any", "river", *timed, "passengers"), _MOVE, _ACTION)
