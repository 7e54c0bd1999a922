"""The words of `grade`: its help, what is wrong with a row, and the summary."""

from functools import partial

from rivercross.words.phrase import Phrase

COMMAND = Phrase(
    "Judge a JSON Lines or CSV file of answers; - is standard input.",
    "批改 JSON Lines 或 CSV 文件里的答案；- 表示标准输入。",
)
FORMAT = Phrase("How to print the verdicts.", "判定结果的输出格式。")
STRICT = Phrase("Read only the forms meant for programs.", "只接受供程序使用的答案格式。")

# Files

_file = partial(Phrase, code="bad_header")
NO_HEADER = _file(
    "expected one JSON object a line, or CSV whose header names the columns puzzle and answer",
    "应为每行一个 JSON 对象，或表头含有 puzzle 和 answer 两列的 CSV",
)
REPEATED_COLUMN = _file("the column {shown} is given twice", "{shown}这一列出现了两次")
ONE_LIST = _file(
    "this is one JSON list; write each row's object on a line of its own, without the brackets",
    "这是一个 JSON 列表；请去掉方括号，每行写一个对象",
)
WORKBOOK = Phrase(
    "this is a workbook or an archive; save the sheet as CSV",
    "这是工作簿或压缩包；请把工作表另存为 CSV",
    code="cannot_read",
)

# Rows

_row = partial(Phrase, code="bad_row")
BROKEN_QUOTES = _row(
    'a quote is not closed; a quote inside a cell is written twice: ""',
    '引号没有配对；单元格里的引号要写两遍：""',
)
TOO_MANY_CELLS = _row(
    "the row has {cells} cells and the header {columns}; put a cell that holds {separator} in quotes",
    "这一行有{cells}格，而表头只有{columns}格；含有{separator}的单元格要加引号",
)
NOT_DATA = _row(
    "the row holds something that JSON cannot, or is nested too deeply",
    "这一行含有 JSON 无法表示的内容，或嵌套太深",
)
IGNORED = Phrase(
    "warning: {shown} is ignored; settings go under the name 'settings'",
    "警告：{shown}已被忽略；设置要写在名为 'settings' 的一列",
)
ROW_CHARACTERS = Phrase("too many characters in a row", "一行的字符太多")
A_ROW = Phrase("an object with a puzzle and an answer", "含有 puzzle 和 answer 的对象")
ROWS = Phrase("rows, each a mapping", "若干行，每行是一个映射")
SETTINGS = Phrase("a table, or text such as pairs=4 seats=3", "表，或形如 pairs=4 seats=3 的文字")

# Progress and the summary

GRADED = Phrase("{rows:row|rows} graded", "已批改{rows}行")
TOTALS = Phrase("{rows:row|rows}, {correct} correct.", "共{rows}行，{correct}行正确。")
ROW_COUNT = Phrase("rows", "行数")
OWN_PUZZLE = Phrase("(puzzle in the row)", "（行内的谜题）")
NO_PUZZLE = Phrase("(no puzzle)", "（没有谜题）")
OTHERS = Phrase("(other puzzles)", "（其他谜题）")
ALL = Phrase("all", "合计")
