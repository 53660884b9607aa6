"""The settings of a DQN run, and the presets that repeat published recipes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from plumbing.command_line import flag
from plumbing.errors import InputError
from snake_engine.rules import Rules
from training.flags import MAX_GAMES, GameFlags, parse_board

BUDGETS = ("minutes", "steps", "episodes")
DEFAULT_MINUTES = 10.0


@dataclass(frozen=True, kw_only=True)
class Settings(GameFlags):
    """Train a DQN from rewards alone, and add it to the menu."""

    # The run. A step is one move on one board; a round is one move on every board, and one update.
    minutes: float | None = flag(None, "train for this long (default: 10)", least=0.01)
    steps: int | None = flag(None, "or for this many moves, which repeats exactly", least=1)
    episodes: int | None = flag(None, "or for this many games", least=1)
    preset: Literal["copyconda", "tutorial"] | None = flag(None, "start from a published recipe")
    resume: bool = flag(False, "carry on the latest run, or the one that --run or --out names")
    run: str | None = flag(None, "the run's name (default: a new one)", metavar="NAME")
    out: Path | None = flag(None, "save the model here (default: under the run's name)")
    device: Literal["auto", "cpu", "cuda", "mps"] = flag("auto", "auto takes the fastest")
    check_every: int = flag(10_000_000, "moves between evaluations of the network", least=1)
    check_games: int = flag(256, "games in each evaluation", least=1, most=MAX_GAMES)

    # Experience.
    warm_up: int = flag(600_000, "first moves, spent on quick lessons on small boards", least=0)
    boards: int = flag(768, "games played at once", least=1, most=65_536)
    practice_boards: tuple[str, ...] = flag(
        ("10x10", "9x11"), "other sizes to play on too", metavar="WxH"
    )
    practice_share: float = flag(0.25, "the share of boards of those sizes", least=0, most=0.95)
    stagger: bool = flag(True, "restart each board once, to spread the games' stages")
    observation: Literal["details", "no_flood_fill", "features", "copyconda", "tutorial"] = flag(
        "details", "what the network sees"
    )
    actions: Literal["turns", "directions"] = flag("turns", "three relative or four absolute")

    # Exploration.
    scouts: float = flag(
        0.12, "the share of boards that copy another and try a different move", least=0, most=0.9
    )
    scout_moves: int = flag(16, "how long a scout plays on before it copies again", least=2)
    epsilon: float = flag(0.0, "the chance of a random move at the start", least=0, most=1)
    epsilon_decay: float = flag(1.0, "multiplies it at each tick", least=0, most=1)
    min_epsilon: float = flag(0.0, "the least that it falls to", least=0, most=1)
    tick: Literal["round", "episode"] = flag("round", "what the decay and the target period count")

    # Rewards. The costs are read from `details`, and are 0 with a smaller observation.
    food_reward: float = flag(1.0, "for eating", least=-1e6, most=1e6)
    win_reward: float = flag(25.0, "for filling the board", least=-1e6, most=1e6)
    crash_reward: float = flag(-10.0, "for hitting a wall or the body", least=-1e6, most=1e6)
    starve_reward: float = flag(-10.0, "for starving", least=-1e6, most=1e6)
    move_reward: float = flag(0.12, "for any other move", least=-1e6, most=1e6)
    closer_reward: float = flag(0.0, "added if it nears the food, else taken", least=0, most=1e6)
    lucky_reward: float = flag(0.0, "added to one such move in ten", least=0, most=1e6)
    tail_cost: float = flag(1.0, "for a move that loses the way to the tail", least=0, most=1e6)
    region_cost: float = flag(0.1, "at most, for free cells in many regions", least=0, most=1e6)
    wait_cost: float = flag(0.3, "at most, for free cells that open late", least=0, most=1e6)
    hunger_cost: float = flag(0.3, "at most, for a move made hungry", least=0, most=1e6)
    forfeit_moves: int = flag(120, "moves of the last three costs that a lost game pays", least=0)
    reward_scale: float = flag(0.08, "multiplies every reward", least=1e-6, most=1e6)

    # Learning.
    hidden: tuple[int, ...] = flag((128, 128, 64), "the hidden layers' widths", least=1, most=4096)
    layer_norm: bool = flag(True, "normalise the first hidden layer")
    initial_weights: Literal["torch", "xavier", "he"] = flag("torch", "how weights are drawn")
    dueling: bool = flag(True, "estimate the board's value apart from each action's advantage")
    double: bool = flag(True, "let the network, not its target, choose the later action")
    discount: float = flag(0.996, "the weight of the next move's reward", least=0, most=1)
    n_step: int = flag(12, "moves of real reward before the estimate", least=1, most=1000)
    advantage: float = flag(
        0.7, "widen the gaps between actions' values by this share", least=0, most=0.99
    )
    replay_size: int = flag(800_000, "moves kept in the replay memory", least=1, most=20_000_000)
    batch_size: int = flag(768, "moves in each update", least=1, most=65_536)
    optimizer: Literal["adam", "sgd"] = flag("adam", "the optimiser")
    learning_rate: float = flag(1e-3, "the learning rate at the start", least=0, most=1)
    anneal: bool = flag(True, "lower it evenly to 0 over the run")
    target_period: int = flag(1, "ticks between updates of the target network", least=1)
    target_blend: float = flag(0.05, "how far each moves it; 1 copies", least=0, most=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(getattr(self, budget) is not None for budget in BUDGETS) > 1:
            raise InputError("give only one of --minutes, --steps and --episodes")
        if self.run is not None and not self.run.replace("-", "").replace("_", "").isalnum():
            raise InputError(f"--run takes letters, digits, - and _ only, not {self.run!r}")
        self.practice_rules()
        if self.actions == "directions" and self.observation != "copyconda":
            raise InputError("--actions directions needs --observation copyconda: the others turn")

    def practice_rules(self) -> list[Rules]:
        """The rules on each other board size that the starting snake fits on."""
        sizes = dict.fromkeys(map(parse_board, self.practice_boards))
        fitting = [size for size in sizes if self.start_length <= size.longest_start]
        return [self.rules_on(size.size) for size in fitting if size.size != self.rules.size]

    def for_warm_up(self) -> "Settings":
        """Small boards and a short horizon teach eating and staying alive within seconds."""
        return replace(
            self,
            practice_boards=("6x6", "10x10"),
            practice_share=0.6,
            scouts=0.4 if self.scouts else 0.0,
            scout_moves=8,
            move_reward=0.0,
            discount=min(self.discount, 0.97),
            n_step=min(self.n_step, 6),
            replay_size=min(self.replay_size, 100_000),
            learning_rate=min(1, 3 * self.learning_rate),
        )


# Neither write-up uses any of the additions in our own recipe.
_PLAIN_DQN: dict[str, Any] = {
    "tail_kills": True,
    "boards": 1,
    "practice_share": 0.0,
    "warm_up": 0,
    "stagger": False,
    "scouts": 0.0,
    "epsilon": 1.0,
    "crash_reward": -1.0,
    "starve_reward": -0.5,
    "closer_reward": 0.1,
    "reward_scale": 1.0,
    "layer_norm": False,
    "dueling": False,
    "n_step": 1,
    "advantage": 0.0,
    "anneal": False,
    "target_blend": 1.0,
    "check_every": 25_000,
}

# `docs/dqn.md` says which of these values the write-ups give and which are our choice.
PRESETS: dict[str, dict[str, Any]] = {
    "copyconda": _PLAIN_DQN
    | {
        "start_length": 1,
        "hunger": 200,
        "observation": "copyconda",
        "actions": "directions",
        "epsilon_decay": 0.9999,
        "min_epsilon": 0.05,
        "win_reward": 1.0,
        "move_reward": 0.01,
        "hidden": (128, 256, 128),
        "initial_weights": "xavier",
        "discount": 0.99,
        "replay_size": 100_000,
        "batch_size": 64,
        "target_period": 1000,
    },
    "tutorial": _PLAIN_DQN
    | {
        "board": "23x23",
        "hunger": 626,
        "episodes": 5000,
        "observation": "tutorial",
        "epsilon_decay": 0.995,
        "min_epsilon": 0.01,
        "tick": "episode",
        "food_reward": 10.0,
        "win_reward": 10.0,
        "move_reward": -0.001,
        "lucky_reward": 0.05,
        "hidden": (128,),
        "initial_weights": "he",
        "double": False,
        "discount": 0.95,
        "replay_size": 10_000,
        "batch_size": 32,
        "optimizer": "sgd",
        "learning_rate": 0.032,  # 32 single steps of 0.001, taken as one.
        "target_period": 100,
    },
}


def layered(base: dict[str, Any], given: dict[str, Any]) -> Settings:
    """Settings from flags laid over others. A budget among the flags replaces the one beneath."""
    if any(budget in given for budget in BUDGETS):
        base = base | dict.fromkeys(BUDGETS)
    return Settings(**base | given)
