"""A twin travels as its trees and two weights. The pupil's game builds the model from those.

A model file could hold any graph, such as one that never ends. Checked trees cannot.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import msgspec

from data.games import Game
from data.reading import Reading
from models.model_file import ModelCard, Teacher, model_bytes
from models.trees import Tree, trees_in
from plumbing.errors import InputError
from snake_engine.boards import TURNS
from snake_engine.observations import HABITS_BY_TURN
from training.imitation.recipes import RECIPES
from training.imitation.settings import preset

_MOST_PAIRS = 5000  # It bounds the size of the trees.

_Weight = Annotated[float, msgspec.Meta(ge=1e-9, le=1e9)]


@dataclass(frozen=True)
class _Twin:
    trees: Annotated[list[Tree], msgspec.Meta(min_length=1, max_length=100)]
    crash_weight: _Weight
    wall_weight: _Weight


def packed_twin(games: Sequence[Game]) -> bytes:
    from training.imitation.run import fit  # Slow to import.

    settings = replace(preset("twin"), held_out=0, max_pairs=_MOST_PAIRS, source="all")
    clone = fit(settings, Reading([*games])).trained.clone
    weights = float(clone.crash_weight), float(clone.wall_weight)
    return msgspec.json.encode(_Twin(trees_in(clone.graph), *weights))


def unpacked_twin(content: bytes, board: str) -> bytes:
    """The content of a model file."""
    from models.graphs import as_choice, forest_graph, reshape_input  # Slow to import.
    from training.imitation.clone import Clone

    try:
        twin = msgspec.json.decode(content, type=_Twin)
        if not all(each.is_sound(HABITS_BY_TURN.shape[1], 2) for each in twin.trees):
            raise ValueError("its trees are impossible")
    except (ValueError, RecursionError) as error:
        raise InputError("That twin is damaged.") from error
    graph = as_choice(forest_graph(twin.trees), len(TURNS))
    reshape_input(graph, HABITS_BY_TURN.shape, by_turn=True)
    card = ModelCard(
        kind="rf",
        board=board,
        observation=HABITS_BY_TURN.name,
        temperature=RECIPES["twin"].temperature[0],
        teacher=Teacher.PEOPLE,
        taught_by="a classmate's games",
        score_was_fitted=True,
    )
    clone = Clone(graph, card, crash_weight=twin.crash_weight, wall_weight=twin.wall_weight)
    return model_bytes(clone.final_graph(), card)
