"""Passengers in words: "2 monks, 1 monster" in a table, and "the farmer and the goat" in a sentence."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, count

from rivercross.rules.cast import Cast, Group, Kind, Load, sparse
from rivercross.support.messages import AND, COMMA, Label, Lang, Message, Subject, Text, listed
from rivercross.wording import nouns

_MOST_MEMBERS = 12  # past this, members of families are named in runs
_MOST_SINGLES = 40  # past this, those at a place are only counted


def plural(kind: Kind) -> Label:
    return kind.plural or nouns.plural_of(kind.label)


def is_individual(kind: Kind) -> bool:
    """A file that gives a plural means a kind, even where there is just one of it."""
    return kind.number == 1 and (bool(kind.family) or not kind.plural)


def numbered(kind: Kind, n: int) -> Text:
    """ "1 wolf", "2 monks"."""
    several = n != 1 and not is_individual(kind)
    return nouns.COUNTED.given(n=str(n), measure=kind.measure, noun=plural(kind) if several else kind.label)


def counted(kind: Kind, n: int) -> Text:
    """ "2 monks"; or just "wolf" where there is only the one."""
    return kind.label if n == 1 and is_individual(kind) else numbered(kind, n)


def definite(kind: Kind, n: int) -> Text:
    """ "2 monks", "the wolf", "Alice"."""
    return nouns.the(kind.label) if n == kind.number == 1 else numbered(kind, n)


def introduced(kind: Kind, n: int) -> Text:
    """ "2 monks", "a wolf", "Alice"."""
    if n == 1 and nouns.is_common_noun(kind.label):
        return nouns.JUST_ONE.given(who=nouns.one(kind.label), measure=kind.measure)
    return definite(kind, n)


def any_one(kind: Kind) -> Text:
    """ "a monk", "the wolf"."""
    return nouns.the(kind.label) if kind.number == 1 else nouns.one(kind.label)


def each_one(kind: Kind) -> Text:
    """ "each monk", "the wolf"."""
    return (
        nouns.the(kind.label) if kind.number == 1 else nouns.EACH.given(noun=kind.label, measure=kind.measure)
    )


def all_of(kind: Kind) -> Text:
    """ "the monks", "the wolf"."""
    return nouns.the(kind.label) if kind.number == 1 else nouns.THE.given(noun=plural(kind))


def describe(cast: Cast, load: Load) -> Text:
    """Everyone in a load, for a table."""
    return listed(_named(cast, load, counted), None) if load else nouns.NOBODY


def party(
    cast: Cast, load: Load, name: Callable[[Kind, int], Text] = definite, last: Message = AND
) -> Subject:
    """Everyone in a load, for a sentence."""
    if not load:
        return Subject(nouns.NOBODY, 1)
    return Subject(listed(_named(cast, load, name), last), sum(n for _, n in load))


def describe_place(cast: Cast, group: Group) -> Text:
    """Those at a place, or only their number if they are a great many."""
    singles = group[: len(cast.singles)]
    if len(singles) - singles.count(0) > _MOST_SINGLES:
        return nouns.HEAD_COUNT.given(n=sum(group))
    return describe(cast, sparse(group))


def place_writer(cast: Cast, lang: Lang) -> Callable[[Group], str]:
    """`describe_place` for a long table, which says each "2 monks" once and then only joins strings."""
    said = lru_cache(4096)(lambda at, n: counted(cast.kinds[at], n).say(lang))
    comma, most = COMMA.say(lang), _MOST_MEMBERS if cast.roles else _MOST_SINGLES

    def write(group: Group) -> str:
        if 0 < len(group) - group.count(0) <= most:
            return comma.join(map(said, compress(count(), group), filter(None, group)))
        return describe_place(cast, group).say(lang)

    return write


def _named(cast: Cast, load: Load, name: Callable[[Kind, int], Text]) -> list[Text]:
    if len(load) <= _MOST_MEMBERS:
        return [name(cast.kinds[at], n) for at, n in load]
    members = [cast.kinds[at] for at, _ in load if cast.kinds[at].family]
    singles = [name(cast.kinds[at], n) for at, n in load if not cast.kinds[at].family]
    runs = (run for role in cast.roles for run in _runs(kind for kind in members if kind.role == role.name))
    return [*singles, *runs]


def _runs(members: Iterable[Kind]) -> Iterator[Text]:
    """ "wife1 to wife40, wife42", for banks too crowded to name everyone."""
    runs: list[list[Kind]] = []
    for member in members:
        if runs and runs[-1][-1].family == member.family - 1:
            runs[-1].append(member)
        else:
            runs.append([member])
    for run in runs:
        if len(run) > 2:
            yield nouns.FAMILY_RUN.given(first=run[0].label, last=run[-1].label)
        else:
            yield from (member.label for member in run)
