"""The built-in puzzles' titles, characters and reasons, in the shape that a puzzle file has."""

from typing import Any


def _text(en: str, zh: str) -> dict[str, str]:
    return {"en": en, "zh": zh}


def _character(en: str, zh: str, aliases: str, **looks: str) -> dict[str, Any]:
    return {"label": _text(en, zh), **looks, "aliases": aliases.split(", ")}


TITLES = {
    "monks": _text("Monks and monsters", "和尚与妖怪"),
    "couples": _text("Jealous couples", "吃醋的丈夫"),
    "actors": _text("Actors and agents", "演员与经纪人"),
    "bridge": _text("Bridge and torch", "深夜过桥"),
    "jugs": _text("Water jugs", "倒水问题"),
    "wolf-goat-cabbage": _text("Wolf, goat and cabbage", "狼、羊和白菜"),
    "family": _text("The family, the officer and the thief", "一家人、警察和小偷"),
}

CHARACTERS = {
    "monk": _character("monk", "和尚", "missionary, M, 传教士, 修道士, 商人, 僧人", plural="monks"),
    "monster": _character("monster", "妖怪", "cannibal, C, 野人, 食人族, 随从, 仆人", plural="monsters"),
    "husband": _character("husband", "丈夫", "H, 先生"),
    "wife": _character("wife", "妻子", "W, 太太"),
    "agent": _character("agent", "经纪人", "A"),
    "actor": _character("actor", "演员", "a"),
    "farmer": _character("farmer", "农夫", "man, boatman, ferryman, F, 农民, 农场主, 船夫, 人"),
    "wolf": _character("wolf", "狼", "W", measure="只"),
    "goat": _character("goat", "羊", "sheep, G, 山羊, 绵羊", measure="只"),
    "cabbage": _character("cabbage", "白菜", "C, 菜, 卷心菜, 蔬菜, 青菜", measure="棵"),
    "father": _character("father", "爸爸", "dad, 父亲"),
    "mother": _character("mother", "妈妈", "mom, mum, 母亲"),
    "son": _character("son", "儿子", "boy, 男孩"),
    "daughter": _character("daughter", "女儿", "girl, 女孩"),
    "officer": _character("officer", "警察", "policeman, police officer, police, cop, 警官"),
    "thief": _character("thief", "小偷", "criminal, prisoner, robber, 犯人, 罪犯, 贼"),
}

WOLF_EATS = _text("the wolf eats the goat", "狼会吃掉羊")
GOAT_EATS = _text("the goat eats the cabbage", "羊会吃掉白菜")
THIEF_ROBS = _text("the thief robs whoever is there", "小偷会抢别人的东西")
