"""Prints completions a second of CPU for `rc.reward`, at eight to a puzzle that it has not seen."""

from time import process_time

import rivercross as rc

PUZZLES, IN_A_BATCH = 250, 8


def completions(row):
    """Eight replies: four random optimal ones, three with a step left out, and a claim of no solution."""
    solutions = rc.sample(rc.load(row["puzzle"]), 4, seed=0)
    right = [solution.to_answer() for solution in solutions] or [row["solution"]] * 4
    separator = ", [" if "[" in right[0] else ", "
    steps = right[0].split(separator)
    spoilt = [separator.join(steps[:at] + steps[at + 1 :]) for at in (1, len(steps) // 2, -2)]
    answers = [*right, *spoilt, "<answer>impossible</answer>"]
    return [
        [{"role": "assistant", "content": f"<think>Attempt {n}.</think>\n{answer}"}]
        for n, answer in enumerate(answers)
    ]


if __name__ == "__main__":
    rows = list(rc.generate(PUZZLES, impossible=0.2))
    pairs = [(reply, row["puzzle"]) for row in rows for reply in completions(row)]
    reward, size = rc.reward, 8 * IN_A_BATCH
    began = process_time()
    for at in range(0, len(pairs), size):
        replies, puzzles = zip(*pairs[at : at + size], strict=True)
        reward(completions=replies, puzzle=puzzles)
    print(round(len(pairs) / (process_time() - began)))
