"""A text as passages, a passage as steps, and a step as sentences. No word is understood here."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile

Step = list[str]  # its sentences

_CHINESE_NUMBERS = "一二三四五六七八九十"
_STEP_WORD = r"(?:step|trip|move|crossing|round|turn|步骤)"
_NUMBER = rf"(\d{{1,4}}|[{_CHINESE_NUMBERS}]{{1,3}})"
_MARK = "|".join(
    [
        rf"{_STEP_WORD} ?#?{_NUMBER}(?: ?[:.)、]| [-–—]|$|(?= ?\())",  # Step 2:
        rf"第 ?{_NUMBER} ?[步次趟轮](?!是)[:,、.]?",  # 第二步
        rf"\({_NUMBER}\)",  # (2)
        rf"{_NUMBER}(?:\.(?!\d)|\)|、(?!\d+[^\d个名只升位])|:(?= \D))",  # 2. but not 2.5, nor the pair 1、2
    ]
)
_LEADING_MARK = re.compile(rf"(?:{_MARK})\s*", re.IGNORECASE)
_INNER_MARK = re.compile(rf"(?:(?<![^\s:;,.。])|(?=\(\d+\) ))(?:{_MARK})", re.IGNORECASE)
# "2 judge", "#2 judge", "Step 2 judge" and "2.1 monk", but not "2 and 5 cross"
_BARE_NUMBER = re.compile(r"(?:#|[Ss]tep )?(\d{1,4})(?:(?: -)?\s+|\.)(?!and\b|[&+,和])(?=\S)")
_WAY_IN_BRACKETS = re.compile(r"^\(([^()]{0,20}(?:[→←]|->|<-)[^()]{0,20})\):?")  # Trip 1 (left -> right):
# A line that breaks off in mid-sentence
_WRAPPED = re.compile(r"(?m)(^.{60,200}[a-z,]|\b(?:and|with|the|to|into|from)) *\n *(?=[a-z])")
_BULLET = re.compile(r"\s*[-*+•·➔]\s+")
_DECORATION = re.compile(
    r"</?(?:b|i|em|strong|p|li|ol|ul)>|\\(?:boxed|text\w*|(?:begin|end)\{\w+\}|[^a-z])|(?<!/)\*(?!/)|[`${}\"]|^[\s>#]+"
)
_ARROW = re.compile(r"\\(?:rightarrow|to)\b")
_SLASH = re.compile(r"(?<![\d/*])/(?![/*])|(?<![/*])/(?![\d/*])")  # not in 3/5/0, or in a comment
_SLASH_JOINS = re.compile(r"^[^,/]+/[^,/]+,")  # "A/B, A"
_AFTER_A_CROSSING = re.compile(r"(?<=[过河去回来]) (?=[\u4e00-\u9fff])")  # 男孩女孩过河 男孩回来
_BACK = "←|<-"
_WAY = f"(?:→|->|{_BACK})"
_RULER = re.compile(r"[-=_|:\s]*")
_HEADING = re.compile(
    r"(?:yes|answer|solution|summary|conclusion|draft|final|答案?|解答?|总结)\s*:\s*", re.IGNORECASE
)
# But not within brackets, nor in "2.5" or "e.g."
_SENTENCE_END = re.compile(r"[!。]|;(?![^()]{0,200}\))|\.(?<!i\.e\.)(?<!e\.g\.)(?!\w|[^()]{0,200}\))")
_STATE_COLUMN = re.compile(
    r"bank|side|left|right|after|state|result|note|comment|why|jug|time|total|\d|[岸桶壶时]|状态|结果|说明|备注",
    re.IGNORECASE,
)


@dataclass
class Passage:
    """A list, a table, or the running text between them."""

    is_list: bool
    steps: list[Step] = field(default_factory=list)


@dataclass
class _Line:
    text: str  # without its mark
    number: int | None
    indent: int
    is_item: bool  # it has a number or a bullet
    is_heading: bool
    after_gap: bool


def passages(text: str) -> list[Passage]:
    """In running text each sentence is a step. In a list, a step is an item with all that stands under it.

    >>> [passage.steps for passage in passages("Like so. 1. Over 2. Back. Rest")]
    [[['Like so']], [['Over'], ['Back', 'Rest']]]
    """
    lines = _lines(text)
    found: list[Passage] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.is_item:
            items = _items(lines, at)
            steps = [[each for part in item for each in _sentences(part.text)] for item in items]
            found.append(Passage(True, steps))
            at += sum(map(len, items))
            continue
        heading = _HEADING.match(line.text)
        if not found or found[-1].is_list or line.is_heading or heading:
            found.append(Passage(False))
        said = line.text[heading.end() :] if heading else line.text
        found[-1].steps += [[sentence] for sentence in _sentences(said)]
        at += 1
    return found


def _sentences(text: str) -> list[str]:
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(text.replace("?", "?!"))]
    if len(sentences) == 1:
        sentences = [step.strip() for step in _steps_in_a_row(sentences[0])]
    return [sentence for sentence in sentences if sentence]


def _steps_in_a_row(text: str) -> list[str]:
    """Steps with only spaces, slashes or their arrows between them.

    >>> _steps_in_a_row("AB→ A← AC→")
    ['AB→', 'A←', 'AC→']
    """
    if len(_AFTER_A_CROSSING.findall(text)) > 1:
        return _AFTER_A_CROSSING.split(text)
    if len(_SLASH.findall(text)) > 1 and not _SLASH_JOINS.search(text):  # one may mean "or"
        return _SLASH.split(text)
    if re.search(_BACK, text) and re.match(_WAY, text):
        return re.split(rf" (?={_WAY})", text)
    if re.search(_BACK, text) and re.search(f"{_WAY}$", text) and "," not in text:
        return re.sub(rf"({_WAY}) ", "\\1\n", text).split("\n")
    return [text]


# Lists


def _items(lines: list[_Line], first: int) -> list[list[_Line]]:
    """A list goes on for as long as it has bullets, or numbers that count up by one."""
    top = lines[first]
    items = [[top]]
    for at in range(first + 1, len(lines)):
        line = lines[at]
        next_number = None if top.number is None else top.number + len(items)
        if _stands_under(line, top):
            items[-1].append(line)
        elif line.is_item and line.number == next_number:
            items.append([line])
        else:
            break
    head, *rest = items.pop()
    body = takewhile(lambda line: not _stands_apart(line, head), rest)
    return [*items, [head, *body]]


def _stands_under(line: _Line, top: _Line) -> bool:
    if top.number is None:
        return line.indent > top.indent
    return line.number is None or line.indent > top.indent + 1  # "9." may be set in above "10."


def _stands_apart(line: _Line, head: _Line) -> bool:
    return line.after_gap and line.indent <= head.indent and not line.is_item


# Lines


def _lines(text: str) -> list[_Line]:
    written = re.split(r"\n|<br ?/?>", _WRAPPED.sub(r"\1 ", _ARROW.sub("→", text)))
    if len(written) == 1:  # "1 judge and lawyer; 2 judge"
        parts = re.split(r"; ?|, ?(?=\d+ )", text)
        written = parts if _with_line_numbers(parts) != parts else written
    written = _with_line_numbers(_without_tables(written))
    lines = _parsed(written)
    if not any(line.number == 2 for line in lines):
        lines = _parsed([part for line in written for part in _split_at_marks(line)])
    return lines


def _parsed(written: list[str]) -> list[_Line]:
    lines = []
    after_gap = False
    for line in written:
        bullet = _BULLET.match(line)
        text = _DECORATION.sub("", line[bullet.end() :] if bullet else line).strip()
        if _RULER.fullmatch(text):
            after_gap = True
            continue
        number = None
        if mark := _LEADING_MARK.match(text):
            number = _number(mark)
            text = _WAY_IN_BRACKETS.sub(r"\1:", text[mark.end() :])
        indent = len(line) - len(line.lstrip())
        is_heading = line.startswith("#") or text.endswith(":")
        lines.append(_Line(text, number, indent, bool(bullet or mark), is_heading, after_gap))
        after_gap = False
    return lines


def _number(mark: re.Match[str]) -> int:
    """The number in a step's mark: 12 for "12." and for 第十二步."""
    written = next(filter(None, mark.groups()))
    if written.isdigit():
        return int(written)
    tens, ten, units = written.rpartition("十")
    value_of = {digit: n for n, digit in enumerate(_CHINESE_NUMBERS, 1)}
    return value_of.get(units, 0) + (10 * value_of.get(tens, 1) if ten else 0)


def _split_at_marks(line: str) -> list[str]:
    """Steps in one cell, "1. over 2. back", as a line each."""
    starts: list[int] = []
    for mark in _INNER_MARK.finditer(line):
        if _number(mark) != len(starts) + 1:
            continue
        if starts or not line[: mark.start()].rstrip()[-1:].isalnum():  # not "he takes wife 1. Then"
            starts.append(mark.start())
    if len(starts) < 2:
        return [line]
    return [line[start:end] for start, end in zip([0, *starts], [*starts, len(line)], strict=True)]


def _with_line_numbers(lines: list[str]) -> list[str]:
    """Bare numbers are those of the lines only if they run 1, 2, 3 with no line left out. Else they count."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    marks = {at: mark for at in filled if (mark := _BARE_NUMBER.match(lines[at].strip()))}
    numbered: dict[int, str] = {}
    for at in dropwhile(lambda at: at not in marks, filled):
        if at not in marks or int(marks[at][1]) != len(numbered) + 1:
            break
        numbered[at] = f"{marks[at][1]}. {lines[at].strip()[marks[at].end() :]}"
    fewest = 2 if filled and filled[0] in marks else 3  # "lawyer", "1 boy", "2 girls" has no line numbers
    if len(numbered) < max(fewest, len(marks) - 1):  # a total may follow: "38 minutes"
        return lines
    return [numbered.get(at, line) for at, line in enumerate(lines)]


def _without_tables(lines: list[str]) -> list[str]:
    """Each row of a table as an item of a list."""
    plain = []
    headings: list[str] = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if "|" not in line:
            headings = []
        if "|" in line and "|" in below and "-" in below and _RULER.fullmatch(below):
            headings = cells
        elif not headings:
            plain.append(line)
        elif not _RULER.fullmatch(line):
            plain.append(_row(headings, cells))
    return plain


def _row(headings: list[str], cells: list[str]) -> str:
    """The cells that tell the move come first, and each other cell is a sentence.

    >>> _row(["#", "Who", "Direction", "Left bank"], ["1", "A, B", "over", "C"])
    '- A, B: over. Left bank: C'
    """
    move, route, others = [], [], []
    for at, cell in enumerate(cells):
        heading = headings[at] if at < len(headings) else ""
        if _RULER.fullmatch(cell) or (at == 0 and cell.strip("*. ").isdigit()):
            continue
        if heading.casefold() in ("from", "to", "into", "从", "到"):
            route.append(f"{heading} {cell}")
        elif cell.isdigit() or _STATE_COLUMN.search(heading):
            others.append(f"{heading}: {cell}")
        else:
            move.append(cell)
    told = " ".join([": ".join(move), *route]).strip() or "…"
    return "- " + ". ".join([told, *others])
