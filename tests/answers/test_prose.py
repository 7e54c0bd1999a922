"""One small case for each part of the language that is read, and for each of the three rules."""

import pytest

import rivercross as rc

GOAT = rc.load("wolf-goat-cabbage")
MONKS = rc.load("monks", monks=2, monsters=2)
BRIDGE = rc.load("bridge", times=[1, 2, 5, 10])
WIDE = rc.load("bridge", times=[1, 2, 5, 10], seats=4)
COUPLES = rc.load("couples", couples=2)
JUGS = rc.load("jugs", sizes=[3, 5], tap=True, any=2)
TWINS = rc.load("jugs", sizes=[2, 2], tap=True, any=2)
EVEN = rc.load("jugs", sizes=[4, 6], tap=True, any=3)
HURRIED = rc.load("bridge", times=[1, 2, 5, 10], max_cost=16)
SHEEP = rc.load({"cast": {"man": 1, "sheep": 1}, "boat": {"seats": 2, "rowers": ["man"]}})
STATUE = rc.load({"cast": {"girl": 1, "雕像": {"count": 2, "measure": "座"}}, "boat": {"seats": 3}})

STEPS = ["Goat over", "Back alone", "Wolf over", "Goat back", "Cabbage over", "Back alone", "Goat over"]
LIST = "".join(f"{n}. {step}\n" for n, step in enumerate(STEPS, 1))
WALK = "A and B cross. A returns. C and D cross. B returns. A and B cross."


def changed(old, new):
    assert old in LIST
    return LIST.replace(old, new, 1)


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (GOAT, f"A classic! The trick is to bring the goat back.\n\n{LIST}\nNothing is ever eaten."),
        (GOAT, LIST.replace("\n", " ")),
        (GOAT, changed("Goat back", "**Bring the goat back:** he rows back with the goat")),
        (GOAT, changed("Goat over", "Goat over\n   - Near side: wolf, cabbage\n   - Across: goat")),
        (GOAT, changed("Goat over", "Take the goat over and leave it (the wolf won't eat the cabbage)")),
        (GOAT, changed("Wolf over", "He picks up the wolf and rows across")),
        (GOAT, changed("Wolf over", "Take the wolf over to the\nfar side")),
        (GOAT, "goat\nalone\nwolf\ngoat\ncabbage\nalone\ngoat"),
        (GOAT, "帶羊過河，空手回來，帶狼過河，把羊帶回來，帶白菜過河，空手回來，帶羊過河。"),
        (SHEEP, "They can simply cross together. The man puts the sheep in the boat and rows across."),
        (WIDE, "All four cross together in 10 minutes."),
        (WIDE, "1. All four cross together.\n2. So all four cross in 10 minutes."),
        (WIDE, "1. They all cross together, so nobody needs to come back with the torch."),
        (GOAT, changed("Goat back", "Bring the goat back to avoid the wolf eating it")),
        (GOAT, changed("Goat back", "Goat back\n   - Why? The wolf would eat it.")),
        (GOAT, changed("Back alone", "He goes back to where he started")),
        (GOAT, changed("Back alone", "He returns alone -> Near side: wolf, cabbage")),
        (GOAT, f"It seems easy.\n{LIST}"),
        (JUGS, "1. Start with both jugs empty.\n2. Fill B.\n3. Pour B into A."),
        (JUGS, "Fill B. Pour it into A, filling it."),
        (GOAT, changed("Goat over", "Goat over. The farmer leaves the wolf and the cabbage behind.")),
        (GOAT, changed("Back alone", "Back alone to his starting side. This side: wolf, cabbage")),
        (GOAT, f"{LIST}\nThis ensures the goat is never eaten."),
        (SHEEP, "You don't have to make two trips. He rows the sheep over."),
        (BRIDGE, f"{WALK}\n\nThat is the best for these times (1, 2, 5, 10)."),
        (STATUE, "girl、2座雕像"),
        (MONKS, "Key: M = monk, C = cannibal\nCC ->\n<- C\nMM ->\n<- C\nCC ->"),
        (MONKS, "CC, C, MM, C, CC"),
        (MONKS, "Two cannibals cross (2, 0, 0), one returns, both monks go, a monster returns, the rest go."),
        (MONKS, "1.2个妖怪过河\n2.1个妖怪回来\n3.2个和尚过河\n4.1个妖怪回来\n5.2个妖怪过河"),
        (MONKS, "| # | Who | Direction | Left bank |\n|-|-|-|-|\n| 1 | 2C | → | 2M |\n| 2 | C | ← | 2M 1C |\n"
                "| 3 | 2M | → | C |\n| 4 | C | ← | 2C |\n| 5 | 2C | → | none |"),
        (BRIDGE, "1 and 2 cross (2). 1 returns (1). Send 5 and 10 over. 2 returns. 1 and 2 cross. Total: 17"),
        (BRIDGE, "Yes\n1 A and B 2 min\n2 A 1 min\n3 C and D 10 min\n4 B 2 min\n5 A and B 2 min\n17 minutes"),
        (COUPLES, "H1 rows his wife over and returns. Both husbands cross. H2 returns. Couple 2 crosses."),
        (JUGS, "Fill the big jug and pour it into the small one until it is full, leaving 2 litres."),
        (JUGS, "装满5升桶，再用它把3升桶倒满，此时5升桶剩2升。"),
        (BRIDGE, "A and B, A back, C and D, B back, A and B"),
        (BRIDGE, "AB过2，A回1，CD过10，B回2，AB过2，共17分钟"),
        (BRIDGE, "17 minutes: A, B; A; C, D; B; A, B (this took ages)"),
        (MONKS, "2个妖怪过河 一个妖怪回来 两个和尚过河 一个妖怪回来 两个妖怪过河"),
        (TWINS, "If you have two 2-litre jugs, just fill one of them from a source."),
        (SHEEP, "They simply both get in the boat and cross."),
        (GOAT, changed("Back alone", "Back alone\n   - Across: goat")),
        (GOAT, changed("Goat back", "Goat back. You can't leave it on the far side.")),
        (GOAT, changed("Wolf over", "Wolf over\n   - State after step 3: near side: cabbage")),
        (MONKS, "CC→ C← MM→ C← CC→"),
        (MONKS, "→2妖怪 ←1妖怪 →2和尚 ←1妖怪 →2妖怪"),
        (GOAT, changed("Goat over", "The farmer takes the goat (G) over")),
        (GOAT, changed("Goat back", "Goat back\n   - If he left it, the wolf would eat it.")),
        (GOAT, f"He must take the goat over first.\n\n{LIST}"),
        (GOAT, f"If the boat holds two, it is simple:\n{LIST}"),
        (GOAT, f"{LIST}\nAt every step the goat is never left alone with the wolf."),
        (GOAT, f"{LIST}\nWould you like a fiendish sequel?"),
        (SHEEP, "He rows the sheep over. No return journey is required."),
        (JUGS, "Fill B. Pour B into A. Total 8 litres"),
        (TWINS, "Pour water into one of the jugs until it is full."),
        (TWINS, "Fill one jug. Since it holds 2 litres, filling it gives you exactly 2 litres."),
        (TWINS, "Fill one of the jugs. You do not need the other jug. Just fill either one."),
    ],
)  # fmt: skip
def test_a_best_plan_is_read(puzzle, answer):
    report = rc.check(puzzle, answer)
    assert report.verdict == "optimal", report.reason


@pytest.mark.parametrize(
    ("puzzle", "answer", "step"),
    [
        (GOAT, "I think he should take the wolf over first. Then he goes back.", 1),
        (GOAT, changed("Goat back", "Back alone"), 4),
        (MONKS, "→ 2C\n← 1C\n→ 2M\n→ 1C", 4),
        (BRIDGE, "A and B cross. B comes back. C and D cross. B comes back.", 4),
        (HURRIED, WALK, 5),
        (JUGS, "Fill the big jug, then pour 2 litres from it into the small jug.", 2),
    ],
)
def test_a_plain_mistake_is_named(puzzle, answer, step):
    report = rc.check(puzzle, answer)
    assert (report.verdict, report.step) == ("illegal", step)


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (GOAT, changed("Goat back", "The goat goes back without the farmer")),
        (GOAT, changed("Goat back", "The goat goes back while the farmer stays")),
        (GOAT, changed("Goat back", "Goat back, with the cabbage on board")),
        (GOAT, changed("Goat back", "Goat back, plus one")),
        (GOAT, changed("Goat back", "Goat back, and then again")),
        (GOAT, changed("Goat back", "Goat back only when it rains")),
        (GOAT, changed("Goat back", "Goat back (not needed)")),
        (GOAT, changed("Goat back", "农夫带羊回来（带上白菜）")),
        (GOAT, changed("Back alone", "Nobody returns")),
        (GOAT, changed("Wolf over", "Take the wolf or the goat over")),
        (WIDE, "A crosses.\n\nFinal answer: all four cross the bridge."),
        (WIDE, "A, B, C and D cross the bridge in 17 minutes."),
        (SHEEP, "The man has to cross the river with the sheep."),
        (SHEEP, "1. He rows the sheep over.\n2. He returns.\n3. Since both are finally across, it is done."),
        (JUGS, "Fill the big jug. Pour it into the small jug until that is half full."),
        (JUGS, "Fill the big jug. Pour all of it into the small jug."),
        (JUGS, "Fill the big jug. Empty it into the small jug."),
        (TWINS, "1. Fill one jug.\n2. Combine it all in a separate container."),
    ],
)
def test_rule_1_every_word_of_a_move_is_accounted_for(puzzle, answer):
    assert not rc.check(puzzle, answer).correct


@pytest.mark.parametrize(
    ("puzzle", "answer", "code"),
    [
        (GOAT, f"Never do this:\n{LIST}", "two_answers"),
        (GOAT, f"{LIST}\nThat is not my answer.", "two_answers"),
        (GOAT, f"{LIST}\nIn step 3 he also takes the cabbage.", "two_answers"),
        (GOAT, f"{LIST}\nSo there is no solution.", "two_answers"),
        (GOAT, f"{LIST}\nOr:\n{changed('Goat back', 'Back alone')}", "two_answers"),
        (GOAT, f"{LIST}\nNow the wolf is on the left bank.", "disagrees"),
        (GOAT, f"{LIST}\nFinal answer: the goat gets eaten", "two_answers"),
        (GOAT, changed("Goat over", "Goat over, leaving the wolf with the goat"), "disagrees"),
        (MONKS, "M = monster, C = monk\nCC ->\n<- C\nMM ->\n<- C\nCC ->", "ambiguous"),
        (GOAT, f"Kill the wolf.\n{LIST}", "not_understood"),
        (GOAT, f"{LIST}\nThen sell the goat.", "not_understood"),
        (GOAT, f"{LIST}\nAll along, the cabbage is in his rucksack.", "not_understood"),
        (GOAT, f"{LIST}\nThe cabbage is also on the first trip.", "two_answers"),
        (GOAT, f"{LIST}\nFinal answer: I don't know", "two_answers"),
        (GOAT, f"{LIST}\n9 trips", "disagrees"),
        (EVEN, "It is impossible.\n6 steps", "two_answers"),
        (JUGS, "Fill B (-5, 0)\nPour B into A (3, 2)", "not_understood"),
        (JUGS, "Fill B\n/* Pour B into A */", "not_understood"),
        (GOAT, f"Start at step 3.\n{LIST}", "two_answers"),
        (BRIDGE, f"{WALK} It takes 12 minutes.", "disagrees"),
        (JUGS, "Fill B. Pour B into A. Total 9 litres", "disagrees"),
        (BRIDGE, f"{WALK} Total: 15 minutes.", "disagrees"),
        (BRIDGE, f"{WALK} It all takes 15 minutes.", "disagrees"),
        (EVEN, "It's impossible. Or is it?", "two_answers"),
        (JUGS, "Fill jug B. Pour it into jug A.\n\nSo you have 4 litres in the big jug.", "disagrees"),
        (EVEN, "It is impossible. But there is a way.", "two_answers"),
    ],
)  # fmt: skip
def test_rule_2_everything_in_the_text_agrees(puzzle, answer, code):
    report = rc.check(puzzle, answer)
    assert (report.verdict, report.code) == ("unreadable", code)


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (GOAT, "Wolf, goat and cabbage\nTake the goat over. Return alone."),
        (GOAT, "goat\nwolf\ngoat\ncabbage\ngoat"),
        (GOAT, "goat over / wolf over / goat back / cabbage over / goat over"),
        (GOAT, changed("Goat back", "He rows back. The goat is in the boat with him.")),
        (GOAT, changed("7. Goat over", "7. 最后是羊")),
        (GOAT, "带羊过去，回来接狼，带羊回来，带菜过去，回来接羊"),
        (SHEEP, "The man rows across, bringing the sheep with him."),
        (GOAT, "狼要最后运。先送羊，自己回来，再送白菜，带羊回来，送狼，自己回来，最后送羊。"),
        (MONKS, "2妖怪 1妖怪 2和尚 1妖怪 2妖怪"),
        (BRIDGE, "A and B cross. A goes back. He gives the torch to C and D. B goes back. B takes A over."),
        (JUGS, "1. Fill the small jug.\n2. Pour it into the big jug.\nDo these two steps three times."),
    ],
)
def test_rule_3_a_plan_that_may_only_be_misread_is_not_called_wrong(puzzle, answer):
    assert rc.check(puzzle, answer).verdict == "unreadable"


def test_a_misspelt_name_gets_the_nearest_one():
    report = rc.check(GOAT, changed("Cabbage over", "Cabage over"))
    assert report.verdict == "unreadable"
    assert "the nearest name is cabbage" in report.reason


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (EVEN, "No"),
        (EVEN, "No, because 4 and 6 are even."),
        (EVEN, "You can't get 3 litres."),
        (EVEN, "Fill the 6-litre jug.\n\nBoth sizes are even, so it is impossible to measure 3 litres."),
        (EVEN, "不能，因为都是偶数"),
        (EVEN, "No, you can't get an odd number"),
        (HURRIED, "The best plan takes 17 minutes. So it seems impossible to do it in 16 minutes."),
        (HURRIED, f"It is impossible in 16 minutes. If C and D took 3 minutes, this would do:\n\n{WALK}"),
        (HURRIED, f"They cannot all cross in 16 minutes. At best:\n\n{WALK} That takes 17 minutes."),
    ],
)
def test_a_claim_is_read(puzzle, answer):
    assert rc.check(puzzle, answer).verdict == "impossible_right"


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (EVEN, "It may be impossible."),
        (EVEN, "It is not impossible."),
        (EVEN, "It seems impossible, but there is a trick."),
        (EVEN, "No, it works."),
        (EVEN, "No, I give up."),
        (EVEN, "I cannot solve this."),
        (EVEN, "No, because I don't know."),
        (EVEN, "You cannot measure 3 litres with the 4-litre jug."),
        (EVEN, "It is impossible in three steps."),
        (EVEN, "It is impossible. Tilt the jug to get half."),
        (HURRIED, "It cannot be done in 12 minutes."),
        (HURRIED, "They cannot all cross at once."),
        (HURRIED, f"It cannot be done. Well, here it is:\n\n{WALK} That takes 16 minutes."),
    ],
)
def test_less_than_a_claim_is_not_credited(puzzle, answer):
    assert rc.check(puzzle, answer).verdict == "unreadable"


@pytest.mark.parametrize("text", ["Take the goat and Bob over", "Maybe the goat", "Don't take the goat over"])
def test_a_game_obeys_the_same_rules(text):
    game = rc.Game(GOAT)
    assert game.play(text).verdict == "unreadable"
    assert game.state == GOAT.start


def test_a_summary_is_not_the_plan_of_a_list_that_is_not_understood():
    answer = "1. Fill K7.\n2. Empty K7.\n\nBy filling one jug, you get 2 litres."
    assert rc.check(TWINS, answer.partition("\n\n")[2]).verdict == "optimal"
    assert rc.check(TWINS, answer).verdict == "unreadable"


def test_a_step_that_only_arrives_may_be_a_crossing():
    answer = "1. The man rows the sheep over.\n2. He returns.\n3. He reaches the far side with the sheep."
    assert rc.check(SHEEP, answer).verdict == "unreadable"
