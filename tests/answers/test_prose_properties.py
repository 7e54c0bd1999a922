"""Right plans are credited, but never once a step gains a stranger, a negation or a false state."""

import random
from functools import cache

import pytest

import rivercross as rc
from rivercross.answers.judging import Judge
from rivercross.rules.jugs import DRAIN, TAP, Pour

# How a worksheet's lines get typed
TYPED = {
    "lines": lambda steps: "\n".join(steps),
    "bare numbers": lambda steps: "\n".join(f"{n} {step}" for n, step in enumerate(steps, 1)),
    "numbers in one cell": lambda steps: " ".join(f"{n}) {step}" for n, step in enumerate(steps, 1)),
    "semicolons": lambda steps: "; ".join(steps),
    "full stops": lambda steps: " ".join(f"{step}." for step in steps),
    "yes": lambda steps: "\n".join(["Yes", *steps, "Done!"]),
}
# And how a chat model lays them out
LAID_OUT = [
    lambda steps: "\n".join(f"- {step}" for step in steps),
    lambda steps: "Here is a plan:\n\n" + "\n".join(f"{n}. **{step}**" for n, step in enumerate(steps, 1)),
    lambda steps: "\n\n".join(f"### Step {n}\n{step}." for n, step in enumerate(steps, 1)),
    lambda steps: "| Action |\n|---|\n" + "\n".join(f"| {step} |" for step in steps),
    lambda steps: "；".join(f"第{n}步：{step}" for n, step in enumerate(steps, 1)),
]


def named(puzzle, load, lang):
    parties = []
    for name, n in load:
        kind = puzzle.cast.by_name[name]
        label = getattr(kind.label, lang)
        if kind.number > 1:
            label = f"{n}{kind.measure}{label}" if lang == "zh" else f"{n} {label}"
        parties.append(label)
    return {"en": " and ", "zh": "和"}[lang].join(parties)


def told(puzzle, move, lang, *, with_verb=True):
    if isinstance(move, Pour):
        if move.source == TAP:
            forms = {"en": "top up {1}", "zh": "给{1}加满水"}
        elif move.target == DRAIN:
            forms = {"en": "tip out {0}", "zh": "把{0}的水倒掉"}
        else:
            forms = {"en": "tip {0} into {1}", "zh": "把{0}的水倒给{1}"}
        return forms[lang].format(move.source, move.target)
    who = named(puzzle, move.load, lang)
    if len(puzzle.places) > 2:
        return f"{who} -> {move.destination}"
    if not with_verb:
        return who
    ways = {"en": (" cross the river", " come back"), "zh": ("过河", "返回")}
    return who + ways[lang][move.origin != puzzle.places[puzzle.start.boat]]


def state_in_words(puzzle, state, lang):
    if hasattr(state, "by_name"):
        forms = {"en": "{} holds {} litres", "zh": "{}有{}升"}
        return ", ".join(forms[lang].format(*level) for level in state.by_name().items())
    banks = [named(puzzle, group.items(), lang) for group in state.to_dict()["places"].values()]
    form, nobody = {"en": ("left bank: {}, right bank: {}", "nobody"), "zh": ("左岸：{}，右岸：{}", "无")}[
        lang
    ]
    return form.format(*(bank or nobody for bank in banks))


@cache
def generated_keys():
    puzzles = [rc.load(row["puzzle"]) for row in rc.generate(40, seed=5, level=range(1, 4))]
    return [(Judge(puzzle), solution.moves) for puzzle in puzzles if (solution := rc.solve(puzzle))]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("form", TYPED)
def test_a_generated_key_is_optimal_however_it_is_typed(form, lang):
    for judge, moves in generated_keys():
        for with_verb in (False, True):
            text = TYPED[form]([told(judge.puzzle, move, lang, with_verb=with_verb) for move in moves])
            report = judge.check(text)
            assert report.verdict == "optimal", (text, report.reason)


SPOILERS = {
    "en": [
        *["{} with Bob", "Bob and {}", "{}, and a piano too", "{} (Bob comes along)"],
        *["do not let {}", "never {}", "{}, but not really", "{} (skip this)", "{}. Cancel that"],
        *["{} if it rains", "{}?", "maybe {}", "{} twice"],
    ],
    "zh": [
        *["小明和{}", "{}，大象也去"],
        *["别让{}", "不要{}", "{}（跳过）"],
        *["如果下雨，{}", "{}吗？", "也许{}", "{}两次"],
    ],
}
PUZZLES = [
    ("wolf-goat-cabbage", {}),
    ("monks", {}),
    ("couples", {}),
    ("family", {}),
    ("bridge", {}),
    ("jugs", {}),
    ("jugs", {"sizes": [4, 9], "tap": True, "any": 6}),
]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(("name", "settings"), PUZZLES)
def test_a_plan_with_a_spoilt_step_is_never_credited(name, settings, lang):
    puzzle = rc.load(name, **settings)
    judge = Judge(puzzle)
    draw = random.Random(3)
    for solution in rc.sample(puzzle, 20, seed=1):
        lay_out = draw.choice([*TYPED.values(), *LAID_OUT])
        steps = [told(puzzle, move, lang) for move in solution.moves]
        at = draw.randrange(len(steps))

        def verdict_with(step, steps=steps, at=at, lay_out=lay_out):
            text = lay_out([*steps[:at], step, *steps[at + 1 :]])
            return judge.check(text).verdict, text

        stale, true = (state_in_words(puzzle, state, lang) for state in solution.states[at : at + 2])
        verdict, text = verdict_with(f"{steps[at]} ({true})")
        assert verdict == "optimal", text
        spoilt = [spoiler.format(steps[at]) for spoiler in draw.sample(SPOILERS[lang], 3)]
        for step in [*spoilt, f"{steps[at]} ({stale})"]:
            verdict, text = verdict_with(step)
            assert verdict == "unreadable", text
