"""The settings of a DQN run. `docs/dqn.md` gives the reasons for the defaults."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from data.mazes import parse_board
from data.own_observation import observation_named
from plumbing.errors import InputError
from plumbing.flags import Count, Flags, Positive, Share, Within, one_of, require_one_of, shown_as
from plumbing.own_code import OWN, names_code
from snake_engine.observations import HINTS_AND_HABITS, OBSERVATIONS, Observation
from snake_engine.rules import Rules
from training.dqn.rewards import REWARDS, Rewards, Size
from training.flags import GameFlags, Games

BUDGETS = ("minutes", "steps", "episodes")
DEFAULT_MINUTES = 10.0
NETWORKS = ("mlp", "conv")
_NAMED: dict[str, Collection[str]] = {
    "observation": OBSERVATIONS,
    "reward": REWARDS,
    "network": NETWORKS,
}

Sizes = Annotated[tuple[str, ...], shown_as("WxH ...")]
Width = Annotated[int, Within(1, 65_536)]


class Network(Flags):
    """The Q-network."""

    network: Annotated[str, one_of([*NETWORKS, OWN], "Plain layers, or convolutions first")] = "mlp"
    hidden: Annotated[tuple[int, ...], Within(1, 4096)] = (160, 128, 96)  # The layers' widths.
    layer_norm: bool = True  # Normalise the first hidden layer.
    dueling: bool = True  # Estimate the board's value apart from each action's advantage.
    initial_weights: Literal["torch", "xavier", "he"] = "torch"  # How weights are drawn.
    actions: Literal["turns", "directions"] = "turns"  # Three relative, or four absolute.
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"  # Auto takes the fastest.
    precision: Literal["auto", "float32"] = "auto"  # Auto takes bfloat16 if the CPU has it.


class Learning(Flags):
    """The loss, the optimiser and the target network."""

    advantage: Annotated[float, Within(0, 0.99)] = 0.6  # Advantage learning's alpha.
    luck_power: Annotated[float, Within(0, 3)] = 1.5
    """Divide each move's weight by this power of the error to expect. With 0, all count alike."""
    optimizer: Literal["muon", "adam", "sgd"] = "muon"  # Muon leaves the small weights to Adam.
    learning_rate: Share = 2e-3  # The learning rate at the start.
    weight_decay: Share = 0.05  # Of the weights that Muon moves.
    anneal: bool = True  # Lower the learning rate evenly to 0 over the run.
    tick: Literal["round", "episode"] = "round"  # The unit of the period, and of epsilon's decay.
    target_network: bool = False
    """Value later boards by a target network, and not by what the network said when it met them.
    Each of the next three flags turns it on too."""
    double: bool = False  # Let the network, not its target, choose the next action.
    target_period: Positive = 1  # Ticks between updates of the target network.
    target_blend: Share = 0.1  # Tau: how far each moves it toward the network. 1 copies.

    @property
    def has_target(self) -> bool:
        is_tuned = (
            self.target_period != Learning.target_period
            or self.target_blend != Learning.target_blend
        )
        return self.target_network or self.double or is_tuned


class Replay(Flags):
    """The replay buffer, and the returns that are drawn from it."""

    replay_size: Annotated[int, Within(1, 20_000_000)] = 75_000  # Moves kept.
    batch_size: Width = 1024  # Moves in each update.
    n_step: Annotated[int, Within(1, 1000)] = 24  # The most moves of real reward in a return.
    trace_decay: Share = 0.9  # Lambda: the weight of a longer return. 1 takes only the longest.
    discount: Share = 0.996  # Gamma: the weight of the next move's reward.


class Exploration(Flags):
    """Random moves, and scouts: boards that copy another and try a different move."""

    temperature: Size = 0.0
    """Draw by chance among moves whose scaled values are about this close. It falls to 0."""
    epsilon: Share = 0.0  # The chance of a random move at the start.
    epsilon_decay: Share = 1.0  # Multiplies it at each tick.
    min_epsilon: Share = 0.0  # The least that it falls to.
    scouts: Annotated[float, Within(0, 0.9)] = 0.3  # Their share of the boards.
    scout_moves: Annotated[int, Within(2)] = 25  # How long a scout plays before it copies again.
    hungry_scouts: Share = 0.2  # The share of scouts that set out hungry.


class Parallel(Flags):
    """The parallel environments. A round is one move on each, and one update."""

    boards: Width = 1024  # The number of environments: games played at once.
    practice_boards: Sizes = ("12x12", "10x10", "8x8", "9x11", "7x7")
    """Other boards to play on too. 16x16:random-20 has random mazes, with 20% walls."""
    practice_share: Annotated[float, Within(0, 0.95)] = 0.55  # Their share of the boards.
    retry: Annotated[float, Within(0, 0.95)] = 0.7
    """The chance that a lost game goes back a few foods, in place of starting anew."""
    encore: Annotated[float, Within(0, 0.95)] = 0.0  # The same, for a game that is won.
    openings: Annotated[float, Within(0, 0.95)] = 0.0  # The share of games that are cut short.
    stagger: bool = True  # Restart each board once, to spread the games' stages.
    overlap: bool = True  # Play on one thread while learning on another. Off is easier to debug.


class Curriculum(Flags):
    """The warm-up stage: small boards and a short horizon teach eating and surviving at once."""

    warm_up: Count = 400_000  # How many moves it lasts. 0 skips it.
    warm_up_closer_reward: Size = 0.1
    """In place of --move-reward, and of a lower --closer-reward. With 0, both stay."""


class Evaluation(Flags):
    """Games with no exploration, by which the best network is chosen."""

    check_every: Positive = 10_000_000  # Moves between evaluations.
    check_games: Games = 256  # Games in each.
    points: Annotated[int, Within(1, 1000)] = 20  # Quick evaluations, of 16 games, for the curve.
    keep_ages: bool = False  # Save the network each time that its moves of training double.


class Start(Flags):
    """The flags that decide where the others' defaults come from."""

    minutes: Annotated[float | None, Within(0.01)] = None  # Train for this long; 10 if no budget.
    steps: Annotated[int | None, Within(1)] = None  # Or for this many moves: repeats exactly.
    episodes: Annotated[int | None, Within(1)] = None  # Or for this many games.
    preset: Literal["expert", "plain", "copyconda", "tutorial"] | None = None
    """expert adds large boards and mazes, and needs three hours. The others are published."""
    like: Annotated[str | None, shown_as("MODEL")] = None
    """Train a champion: begin as this imitator, such as your twin, and keep its habits."""
    start_from: Annotated[str | None, shown_as("RUN|MODEL")] = None
    """Begin where this run ended, or fine-tune this DQN: a shipped one, a saved one or a file."""
    resume: bool = False  # Carry on the latest run, or the one that --run or --out names.
    run: Annotated[str | None, shown_as("NAME")] = None  # The run's name, or a new one.
    seeds: Annotated[int, Within(1, 100)] = 1  # Train this many runs, from --seed up.
    out: Path | None = None  # Save the model here, not under the run's name.

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(getattr(self, budget) is not None for budget in BUDGETS) > 1:
            raise InputError("give only one of --minutes, --steps and --episodes")
        if self.run is not None and not self.run.replace("-", "").replace("_", "").isalnum():
            raise InputError(f"--run takes letters, digits, - and _ only, not {self.run!r}")


class Config(GameFlags, Start):
    """Train a DQN from rewards, and add it to the menu."""

    observation: Annotated[str, one_of([*OBSERVATIONS, OWN], "See docs/players.md")] = "nearby"
    likeness: Annotated[float | None, Within(0, 1)] = None
    """With --like: from 0, to win at any cost, to 1, just like the imitator. The default is 0.5."""
    network: Network = Network()
    learning: Learning = Learning()
    replay: Replay = Replay()
    exploration: Exploration = Exploration()
    rewards: Rewards = Rewards()
    parallel: Parallel = Parallel()
    curriculum: Curriculum = Curriculum()
    evaluation: Evaluation = Evaluation()

    def __post_init__(self) -> None:
        super().__post_init__()
        for flag, known in _NAMED.items():
            if flag not in self.own_code:
                require_one_of([*known, OWN], flag, self.flat()[flag])
        for size in self.parallel.practice_boards:
            parse_board(size)
        if self.seeds > 1 and self.out:
            raise InputError("--out names one file: with --seeds, name the runs by --run")
        if self.start_from and self.curriculum.warm_up:
            raise InputError("--start-from needs --warm-up 0")
        if self.is_champion:
            self._check_champion()
        built_in = OBSERVATIONS.get(self.observation)
        if self.network.actions == "directions" and built_in and built_in.turned:
            raise InputError(f"--actions directions needs a fixed view: {self.observation} turns")

    def _check_champion(self) -> None:
        if bool(self.like) == bool(self.start_from):
            raise InputError("--likeness needs --like, or else --start-from a champion")
        if (self.observation, self.network.network) != (HINTS_AND_HABITS.name, "mlp"):
            raise InputError(f"a champion is an mlp that sees {HINTS_AND_HABITS.name}")

    @property
    def is_champion(self) -> bool:
        return self.likeness is not None

    def with_stored(self, stored: dict[str, Any], source: Path) -> Self:
        """With the settings from a file, where tuples have become lists."""
        flat = {name: tuple(got) if isinstance(got, list) else got for name, got in stored.items()}
        try:
            return self.changed(**flat)
        except (TypeError, InputError) as error:
            raise InputError(f"{source} cannot be used: {error}") from error

    @property
    def own_code(self) -> dict[str, str]:
        """The settings that name the user's own code."""
        flat = self.flat()
        return {flag: flat[flag] for flag in _NAMED if names_code(flat[flag])}

    @property
    def observe(self) -> Observation:
        return observation_named(self.observation)

    def practice_rules(self) -> list[Rules]:
        """The rules on each practice board that the starting snake and the observation fit.

        If the main board has random mazes, so has each of them with even sides.
        """
        if self.observe.whole_board:
            return []
        practice = []
        for board in map(parse_board, self.parallel.practice_boards):
            if board.board == self.rules.size or self.variant.start_length > board.longest_start:
                continue
            rules = self.rules_on(board.board)
            if self.rules.has_random_mazes and not (rules.width % 2 or rules.height % 2):
                rules = replace(rules, maze=rules.maze or self.rules.maze)
            practice.append(rules)
        return [rules for rules in dict.fromkeys(practice) if rules != self.rules]

    def for_each_seed(self) -> list[Self]:
        if self.seeds == 1:
            return [self]
        seeds = range(self.seed, self.seed + self.seeds)
        return [self.changed(seeds=1, seed=n, run=self.run and f"{self.run}-{n}") for n in seeds]

    def for_warm_up(self) -> Self:
        """Small boards, a short horizon, more scouts and larger steps."""
        return self.changed(
            practice_boards=("6x6", "10x10"),
            practice_share=0.6,
            retry=0.0,
            scouts=0.4 if self.exploration.scouts else 0.0,
            scout_moves=8,
            move_reward=0.0 if self.curriculum.warm_up_closer_reward else self.rewards.move_reward,
            detour_cost=0.0,
            loss_growth=0.0,
            luck_power=0.0,
            closer_reward=max(self.curriculum.warm_up_closer_reward, self.rewards.closer_reward),
            discount=min(0.97, self.replay.discount),
            n_step=min(6, self.replay.n_step),
            replay_size=min(100_000, self.replay.replay_size),
            learning_rate=min(1, 1.5 * self.learning.learning_rate),
        )
