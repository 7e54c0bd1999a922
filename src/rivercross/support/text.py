"""Users' text and large numbers, made fit to print."""

import re

# Control characters, line and paragraph separators, marks that reverse the direction, and half characters
_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text with control characters escaped as in JSON and TOML, so that none can steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, _escaped, text)


def _escaped(control: re.Match[str]) -> str:
    if control[0] in "\t\r\n":
        return " "
    return f"\\u{ord(control[0]):04x}"


def quoted(value: object, width: int = 60) -> str:
    """A user's value in quotes, cut to a length that suits a one-line message."""
    text = digits(value) if type(value) is int else str(value)
    return f"'{cut(text, width)}'"


def cut(text: str, width: int) -> str:
    """The first so many characters, and "..." if there were more."""
    return text if len(text) <= width else f"{text[:width]}..."


def digits(number: int) -> str:
    """A number in decimal, however long. `str` refuses over 4,300 digits."""
    try:
        return f"{number:d}"
    except ValueError:
        from decimal import Decimal  # slow to import

        return str(Decimal(number))
