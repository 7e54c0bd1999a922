"""Plain words: the only ones that are passed over beside an exact form.

They cannot make a move, take a plan back, or say which number of a row is which. A word that could, such as
"pour" or "goal", is plain only within a set phrase.
"""

import re

from rivercross.answers.exact.frame import ORDINAL, without_markup

_ENGLISH = """
    an the this that these it it's i i'll my our we here here's is are has be can so of for in as by
    with to after each every all when if where there hence sure
    answer ans solution solutions plan path moves steps trips crossings actions sequence list inner entry
    state states tuple tuples number numbers amounts levels contents passengers jug jugs bank side direction
    json const output program solver results search bfs dfs breadth-first depth-first five-tuples
    optimal shortest minimum minimal full complete total num length cost time nodes expanded visited depth
    found solved needed required gives printed takes uses using write writing written represent means
    alternate alternating satisfies safety condition conditions constraints
"""
_CHINESE = """
    答案 答 解法 解 方案 路径 步骤 移动序列 序列 过程 状态 转移 变化 水量 数量 数 位置 乘客 每个 子列表
    三元组 程序 输出 运行 结果 建模 广度优先 深度优先 搜索 含义 表示 如下 如上 以上 就是 完整 依次 分别
    各桶 三个桶 一共 总共 共 所以 因此 需要 可以 得到 利用 最少 即可 的 是 为 用 在 中
"""
_IN_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|[一二两三四五六七八九十]{1,5}"
_NUMBER = rf"(?:[1-9][\d,]{{0,30}}|{_IN_WORDS})"
_A_SOLUTION = "(?:最优解|解法|方案|方法|路径|解)"
_HEADINGS = [
    r"solution ?#?\d++|path ?#?\d\d?\b",  # Solution 2
    rf"{_A_SOLUTION} ?{ORDINAL}|第 ?{ORDINAL} ?[种个条组]{_A_SOLUTION}",  # 解法2, 第2种方案
    r"需要\d++步",  # in the classic format
]
_SUCCESSES = [
    rf"{_NUMBER} (?:optimal )?(?:solution|path)s?\b|{_NUMBER} ?[种个条]{_A_SOLUTION}",  # 4 solutions
    rf"solutions(?: found)?: {_NUMBER}|(?<!no )(?:solution|path) found|goal reached",
]
_TOTALS = [
    rf"{_NUMBER} (?:crossing|trip|move|step|pour|edge|state|minute)s?\b|{_NUMBER} ?(?:步|分钟)",  # 7 trips
    rf"(?:[一总]?共|需要|最少)倒? ?{_NUMBER} ?[次趟]",  # 共7次; alone, 两次 may be "twice"
    # Time: 0.01s
    r"(?:total|length|cost|time|expanded|visited|depth|steps|moves) ?[:=] ?\d[\d.]*+ ?(?:m?s|seconds)?(?!.)",
    r"(?:be |(?<![a-z] )\b)done\b|完成|到达目标",  # but not "the number done"
]
_SET_PHRASES = [
    r"(?:start|initial)(?: state)?:|(?:初始|开始)(?:状态)?:|over states",
    r"(?:each|per|one) (?:inner|pour|move|trip|boatload)\b|arrow is (?:one|a single) (?:pour|operation)",
    r"boat (?:loads|trips)|who is in the boat|starting from the left|是一次渡河",
    r"(?:everyone is|all are) (?:safe|safely across)|\b[a-z]++ are never outnumbered|[都均]满足约束",
    r"hope this helps|let me know if you would like [\w -]++",
    r"(?<=left), 0 = right|(?<=左岸),0 ?表示在?右岸",  # after "1 = left"
    rf"\band\b(?! {_NUMBER})|\bon th(?:e|is)\b",  # but not "and one trip", or "and so on"
    r"(?-i:\ba\b|\bA(?= s))|和(?!尚)|人(?=数)(?<![野商]人)",  # but not jug A, 和尚 or 野人
]
_WORDS = [rf"\b(?:{'|'.join(sorted(_ENGLISH.split(), reverse=True))})\b", *_CHINESE.split()]
_SIGNS = r"[\s,:;!。、=*()#-]|//|(?<!\.)\.(?![.\d])"  # but not "..."
_PLAIN = f"(?>{'|'.join([*_HEADINGS, *_SUCCESSES, *_TOTALS, *_SET_PHRASES, *_WORDS, _SIGNS])})"

_PLAIN_WORD = re.compile(_PLAIN, re.IGNORECASE)
_ALL_PLAIN = re.compile(f"{_PLAIN}*+", re.IGNORECASE)
_INTRODUCTION = re.compile(rf"{_PLAIN}*(?:(?<=[\n:=.!。])|(?=[\[({{]))", re.IGNORECASE)  # "My plan:"
_LAST_WORDS = "|".join([*_SUCCESSES, *_TOTALS])  # which may end the line of a step: "4 4 0 done"
_AFTER_A_FORM = rf"(?<=[\n\])}}.;。])|(?:(?<=,)|(?<=\d ))(?= ?(?:{_LAST_WORDS}))"
_SIGN_OFF = re.compile(rf"(?:{_AFTER_A_FORM}){_PLAIN}++\Z", re.IGNORECASE)
_HEADING_LINE = re.compile(rf"^(?=[ \t#=*-]*+(?:{'|'.join(_HEADINGS)}))", re.IGNORECASE | re.MULTILINE)
_LONGEST_REMARK = 400  # characters


def without_plain_ends(text: str) -> str:
    r"""Without the plain words that introduce it and sign it off. Totals are not checked.

    >>> without_plain_ends("Here is my plan:\nmoves = [[A]]\nThis takes 1 move.")
    '[[A]]'
    """
    if introduction := _INTRODUCTION.match(text, 0, _LONGEST_REMARK):
        text = text[introduction.end() :]
    if not text.endswith("]") and (sign_off := _SIGN_OFF.search(text, len(text) - _LONGEST_REMARK)):
        text = text[: sign_off.start()]
    return text.strip()


def telling_words(text: str) -> list[str]:
    """The words that are not plain.

    >>> telling_words("The number of monks on the left bank, 左岸和尚")
    ['monks', 'left', '左岸', '和尚']
    """
    return re.findall(r"\w岸|\w+|[^\s\[\]{}<>/]", _PLAIN_WORD.sub(" ", without_markup(text)))


def is_plain(text: str) -> bool:
    """Whether it is short, and has only plain words."""
    return len(text) <= _LONGEST_REMARK and bool(_ALL_PLAIN.fullmatch(without_markup(text)))


def says_it_is_solved(text: str) -> bool:
    """Whether it has words such as "4 solutions" or "path found"."""
    return bool(re.search("|".join(_SUCCESSES), text, re.IGNORECASE))


def under_headings(text: str) -> list[str]:
    """The text in parts, each but the first of which opens with a heading such as "Solution 2"."""
    return _HEADING_LINE.split(text)
