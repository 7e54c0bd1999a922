"""A reasoning-gym dataset. Importing this file registers it as "rivercross"."""

import pickle
from dataclasses import asdict, dataclass
from itertools import islice

import reasoning_gym
from reasoning_gym.coaching import ScoreBoard
from reasoning_gym.composite import DatasetSpec
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

import rivercross as rc


@dataclass
class RivercrossConfig:
    family: str | None = None
    level: int | range | None = None
    impossible: float = 0.0
    split: str | None = None
    lang: str = "en"
    seed: int | None = None
    size: int = 500

    def rows(self, seed):
        options = asdict(self) | {"seed": seed}
        return rc.generate(options.pop("size"), **options)

    def validate(self):
        self.rows(
            self.seed or 0
        )  # which checks its arguments at once, and makes no row until one is asked for


class RivercrossDataset(ProceduralDataset):
    def __init__(self, config):
        super().__init__(config, seed=config.seed, size=config.size)
        self._rows = []
        self._source = None  # one run for the whole dataset, so that no puzzle comes twice

    def __getstate__(self):
        return vars(self) | {"_source": None}  # a run cannot be pickled, but it can be made again

    def __getitem__(self, idx):
        idx = range(self.size)[idx]
        self._source = self._source or islice(self.config.rows(self.seed), len(self._rows), None)
        while len(self._rows) <= idx:
            self._rows.append(next(self._source))
        row = self._rows[idx]
        difficulty = {"family": row["family"], "level": row["level"]}  # ScoreBoard groups by this
        return {
            "question": row["prompt"],
            "answer": row["solution"].removeprefix("<answer>").removesuffix("</answer>"),
            "metadata": row | {"difficulty": difficulty, "source_dataset": "rivercross", "source_index": idx},
        }

    def score_answer(self, answer, entry):
        """reasoning-gym passes what stood between the answer tags."""
        [reward] = rc.reward([f"<answer>{answer or ''}</answer>"], entry["metadata"]["puzzle"])
        return reward or 0.0


register_dataset("rivercross", RivercrossDataset, RivercrossConfig)

if __name__ == "__main__":
    dataset = reasoning_gym.create_dataset("rivercross", size=10, seed=1, impossible=0.2)
    first = dataset[0]
    copy = pickle.loads(pickle.dumps(dataset))
    assert list(copy) == [first, *list(dataset)[1:]]

    right = [dataset.score_answer(entry["answer"], entry) for entry in dataset]
    silent = [dataset.score_answer(None, entry) for entry in dataset]
    print(f"The keys earn {sum(right)} of 10, and no answer earns {sum(silent)}.")
    assert (sum(right), sum(silent)) == (10, 0)

    mix = reasoning_gym.create_dataset(
        "composite", size=4, seed=1, datasets=[DatasetSpec("rivercross", 1, {})]
    )
    mix.update_dataset_config("rivercross", {"family": "jugs", "level": 6})
    board = ScoreBoard()
    for entry in mix:
        board.add_score("rivercross", mix.score_answer(entry["answer"], entry), entry["metadata"])
    scores = board.aggregate()["rivercross"].scores
    assert scores == {(("source", "rivercross"), ("family", "jugs"), ("level", 6)): [1.0] * 4}
