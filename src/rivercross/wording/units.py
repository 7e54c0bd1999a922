"""Units of volume, time and weight."""

from dataclasses import dataclass
from functools import lru_cache

from rivercross.support.messages import Label, Message
from rivercross.wording.nouns import plural_of

# Where a puzzle names no unit
LITRE = Label("litre", "升")
MINUTE = Label("minute", "分钟")
UNIT_OF_WEIGHT = Label("unit", "个单位")

# One, many, and the Chinese. A Chinese word stands for the first row that has it.
_KNOWN = (
    "litre litres 升", "liter liters 升", "litre litres 公升", "L L 升",
    "millilitre millilitres 毫升", "milliliter milliliters 毫升", "ml ml 毫升",
    "decilitre decilitres 分升", "deciliter deciliters 分升",
    "gallon gallons 加仑", "quart quarts 夸脱", "pint pints 品脱", "ounce ounces 盎司", "oz oz 盎司",
    "cup cups 杯", "glass glasses 杯", "spoon spoons 勺", "spoonful spoonfuls 勺",
    "second seconds 秒", "second seconds 秒钟", "s s 秒", "sec sec 秒",
    "minute minutes 分钟", "minute minutes 分", "min min 分钟",
    "hour hours 小时", "h h 小时", "day days 天",
    "kg kg 千克", "kg kg 公斤", "kilogram kilograms 千克", "kilo kilos 千克", "gram grams 克", "g g 克",
    "pound pounds 磅", "lb lb 磅", "tonne tonnes 吨", "ton tons 吨", "jin jin 斤", "unit units 个单位",
)  # fmt: skip


@dataclass(init=False, unsafe_hash=True)
class Unit:
    """Puts a number with its unit. One word in either language is enough for a common unit.

    >>> Unit(Label("Gallons", "Gallons"))(3).say("zh"), Unit(Label("升", "升"))(3).say("en")
    ('3加仑', '3 litres')
    """

    one: Label
    many: Label

    def __init__(self, label: Label) -> None:
        one, many, chinese = _forms(label)
        if label.zh != label.en:
            chinese = label.zh
        if chinese.isascii():
            chinese = f" {chinese}"
        self.one = Label(one, chinese)
        self.many = Label(many, chinese)

    def __call__(self, n: int) -> Message:
        """The amount."""
        return Message("{n} {unit}", n=n, unit=self.one if n == 1 else self.many)


@lru_cache
def _forms(label: Label) -> list[str]:
    """One, many, and the Chinese."""
    for row in _KNOWN:
        if label.en.casefold() in row.casefold().split():
            return row.split()
    if len(label.en) <= 2:  # a symbol, such as cc
        return [label.en, label.en, label.zh]
    return [label.en, plural_of(label).en, label.zh]
