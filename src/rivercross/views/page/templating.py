"""Fills the templates of the HTML files. Text is escaped, so that a user's words stay words."""

from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rivercross.support.messages import Lang, Message, say


def render(template: str, lang: Lang, **facts: object) -> str:
    """The template, filled. It can `say` a text, and take in the `source` of a file."""
    environment = Environment(
        loader=PackageLoader("rivercross.views.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(
        Message=Message, say=partial(say, lang=lang), source=_source, **facts
    )


def _source(path: str) -> Markup:
    """One of our own files, which goes in as it is."""
    return Markup(files("rivercross.views.page").joinpath(path).read_text("utf-8"))
