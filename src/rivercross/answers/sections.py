"""Which part of a reply is the answer, and that part as plain text."""

import re
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import pairwise

from rivercross.answers import verdicts, vocabulary, vocabulary_cues
from rivercross.answers.replay import Unreadable
from rivercross.support import limits

_THINKING = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)
_TAG = re.compile(r"<(/?)(?:final_?)?(?:answer|solution)>", re.IGNORECASE)
_EXAMPLE = re.compile(vocabulary_cues.EXAMPLE)
_FRESH_START = re.compile(vocabulary_cues.FRESH_START)
_SOLUTION = re.compile(vocabulary_cues.SOLUTION_HEADING, re.MULTILINE)
FINAL = re.compile(vocabulary_cues.FINAL, re.MULTILINE)

_SIMPLIFIED = {ord(pair[0]): pair[1] for pair in vocabulary.TRADITIONAL.split()} | {ord("İ"): "I"}
_SIGNS = {
    **{ord("①") + n: f" ({n + 1}) " for n in range(20)},
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    **dict.fromkeys(map(ord, "‐‑−"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\ufe0f\u200b"), ""),
}
_MOST_TAGS, _LONGEST_INTRODUCTION = 20, 400
_LONGEST_LIGATURE = 4
_MOST_SOLUTIONS = 8
_MARKUP = (
    (re.compile(r"\\(?:to|(?:long)?rightarrow)\b", re.IGNORECASE), "→"),
    (re.compile(r"\\(?:long)?leftarrow\b", re.IGNORECASE), "←"),
    (re.compile(r"\\(?:text\w{0,2}|mathrm|mathbf|boxed) ?\{([^{}]*+)\}"), r"\1"),
    (re.compile(r"\\(?:text\w{0,2}|boxed|quad)\b|\\[()\[\], ]"), " "),
    # Bold words that open an item are its heading.
    (
        re.compile(r"^([-+*\d.)# \t]{0,12})\*\*([^*\n]{12,200}?)[.:。]?\*\*[.:]?(?= +[A-Z])", re.MULTILINE),
        r"\1\2:",
    ),
    (re.compile(r"</?(?:p|li)>|<br ?/?>(?![^\n]{0,300}\|)"), "\n"),  # but a table's row stays on one line
    (re.compile(r"\*\*++|__++|`++|\$|\\(?=[{}])|</?(?:strong|em|b|i|code|ol|ul)>"), ""),
    (re.compile(r" (?:\\\\|//)(?= )"), ";"),
    (re.compile(r"\b(Mrs?|Ms|Dr)\."), r"\1"),
)


def text_of(reply: object) -> str:
    """A text; or lists of names; or chat messages, of which the last assistant's counts."""
    messages = [reply] if isinstance(reply, Mapping) else reply if isinstance(reply, list | tuple) else []
    if messages and all(isinstance(each, Mapping) and "role" in each for each in messages):
        said = [each.get("content") for each in messages if each["role"] == "assistant"]
        reply = _joined(said[-1]) if said else ""
    elif isinstance(reply, Mapping | list | tuple):
        reply = _as_json(reply)
    if not isinstance(reply, str):
        raise Unreadable("", verdicts.NO_ANSWER)
    if len(reply) > limits.ANSWER_BYTES:
        raise Unreadable(reply, verdicts.TOO_LONG)
    return reply


def _joined(content: object) -> object:
    """A message's content may be a list of parts, some of which are thinking or pictures."""
    if isinstance(content, str) or not isinstance(content, Sequence):
        return content
    parts = [{"text": part} if isinstance(part, str) else part for part in content]
    kinds = ("text", "output_text")
    texts = (
        part.get("text") for part in parts if isinstance(part, Mapping) and part.get("type", "text") in kinds
    )
    return "".join(text for text in texts if isinstance(text, str))


def _as_json(data: object) -> str | None:
    import json

    try:
        return json.dumps(data, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        return None


def answer_in(text: str) -> str:
    """After any thinking: what is in the last answer tags, or else follows those that are only examples."""
    if "<" not in text:
        return text
    if thinking := list(_THINKING.finditer(text)):
        if not thinking[-1][1]:
            raise Unreadable(text[thinking[-1].start() :], verdicts.STILL_THINKING)
        text = text[thinking[-1].end() :]
    end, last, examples = len(text), None, False
    for tag in reversed(deque(_TAG.finditer(text), _MOST_TAGS)):
        if tag[1]:
            end, last = tag.start(), last or tag.end()
        elif introduces_example(text[max(tag.start() - _LONGEST_INTRODUCTION, 0) : tag.start()]):
            end, last = tag.start(), last or len(text)
            examples = True
        else:
            return text[tag.end() : end]
    return text[last:] if examples else text


def introduces_example(before: str) -> bool:
    """Whether the sentence that this text breaks off in is one like "If there is no solution, write"."""
    sentence = re.split(r"[.!?]\s|[。！？]|(?<![:：])\n", re.sub(r"([:：])\s+", r"\1", before))[-1]
    return bool(_EXAMPLE.search(sentence.lower()))


def simplified(text: str) -> str:
    """Character for character, so that a place in the result is the same place in the text."""
    return text if text.isascii() else text.translate(_SIMPLIFIED)


def folded(text: str) -> str:
    return simplified(text).lower()


def narrow(text: str) -> str:
    """With ordinary digits, letters and signs in place of wide and ornate ones."""
    if text.isascii():
        return text
    forms = {ord(sign): unicodedata.normalize("NFKC", sign) for sign in set(text)}
    return text.translate(
        {code: form for code, form in forms.items() if len(form) <= _LONGEST_LIGATURE} | _SIGNS
    )


def plain(text: str) -> str:
    """Without the marks of Markdown, HTML and LaTeX."""
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text


def after_fresh_start(text: str) -> str:
    """What comes before "let me start over" was given up."""
    return _after_last(_FRESH_START, vocabulary_cues.FRESH_START_HINTS, text)


def numbered_solutions(text: str) -> list[str]:
    """The parts of a text under headings such as "Solution 1" and "Solution 2", if it has a few."""
    starts = [found.start() for found in _SOLUTION.finditer(folded(text[: limits.PROSE_CHARACTERS]))]
    edges = [0, *starts[1:], len(text)] if 1 < len(starts) <= _MOST_SOLUTIONS else []
    return [text[start:end] for start, end in pairwise(edges)]


def after_final_mark(text: str) -> str:
    return _after_last(FINAL, vocabulary_cues.FINAL_HINTS, text)


def hinted(hints: str, text: str) -> bool:
    """Whether it has any of these words, which is far quicker to tell than whether a cue matches."""
    return any(map(text.__contains__, hints.split("|")))


def _after_last(cue: re.Pattern[str], hints: str, text: str) -> str:
    tail = text[-2 * limits.PROSE_CHARACTERS :]
    lower = folded(tail)
    ends = [mark.end() for mark in cue.finditer(lower)] if hinted(hints, lower) else []
    return tail[ends[-1] :] if ends else text
