"""Puzzle files as text: TOML or JSON in, TOML out."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from rivercross.loading.condition_parser import TOO_DEEP
from rivercross.loading.entry import TOO_MANY_DIGITS, not_a_name
from rivercross.support import files, limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import printable, quoted

_STRINGS_AND_COMMENTS = (  # a string that is never closed runs to the end of its line, or of the file
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)',  # """several lines"""
    r"'''.*?(?:'{3,5}|\Z)",  # '''the same, with no escapes'''
    r'"(?:\\.|[^"\\\n])*"?',  # "one line"
    r"'[^'\n]*'?",  # 'the same, with no escapes'
    r"#[^\n]*",  # a comment
)
_STRING_OR_COMMENT = re.compile(f"({'|'.join(_STRINGS_AND_COMMENTS)})", re.DOTALL)
_NOT_VALID = Reason("bad_syntax", "not valid {language}: {detail}")


# Reading


def read_document(path: str, encoding: str | None = None) -> object:
    """What a TOML or JSON file holds, not yet checked."""
    too_many = Message("too many bytes for a puzzle file")
    with files.open_bytes(path) as stream:
        text = files.read_text(stream, path, limit=limits.FILE_BYTES, what=too_many, encoding=encoding)
    if path.lower().removesuffix(".txt").endswith((".json", ".jsonl")):
        return _parse(_parse_json, text)
    return _parse(_parse_toml, text)


def parse_inline(text: str) -> object:
    """A puzzle as JSON text, from an argument or a cell."""
    try:
        return _parse(_parse_json, text)
    except BadInput as error:
        raise BadInput(error.message) from None  # its line would be taken for a line of some file


def _parse(parser: Callable[[str], object], text: str) -> object:
    try:
        return parser(_normalized(text))
    except RecursionError:
        raise BadInput(limits.too_large(TOO_DEEP, limits.CONDITION_LEVELS)) from None
    except BadInput:
        raise
    except ValueError:  # Python's own limit on the digits of an integer
        raise BadInput(limits.too_large(TOO_MANY_DIGITS, limits.NUMBER_DIGITS)) from None


def _normalized(text: str) -> str:
    """The text with full-width signs, digits and spaces made plain, outside its strings and comments."""
    if text.isascii():
        return text
    parts = _STRING_OR_COMMENT.split(text)  # every other part is a string or a comment
    parts[::2] = [normalize("NFKC", part) for part in parts[::2]]
    return "".join(parts)


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, strict=False, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        if error.msg == "Extra data" and line.startswith("{"):
            rows = Reason(
                "bad_syntax", "this file has more than one puzzle; put one row in a file of its own"
            )
            raise BadInput(rows) from None
        fault = _curly_quotes(line) or _NOT_VALID.given(language="JSON", detail=error.msg)
        raise BadInput(fault, line=error.lineno) from None


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object's pairs as a dict. A key given twice is refused, since either value may be meant."""
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(Reason("bad_syntax", "the key {shown} is given twice", shown=quoted(key)))
        table[key] = value
    return table


def _parse_toml(text: str) -> object:
    # The TOML reader takes quadratic time over the parts of a dotted key.
    bare_lines = _STRING_OR_COMMENT.sub("", text).split("\n")
    limits.check_size(max(line.count(".") for line in bare_lines), limits.CONDITION_LEVELS, TOO_DEEP)
    try:
        return tomllib.loads(text, parse_float=_float_unless_nan)
    except tomllib.TOMLDecodeError as error:
        detail, _, position = str(error).rpartition(" (at ")  # "line 3, column 8)" or "end of document)"
        lines = text.rstrip("\n").split("\n")
        number = len(lines)
        if found := re.match(r"line (\d+)", position):
            number = min(number, int(found[1]))
        line = lines[number - 1][:1000]
        fault = _curly_quotes(line) or _common_mistake(line)
        raise BadInput(fault or _NOT_VALID.given(language="TOML", detail=detail[:200]), line=number) from None


def _float_unless_nan(text: str) -> float | str:
    return text if "nan" in text else float(text)  # NaN would count as a key left out


def _common_mistake(line: str) -> Reason | None:
    """Advice for a line of TOML that has a key or a value without the quotes that it needs."""
    bare = _STRING_OR_COMMENT.sub('""', line)
    keys = re.findall(r"(?:^|[{,.])\s*(\w[\w -]*?)\s*[=.]", bare)  # red knight = 1
    keys += re.findall(r"^\s*\[+(\w+)", bare)  # [角色]
    for key in keys:
        if " " in key:
            return not_a_name(key, example=re.sub(r"[ -]+", "_", key))
        if not key.isascii():
            return Reason("bad_syntax", 'a key that is not ASCII needs quotes: "{name}"', name=key)
    words = re.findall(r"=\s*\[?\s*([^\W\d][^,\]}\"]*)", bare)  # never = wolf and goat
    for word in map(str.strip, words):
        if word.lower() not in ("true", "false"):
            return Reason("bad_syntax", 'text needs quotes: "{text}"', text=word[:60])
        if not word.islower():
            return Reason("bad_syntax", "write true and false in lower case")
    return None


def _curly_quotes(line: str) -> Reason | None:
    """Curly quotes inside a string are the user's own, unless one was meant to close it."""

    def unless_closed(found: re.Match[str]) -> str:
        text = found[0]
        is_closed = text.startswith("#") or text[0] == text[-1]
        return "" if is_closed else text

    if re.search("[“”‘’]", _STRING_OR_COMMENT.sub(unless_closed, line)):
        return Reason("bad_syntax", 'curly quotes are not allowed here; type straight ones: "')
    return None


# Writing


def write_document(document: Mapping[str, Any]) -> str:
    """A TOML file in the manual's style: a header for each top-level table, and the rest inline."""
    import tomlkit

    def inline(value: object) -> Any:
        if isinstance(value, str):  # JSON's escapes are those that every version of TOML reads
            return tomlkit.value(printable(json.dumps(value, ensure_ascii=False)))
        if isinstance(value, Mapping):
            table = tomlkit.inline_table()
            table.update({key: inline(item) for key, item in value.items()})
            return table
        if isinstance(value, Sequence):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array.multiline(any(isinstance(item, Mapping) for item in value))
        return value

    def lines(table: Mapping[str, object]) -> str:
        pairs = [(tomlkit.key(key), tomlkit.item(inline(value))) for key, value in table.items()]
        return "".join(f"{key.as_string()} = {value.as_string()}\n" for key, value in pairs)

    top: dict[str, object] = {"format": 1}
    sections = []
    for key, value in document.items():
        if isinstance(value, Mapping) and key not in ("title", "unit"):
            sections.append(f"[{key}]\n{lines(value)}")
        elif key != "rules":
            top[key] = value
    sections += [f"[[rules]]\n{lines(rule)}" for rule in document.get("rules", ())]
    return "\n".join([lines(top), *sections])
