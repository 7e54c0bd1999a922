"""From what is said about jugs to pours."""

from collections.abc import Iterator

from rivercross.answers import verdicts, vocabulary
from rivercross.answers.clauses import Clause, Link, clauses
from rivercross.answers.jug_words import By, Jug, JugWords
from rivercross.answers.pourings import INTO_DRAIN, VERB, VERBLESS, Level, Pourer, Pouring, pouring, stated
from rivercross.answers.prose import legends
from rivercross.answers.prose.interpreting import Grammar, Interpreter
from rivercross.answers.prose.statements import Plan, Role, Statement
from rivercross.answers.replay import Replay, Unreadable
from rivercross.answers.tokens import Token, is_gerund, pattern, shape_of
from rivercross.answers.vocabulary import Tag
from rivercross.rules.jugs import TAP, Jugs

_VERBS = "POUR FILL TOP_UP EMPTY"
_NO_POUR = pattern(
    f"NOT | RULE | EMPTY EARLIER $ | ^ [{_VERBS}] IS | ^ TO [{_VERBS}]"
    f" | ^ (?![THE FROM WITH]) [^{_VERBS}]* (?:IS [^{_VERBS}] | [A TALK] [{_VERBS}])"
)
_EXPLAINS = pattern(f"^ [^{_VERBS}]* [MUST TALK IS EARLIER]")
_NO_FACT = pattern("NOT | RULE | MUST | OR | EARLIER | NOUN AND NOUN IS | EQUALS NOUN EQUALS")
_STRANGER = pattern("[TO FROM] A? UNKNOWN (?!TAP) | NOUN OR | OR [NOUN POUR FILL EMPTY]")
_LISTED = pattern("[FILL EMPTY THE] (?:NOUN [AND COMMA]{1,2})+ NOUN")
_UNKNOWN_VERB = pattern("UNKNOWN [^IS TALK NOT RULE MUST EQUALS]* NOUN [^IS TALK NOT RULE MUST EQUALS]*")
_UNTIL_FULL = pattern("(?:NOUN IS?)? [FULL TOP_UP FILL]")


class JugGrammar(Grammar):
    def __init__(self, words: JugWords, text: str) -> None:
        self.jugs = jugs = words.jugs
        legend = legends.by_number(text, dict(zip(jugs.names, jugs.sizes, strict=True)), words.lexicon)
        self._words = JugWords(jugs, legend) if legend else words

    def interpreter(self, replay: Replay, plan: Plan) -> Interpreter:
        return _Pours(self.jugs, replay, plan)

    def statements(self, line: str) -> list[Statement]:
        said: list[Statement] = []
        link = Link.AND
        for clause in clauses(line, self._words.tokens):
            link, count = max(link, clause.link), len(said)
            if clause.opener in vocabulary.UNTIL.split() and said and _UNTIL_FULL.fullmatch(clause.shape):
                said[-1] = _until_full(said[-1], clause)
            said += self._read(clause._replace(link=link))
            link = Link.AND if len(said) > count or clause.link is Link.BRACKET else link
        return said

    def _read(self, clause: Clause) -> Iterator[Statement]:
        words, _, shape, link, opener = clause
        is_remark = bool(opener or _NO_POUR.search(shape))
        if shape == Tag.REPEAT:
            yield Statement(Role.PART, words, link)
        elif Tag.VAGUE in shape and (not is_remark or opener in vocabulary.UNTIL.split()):
            yield Statement(Role.VAGUE, words, link)
        elif (VERB.search(shape) or VERBLESS.fullmatch(shape)) and not is_remark:
            yield from self._pourings(clause)
        elif VERB.search(shape) and Tag.NOUN in shape and not opener and Tag.IS not in shape:
            yield Statement(Role.MENTION, words, link)
        elif not _NO_FACT.search(shape):
            levels = stated(clause)
            is_reason = opener in vocabulary.REASONS.split()
            yield from (Statement(Role.FACT, words, link, level, is_reason) for level in levels)
            if not levels and not opener and _UNKNOWN_VERB.fullmatch(shape):
                yield Statement(Role.MENTION, words, link)

    def _pourings(self, clause: Clause) -> Iterator[Statement]:
        """One that explains, as in "filling it" or "you can pour 1 litre", may be the last pour again."""
        words, tokens, shape, link, _ = clause
        verb = next((token for token in tokens if VERB.match(token.tag)), None)
        explains = bool((verb and is_gerund(verb)) or _EXPLAINS.search(shape))
        try:
            if _STRANGER.search(shape):
                raise Unreadable(words)
            pourings = [pouring(clause.of(each)) for each in self._one_by_one(tokens)]
        except Unreadable:
            yield Statement(Role.MENTION if explains else Role.UNCLEAR, words, link)
        else:
            for at, each in enumerate(pourings):
                yield Statement(Role.MOVE, words, Link.AND if at else link, each, explains)

    def _one_by_one(self, tokens: list[Token]) -> list[list[Token]]:
        """ "Fill A and B", and "empty both", as a clause for each jug."""
        shape = shape_of(tokens)
        if listed := _LISTED.search(shape):
            start, end = listed.start() + 1, listed.end()
            jugs = [token for token in tokens[start:end] if token.tag is Tag.NOUN]
        elif (start := shape.find(Tag.NOUN)) >= 0 and tokens[start].value.by is By.EACH:
            end = start + 1
            jugs = [tokens[start]._replace(value=Jug(By.NAME, (name,))) for name in self.jugs.names]
        else:
            return [tokens]
        return [[*tokens[:start], jug, *tokens[end:]] for jug in jugs]


def _until_full(pour: Statement, clause: Clause) -> Statement:
    """In "pour the 5 litres until B is full", B is the target, and the 5 litres are only what there is."""
    if pour.role is not Role.MOVE or pour.meaning.verb is not Tag.POUR:
        return pour
    named = clause.tokens[0].value if clause.shape[0] == Tag.NOUN else None
    target = pour.meaning.target or (named if _is_named(named) else None)
    return pour._replace(meaning=pour.meaning._replace(target=target, at_most=True))


def _is_named(jug: Jug | None) -> bool:
    return jug is not None and jug.by is not By.IT


class _Pours(Interpreter):
    def __init__(self, jugs: Jugs, replay: Replay, plan: Plan) -> None:
        super().__init__(replay, plan)
        self._pourer = Pourer(jugs, replay, (each.meaning for each in plan.moves if each.meaning))
        self._held: Statement | None = None
        self._sentence: list[Statement] = []  # the pours that "do it again" would mean

    def take(self, statement: Statement) -> bool:
        held, link = self._held, statement.link
        is_beside = (self.in_step or not self.plan.listed) and (statement.tentative or not link.goes_on)
        if statement.meaning is None:
            for each in self._sentence:
                self._hold(each._replace(meaning=each.meaning._replace(words=statement.words)))
        elif held and is_beside and (same := self._as_one(held.meaning, statement)):
            self._held = held._replace(meaning=same)
        elif held and is_beside and self._is_last_word(held.meaning, statement):
            return False
        else:
            self._hold(statement)
            self._sentence = [*self._sentence[-9:] * (link < Link.NEXT), statement]
            if statement.tentative and self.in_step and link.may_explain:
                self.guess(statement.words)
        return True

    def _hold(self, statement: Statement) -> None:
        self.finish()
        self.check_facts()
        self._held = statement

    def finish(self) -> None:
        held, self._held = self._held, None
        if not held:
            return
        written = self._with_source(held.meaning)
        pour = self._pourer.pour(written)
        if not (pour.amount or self.plan.listed) and self.replay.solves:
            return  # "just fill it", said again after the goal is reached
        if pour.source == pour.target:
            raise Unreadable(held.words)  # more likely some other vessel than a jug poured into itself
        if not (pour.amount or (self.plan.listed and self.replay.quotes)):
            self.guess(held.words)  # nobody tells of a pour that moves nothing
        self._pourer.play(written)

    def _with_source(self, written: Pouring) -> Pouring:
        """With no tap, a jug is filled from the only other one that has anything in it."""
        jugs = self._pourer.jugs
        if jugs.tap or written.source or (pour := self._pourer.pour(written)).source != TAP:
            return written
        levels = zip(jugs.names, self.replay.state, strict=True)
        sources = tuple(name for name, level in levels if level and name != pour.target)
        if len(sources) == 1:
            return written._replace(source=Jug(By.NAME, sources))
        if not self.plan.listed or any(len(step) > 1 for step in self.plan.steps):
            raise Unreadable(written.words, verdicts.AMBIGUOUS)
        return written

    def holds(self, level: Level) -> bool:
        return self._pourer.holds(level)

    # One pour, in several clauses

    def _as_one(self, held: Pouring, statement: Statement) -> Pouring | None:
        """The two as one pour, if the second says the first again, or how it is done, or what comes of it."""
        new, link, explains = statement.meaning, statement.link, statement.tentative
        if whole := _completed(held, new, link, explains):
            return whole
        ends = [self._agree(held.source, new.source), self._agree(held.target, new.target)]
        if False in ends or not (explains or link.may_explain) or new.words == held.words:
            return None
        if explains and not _has_ends(new):
            return held  # ", filling it"
        is_other_verb = new.verb not in (held.verb, Tag.POUR) and not explains  # "Pour A into B. Empty A."
        return _combined(held, new) if (True in ends or not _has_ends(held)) and not is_other_verb else None

    def _agree(self, one: Jug | None, other: Jug | None) -> bool | None:
        """None if either leaves it open."""
        if one is None or other is None or By.IT in (one.by, other.by):
            return None
        if By.OTHER in (one.by, other.by):
            return one.by is other.by
        if set(self._pourer.names(one)) & set(self._pourer.names(other)):
            return True
        return None if one.may_be_amount or other.may_be_amount else False

    def _is_last_word(self, held: Pouring, statement: Statement) -> bool:
        """A remark on a plan that has just reached the goal."""
        if not statement.tentative or not statement.link.may_explain:
            return False
        try:
            return self.replay.would_solve(self._pourer.pour(held))
        except Unreadable:
            return False


def _completed(held: Pouring, new: Pouring, link: Link, explains: bool) -> Pouring | None:
    """With the target or the amount, where that is all that the second adds."""
    amount = new.source.number if new.source and new.source.may_be_amount else None
    is_gloss = link is Link.BRACKET or (explains and link is Link.AND and held.source is not None)
    if is_gloss and amount is not None and new.target in (None, INTO_DRAIN):
        return held._replace(amount=amount)  # "(which pours out 1 litre)"
    if held.verb is not Tag.POUR or new.verb is Tag.EMPTY:
        return None
    if link is Link.AND and not (held.target or new.source) and new.verb is not Tag.POUR:
        return held._replace(target=new.target)  # 从A倒水灌满B
    if not (new.target or new.source):
        return held  # "pour it into A, to the brim"
    return held._replace(amount=amount) if amount is not None and not new.target else None


def _has_ends(pouring: Pouring) -> bool:
    return _is_named(pouring.source) or _is_named(pouring.target)


def _combined(held: Pouring, new: Pouring) -> Pouring:
    source, target = (
        min(ends, key=lambda jug: (jug is None, not _is_named(jug), bool(jug and jug.may_be_amount)))
        for ends in ((held.source, new.source), (held.target, new.target))
    )
    verb = Tag.POUR if source and target else new.verb if held.verb is Tag.POUR else held.verb
    amount = new.amount if held.amount is None else held.amount
    return Pouring(held.words, verb, source, target, amount, held.at_most or new.at_most)
