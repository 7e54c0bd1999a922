"""A sentence about crossings, cut so that each clause holds one trip at most.

Commas and "and" join passengers as well as trips, so the sentence is cut at each, and the parts that cannot
stand alone are joined again.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

from rivercross.answers.clauses import GAPS, STATIC, Clause, brackets, split, with_subjects_joined
from rivercross.answers.passengers import NOUN_PHRASE, NOUNS
from rivercross.answers.tokens import NOTHING, Token, at
from rivercross.words.vocabulary import Tag
from rivercross.words.vocabulary_rivers import TALLIES

VERBS = frozenset({Tag.GO, Tag.CARRY, Tag.SEND})
WAYS = frozenset({Tag.OVER, Tag.BACK, Tag.ARROW, Tag.TO})
MOTION = VERBS | WAYS
_ACTS = VERBS | {Tag.OVER, Tag.BACK, Tag.WITH, Tag.ALONE}
_ROUTE = WAYS | {Tag.PLACE, Tag.FROM, Tag.THE, Tag.STEP}
_BRIEF = _ROUTE | NOUN_PHRASE | {Tag.WITH, Tag.ALONE, Tag.AND, Tag.COMMA}


def trip_clauses(tokens: list[Token]) -> tuple[list[Clause], list[Clause]]:
    """The sentence's own clauses, and those of its asides in brackets."""
    main, asides = _without_asides(tokens)
    return _clauses(main), _clauses(asides)


def is_bare(clause: Clause) -> bool:
    """Whether it only names passengers."""
    return clause.tags <= NOUN_PHRASE | {Tag.NEXT} and clause.tags != {Tag.NEXT}


def _clauses(tokens: list[Token]) -> list[Clause]:
    verbs, lists = _ACTS | {Tag.AND, Tag.LAND}, {Tag.AND, Tag.COMMA, Tag.COLON}
    tokens = with_subjects_joined(_without_idle_words(tokens), NOUN_PHRASE, verbs, lists)
    parts = [part for clause in split(_with_breaks(tokens)) for part in _one_arrow_each(clause)]
    return _join_halves(_join_names(parts))


def _one_arrow_each(clause: Clause) -> list[Clause]:
    """Cut "CC-> <-C" at its spaces, and "CC -> C <-" or "-> CC <- C" at its arrows."""
    tokens = clause.tokens
    arrows = [token for token in tokens if token.tag is Tag.ARROW]
    if len({arrow.value for arrow in arrows}) < 2 or not clause.tags <= NOUNS | {Tag.ARROW}:
        return [clause]
    cuts: tuple[Callable[[Token, Token], bool], ...] = (
        lambda before, token: before.end < token.start,
        lambda before, token: before.tag is Tag.ARROW,
        lambda before, token: token.tag is Tag.ARROW,
        lambda before, token: (
            before.end < token.start and (before.tag is Tag.ARROW) == (token.tag is Tag.ARROW)
        ),
    )
    for is_cut in cuts:
        parts = [Clause(clause.gap)]
        for before, token in zip([NOTHING, *tokens], tokens, strict=False):
            if parts[-1].tokens and is_cut(before, token):
                parts.append(Clause(Tag.THEN))
            parts[-1].add([token])
        if len(parts) == len(arrows) and all(part.has(Tag.ARROW) and part.tags & NOUNS for part in parts):
            return parts
    return [clause]


def _without_asides(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    parts = list(brackets(tokens))
    outside = {part.tag for part in parts if isinstance(part, Token)}
    main: list[Token] = []
    asides: list[Token] = []
    for part in parts:
        if isinstance(part, Token):
            main.append(part)
            continue
        tags = {token.tag for token in part}
        says_who = tags & NOUNS and tags <= _BRIEF and not outside & (NOUNS | {Tag.ALONE})
        says_how = tags & {*WAYS, Tag.WITH, Tag.ALONE} and tags <= _BRIEF and not tags & NOUNS
        if says_who or says_how or (tags <= _BRIEF and at(part, 0).tag is Tag.WITH):
            main += [token.to(Tag.AND) if token.tag is Tag.COMMA else token for token in part]
        elif at(part, 0).tag is Tag.AND:  # "(and the cabbage too)"
            asides += [NOTHING, part[0].to(Tag.WITH), *part[1:]]
        else:
            asides += [NOTHING, *part]
    return main, asides


def _without_idle_words(tokens: list[Token]) -> list[Token]:
    """Drop "with the torch", "the boat" and the numbers of steps, none of which changes a load."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        last, following = at(kept, len(kept) - 1), at(tokens, index + 1)
        if token.tag is Tag.BOAT:
            if last.tag in (Tag.WITH, Tag.AT, Tag.TO) or (last.tag is Tag.AND and following.tag in WAYS):
                kept.pop()
            elif last.tag is Tag.CARRY:
                moves = following.tag in _ACTS | _ROUTE | {
                    Tag.AND,
                    Tag.COMMA,
                }  # unlike "A carries the torch."
                kept[-1] = last.to(Tag.GO if moves else Tag.STATE)
            elif last.tag in GAPS and following.tag in (Tag.CARRY, Tag.COLON) and token.text.isascii():
                kept.append(token)  # it is the subject
        elif token.tag is Tag.PROVISO and last.tag in GAPS and following.tag in (Tag.WITH, Tag.CARRY):
            continue  # "同时把羊带回来"
        elif token.tag is Tag.AND and _means_with(token, kept):
            kept.append(token.to(Tag.WITH))
        elif token.tag is Tag.STEP or _is_tally(last, token, following):
            while at(kept, len(kept) - 1).tag in (Tag.ORDINAL, Tag.OTHER, Tag.THE, Tag.A, Tag.OWN, Tag.AT):
                kept.pop()
            if last.tag is Tag.NUMBER:
                kept[-1] = last.to(Tag.COST)
        elif (
            token.tag is Tag.NUMBER
            and Tag.EACH in (last.tag, at(kept, len(kept) - 2).tag)
            and following.tag not in NOUNS
        ):
            kept.insert(-1 if last.tag is Tag.EACH else -2, token)  # "各回来一个" is "one each comes back"
        elif token.tag in (Tag.GO, Tag.COST, Tag.MUST) and _names_a_walker(tokens, index + 1):
            continue  # "用时1分钟的人"
        elif token.tag is Tag.ORDINAL and following.tag not in (Tag.NAME, Tag.RANK, Tag.PERSON):
            kept.append(token.to(Tag.NEXT))
        elif token.tag is Tag.IS and following.tag in VERBS | {Tag.OVER} and _is_participle(following):
            continue
        elif token.tag is Tag.STATE and token.text.lower() == "have" and last.tag in (Tag.THEN, Tag.BAR):
            kept.append(token.to(Tag.SEND) if following.tag in NOUN_PHRASE else token)  # "have A return"
        else:
            kept.append(token)
    return kept


def _means_with(conjunction: Token, before: list[Token]) -> bool:
    """Whether it joins nothing, as in "再和A一起过桥", where the subject is left unsaid."""
    opens = at(before, len(before) - 1).tag in GAPS and at(before, len(before) - 2).tag not in NOUN_PHRASE
    return opens and conjunction.text.isalpha() and not conjunction.text.isascii()


def _is_tally(number: Token, word: Token, following: Token) -> bool:
    """Whether "11 moves" counts steps, rather than saying that eleven move."""
    return (
        word.text.lower() in TALLIES
        and number.tag is Tag.NUMBER
        and following.tag not in WAYS | {Tag.WITH, Tag.ALONE}
    )


def _names_a_walker(tokens: list[Token], index: int) -> bool:
    minutes, after = at(tokens, index), at(tokens, index + 1)
    described = not after.text.isascii() and (after.tag is Tag.PERSON or minutes.end < after.start)
    return minutes.tag is Tag.QUANTITY and described


def _is_participle(token: Token) -> bool:
    return token.tag is not Tag.OVER or token.text.endswith("ing")


def _with_breaks(tokens: list[Token]) -> Iterator[Token]:
    """The tokens, with a break wherever a new clause starts without one."""
    worded = any(token.tag in VERBS | {Tag.OVER, Tag.BACK} for token in tokens)
    banks = sum(token.tag is Tag.PLACE and after.tag is Tag.COLON for token, after in pairwise(tokens)) > 1
    seen: set[Tag] = set()  # in the clause so far
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        place = at(tokens, index + 1 + (after.tag is Tag.THE)).tag is Tag.PLACE
        between_places = before.tag is after.tag is Tag.PLACE
        if token.tag is Tag.ARROW and token.value and not between_places:
            if (worded and (seen & MOTION or not seen)) or (banks and not index and place):
                token = token.to(Tag.BAR)  # "A returns -> B and C cross", "-> Left: A | Right: B"
        elif token.tag is Tag.TO and not place:
            if not seen & MOTION:
                continue  # "wants to cross"
            token = token.to(Tag.FETCH)
        elif token.tag is Tag.AT and not place and after.tag in (Tag.QUANTITY, Tag.NUMBER, Tag.COST):
            token = token.to(Tag.COST)  # "in 2 minutes"
        elif token.tag in (Tag.CARRY, Tag.WITH, Tag.MUST) and _is_duration(tokens, index + 1):
            token = token.to(Tag.COST)
        if _opens_clause(token, before, after, seen):
            yield token.to(Tag.BAR if token.tag in (Tag.PLACE, Tag.EQUALS, Tag.COST) else Tag.THEN)
            seen = set()
        seen = set() if token.tag in GAPS and token.tag is not Tag.AND else seen | {token.tag}
        yield token


def _is_duration(tokens: list[Token], index: int) -> bool:
    """Whether "2 minutes" here is how long a trip takes, rather than who is taken."""
    return at(tokens, index).tag is Tag.QUANTITY and at(tokens, index + 1).tag in (*GAPS, Tag.COST, Tag.AT)


def _opens_clause(token: Token, before: Token, after: Token, seen: set[Tag]) -> bool:
    if before.tag in GAPS:
        return False
    if token.tag is Tag.PLACE:
        heads_route = Tag.PLACE in seen and before.tag is Tag.ARROW
        return after.tag is Tag.COLON and before.tag not in (Tag.TO, Tag.THE, Tag.FROM) and not heads_route
    if token.tag in (Tag.OVER, Tag.BACK) and after.tag is Tag.COLON:
        return (
            before.tag in NOUNS and not token.text.isascii() and before.end < token.start
        )  # "去：2野人 回：1野人"
    if token.tag in (Tag.LEAVE, Tag.LAND, Tag.FETCH, Tag.EQUALS, Tag.COST):
        denied = after.tag in (Tag.IMPOSSIBLE, Tag.NOT)  # "两个和尚过河是不可能的"
        return bool(seen & MOTION) and not seen & STATIC and not (denied and token.tag is Tag.EQUALS)
    return (
        token.tag in (Tag.CARRY, Tag.WITH) and bool(seen & {Tag.LEAVE, Tag.LAND}) and not token.text.isascii()
    )


def _join_names(clauses: list[Clause]) -> list[Clause]:
    """Give each run of bare names to the clause before it, to the one after it, or part to each."""
    joined: list[Clause] = []
    run: list[Clause] = []
    for clause in [*clauses, Clause(Tag.BAR)]:
        if clause.tokens and is_bare(clause):
            run.append(clause)
            continue
        chain = [*run, clause]
        gaps = [GAPS[part.gap] for part in chain]
        if not (joined and joined[-1].tokens[-1].tag in NOUN_PHRASE):
            gaps[0] = max(gaps[0], GAPS[Tag.COLON])
        if clause.tokens and clause.tokens[0].tag not in NOUN_PHRASE:
            gaps[-1] = max(gaps[-1], GAPS[Tag.COLON])
        widest = max(gaps)
        tied = gaps.count(widest) > 1 and widest < GAPS[Tag.COLON]
        cut = len(gaps) - 1 - gaps[::-1].index(widest)
        for index, (part, gap) in enumerate(zip(chain, gaps, strict=True)):
            if index == cut or gap >= GAPS[Tag.COLON]:
                part.shaky = tied and bool(joined[-1].tags & MOTION)
                joined.append(part)
            else:
                joined[-1].add(part.tokens)
        run = []
    return [clause for clause in joined if clause.tokens]


def _join_halves(clauses: list[Clause]) -> list[Clause]:
    joined: list[Clause] = []
    for clause in clauses:
        if joined and _completes(joined[-1], clause):
            first = joined[-1]
            first.shaky |= clause.gap is Tag.COMMA and bool(first.tags & NOUNS and clause.tags & NOUNS)
            first.shaky |= clause.gap is Tag.COMMA and clause.has(Tag.CARRY) and clause.has(Tag.GO)
            first.shaky |= clause.gap is Tag.BAR and first.tags == {Tag.ARROW}
            first.add(clause.tokens)
        else:
            joined.append(clause)
    return joined


def _completes(first: Clause, second: Clause) -> bool:
    """Whether two neighbours are halves of one trip."""
    if first.tokens[0].tag is Tag.STATE and first.tags <= NOUN_PHRASE | {Tag.STATE} and second.gap is Tag.AND:
        return not first.tokens[0].text.isascii()  # "这样狼和羊都过河了"
    if (first.tags | second.tags) & (STATIC - {Tag.MUST} | {Tag.LEAVE, Tag.LAND, Tag.BOARD, Tag.FETCH}):
        return False
    named, directed = bool(first.tags & NOUNS), bool(first.tags & WAYS)
    if second.tags <= _ROUTE and second.tags & WAYS and named:  # "A and B: left -> right"
        return not directed or (
            second.has(Tag.PLACE) and second.gap is not Tag.THEN and not first.has(Tag.PLACE)
        )
    if GAPS[second.gap] > GAPS[Tag.COLON]:
        return (
            first.tags <= _ROUTE
            and directed
            and second.gap is Tag.BAR
            and is_bare(second)
            and first.has(Tag.PLACE, Tag.ARROW)
        )
    if first.tokens[0].tag is Tag.ARROW and first.tags <= NOUN_PHRASE | {Tag.ARROW} and second.gap is Tag.AND:
        return bool(second.tags & MOTION) and not second.has(Tag.ARROW)  # "<- a monk and a monster return"
    if second.gap is Tag.COLON and not named and first.tags & MOTION:  # "Return: one monk"
        return bool(second.tags & MOTION) or (not first.has(Tag.ALONE) and second.tags <= _BRIEF)
    if not second.tags & WAYS:  # "he returns, taking the goat"
        opener = second.tokens[0].tag
        return directed and (opener in (Tag.WITH, Tag.ALONE) or second.has(Tag.ALONG))
    if directed:  # "农夫返回，把羊带回来"
        unladen = not first.has(Tag.CARRY, Tag.WITH, Tag.ALONE) and second.tokens[0].tag in (
            Tag.CARRY,
            Tag.WITH,
        )
        return unladen and first.has(Tag.BACK) and second.has(Tag.BACK)
    if not second.tags & NOUNS:  # "he takes the goat and crosses"
        sets_off = first.has(Tag.GO) and second.has(Tag.BACK)
        return named and not (second.has(Tag.ALONE) or sets_off)
    takes = first.tags & (VERBS | {Tag.WITH}) and first.tokens[-1].tag in NOUN_PHRASE  # "take A and B across"
    return (
        bool(takes)
        and second.tokens[0].tag in NOUN_PHRASE
        and not (first.tags & VERBS and second.tags & VERBS)
    )
