"""Bring each language's catalogue up to date with the messages in the code, and compile it.

A new message arrives with an empty translation. Fill that in, and run this again.
"""

import ast
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).resolve().parents[1] / "src" / "rivercross"
KEYWORDS = {"Message": (1,), "Reason": (2,), "in_context": ((1, "c"), 2)}  # which argument is the English


def calls_in_python(stream, keywords, comment_tags, options):
    """An extractor for Babel, whose own misses some of the messages that stand inside others."""
    for node in ast.walk(ast.parse(stream.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords:
            texts = tuple(getattr(argument, "value", None) for argument in node.args)
            if all(isinstance(text, str) for text in texts):
                yield node.lineno, node.func.id, texts, []


EXTRACTORS = [("**.py", calls_in_python), ("**.html", "jinja2")]


def catalogue_files():
    return sorted(SOURCE.glob("support/locale/*/LC_MESSAGES/rivercross.po"))


def read(file):
    with file.open("rb") as stream:
        return read_po(stream)


def updated(old):
    """The messages that the code has now, each with the translation that it had."""
    new = Catalog(header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    found = extract_from_dir(SOURCE, EXTRACTORS, keywords=KEYWORDS)
    for file, _, english, _, context in sorted(found, key=lambda message: message[:2]):
        known = old.get(english, context)
        new.add(english, known.string if known else "", [(Path(file).as_posix(), None)], context=context)
    for message in new:
        message.flags.clear()  # Babel takes our slots for Python's
    return new


def compiled(catalogue):
    stream = BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


if __name__ == "__main__":
    for file in catalogue_files():
        catalogue = updated(read(file))
        with file.open("wb") as stream:
            write_po(stream, catalogue, width=110, include_lineno=False)
        file.with_suffix(".mo").write_bytes(compiled(catalogue))
        for message in catalogue:
            if not message.string:
                print(f"{file.parents[1].name}: no translation for {message.id!r}")
