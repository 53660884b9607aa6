"""What the lab shows of the inside of a model: one small tree, and the examples that it learned."""

from dataclasses import dataclass, replace

import numpy as np

from app.services.lab.plans import ImitatorPlan, Learner
from app.services.training import learn_from
from data.games import Game
from data.reading import Reading
from models.learned import LearnedPlayer
from models.trees import Tree, trees_in
from snake_engine.boards import TURNS
from snake_engine.observations import HABITS

DEPTH = 3


@dataclass(frozen=True)
class SmallTree:
    tree: Tree
    """Its leaves have a share for each of the three turns."""
    player: LearnedPlayer
    mean_score: float
    examples: list[tuple[Game, int]]
    """Each with the number of its move."""


def grow_small_tree(plan: ImitatorPlan, reading: Reading) -> SmallTree:
    """A forest's trees judge each turn apart. This one chooses among them, so it has one path."""
    settings = replace(
        plan.settings(Learner.FOREST, "", from_games=True),
        model="tree",
        observation=HABITS.name,
        depth=DEPTH,
        held_out=0,
    )
    report = learn_from(settings, reading)
    trained = report.trained
    [tree] = trees_in(trained.clone.graph)
    turns_met = np.eye(len(TURNS))[np.unique(trained.examples.actions)]
    return SmallTree(
        replace(tree, value=(tree.value @ turns_met).tolist()),
        trained.clone.player(),
        report.clone.scores.mean_score,
        [(game, int(at)) for game, moves in trained.examples.sources for at in np.unique(moves)],
    )
