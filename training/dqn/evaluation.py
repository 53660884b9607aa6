"""Turns the network into a player, and judges it."""

from typing import Any

import numpy as np
import onnx

from models.arena import Purpose, game_seeds, play
from models.export import with_weights_of
from models.graphs import then
from models.learned import LearnedPlayer
from models.model_file import Card
from snake_engine.rules import Rules
from training.dqn.config import Config
from training.dqn.dqn import DQN


def export(dqn: DQN, graph: onnx.ModelProto, config: Config) -> tuple[onnx.ModelProto, Card]:
    """The network's graph as it would be saved now. It gives values in the units of the rewards."""
    graph = with_weights_of(dqn.network, graph)
    then(graph, "Div", np.float32(config.rewards.reward_scale))
    more = "further " * bool(config.network.start_from)
    return graph, Card(
        kind="dqn",
        board=config.rules.size,
        rules=config.rules.departures,
        observation=config.observation,
        actions=config.network.actions,
        taught_by=f"rewards alone, in {dqn.steps:,} {more}moves of its own",
        provenance={"steps": dqn.steps, "settings": config.for_provenance()},
    )


def evaluate(graph: onnx.ModelProto, card: Card, config: Config, games: int) -> dict[str, Any]:
    player = LearnedPlayer("dqn", graph.SerializeToString(), card, config.observe)
    scores = play(player, config.rules, game_seeds(Purpose.SELECTION, config.seed, games))
    return {
        "eval_score": scores.mean_score,
        "eval_wins": scores.win_rate,
        "eval_steps_to_win": scores.mean_steps_to_win,
        "eval_games": games,
    }


def merit(figures: dict[str, Any], rules: Rules) -> float:
    """The shares of the board filled and of games won. A slow win counts for less.

    On 16x16, winning 330 moves sooner is worth about one game in a hundred.
    """
    slowness = min(1, 2 * (figures["eval_steps_to_win"] or 0) / rules.cells**2)
    return figures["eval_score"] / rules.top_score + figures["eval_wins"] * (1 - slowness)
