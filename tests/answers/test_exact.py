"""The exact forms, and which part of a reply is its answer. No wrong answer is credited, in any mode."""

import json
import random
import re
import subprocess
import sys

import pytest
from oracles.random_puzzles import slowly

import rivercross as rc
from rivercross.views import feedback
from rivercross.views.style import PLAIN

MONKS = rc.load("monks", monks=2, monsters=2)
FERRY = rc.load("wolf-goat-cabbage")
BRIDGE = rc.load("bridge")
COUPLES = rc.load("couples", couples=2)
JUGS = rc.load("jugs", sizes=[3, 5], tap=True, any=2)
THREE_JUGS = rc.load("jugs", any=2)

LOADS = "farmer goat, farmer, farmer wolf, farmer goat, farmer cabbage, farmer, farmer goat"
RIGHT = json.dumps([load.split() for load in LOADS.split(", ")])
WRONG = '[["farmer", "wolf"]]'
PATH = "(2,2,1) -> (2,0,0) -> (2,1,1) -> (0,1,0) -> (0,2,1) -> (0,0,0)"
SWAPPED = "(2,2,1) (0,2,0) (1,2,1) (1,0,0) (2,0,1) (0,0,0)"

SOLUTIONS = [
    (FERRY, RIGHT),
    (FERRY, RIGHT[1:-1]),
    (FERRY, RIGHT.replace('"', "")),
    (FERRY, f"```python\nmoves = {json.loads(RIGHT)}  # 7 crossings\n```"),
    (FERRY, f'{{"reasoning": "The goat goes first.", "moves": {RIGHT}, "total": 7}}'),
    (FERRY, f"Sure! Here is my plan:\n\n```\nmoves = {RIGHT}\n```\nThis takes 7 crossings."),
    (FERRY, f"Solution 1:\n{RIGHT}\nSolution 2:\n{RIGHT.replace('wolf', '白菜').replace('cabbage', '狼')}"),
    (FERRY, "0000 1010 0010 1110 0100 1101 0101 1111"),
    (MONKS, '[["2 monsters"], ["Monster"], ["monks", "monks"], ["野人"], ["C", "C", "-> right"]]'),
    (MONKS, "［［“和尚”，“妖怪”］，［“和尚”］，［“2个和尚”］，［“和尚”］，［“和尚”，“妖怪”］］"),
    (MONKS, PATH),
    (MONKS, f"path = [{PATH.replace(' ->', ',')}]"),
    (MONKS, f"Each state is (cannibals, missionaries, boat).\n{SWAPPED}"),
    (MONKS, f"Written as [c, m, b], the search gives:\n{SWAPPED}"),
    (MONKS, "221->200->211->010->021->000"),
    (MONKS, "[2,2,left,0,0] [2,0,right,0,2] [2,1,left,0,1] [0,1,right,2,1] [0,2,left,2,0] [0,0,right,2,2]"),
    (MONKS, "c=2 m=2 b=1\nc=0 m=2 b=0\nc=1 m=2 b=1\nc=1 m=0 b=0\nc=2 m=0 b=1\nc=0 m=0 b=0"),
    (COUPLES, '[["1号妻子", "妻子2"], ["wife 1"], ["husband_1", "Husband2"], ["wife2"], ["wife1", "wife2"]]'),
    (BRIDGE, r"$$\boxed{[[A, B], [A], [C, D], [B], [A, B]]}$$"),
    (JUGS, "fill B, pour B into A"),
    (JUGS, '"fill B", "pour B into A"'),
    (MONKS, f"Path found!\n{PATH}\nNodes expanded: 14\nTime: 0.01s"),
    (JUGS, "FILL(2)\nPOUR(2,1)"),
    (JUGS, '["fill 5L", "pour 5L -> 3L"]'),
    (JUGS, "第一步：装满B。第二步：把B倒进A。"),
    (JUGS, "Start: (0, 0)\n1. Fill jug B -> (0, 5)\n2. Pour 3 litres from B into A -> (3, 2)\nDone!"),
    (JUGS, "(0,0) -> (5,0) -> (2,3)"),
    (JUGS, "| Step | Action | 5L | 3L |\n|-|-|-|-|\n| 1 | Fill B | 5 | 0 |\n| 2 | Pour B into A | 2 | 3 |"),
    (JUGS, "Output:\nfill B (0, 5)\nthen B into A (3, 2)\nSo it can be done in 2 steps."),
    (
        MONKS,
        f"The numbers of monks and monsters on the left bank:\n{PATH}\nFive crossings, and all are safe.",
    ),
    (MONKS, f"States are (monsters, monks, boat).\n<answer>{SWAPPED}</answer>"),
    (MONKS, f"The goal is (0,0,0). With (m, c, b), where b = 1 if the boat is on the left:\n{PATH}"),
    (MONKS, f"用(m,c,b)表示左岸的传教士人数、野人人数和船的位置。\n{PATH}\n共5步。"),
    (MONKS, "For the right bank: 000 021 010 211 200 221"),
    (FERRY, RIGHT.replace("],", "],  # trip 1, take the goat across\n", 1)),
    (JUGS, "0,0 / 0,5 / 3,2"),
    (THREE_JUGS, "- 8 0 0\n- 3 5 0\n- 3 2 3"),
    (THREE_JUGS, "8 0 0\n3 5 0\n3 2 3"),
    (THREE_JUGS, "8->5,5->3"),
]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(("puzzle", "text"), SOLUTIONS)
def test_each_form_is_read(puzzle, text, strict):
    assert rc.check(puzzle, text, strict=strict).verdict == "optimal"


@pytest.mark.parametrize(("puzzle", "text"), SOLUTIONS)
def test_no_word_of_an_exact_form_is_passed_over(puzzle, text):
    """Words may stand before a list, in a comment and in a remark, so only those after them are spoilt."""
    last_step = [found.start() for found in re.finditer(r"\w+", text.partition("  #")[0])][-2:]
    for at in [*last_step, len(text)]:
        spoilt = f"{text[:at]}\nnever {text[at:]}"
        assert not rc.check(puzzle, spoilt, strict=True), spoilt


@pytest.mark.parametrize(
    ("puzzle", "text", "step", "code"),
    [
        (rc.load("monks", monks=1, monsters=2), '[["monk"]]', 0, "rule_broken"),
        (rc.load("monks", max_cost=1), '[["monster"], ["monster"]]', 2, "over_max_cost"),
        (MONKS, '[["monster", "-> right"], ["monster", "-> right"]]', 2, "boat_elsewhere"),
        (MONKS, "(2,2,1) (2,0,0) (0,0,0)", 2, "no_such_move"),
        (MONKS, "[[]]", 1, "empty_boat"),
        (MONKS, '[["monk", "dragon"]]', 1, "not_in_puzzle"),
        (COUPLES, '[["wife1", "wife7"]]', 1, "not_in_puzzle"),
        (COUPLES, '[["wife1", "wife1"]]', 1, "not_there"),
        (JUGS, "fill B, pour 2 from B into A", 2, "wrong_amount"),
        (JUGS, "fill B, pour B into C", 2, "not_in_puzzle"),
        (JUGS, "(0,0) (0,5) (1,4)", 2, "wrong_amount"),
        (THREE_JUGS, "pour A into B, empty B", 2, "no_tap"),
        (THREE_JUGS, "<answer>fill B</answer>", 1, "no_tap"),
        (MONKS, "moves = []", None, "unfinished"),
        (JUGS, "pour A into B", None, "unfinished"),
        (MONKS, SWAPPED, None, "ambiguous"),
        (COUPLES, '[["husband1", "wife"]]', None, "ambiguous"),
        (rc.load("jugs", sizes=[2, 1], tap=True, any=1), "fill 1", None, "ambiguous"),
        (JUGS, "1. Fill B (0, 5)\n2. Pour B into A (0, 5)", None, "disagrees"),
        (JUGS, "|Step|Action|A|B|\n|-|-|-|-|\n|1|Fill A|0|5|\n|2|Pour B into A|3|2|", None, "disagrees"),
        (FERRY, f"{WRONG}\n{RIGHT}", None, "two_answers"),
        (FERRY, RIGHT.replace("cabbage", "cabage"), None, "not_understood"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_what_is_wrong_with_an_exact_form(puzzle, text, step, code, strict):
    report = rc.check(puzzle, text, strict=strict)
    assert (report.step, report.code) == (step, code)


def test_only_a_lenient_reading_implies_the_rower():
    text = '[["goat"], [], ["wolf"], ["goat"], ["cabbage"], [], ["goat"]]'
    assert [rc.check(FERRY, text, strict=strict).code for strict in (False, True)] == ["optimal", "no_crew"]


@pytest.mark.parametrize(
    "text", ["impossible", r"\boxed{\text{Impossible}}", "做不到。", "NO_SOLUTION", '{"solvable": false}']
)
def test_a_bare_claim(text):
    assert rc.check(rc.load("monks", monks=4, monsters=4), text, strict=True).verdict == "impossible_right"


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (JUGS, "Smash the jugs.\nA has 0 and B has 5.\nWish very hard.\nA has 3 and B has 2."),
        (JUGS, "fill B\n# pour B into A"),
        (JUGS, "fill B, pour B into A\nfill B, pour B into A"),
        (JUGS, 'Let A be the 5-litre jug.\n\nPlan:\n["fill B", "pour B into A"]'),
        (FERRY, f"It is impossible.\n\nPlan:\n{RIGHT}"),
        (FERRY, f"{RIGHT}\nand so on"),
        (FERRY, f"{RIGHT}\nand one trip"),
        (FERRY, RIGHT.replace("],", "],  # leave this one out\n", 1)),
        (FERRY, f'{{"moves": {RIGHT}, "impossible": 1}}'),
        (FERRY, f'{{"moves": {RIGHT}, "explanation": "This is not it."}}'),
        (JUGS, "(this, is, wrong)\nfill B, pour B into A"),
        (JUGS, "1. fill B\n\n1. pour B into A"),
        (MONKS, f"Each state is (monsters, monks, boat).\n{PATH}"),
        (MONKS, f"Monsters first, then monks.\n{PATH}"),
        (MONKS, f"Monks are the second number:\n<answer>{PATH}</answer>"),
        (MONKS, f"先写妖怪数，再写和尚数。\n最终答案：{PATH}"),
        (MONKS, f"Order: CMB\n{PATH}"),
        (JUGS, "The big jug first:\n(0,0) (0,5) (3,2)"),
        (JUGS, 'Let A be the 5-litre jug.\n["fill B", "pour B into A"]'),
        (JUGS, "<answer>fill B, pour B into A, the heuristic is wrong so empty B</answer>"),
        (JUGS, "fill B, pour B into A\nPour away what is left, and we are done."),
        (rc.load("bridge", times=[2, 1]), "[[1, 2]]"),
        (FERRY, f"{RIGHT}\nRemove the last trip, because it is unnecessary."),
        (FERRY, f"{RIGHT}\nThe farmer takes the goat home safely."),
        (FERRY, f"{RIGHT} * 2"),
        (FERRY, f"{RIGHT}\nThe goat is eaten after 7 crossings."),
        (JUGS, "fill B, pour B into A\nDump it all, 3 steps."),
        (FERRY, f"{RIGHT}  # wrong, skip step 4"),
        (FERRY, f"[THINK]<answer>{RIGHT}</answer>"),
        (FERRY, f'{{"moves": {RIGHT}, "impossible": true}}'),
        (FERRY, f'{{"moves": {RIGHT}, "valid": 0}}'),
        (FERRY, f"Try: {RIGHT} Wait, let me double check, since the"),
        (FERRY, f"<think>{RIGHT}"),
        (FERRY, f"<think><answer>{RIGHT}</answer></think>"),
        (FERRY, f"{RIGHT}\n\nFinal answer:\n\n{WRONG}"),
        (FERRY, f"There is no solution. {RIGHT}"),
        (FERRY, f"Do not do this:\n```\nmoves = {RIGHT}\n```"),
        (FERRY, f"{RIGHT}\nFinal answer: I give up"),
        (MONKS, PATH.replace("(2,0,0)", "(2,0,9)")),
        (rc.load("jugs", any=8), "<answer>第一步，第二步</answer>"),
        (FERRY, f"My friend said {RIGHT} but I disagree."),
        (FERRY, f"{RIGHT}\nSwap the first two."),
        (FERRY, f"<answer>{RIGHT}</answer>\n这个不是答案。"),
        (FERRY, f"This plan is wrong: {RIGHT}"),
        (FERRY, f"{RIGHT}\nNo, that is wrong."),
        (FERRY, f"{RIGHT}[:-1]"),
        (FERRY, f"{RIGHT}\nThen the goat swims home to its own field."),
        (FERRY, f"After the wolf has crossed: {RIGHT}"),
        (FERRY, f'{RIGHT} or {RIGHT[:-1]}, ["the rest"]]'),
        (FERRY, f"<answer>{RIGHT}</answer>\nWait, that is wrong."),
        (FERRY, f"I could write <answer>{RIGHT}</answer> and be done"),
        (FERRY, f'{{"solvable": false, "moves": {RIGHT}}}'),
        (FERRY, [{"role": "assistant", "channel": "analysis", "content": f"<answer>{RIGHT}</answer>"}]),
        (FERRY, [{"from": "human", "value": f"<answer>{RIGHT}</answer>"}]),
        (FERRY, json.dumps({"prompt": f"<answer>{RIGHT}</answer>"})),
    ],
)
def test_what_is_never_credited(puzzle, text):
    assert not is_credited(puzzle, text)


def is_credited(puzzle, text):
    return any([rc.check(puzzle, text), rc.check(puzzle, text, strict=True), *rc.reward([text], puzzle)])


@pytest.mark.parametrize("sign", ["-", "−", ".", "0.", "1."])
@pytest.mark.parametrize(
    "rows", ["8 0 0\n3 5 0\n3 2 3", "8,0,0 3,5,0 3,2,3", "(8,0,0) (3,5,0) (3,2,3)", "800 350 323"]
)
def test_a_sign_is_part_of_its_number(rows, sign):
    assert is_credited(THREE_JUGS, rows)
    for number in re.finditer(r"\d+", rows):
        spoilt = rows[: number.start()] + sign + rows[number.start() :]
        assert not is_credited(THREE_JUGS, spoilt), spoilt


@pytest.mark.parametrize(
    "words",
    [
        "The numbers count the right bank.",
        "Each state is for the goal side.",
        "The numbers that are over.",
        "(monks on the right, monsters on the right, boat)",
        "(MR, CR, B)",
        "(m, c, b), where b = 0 on the left.",
        "The numbers of monsters and monks.",
        "右岸的人数。",
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "{words}\n{rows}",
        "{rows}\n{words}",
        "{words}\n<answer>{rows}</answer>",
        "<answer>{rows}</answer>\n{words}",
        "{words}\nFinal answer: {rows}",
        "{rows}\nFinal answer: {words}",
        "{words}\n\nSolution 1:\n{rows}\nSolution 2:\n{rows}",
    ],
)
def test_rows_are_not_credited_beside_words_that_may_change_their_meaning(layout, words):
    assert is_credited(MONKS, layout.format(words="5 crossings.", rows=PATH))
    assert not is_credited(MONKS, layout.format(words=words, rows=PATH))


@pytest.mark.parametrize("words", ["Found 4 solutions", "Total solutions: 4", "Path found", "共四种解法"])
@pytest.mark.parametrize(
    "layout", ["{}\nimpossible", "{} / impossible", "无解\n{}", "<answer>{}\nno solution</answer>"]
)
def test_a_claim_is_not_credited_beside_a_report_of_solutions(layout, words):
    assert not is_credited(rc.load("monks", monks=4, monsters=4), layout.format(words))


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<reasoning>", "</reasoning>"),
        ("<analysis>", "</analysis>"),
        ("<think><analysis>Hmm</analysis>", "</think>"),
        ('<extended_thinking effort="high">', "</extended_thinking>"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("◁think▷", "◁/think▷"),
        ("<notes>", "</notes>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("analysisWe need a plan.", "assistantfinal"),
    ],
)
def test_tags_within_thinking_that_is_cut_off_are_no_answer(opening, closing):
    assert not is_credited(FERRY, f"{opening}<answer>{RIGHT}</answer>")
    assert rc.reward([f"{opening}<answer>{WRONG}</answer>{closing}<answer>{RIGHT}</answer>"], FERRY) == [1.0]


def test_an_answer_that_ends_in_thinking_is_not_called_blank():
    assert rc.check(FERRY, f"{RIGHT}\n<reflection>Is it?</reflection>").correct is None


def test_a_list_that_plain_words_offer_may_follow_reasoning():
    text = f"That is a classic.\n\nHere is my plan:\n```\nmoves = {RIGHT}\n```"
    assert [rc.check(FERRY, text, strict=strict).code for strict in (False, True)] == [
        "optimal",
        "not_strict",
    ]


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (FERRY, 'conflicts = [["wolf", "goat"], ["goat", "cabbage"]]'),
        (
            FERRY,
            '[["farmer", "wolf", "goat", "cabbage"], ["wolf", "cabbage"], ["farmer", "wolf", "cabbage"]]',
        ),
        (FERRY, '[["goat"], ["nothing"], ["wolf"], ["goat"], ["cabbage"], ["nothing"], ["goat"]]'),
        (FERRY, '[["farmer", "goat", "right"]]'),
        (MONKS, "The safe states are (2,2,1), (2,1,1), (1,1,1)."),
        (JUGS, "(0,5) (3,2) (1,1)"),
        (MONKS, "(2,2,1) (2,0,0) (2,1,1) ... (0,0,0)"),
        (FERRY, 'Possible moves:\n[["farmer"], ["farmer", "goat"]]'),
        (FERRY, RIGHT.replace('["farmer"]', '["farmer", "alone"]', 1)),
        (MONKS, "2,2,1\n0,0,0\n\n2,0,0\n0,2,1"),
    ],
)
def test_what_may_not_be_a_plan_is_not_blamed(puzzle, text):
    assert rc.check(puzzle, text).verdict == "unreadable"


TAGGED = f"<answer>{RIGHT}</answer>"
THOUGHT = f"<answer>{WRONG}</answer>"


@pytest.mark.parametrize(
    "reply",
    [
        f"There are two optimal plans, for example: {TAGGED}",
        f"{THOUGHT}\nNo, that is wrong.\n**{TAGGED}**.<|im_end|>",
        f"<think>{THOUGHT}</think>{TAGGED}",
        f'[["farmer", "goat"], ["farmer", "goat"], {RIGHT[1:]}\n\n{TAGGED}',
        [{"role": "assistant", "content": THOUGHT}, {"role": "assistant", "content": TAGGED}],
        [{"role": "assistant", "content": TAGGED}, {"role": "user", "content": THOUGHT}],
        json.dumps({"messages": [{"role": "assistant", "content": TAGGED}]}),
        {"choices": [{"message": {"role": "assistant", "content": TAGGED, "reasoning_content": THOUGHT}}]},
        {
            "role": "assistant",
            "content": [{"type": "text", "text": TAGGED}, {"type": "thinking", "text": THOUGHT}],
        },
        {
            "output": [
                {
                    "type": "message",
                    "role": "assistant",
                    "content": [{"type": "output_text", "text": TAGGED}],
                },
                {"type": "reasoning", "summary": [{"type": "summary_text", "text": THOUGHT}]},
            ]
        },
        {
            "candidates": [
                {
                    "content": {
                        "role": "model",
                        "parts": [{"text": TAGGED}, {"text": THOUGHT, "thought": True}],
                    }
                }
            ]
        },
    ],
)
def test_the_answer_in_a_reply(reply):
    assert rc.check(FERRY, reply).verdict == rc.check(FERRY, reply, strict=True).verdict == "optimal"
    assert rc.reward([reply], FERRY) == [1.0]


@pytest.mark.parametrize(
    "reply", [json.loads(RIGHT), {"moves": json.loads(RIGHT)}, f"{WRONG}? No.\n\n**Final answer:**\n{RIGHT}"]
)
def test_an_answer_without_tags_is_judged_but_earns_no_reward(reply):
    assert rc.check(FERRY, reply).verdict == rc.check(FERRY, reply, strict=True).verdict == "optimal"
    assert rc.reward([reply], FERRY) == [0.0]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "puzzle",
    [
        rc.load("monks", monks=4, monsters=4),
        rc.load("monks", monks=1, monsters=1),
        rc.load("bridge", times=[1, 2]),
        rc.load("jugs", sizes=[3], tap=True, any=3),
        rc.load("jugs", sizes=[2, 4], tap=True, any=3),
    ],
)
def test_the_question_earns_nothing_and_hides_no_answer(puzzle, lang):
    question = rc.ask(puzzle, lang=lang)
    answered = f"{question}\n\n{rc.solve(puzzle).to_answer()}"
    assert rc.reward([question, answered], puzzle) == [0.0, 1.0]
    for strict in (False, True):
        assert not rc.check(puzzle, question, strict=strict)
        assert not rc.check(puzzle, re.sub("</?answer>", "", question), strict=strict)
        assert rc.check(puzzle, answered, strict=strict)


def test_strict_readings_and_rewards_load_no_prose():
    program = (
        "import sys, rivercross as rc\n"
        "for puzzle in map(rc.load, ('monks', 'jugs')):\n"
        "    for text in ('Two cross. (3,3,1) (3,1,0)', '<answer>Two cross.</answer>', 'Final answer: 7'):\n"
        "        rc.check(puzzle, text, strict=True), rc.reward([text], puzzle)\n"
        "sys.exit(any('prose' in module for module in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("trials", [300, *slowly(10_000)])
def test_scrambled_forms_end_in_a_report(trials):
    draw = random.Random(7)
    pieces = [re.findall(r"\w+|\s+|.", text) for _, text in SOLUTIONS]
    for _ in range(trials):
        which = draw.randrange(len(SOLUTIONS))
        words = list(pieces[which])
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(words) + 1)
            words[at : at + draw.randint(0, 2)] = draw.choices(draw.choice(pieces), k=draw.randint(0, 2))
        report = rc.check(SOLUTIONS[which][0], "".join(words), strict=draw.random() < 0.5)
        assert json.dumps(report.to_dict("zh"))
        assert "".join(feedback.in_full(report, "en", PLAIN))


@pytest.mark.parametrize("puzzle", [MONKS, COUPLES, BRIDGE, JUGS])
@pytest.mark.parametrize(
    "text",
    [7, [[object()]], "\ud800\x00", "[" * 3000 + "]" * 3000, "(" * 3000, '[{"a":' * 3000, "9" * 5000],
    ids=["number", "object", "controls", "brackets", "parentheses", "objects", "digits"],
)
def test_a_senseless_answer_is_unreadable(puzzle, text):
    report = rc.check(puzzle, text)
    assert report.verdict == "unreadable"
    assert "".join(feedback.in_full(report, "zh", PLAIN))


def test_an_answer_is_found_after_megabytes_of_drafts():
    for answer in (TAGGED, f"Final answer: {RIGHT}"):
        assert rc.check(FERRY, "Let me think. " * 100_000 + answer).verdict == "optimal"


@pytest.mark.parametrize("strict", [False, True])
def test_a_key_that_is_given_twice_chooses_neither_plan(strict):
    puzzle = rc.load("monks", monks=1, monsters=1)
    answer = '{"moves": [["monk"]], "moves": [["monk", "monster"]]}'
    assert rc.check(puzzle, answer, strict=strict).verdict == "unreadable"
    assert rc.reward([f"<answer>{answer}</answer>"], puzzle) == [0.0]


def test_a_list_may_stand_among_sentences_that_add_nothing():
    text = f"The goat must go first.\n```\nmoves = {RIGHT}\n```\nThe goat is never left alone with the wolf."
    assert rc.check(FERRY, text).verdict == "optimal"
    assert rc.check(FERRY, text, strict=True).verdict == "unreadable"
