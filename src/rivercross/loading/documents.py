"""Puzzle files as text: TOML or JSON in, TOML out."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from rivercross.support import files, limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import printable, quoted

_STRING_OR_COMMENT = re.compile(
    r'''("""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*)''',
    re.DOTALL,
)


def read_document(path: str, encoding: str | None = None) -> Any:
    with files.open_bytes(path) as stream:
        text = files.read_text(
            stream,
            path,
            limit=limits.FILE_BYTES,
            what=Message("too many bytes for a puzzle file"),
            encoding=encoding,
        )
    return _parse(_parse_json if path.lower().endswith((".json", ".json.txt")) else _parse_toml, text)


def parse_inline(text: str) -> Any:
    """A puzzle as JSON text, from an argument or a cell."""
    try:
        return _parse(_parse_json, text)
    except BadInput as error:
        raise BadInput(error.message) from None  # its line would be taken for a line of some file


def _parse(parser: Callable[[str], Any], text: str) -> Any:
    try:
        return parser(_normalized(text))
    except RecursionError:
        raise BadInput(
            Reason(
                "too_large",
                "{what}: the limit is {limit}",
                what=Message("too many levels of nesting"),
                limit=limits.CONDITION_LEVELS,
            )
        ) from None
    except BadInput:
        raise
    except ValueError:  # Python's own limit on the digits of an integer
        raise BadInput(
            Reason(
                "too_large",
                "{what}: the limit is {limit}",
                what=Message("too many digits in a number"),
                limit=limits.NUMBER_DIGITS,
            )
        ) from None


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        curly = _curly_quotes(error.doc.split("\n")[error.lineno - 1])
        raise BadInput(
            curly
            or Reason("bad_syntax", "not valid {language}: {detail}", language="JSON", detail=error.msg),
            line=error.lineno,
        ) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(Reason("bad_syntax", "the key {shown} is given twice", shown=quoted(key)))
        table[key] = value
    return table


def _parse_toml(text: str) -> dict[str, Any]:
    # The TOML reader takes quadratic time over the parts of a dotted key.
    dots = max(line.count(".") for line in _STRING_OR_COMMENT.sub("", text).split("\n"))
    limits.check_size(dots, limits.CONDITION_LEVELS, Message("too many levels of nesting"))
    try:
        return tomllib.loads(text, parse_float=_float_unless_nan)
    except tomllib.TOMLDecodeError as error:
        detail, _, position = str(error).rpartition(" (at ")
        lines = text.rstrip("\n").split("\n")
        number = (
            min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", position)) else len(lines)
        )
        fault = _common_mistake(lines[number - 1][:1000]) or Reason(
            "bad_syntax", "not valid {language}: {detail}", language="TOML", detail=detail[:200]
        )
        raise BadInput(fault, line=number) from None


def _float_unless_nan(text: str) -> float | str:
    return text if "nan" in text else float(text)  # NaN would count as a key left out


def _normalized(text: str) -> str:
    """The text with full-width signs, digits and spaces made plain, outside its strings and comments."""
    if text.isascii():
        return text
    parts = _STRING_OR_COMMENT.split(text)
    parts[::2] = (normalize("NFKC", part) for part in parts[::2])
    return "".join(parts)


def _common_mistake(line: str) -> Reason | None:
    if curly := _curly_quotes(line):
        return curly
    bare = _STRING_OR_COMMENT.sub('""', line)
    for key in re.findall(r"(?:^|[{,.])\s*(\w[\w -]*?)\s*[=.]", bare) + re.findall(r"^\s*\[+(\w+)", bare):
        if " " in key:
            return Reason(
                "bad_name",
                "{shown} is not a name: use letters, digits and _, starting with a letter, such as {example}",
                shown=quoted(key),
                example=re.sub(r"[ -]+", "_", key),
            )
        if not key.isascii():
            return Reason("bad_syntax", 'a key that is not ASCII needs quotes: "{name}"', name=key)
    for text in re.findall(r"=\s*\[?\s*([^\W\d][^,\]}\"]*)", bare):
        if text.strip() not in ("true", "false"):
            flag = text.strip().lower() in ("true", "false")
            return (
                Reason("bad_syntax", "write true and false in lower case")
                if flag
                else Reason("bad_syntax", 'text needs quotes: "{text}"', text=text.strip()[:60])
            )
    return None


def _curly_quotes(line: str) -> Reason | None:
    # Curly quotes inside a string are the user's own, unless one was meant to close it.
    outside = _STRING_OR_COMMENT.sub(
        lambda found: "" if found[0][0] in ("#", found[0][-1]) else found[0], line
    )
    return (
        Reason("bad_syntax", 'curly quotes are not allowed here; type straight ones: "')
        if re.search("[“”‘’]", outside)
        else None
    )


def write_document(document: Mapping[str, Any]) -> str:
    """A TOML file in the manual's style: a header for each top-level table, and the rest inline."""
    import tomlkit

    def inline(value: Any) -> Any:
        if isinstance(value, Mapping):
            table = tomlkit.inline_table()
            table.update({key: inline(item) for key, item in value.items()})
            return table
        if isinstance(value, Sequence) and not isinstance(value, str):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array.multiline(any(isinstance(item, Mapping) for item in value))
        if isinstance(value, str):  # JSON's escapes are those that every version of TOML reads
            return tomlkit.value(printable(json.dumps(value, ensure_ascii=False)))
        return value

    def section(entries: Mapping[str, Any]) -> str:
        return "".join(
            f"{tomlkit.key(key).as_string()} = {tomlkit.item(inline(value)).as_string()}\n"
            for key, value in entries.items()
        )

    texts = ("title", "unit")
    tables = {
        key: value for key, value in document.items() if isinstance(value, Mapping) and key not in texts
    }
    plain = {key: value for key, value in document.items() if key not in tables and key != "rules"}
    sections = [section({"format": 1} | plain)]
    sections += (f"[{key}]\n{section(table)}" for key, table in tables.items())
    sections += (f"[[rules]]\n{section(rule)}" for rule in document.get("rules", ()))
    return "\n".join(sections)
