"""What may stand around an exact form: markup, the numbers of steps, and what `solve` adds."""

import re

ORDINAL = r"[\d一二三四五六七八九十]{1,9}"

# Before a step. Not "#", which in code takes the step out
MARKS = rf"""(?:
    [\s,;:。、>→⇒=*•✓\[\]"-] | \.(?!\.) | /(?!\S)
    | \d{{1,9}}(?:[):、]|\.(?!\d)) | \(\d{{1,9}}\) | S\d{{1,9}}[ ]?=           # 2.  (2)  S2 =
    | \#*+[ ]?(?:step|move|state)[ ]?\d{{1,9}}[:.)] | 第{ORDINAL}[步次]
    | (?:start|initial)(?:[ ]state)?(?=[\s:]*+\Z) | (?:初始|开始)(?:状态)? | then[ ] | 再 | 然后
)*+"""
_MARKS = re.compile(MARKS, re.IGNORECASE | re.VERBOSE)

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


def unmarked(step: str) -> str:
    """Without its bullet or number, or the arrow that leads on from it.

    >>> unmarked("Step 2: fill A ->")
    'fill A'
    """
    return _MARKS.sub("", step, count=1).rstrip(' \t,;:。->→⇒=]"').removesuffix(".")
