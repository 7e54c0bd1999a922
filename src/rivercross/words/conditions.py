"""A condition said back in words."""

from rivercross.words.phrase import Phrase

SOME = Phrase("some {noun}", "某{measure}{noun}")
NONE = Phrase("no {noun} is there", "没有{noun}")
ALL_PRESENT = Phrase("{nouns} are there", "{nouns}都在场")
PRESENT = Phrase("{noun} is there", "{noun}在场")
ABSENT = Phrase("{noun} is not there", "{noun}不在场")
NUMBER_OF = Phrase("the number of {nouns}", "{nouns}数")
OWN = Phrase("the family's own {noun}", "本家的{noun}")
BOAT = Phrase("the boat", "船")
TOTAL = Phrase("the number present", "在场总数")
ONE_IF = Phrase("(1 if {condition}, else 0)", "（{condition}则为1，否则为0）")
NOT_ZERO = Phrase("{value} is not 0", "{value}不为0")
NOT = Phrase("it is not so that {condition}", "并非{condition}")
BRACKETS = Phrase("({inner})", "（{inner}）")
AND = Phrase(", and ", "，且")
OR = Phrase(", or ", "，或")
SIGNS = {1: Phrase("+", "+"), -1: Phrase("-", "-")}
TIMES = Phrase(" * ", "×")
COMPARISONS = {
    "<": Phrase("{left} is less than {right}", "{left}小于{right}"),
    "<=": Phrase("{left} is at most {right}", "{left}不大于{right}"),
    ">": Phrase("{left} is more than {right}", "{left}大于{right}"),
    ">=": Phrase("{left} is at least {right}", "{left}不小于{right}"),
    "==": Phrase("{left} is {right}", "{left}等于{right}"),
    "!=": Phrase("{left} is not {right}", "{left}不等于{right}"),
}
KINDS_COMPARED = {
    "<": Phrase("there are fewer {left} than {right}", "{left}比{right}少"),
    ">": Phrase("there are more {left} than {right}", "{left}比{right}多"),
    "==": Phrase("there are as many {left} as {right}", "{left}和{right}一样多"),
}
