"""Asking the user's own language model to rewrite an answer, and holding it to what the answer says."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from rivercross.answers import transcripts as words
from rivercross.answers.claims import Claim
from rivercross.answers.exact.forms import Forms
from rivercross.answers.replay import Player, Replay, Unreadable
from rivercross.answers.sections import answer_in
from rivercross.support.errors import RivercrossError
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_SECONDS = 120.0
_MOST_OPENINGS = 100  # of JSON objects, that are tried in a reply


class NoTranscript(RivercrossError):
    """The transcriber was of no help."""


@dataclass(frozen=True)
class Command:
    """A program, run without a shell, that reads a request and writes a reply."""

    line: str
    timeout: float | None = None

    def __call__(self, request: str) -> str:
        seconds = self.timeout or _SECONDS
        arguments = self.line if os.name == "nt" else shlex.split(self.line) or [""]
        try:
            done = subprocess.run(
                arguments, input=request.encode(errors="replace"), capture_output=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise NoTranscript(words.TOO_SLOW.given(seconds=f"{seconds:g}")) from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise NoTranscript(words.EXITED.given(exit_code=done.returncode, said=quoted(said)))
        return done.stdout.decode(errors="replace")


def transcript(
    text: str,
    transcriber: Callable[[str], str],
    forms: Forms,
    play: Player,
    read_move: Callable[[Any, str], Any],
) -> Replay | Claim:
    """What the transcriber makes of an answer. It is told the names but not the rules, so it cannot solve."""
    answer = answer_in(text)
    fence = sha256(answer.encode(errors="replace")).hexdigest()[:16]  # which the answer cannot hold
    try:
        reply = transcriber(words.REQUEST.format(notation=forms.notation(), fence=fence, answer=answer))
    except NoTranscript:
        raise
    except Exception as error:  # the user's own code, or their model's client
        raise NoTranscript(
            words.FAILED.given(error=quoted(f"{type(error).__name__}: {error}", 200))
        ) from None
    match _last_object(reply):
        case {"unclear": True}:
            raise NoTranscript(words.DECLINED.given())
        case {"impossible": str(quote), **rest} if not rest.get("moves"):
            return Claim(_found(answer, [quote])[0])
        case {"moves": [*steps]} if steps and all(_is_step(step) for step in steps):
            quotes = _found(answer, [step["quote"] for step in steps])
            replay = _played([step["move"] for step in steps], forms, play)
            replay.quotes = quotes[: len(replay.quotes)]
            _refuse_other_moves(replay, read_move)
            return replay
    raise NoTranscript(words.NO_TRANSCRIPT.given(shown=quoted(reply)))


def with_cause(why: Reason, cause: Message) -> Reason:
    """The reader's own reason, with its code and its fields, and then why the transcriber did not help."""
    return why.reworded(words.BOTH.given(reason=why, cause=cause))


def _last_object(reply: object) -> object:
    """Models wrap JSON in talk and in code fences."""
    if isinstance(reply, str):
        openings = [found.start() for found in re.finditer(r'\{\s*"(?:moves|impossible|unclear)"', reply)]
        for start in reversed(openings[-_MOST_OPENINGS:]):
            try:
                return json.JSONDecoder().raw_decode(reply, start)[0]
            except (ValueError, RecursionError):
                continue
    return None


def _is_step(step: object) -> bool:
    return (
        isinstance(step, dict)
        and isinstance(step.get("quote"), str)
        and isinstance(step.get("move"), str | list)
    )


def _found(answer: str, quotes: list[str]) -> list[str]:
    """Each quote must be whole words of the answer, after the one before."""
    answer, quotes = " ".join(answer.split()), [" ".join(quote.split()) for quote in quotes]
    end = 0
    for quote in quotes:
        found = re.compile(rf"(?<![A-Za-z]){re.escape(quote)}(?![A-Za-z])").search(answer, end)
        if not (quote and found):
            raise NoTranscript(words.FALSE_QUOTE.given(shown=quoted(quote)))
        end = found.end()
    return quotes


def _played(moves: list[object], forms: Forms, play: Player) -> Replay:
    listed = json.dumps(moves, ensure_ascii=False)
    try:
        written = forms.listed(listed)
    except Unreadable:
        written = None
    if written and written.steps == len(moves) and not (replay := play(written.reading)).doubt:
        return replay
    raise NoTranscript(words.NO_TRANSCRIPT.given(shown=quoted(listed)))


def _refuse_other_moves(replay: Replay, read_move: Callable[[Any, str], Any]) -> None:
    """Where a quote can be read without help, the transcriber must not have put it right."""
    for state, quote, move in zip(replay.states(), replay.quotes, replay.moves, strict=False):
        try:
            if read_move(state, quote) != move:
                raise NoTranscript(words.OTHER_MOVE.given(shown=quoted(quote)))
        except Unreadable:
            continue
