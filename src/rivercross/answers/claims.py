"""What an answer says of itself: that there is no solution, or that a plan is wrong or one of two."""

import re
from typing import NamedTuple

from rivercross.answers import verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.replay import Unreadable
from rivercross.answers.sections import folded, hinted

_SENTENCE = re.compile(r"(?:[^.!?。;\n]|\.(?=\d)){1,600}+\??")
_DENIAL = f"{cues.IMPOSSIBLE}|{cues.CANNOT}"
_ANY_CUE = re.compile(f"{cues.NO_SOLUTION}|{_DENIAL}|{cues.SOLVABLE}")
_OUTRIGHT = re.compile(f"{cues.NO_SOLUTION}|{cues.BARE_SUBJECT.replace('{cannot}', _DENIAL)}")
_SHORT = re.compile(f"(?:{cues.SHORT_CLAIM})(?=[:.。]|$)")
_JUDGES_NO = re.compile(cues.JUDGES_NO)
_JSON = re.compile(r'\{"status": ?"impossible"')
_CLOSING = 400  # characters
_REACH = 75  # characters after "impossible", within which it is said what is
_LONGEST_CLAIM = 100_000
_ADVICE = re.compile(f"{cues.WITHDRAWAL}|{cues.AMENDMENT}")


class Claim(NamedTuple):
    """A sentence which says that there is no solution."""

    words: str
    firm: bool = True  # "impossible", where "you cannot" may be about something less than the whole task


def short_claim(text: str, *, strict: bool) -> Claim | None:
    """A claim that is all of the text; or with its reason, perhaps under the rules, as `solve` prints it."""
    *above, last = text.strip()[-_LONGEST_CLAIM:].split("\n")
    said = folded(last).strip(" \t.!。:'\"*`[]")
    if not above and (_JSON.match(last) or (not strict and _JUDGES_NO.fullmatch(said))):
        return Claim(last)
    if not (opening := _SHORT.match(said)):
        return None
    rules = [line for line in above[1:] if line.strip()]
    printed = len(rules) > 1 and all(line.startswith(("  ", "- ")) for line in rules)
    reason = said[opening.end() :]
    is_plain = not reason or (
        strict and not re.search(rf"[\[(]|{cues.HEDGE}|{cues.AFTERTHOUGHT}|{cues.SOLVABLE}", reason)
    )
    return Claim(last) if printed or (is_plain and not above) else None


def standing_claim(text: str, max_cost: int | None) -> Claim | None:
    """The last claim that there is no solution, unless the text goes on to say that there is one."""
    claim, denied = None, None
    lower = folded(text)
    for found in _SENTENCE.finditer(lower) if hinted(cues.CLAIM_HINTS, lower) else ():
        sentence = found[0].strip(" #>-*")
        if not (hinted(cues.CLAIM_HINTS, sentence) and (cue := _ANY_CUE.search(sentence))):
            continue
        closing = found.start() > max(len(text) - _CLOSING, _CLOSING)
        hedge = cues.HEDGE if closing else f"{cues.HEDGE}|{cues.SEEMING}"
        ahead = (
            re.sub(cues.PREMISE, "", sentence[: cue.end() + 2], count=1)
            if closing
            else sentence[: cue.end() + 2]
        )
        if re.search(hedge, ahead) or re.search(cues.AFTERTHOUGHT, sentence):
            continue
        if _is_claim(sentence, max_cost):
            firm = bool(re.search(f"{cues.NO_SOLUTION}|{cues.IMPOSSIBLE}", sentence))
            claim = Claim(text[found.start() : found.end()], firm or bool(claim and claim.firm))
            if denied and denied.end() + 2 >= found.start():
                raise Unreadable(claim.words, verdicts.TWO_ANSWERS)  # one flat statement after the other
        elif re.search(cues.SOLVABLE, sentence) and re.search(cues.CHANGE_OF_MIND, sentence):
            claim, denied = None, found
    return claim


def _is_claim(sentence: str, max_cost: int | None) -> bool:
    about_the_limit = max_cost is not None and re.search(rf"\b{max_cost}(?!\d)", sentence, re.ASCII)
    if re.search(cues.NARROWER, sentence) or (re.search(cues.FASTER, sentence) and not about_the_limit):
        return False
    if _OUTRIGHT.search(sentence) or (
        about_the_limit and re.search(f"{cues.IMPOSSIBLE}|{cues.CANNOT_BE}", sentence)
    ):
        return True
    for denial in re.finditer(f"({cues.IMPOSSIBLE})|{cues.CANNOT}", sentence):
        subject = re.split("[,:]", sentence[: denial.start()])[-1] if denial[1] else ""
        about = subject + sentence[denial.start() : denial.end() + _REACH]
        task = cues.THE_TASK if denial[0] == cues.MAY_NOT else f"{cues.THE_TASK}|{cues.TO_CROSS}"
        if re.search(task, about) or (about_the_limit and str(max_cost) in about):
            return True
    return False


def withdrawal(text: str) -> str | None:
    """The first sentence that takes a plan back or changes it, other than in a supposed case."""
    lower = folded(text)
    for found in _SENTENCE.finditer(lower) if _ADVICE.search(lower) else ():
        is_variant = re.search(cues.VARIANT, found[0]) and not re.search(cues.WITHDRAWAL, found[0] + ".")
        if _ADVICE.search(found[0] + ".") and not (is_variant or re.search(cues.SUPPOSING, found[0])):
            return text[found.start() : found.end()]
    return None


def offers_choice(text: str) -> bool:
    """Whether the text between two plans offers them both, rather than the later one."""
    return bool(re.search(cues.ALTERNATIVE, folded(text), re.MULTILINE)) and not withdrawal(text)
