"""What may stand around an exact form: markup, a label, the numbers of steps, and what `solve` adds."""

import re

_MARKUP = (
    (r"```\w*", ""),
    (r"\\(?:boxed|text|texttt|mathrm) ?\{([^{}]*+)\}", r"\1"),  # \text{impossible}
    (r"\\boxed ?\{([^{}]*+)\}", r"\1"),  # and what stood around that
    (r"\\(?:to|rightarrow)\b", "→"),
    (r"\*\*|(?<!\\)[`$]|\A\s*+\\[\[(]|\\[\])]\s*+\Z", ""),
)

# A title, and then rules that end with which solutions count
_PREFACE = re.compile(
    r"(?:.*+\n\n?)?(?:(?:  |- ).*+\n)+?(?:  |- ).*?(?:A solution (?:never )?repeats|解法中?不会?重复).*"
    r"(?:\n(?:  |- )(?:A state is written|状态记作).*)?"
)

_COUNT = r"\d[\d,]{0,30}[ ]?(?:crossings?|moves?|steps?|trips?|pours?|步|次|趟)"
_ORDINAL = r"[\d一二三四五六七八九十]{1,9}"
_HEADING = rf"""
    (?:solution|path)[ ]?(?:no\.[ ]?|\#)?\d{{1,9}}     # Solution 2
    | (?:解法|方案|路径|解)[ ]?{_ORDINAL}               # 解法2
    | 第[ ]?{_ORDINAL}[ ]?[种个条组](?:方案|解法|方法|路径|解)
    | 需要\d{{1,9}}步                                  # the classic format
"""
_SIZE = rf"[ :(]{{0,3}}{_COUNT}(?:[,、][ ]?\d[\d,]*+[ ]?[^\W\d]++)?\)?"  # (5 crossings, 17 minutes)
_HEADING_LINE = re.compile(rf"^[ \t#=*-]*+(?:{_HEADING})", re.IGNORECASE | re.MULTILINE | re.VERBOSE)
_HOW_MANY = r"""
    (?:found|total:?|there[ ]are)?[ ]?[1-9][\d,]*+[ ](?:optimal[ ])?(?:solution|path)s?
        (?:[ ](?:found|in[ ]total|drawn[ ]at[ ]random))?
    | (?:total|number[ ]of)[ ](?:solutions|paths)(?:[ ]found)?[ :=]++\d++
    | (?:一共|总共|共)?(?:有|找到)?[ ]?\d++[ ]?[种个条](?:随机抽取的)?(?:最优解|解法|方案|路径|解)
"""
_FIGURE = r"""
    (?:(?:nodes|states|time|length|cost|depth|steps|path|solution|total|search|expanded|visited)[ ]?){1,3}
        [:=][ ]?\d[\d.]*+[ ]?(?:m?s|seconds)?(?=\n|\Z)     # Nodes expanded: 14
    | (?:path|solution)[ ]found
"""
_OPENING = re.compile(
    rf"""[\s#=-]*+(?:
        (?:{_HEADING})(?:{_SIZE})?[ :.=-]*+
        | (?:{_HOW_MANY}|{_FIGURE})[:.!。]?
        | (?:(?:my|the|const)[ ])?(?:ans(?:wer)?|solution|moves|plan|path|steps|states|output)[ ]*+[:=\n]
        | (?:答案|答|解法|解|步骤|路径|状态序列|(?:程序)?(?:输出|运行结果))(?:如下)?:
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSING = re.compile(
    rf"""(?:^|(?<=[\s,]))(?:
        (?<=\n)(?:an[ ]optimal[ ]solution|a[ ]solution|一个最优解|一种解法):[ ]?\d.*    # as `solve` ends
        | (?<=\n)(?:the[ ]heuristic[ ]is|这个启发函数).*
        | (?<=\n)(?:{_HOW_MANY})(?:,[ ](?:each[ ])?of[ ]|,每种都是|[,:][ ]?)\d.*
        | (?:{_HOW_MANY})
        | (?:total:?[ ]|(?<![a-z][ ])(?:this|that|it)[ ](?:takes|uses)[ ]|一?共[ ]?){_COUNT}
        | (?<=\n){_SIZE}                                                     # as `print(solution)` ends
        | {_FIGURE} | done | goal[ ]reached | 完成 | [=-]{{3,}}
    )[.!。]?\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CLOSING = 2_000  # characters

# Before a step: signs, "2.", "(2)", "Step 2:", 第2步, "S2 =", or a word for the start. Not "#", as in code
_LEAD = re.compile(
    rf"""(?:
        [\s,;:.。、>→⇒=*•✓\[\]"-]
        | \d{{1,9}}(?:[):、]|\.(?!\d)) | \(\d{{1,9}}\) | S\d{{1,9}}[ ]?=
        | \#*+[ ]?(?:step|move|state)[ ]?\d{{1,9}}[:.)] | 第{_ORDINAL}[步次]
        | (?:start|initial)(?:[ ]state)?(?=[\s:]*+\Z) | (?:初始|开始)(?:状态)? | then[ ] | 再 | 然后
    )*+""",
    re.IGNORECASE | re.VERBOSE,
)
_FIRST_STEP = re.compile(r"^[ \t*#-]*+(?:\(?1[.):、](?!\d)|step 1\b|第[1一]步)", re.IGNORECASE | re.MULTILINE)

DOUBT = re.compile(
    r"\b(?:wait|hmm+|oops|actually|however|wrong|mistake|fails?|in(?:correct|valid)|give up"
    r"|skip|omit|ignore|remove|swap (?:the|steps?|moves?|\d+)|except|backwards)\b"
    r"|(?:not|n't) (?:know|sure|work)|~~|等等|不对|不行|不知道|放弃|错|跳过|去掉|作废",
    re.IGNORECASE,
)


def without_preface(text: str) -> str:
    """What follows the title and the rules that `solve` prints first; or all, if they are not there."""
    preface = _PREFACE.match(text)
    return text[preface.end() :] if preface else text


def unwrapped(text: str) -> str:
    r"""The text without markup, and without its opening and closing words. Totals are not checked.

    >>> unwrapped("Solution 2:\n```\nmoves = [[A]]\n```\nTotal: 1 move.")
    '[[A]]'
    """
    if re.search(r"[`*$\\]", text):
        for markup, replacement in _MARKUP:
            text = re.sub(markup, replacement, text)
    start = 0
    while opening := _OPENING.match(text, start):
        start = opening.end()
    text = text[start:].strip()
    for _ in range(6):  # such as "Done", a line of dashes, and a total
        last_line = max(text.rfind("\n") + 1, len(text) - _LONGEST_CLOSING)
        if text.endswith("]") or not (closing := _CLOSING.search(text, last_line)):
            break
        text = text[: closing.start()].rstrip()
    return text


def unmarked(step: str) -> str:
    """Without its bullet or number, or the arrow that leads on from it.

    >>> unmarked("Step 2: fill A ->")
    'fill A'
    """
    return _LEAD.sub("", step, count=1).rstrip(' \t,;:.。->→⇒=]"')


def starts_twice(text: str) -> bool:
    """Whether two steps have the number 1, so that there are two plans."""
    return len(_FIRST_STEP.findall(text)) > 1


def under_headings(text: str) -> list[str]:
    """The text in parts, each but the first of which opens with a heading such as "Solution 2"."""
    starts = [heading.start() for heading in _HEADING_LINE.finditer(text)]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True)]
