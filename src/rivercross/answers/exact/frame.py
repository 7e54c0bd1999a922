"""What may stand around an exact form: markup, the numbers of steps, and plain words.

Plain words cannot make a move, take a plan back, or say which number of a row is which. A word that could,
such as "pour" or "goal", is plain only within a set phrase. No other word is ever passed over.
"""

import re

_FLAGS = re.IGNORECASE | re.VERBOSE
_LONGEST_REMARK = 400  # characters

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
    各桶 三个桶 一共 总共 共 所以 因此 需要 可以 得到 利用 最少 即可 完成 的 是 为 用 在 中
"""
_NUMBER = r"""(?:
    [1-9][\d,]{0,30} | one|two|three|four|five|six|seven|eight|nine|ten|eleven | [一二两三四五六七八九十]{1,5}
)"""
_ORDINAL = r"[\d一二三四五六七八九十]{1,9}"
_HEADING = rf"""
    (?:solution|path)[ ]?\#?\d{{1,2}}(?!\d) | solution[ ]\d++                 # Solution 2
    | (?:解法|方案|路径|解)[ ]?{_ORDINAL} | 第[ ]?{_ORDINAL}[ ]?[种个条组](?:方案|解法|方法|路径|解)
    | 需要\d++步                                                              # in the classic format
"""
_SOLUTIONS_FOUND = rf"""
    {_NUMBER}[ ](?:optimal[ ])?(?:solution|path)s?\b | {_NUMBER}[ ]?[种个条](?:最优解|解法|方案|路径|解)
    | solutions(?:[ ]found)?:[ ]{_NUMBER} | (?<!no[ ])(?:solution|path)[ ]found | goal[ ]reached
"""
_PHRASE = rf"""
    {_HEADING} | {_SOLUTIONS_FOUND}
    | {_NUMBER}[ ](?:crossing|trip|move|step|pour|edge|state|minute)s?\b | {_NUMBER}[ ]?(?:步|分钟)
    | (?:[一总]?共|需要|最少)倒?[ ]?{_NUMBER}[ ]?[次趟]                        # alone, 两次 may be "twice"
    | (?:total|length|cost|time|expanded|visited|depth|steps|moves)          # Time: 0.01s
        [ ]?[:=][ ]?\d[\d.]*+[ ]?(?:m?s|seconds)?(?=\n|\Z)
    | (?:start|initial)(?:[ ]state)?: | (?:初始|开始)(?:状态)?:
    | \band\b(?![ ]{_NUMBER}) | \bon[ ]th(?:e|is)\b | over[ ]states          # but not "and so on"
    | (?:each|per|one)[ ](?:inner|pour|move|trip|boatload)\b | boat[ ](?:loads|trips) | 是一次渡河
    | arrow[ ]is[ ](?:one|a[ ]single)[ ](?:pour|operation)
    | who[ ]is[ ]in[ ]the[ ]boat | starting[ ]from[ ]the[ ]left | \b[a-z]++[ ]are[ ]never[ ]outnumbered
    | (?<=left),[ ]0[ ]=[ ]right | (?<=左岸),0[ ]?表示在?右岸                  # after "1 = left"
    | (?:be[ ]|(?<![a-z][ ])\b)done\b | (?:everyone[ ]is|all[ ]are)[ ](?:safe|safely[ ]across)
    | 到达目标 | [都均]满足约束 | hope[ ]this[ ]helps | let[ ]me[ ]know[ ]if[ ]you[ ]would[ ]like[ ][\w -]++
"""
_PLAIN = rf"""(?>
    {_PHRASE}
    | \b(?:{"|".join(sorted(_ENGLISH.split(), reverse=True))})\b | (?-i:\ba\b|\bA(?=[ ]s))  # but not jug A
    | {"|".join(_CHINESE.split())} | 和(?!尚) | 人(?=数)(?<![野商]人)
    | [\s,:;!。、=*()\#-] | // | (?<!\.)\.(?![.\d])                              # but not "..."
)"""
_PLAIN_WORD = re.compile(_PLAIN, _FLAGS)
_INTRODUCTION = re.compile(rf"{_PLAIN}*(?:(?<=[\n:=.!。])|(?=[\[({{]))", _FLAGS)  # "My plan:", "moves ="
_SIGN_OFF = re.compile(rf"(?:(?<=[\n\])}}.,;。])|(?<=\d[ ])){_PLAIN}++\Z", _FLAGS)
_HEADING_LINE = re.compile(rf"^(?=[ \t#=*-]*+(?:{_HEADING}))", _FLAGS | re.MULTILINE)

# Before a step. Not "#", which in code takes the step out
MARKS = rf"""(?:
    [\s,;:。、>→⇒=*•✓\[\]"-] | \.(?!\.) | /(?!\S)
    | \d{{1,9}}(?:[):、]|\.(?!\d)) | \(\d{{1,9}}\) | S\d{{1,9}}[ ]?=           # 2.  (2)  S2 =
    | \#*+[ ]?(?:step|move|state)[ ]?\d{{1,9}}[:.)] | 第{_ORDINAL}[步次]
    | (?:start|initial)(?:[ ]state)?(?=[\s:]*+\Z) | (?:初始|开始)(?:状态)? | then[ ] | 再 | 然后
)*+"""
_MARKS = re.compile(MARKS, _FLAGS)

_MARKUP = (
    (r"```\w*", ""),
    (r"\\(?:boxed|text|texttt|mathrm) ?\{([^{}]*+)\}", r"\1"),  # \text{impossible}
    (r"\\boxed ?\{([^{}]*+)\}", r"\1"),  # and what stood around that
    (r"\\(?:to|rightarrow)\b", "→"),
    (r"\*\*|(?<!\\)[`$]|\A\s*+\\[\[(]|\\[\])]\s*+\Z", ""),
)

# What `solve` prints first: a title, and then rules that end with which solutions count
_PREFACE = re.compile(
    r"(?:.*+\n\n?)?(?:(?:  |- ).*+\n)+?(?:  |- ).*?(?:A solution (?:never )?repeats|解法中?不会?重复).*"
    r"(?:\n(?:  |- )(?:A state is written|状态记作).*)?"
)
_SUMMARY = re.compile(  # and last: "An optimal solution: 5 crossings." "4 solutions, each of 11 crossings."
    r"\n\n(?:(?:An optimal|A) solution: |一个最优解:|一种解法:|[\d,]+ (?:optimal )?solution|共\d).*"
    r"(?:\n\n(?:The heuristic is|这个启发函数).*)?\s*+\Z"
)


def without_printed_frame(text: str) -> str:
    """Without the rules and the summary that `solve` prints; or all of it, if `solve` did not print it."""
    preface = _PREFACE.match(text)
    return _SUMMARY.sub("", text[preface.end() :]) if preface else text


def without_markup(text: str) -> str:
    """Without code fences, emphasis and LaTeX."""
    if re.search(r"[`*$\\]", text):
        for markup, replacement in _MARKUP:
            text = re.sub(markup, replacement, text)
    return text.strip()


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
    return len(text) <= _LONGEST_REMARK and not telling_words(text)


def says_it_is_solved(text: str) -> bool:
    """Whether it has words such as "4 solutions" or "path found"."""
    return bool(re.search(_SOLUTIONS_FOUND, text, _FLAGS))


def unmarked(step: str) -> str:
    """Without its bullet or number, or the arrow that leads on from it.

    >>> unmarked("Step 2: fill A ->")
    'fill A'
    """
    return _MARKS.sub("", step, count=1).rstrip(' \t,;:。->→⇒=]"').removesuffix(".")


def under_headings(text: str) -> list[str]:
    """The text in parts, each but the first of which opens with a heading such as "Solution 2"."""
    return _HEADING_LINE.split(text)
