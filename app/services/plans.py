"""What has been chosen on the Train screen, and the flags that it comes to."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Value(NamedTuple):
    title: str
    about: str
    flags: dict[str, Any]


def _numbers(flag: str, numbers: tuple[Any, ...], about: str, unit: str = "") -> list[Value]:
    return [Value(f"{each:g}{unit}", about, {flag: each}) for each in numbers]


_GAMES = "More games show more of a player's ways"
_TRIM = "Moves dropped from the end of each game, since they led to the crash"

# The values of each choice. The default is the first.
CHOICES: dict[str, list[Value]] = {
    "learner": [
        Value(
            "Forest", "Many decision trees vote on the move its teacher would make", {"model": "rf"}
        ),
        Value(
            "CNN", "A neural network looks at the board and copies its teacher", {"model": "cnn"}
        ),
        Value("DQN", "A neural network teaches itself, by trial and error, from rewards", {}),
    ],
    "teacher": [
        Value("Mine", "The games that you have played on this computer", {}),
        Value("Other people's", "Anyone who has played on this computer", {}),
        Value("Files", "Games that people have exported or handed in", {}),
        Value("An AI's", "It plays some games, then corrects its pupil's", {}),
    ],
    "games": [Value("All", _GAMES, {}), *_numbers("latest", (1, 3, 5, 10, 20, 50), _GAMES)],
    "trim": [
        *_numbers("trim", (5, 10, 20), _TRIM),
        Value("0", "It learns the crashes too, and the dead ends", {"trim": 0, "dead_ends": True}),
    ],
    "filter": _numbers("min_score", (5, 10, 20, 0), "Games that scored less are left out"),
    "view": [
        Value("The usual", "Room, distances and its last turns; a CNN sees only pictures", {}),
        Value("Room to move", "Flood fills show where each turn leads", {"view": "flooded"}),
        Value(
            "Surroundings",
            "The food and what is close, as the snake faces them",
            {"view": "facing"},
        ),
        Value(
            "The board as it lies", "Not turned: each direction is learned apart", {"view": "fixed"}
        ),
    ],
    "board": [
        Value(size, "A smaller board is learned sooner", {"board": size})
        for size in ("10x10", "12x12", "16x16", "8x8")
    ],
    "minutes": _numbers("minutes", (1, 3, 10, 30, 0.5), "You can stop early, and carry on later"),
    "rewards": [
        Value("With advice", "Food and crashes, and small costs for making a mess", {}),
        Value("No advice", "Only food, crashes, winning and staying alive", {"reward": "events"}),
    ],
    "food": [
        Value("The usual", "What eating earns", {}),
        Value("Nothing", "Will it eat at all?", {"food_reward": 0, "warm_up_closer_reward": 0}),
        Value("Lavish", "Will it take more risks?", {"food_reward": 20}),
    ],
    "crash": [
        Value("The usual", "What a crash costs", {}),
        Value("Nothing", "Will it still take care?", {"crash_reward": 0, "forfeit_moves": 0}),
    ],
    "sight": [
        Value("Board and hints", "The cells round it, and flood fills of the rest", {}),
        Value("Only the board", "It must work out traps for itself", {"observation": "board"}),
        Value(
            "Fourteen numbers",
            "The food's side, and four facts a turn",
            {"observation": "features"},
        ),
    ],
}
OF_AN_IMITATOR = {
    "games": "How many games",
    "trim": "Trim",
    "filter": "Score filter",
    "view": "It sees",
}
OF_A_DQN = {"rewards": "Rewards", "food": "Food", "crash": "Crashing", "sight": "It sees"}
_AI_GAMES = 20


@dataclass
class Plan:
    picks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(CHOICES, 0))
    people: set[str] = field(default_factory=set)
    """Player ids."""
    files: list[Path] = field(default_factory=list)
    ai: str = "greedy"

    def __getitem__(self, choice: str) -> Value:
        return CHOICES[choice][self.picks[choice]]

    def step(self, choice: str, by: int) -> None:
        self.picks[choice] = (self.picks[choice] + by) % len(CHOICES[choice])

    def pick(self, **titles: str) -> None:
        for choice, title in titles.items():
            self.picks[choice] = [each.title for each in CHOICES[choice]].index(title)

    @property
    def is_dqn(self) -> bool:
        return self["learner"].title == "DQN"

    @property
    def needs_torch(self) -> bool:
        return self["learner"].title != "Forest"

    def flags(self) -> dict[str, Any]:
        """As `copyhead dqn` or `copyhead imitation` takes them, but for whose games."""
        choices = ["board", "minutes", *OF_A_DQN] if self.is_dqn else ["learner", *OF_AN_IMITATOR]
        flags = {name: got for choice in choices for name, got in self[choice].flags.items()}
        if not self.is_dqn and self["teacher"].title == "An AI's":
            games = flags.pop("latest", _AI_GAMES)
            flags |= {"teacher": self.ai, "teacher_games": games, "dagger_rounds": 1}
        return flags
