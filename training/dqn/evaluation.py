"""Turns the network into a player, and judges it."""

from dataclasses import replace

import numpy as np
import onnx
from torch import nn

from models.arena import Purpose, Scorecard, game_seeds, play
from models.export import with_weights_of
from models.graphs import then
from models.learned import LearnedPlayer
from models.model_file import ModelCard, Teacher
from snake_engine.rules import Rules
from training.dqn.champion import ChampionDQN, Policy
from training.dqn.config import Config
from training.dqn.dqn import DQN
from training.dqn.progress import Evaluated, Progress


def playing_part(dqn: DQN) -> nn.Module:
    """What goes into the model file."""
    return Policy(dqn.network) if isinstance(dqn, ChampionDQN) else dqn.network


def export(
    dqn: DQN, graph: onnx.ModelProto, config: Config, progress: Progress
) -> tuple[onnx.ModelProto, ModelCard]:
    """The model as it would be saved now."""
    graph = with_weights_of(playing_part(dqn), graph)
    lineage, earlier = progress.lineage, progress.earlier_steps
    moves = f"{dqn.steps:,} further moves" if config.start_from else f"{dqn.steps:,} moves"
    if earlier and not lineage:  # A champion's lineage counts its earlier moves.
        moves = f"{earlier + dqn.steps:,} moves"
    card = ModelCard(
        kind="dqn",
        board=config.rules.board,
        rules=config.rules.departures,
        observation=config.observation,
        actions=config.network.actions,
        teacher=Teacher.REWARDS,
        taught_by=f"rewards alone{_named_rewards(config)}, in {moves} of its own",
        provenance={
            "steps": dqn.steps,
            "earlier_steps": earlier,
            "settings": config.for_provenance(),
        },
    )
    if not lineage:
        then(graph, "Div", np.float32(config.rewards.reward_scale))  # To the rewards' own units.
        return graph, card
    return graph, replace(
        card,
        kind="champion",
        temperature=1.0,
        teacher=lineage.teacher,
        taught_by=f"{lineage.taught_by}, then rewards in {moves} of its own",
        nicknames=lineage.nicknames,
    )


def _named_rewards(config: Config) -> str:
    """As in ' (food 3, crash -60, move 0, win 50)', where that is all that was paid."""
    paid = config.rewards
    for_nearing = paid.closer_reward or config.curriculum.warm_up_closer_reward
    if paid.reward != "events" or for_nearing or paid.lucky_reward:
        return ""
    named = [f"food {paid.food_reward:g}", f"crash {paid.crash_reward:g}"]
    named += f"move {paid.move_reward:g}", f"win {paid.win_reward:g}"
    if config.rules.hunger == 0:
        named.append("no hunger limit")
    elif paid.starve_reward != paid.crash_reward:
        named.append(f"starving {paid.starve_reward:g}")
    return f" ({', '.join(named)})"


def evaluate(graph: onnx.ModelProto, card: ModelCard, config: Config, games: int) -> Scorecard:
    player = LearnedPlayer("dqn", graph.SerializeToString(), card, config.observe)
    return play(player, config.rules, game_seeds(Purpose.SELECTION, config.seed, games))


def merit(row: Evaluated, rules: Rules) -> float:
    """The shares of the board filled and of games won. A slow win counts for less.

    On 16x16, winning 330 moves sooner is worth about one game in a hundred.
    """
    slowness = min(1, 2 * (row.eval_steps_to_win or 0) / rules.cells**2)
    return row.eval_score / rules.top_score + row.eval_wins * (1 - slowness)
