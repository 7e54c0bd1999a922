"""The words on the page to play in, and of the command that writes it."""

from typing import NamedTuple

from rivercross.words import reasons
from rivercross.words.phrase import Phrase

# The frame

LANGUAGE_TAG = Phrase("en", "zh-Hans")
UNTITLED = {"river": Phrase("A river crossing", "过河问题"), "jugs": Phrase("A jug puzzle", "倒水问题")}
SCENE = Phrase("The scene", "场景")
NEEDS_SCRIPT = Phrase("To play, allow JavaScript on this page.", "请允许本页运行 JavaScript 后再玩。")
SPENT = {
    "crossings": Phrase("Crossings", "步数"),
    "moves": Phrase("Moves", "步数"),
    "time": Phrase("Time", "用时"),
    "volume": Phrase("Volume", "倒水量"),
}
BEST = Phrase("Best", "最优")
NO_BEST = Phrase("none", "无解")
LIMIT = Phrase("Limit", "上限")
HINT = Phrase("Hint", "提示")
UNDO = Phrase("Undo", "撤销")
RESTART = Phrase("Restart", "重来")
RULES = Phrase("Rules", "规则")
WATCH = Phrase("Watch a solution", "观看解法")
MORE_SOLUTIONS = Phrase("More optimal solutions are not listed", "还有更多最优解未列出")
PLAY = Phrase("Play", "播放")
PAUSE = Phrase("Pause", "暂停")
STEP = Phrase("Step", "下一步")
BACK = Phrase("Back", "上一步")
MOVES_SO_FAR = Phrase("Moves so far", "已走的步骤")
NO_MOVES = Phrase("None yet.", "还没有。")
COPY = Phrase("Copy", "复制")

# What the script says, by the names that it knows them by

PROGRESS = {
    "hint": Phrase("Hint: {move}. Still to go: {rest}.", "提示：{move}。还差：{rest}。"),
    "refused": Phrase("Not allowed — {reason}", "不行——{reason}"),
    "won": Phrase(
        "Solved: {cost}. Can you match the best, {best}?", "成功了：{cost}。能做到最优的{best}吗？"
    ),
    "wonBest": Phrase("Solved: {cost}. Nobody can do better!", "成功了：{cost}。这就是最优解！"),
    "deadEnd": Phrase(
        "The goal can no longer be reached from here. Undo, or restart.",
        "从这里已经无法达到目标了。请撤销或重来。",
    ),
    "stillImpossible": Phrase(
        "No way leads to the goal, from here or from the start.", "无论从这里还是从头开始，都无法达到目标。"
    ),
    "copied": Phrase(
        "The moves are copied, as text that 'rivercross check' reads.",
        "步骤已复制，可以交给“rivercross check”判卷。",
    ),
    "copyByHand": Phrase(
        "The moves are selected in the box: copy them from there.", "步骤已在文本框中选好，请从那里复制。"
    ),
}

# Rivers


class Vessel(NamedTuple):
    """The words for what carries people across."""

    name: Phrase
    within: Phrase
    aboard: Phrase
    moored: Phrase
    elsewhere: Phrase
    empty: Phrase
    how_to_play: Phrase


VESSELS = {
    "river": Vessel(
        name=Phrase("The boat", "船"),
        within=Phrase("in the boat", "在船上"),
        aboard=Phrase("In the boat: {who}.", "船上：{who}。"),
        moored=Phrase("The boat is {at}.", "船在{at}。"),
        elsewhere=Phrase("the boat is {at}: board it there", "船在{at}，只能从那里上船"),
        empty=reasons.EMPTY_BOAT,
        how_to_play=Phrase(
            "Click or tap those who are to board, then cross.", "先点选要上船的角色，再开船。"
        ),
    ),
    "bridge": Vessel(
        name=Phrase("The bridge", "桥"),
        within=Phrase("on the bridge", "在桥上"),
        aboard=Phrase("With the torch: {who}.", "准备过桥：{who}。"),
        moored=Phrase("The torch is {at}.", "手电筒在{at}。"),
        elsewhere=Phrase(
            "the torch is {at}, and nobody crosses without it", "手电筒在{at}，没有手电筒不能过桥"
        ),
        empty=Phrase("somebody must carry the torch", "总得有人拿着手电筒"),
        how_to_play=Phrase("Click or tap those who are to walk, then cross.", "先点选要过桥的人，再出发。"),
    ),
}
CROSS_TO = Phrase("Cross to {place}", "前往{place}")
STANDING = Phrase("{place}: {who}.", "{place}：{who}。")
GOAL = Phrase("the goal", "终点")
ROWS = Phrase("can row,", "会划船，")
TAKES = Phrase("time ", "用时")
WEIGHS = Phrase("weight ", "重")

# Jugs

TAP = Phrase("Tap", "水龙头")
DRAIN = Phrase("Drain", "下水道")
WANTED = Phrase("goal {level}", "目标 {level}")
POURING = {
    "howToPlay": Phrase(
        "Click or tap where to pour from, then where to pour to.", "先点选从哪里倒，再点选倒到哪里。"
    ),
    "chosen": Phrase("Pour from {source} into what?", "从{source}倒到哪里？"),
    "holding": Phrase("{jug} holds {level}.", "{jug}里有{level}。"),
}
ALREADY_EMPTY = Phrase("{jug} is empty, so nothing would move", "{jug}是空的，没有水可倒")
ALREADY_FULL = Phrase("{jug} is full, so nothing would move", "{jug}已经满了，倒不进去")

# The command

SUMMARY = Phrase(
    "Make a page to play in: one HTML file that needs no network.",
    "生成可以试玩的网页：单个 HTML 文件，无需联网。",
)
OUTPUT = Phrase("Write the page here, and do not open it.", "把网页写入此文件，而不打开它。")
WRITTEN = Phrase("Wrote {file}: {states:state|states}.", "已写入 {file}：{states}种状态。")
NO_BROWSER = Phrase(
    "no browser could be started; open the file yourself", "无法启动浏览器；请自行打开这个文件"
)
NOT_A_PAGE = Phrase(
    "{shown} is no name for a page; choose a name that ends in .html",
    "{shown}不适合作网页的名字；请换一个以 .html 结尾的名字",
    code="usage",
)

TOO_LARGE = Phrase(
    "a page holds {limit} {what} at most, and this puzzle has more; "
    "choose smaller settings, or get a solution from 'rivercross solve'",
    "一个网页最多容纳{limit}{what}，这道题超过了；请把设置调小，或用“rivercross solve”求解",
    code="too_large",
    fields="limit",
)
STATES = Phrase("states", "种状态")
CHOICES = Phrase("moves to try", "种可尝试的走法")
LOADS = Phrase("different loads", "种不同的乘船组合")
FIGURES = Phrase("figures (kinds and names, times places)", "个角色位置（角色数乘以地点数）")
