"""The page itself: the template filled, with its style, script, drawings and tables inside."""

import gzip
import json
from base64 import b64encode
from hashlib import sha256
from typing import NamedTuple

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.views.page.export import export
from rivercross.views.page.jug_scene import JugScene
from rivercross.views.page.river_scene import RiverScene
from rivercross.views.page.scene import Scene
from rivercross.views.templating import render

_UNTITLED = {"river": Message("Get across"), "jugs": Message("A jug puzzle")}
_SPENT = {
    "crossings": Message("Crossings"),
    "moves": Message("Moves"),
    "time": Message("Time"),
    "volume": Message("Poured"),
}


class Page(NamedTuple):
    html: str
    states: int


def page(puzzle: RiverOrJugs, lang: Lang, meter: Meter) -> Page:
    scene: Scene = _scene_of(puzzle, lang, meter)
    exported = export(puzzle, scene, meter)
    wording, title = scene.wording, puzzle.title or _UNTITLED[scene.name]
    goal, rules = wording.goal(), wording.limits()
    tables = _packed(exported.tables)
    html = render(
        "page",
        f"{scene.name}.html",
        lang,
        puzzle=puzzle,
        scene=scene,
        title=title,
        spent=_SPENT[wording.measure],
        best=exported.solutions[0].cost if exported.solutions else None,
        goal=goal,
        rules=rules,
        solutions=[
            Message("Solution {n}: {cost}", n=n, cost=wording.cost(solution.cost))
            for n, solution in enumerate(exported.solutions, 1)
            if solution.moves
        ],
        more_solutions=exported.more_solutions,
        tables=tables,
        fingerprint=_fingerprint(tables, *(text.say(lang) for text in (title, goal, *rules))),
    )
    return Page(html, exported.states)


def _fingerprint(*parts: str) -> str:
    """What a saved game is filed under. All pages on one site, or on one disk, may share their storage."""
    return sha256("\n".join(parts).encode()).hexdigest()[:32]


def _packed(tables: object) -> str:
    """Base 64 cannot close the element that holds it, whatever a user's text says."""
    text = json.dumps(tables, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _scene_of(puzzle: RiverOrJugs, lang: Lang, meter: Meter) -> Scene:
    match by_kind(puzzle):
        case River() as river:
            return RiverScene(river, lang, meter)
        case Jugs() as jugs:
            return JugScene(jugs, lang, meter)
