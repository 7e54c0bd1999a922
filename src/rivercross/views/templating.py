"""Fills the templates of the HTML files. Text is escaped, so that a user's words stay words."""

from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rivercross.support.messages import Lang, Message, say


def render(view: str, template: str, lang: Lang, **facts: object) -> str:
    """A template in the view's own package. It can `say` a text, and take in the `source` of a file."""
    environment = Environment(
        loader=PackageLoader(f"rivercross.views.{view}"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(
        Message=Message, say=partial(say, lang=lang), source=partial(_source, view=view), **facts
    )


def _source(path: str, view: str) -> Markup:
    """One of our own files, which goes in as it is."""
    return Markup(files(f"rivercross.views.{view}").joinpath(path).read_text("utf-8"))
