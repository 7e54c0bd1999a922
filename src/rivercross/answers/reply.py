"""Which part of a reply is the answer. Only tags, the end of thinking and a final heading choose."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from rivercross.answers.names import normalised
from rivercross.answers.reading import NO_ANSWER, TOO_LONG, Unreadable
from rivercross.loading.documents import without_repeats
from rivercross.support.limits import ANSWER_BYTES
from rivercross.support.reasons import Reason
from rivercross.support.values import plain_data

BLANK = Reason("no_answer", "the answer is blank")
NOT_A_REPLY = Reason("no_answer", "{shown} is not a text, a list of moves or a model's chat messages")
_STILL_THINKING = Reason("no_answer", "the thinking that starts {shown} never ends, so there is no answer")

# Where thinking begins and ends. The word in a mark says which marks are a pair.
_THOUGHT = r"(think|thought|reason|analy|reflect|scratch|思考|推理|分析)"
_MARK = re.compile(
    rf"""[<◁][|/\w:]{{0,20}}?{_THOUGHT}[|\w]{{0,20}}(?:[ ]\w+="[^"<>]*+")*+[>▷]  # <think>, <|end_of_thought|>
    | \[/?(think|thought|思考)(?:ing)?\]  # [THINK]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CHANNELS = (  # as gpt-oss writes them, with its special tokens or without
    (re.compile(r"<\|channel\|>\s*+final|assistantfinal|<channel\|>"), "</think>"),
    (re.compile(r"<\|channel\|?>|\Aanalysis(?=[A-Z])"), "<think>"),
)
_FIRST_TAG = re.compile(r"\s*+<(?!answer|solution|final)([a-z_]{4,30})>", re.IGNORECASE)  # <notes>
_TAG = re.compile(r"<(/?)(?:final_?)?(?:answer|solution)>", re.IGNORECASE)
_END_OF_TURN = re.compile(r"<\|[\w▁]{1,30}\|>|</s>|<eos>|<pad>|<end_of_turn>")  # <|im_end|>
_FINAL_HEADING = re.compile(
    r"""(?:^|(?<=[.!。]))[ \t#*_>]*+
        (?:(?:(?:my|the|corrected)[ ])?final[ ](?:answer|solution)(?:[ ]is)?|最终(?:答案|方案)[是为]?)
        [ *_]*+(?::[*_]*+|$)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Reply(NamedTuple):
    """What was said, after any thinking."""

    text: str
    is_data: bool  # JSON, which is a list of moves or nothing: it is never searched for an answer


def reply_of(given: object) -> Reply:
    """From a text, chat messages or other data. JSON text counts as the data that it spells."""
    data = _parsed(given)
    if (said := _last_said(data)) is not None:
        data = _parsed(said)
    if data is None:
        data = ""
    is_data = not isinstance(data, str)
    try:
        written = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        raise Unreadable(NOT_A_REPLY, type(given).__name__) from None
    text = normalised(written[: ANSWER_BYTES + 1])  # which may make it many times longer
    if max(len(written), len(text)) > ANSWER_BYTES:
        raise Unreadable(TOO_LONG, written)
    return Reply(text if is_data else _after_thinking(text.rstrip()), is_data)


def _parsed(given: object) -> object:
    if isinstance(given, str) and given.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(given, object_pairs_hook=without_repeats)
    return given if isinstance(given, str) else plain_data(given)


def _last_said(data: object) -> str | None:
    """The text of the model's last message, in the shapes of OpenAI, Anthropic and Gemini."""
    match data:
        case {"choices": [{"message": message}]} | {"candidates": [{"content": message}]}:
            return _last_said([message])
        case {"messages": list(messages)} | {"contents": list(messages)} | {"output": list(messages)}:
            return _last_said(messages)
        case {"role": _}:
            return _last_said([data])
        case list(messages):
            for message in reversed(messages):
                if isinstance(message, dict) and message.get("role") in ("assistant", "model"):
                    content = message.get("content") or message.get("parts") or ""
                    return _text_in(content) if message.get("channel") in (None, "final") else None
    return None


def _text_in(content: object) -> str | None:
    """A message's content may be a list of parts, some of which are reasoning, pictures or calls."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else None
    text = ""
    for part in content:
        match part:
            case str():
                text += part
            case {"text": str(words)} if part.get("type", "text") in ("text", "output_text"):
                text += "" if part.get("thought") else words
    return text


def _after_thinking(text: str) -> str:
    """What follows the thinking. Marks within it do not end it, and its opening may be in the prompt."""
    for channel, tag in _CHANNELS:
        text = channel.sub(tag, text)
    opening = None
    answer_starts = 0
    for mark in _MARK.finditer(text):
        if not re.search(r"/|(?<![a-z])end", mark[0], re.IGNORECASE):
            opening = opening or mark
        elif opening is None or _word_in(mark) == _word_in(opening):
            is_afterthought = opening and text[answer_starts : opening.start()].strip()
            if is_afterthought and mark.end() == len(text):
                raise Unreadable(NO_ANSWER, text)  # what was said before it is a draft, and yet not blank
            opening = None
            answer_starts = mark.end()
    first_tag = _FIRST_TAG.match(text)
    if first_tag and not answer_starts and f"</{first_tag[1]}>" not in text:
        opening = first_tag  # thinking under some other name
    if opening:
        raise Unreadable(_STILL_THINKING, text[opening.start() :])
    return _END_OF_TURN.sub("", text[answer_starts:])


def _word_in(mark: re.Match[str]) -> str:
    return (mark[1] or mark[2]).lower()


class Tagged(NamedTuple):
    """The last answer tags of a text."""

    before: str
    inside: str
    words_after: str  # empty if the tags end the text, but for punctuation and Markdown


def last_tags(text: str) -> Tagged | None:
    """None if the text has no tags, or if its last are not closed.

    >>> last_tags("So: **<answer>impossible</answer>**.")
    Tagged(before='So: **', inside='impossible', words_after='')
    """
    tags = list(_TAG.finditer(text))[-2:]
    if [tag[1] for tag in tags] != ["", "/"]:
        return None
    opening, closing = tags
    after = text[closing.end() :]
    words_after = after if re.search(r"[^\W_]", after) else ""
    return Tagged(text[: opening.start()], text[opening.end() : closing.start()], words_after)


def split_at_final_heading(text: str) -> tuple[str, str]:
    """What precedes the last heading such as "Final answer:", and what follows it."""
    headings = list(_FINAL_HEADING.finditer(text))
    if not headings:
        return text, ""
    return text[: headings[-1].start()], text[headings[-1].end() :]
