"""Behavioural cloning (Pomerleau, 1988): learn to predict the teacher's move, then play by it.

    games      those that pass the recipe's filter, and their people's rescues
    examples   what was seen before each move, and the move that was made
    fit        a model learns each move's probability from the examples, and from nothing else
    calibrate  playing settles the temperature, and how often a twin crashes

To move, a clone observes the board and asks its model. It scales the probabilities by the weights
in `Clone`, which are 1 unless its `Recipe` says otherwise, and draws a move at its temperature. No
rule comes before or after that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import onnx

from data.games import games_and_rescues, shape_for
from models.graphs import with_mask
from models.model_file import ModelCard, Teacher
from plumbing.errors import InputError
from plumbing.progress import OnProgress, Say, part_of
from training.imitation.calibration import calibrate
from training.imitation.clone import Clone
from training.imitation.demonstrations import Demonstrations, TooFewMoves
from training.imitation.examples import Examples, make_examples, observation_for, split_by_game
from training.imitation.learner import new_learner
from training.imitation.recipes import Recipe
from training.imitation.senses import mask_for
from training.imitation.settings import Settings


@dataclass(frozen=True)
class Trained:
    clone: Clone
    examples: Examples
    tested: Clone
    """The same, but it learned only from `training`, and never saw the games of `tests`."""
    training: Examples
    tests: Examples
    losses: Sequence[float]


def train(
    demonstrations: Demonstrations, settings: Settings, say: Say, on_progress: OnProgress
) -> Trained:
    recipe: Recipe = settings  # The other settings say only whose games, and where results go.
    rng, card = np.random.default_rng(settings.seed), card_for(demonstrations, recipe)
    learner = new_learner(recipe, settings.seed)

    training, tests = split(demonstrations, settings, rng, say)
    examples, halfway = training, 0.5 if len(tests) else 1
    graph = tested_graph = learner.fit(training, part_of(on_progress, 0, halfway))
    if len(tests):  # A person's games are too few to spend a tenth on testing alone.
        say("Training again, on every game.")
        share = demonstrations.share_within(recipe.max_pairs)
        games = demonstrations.games + demonstrations.rescues
        examples = make_examples(games, recipe, rng, share=share, expert=demonstrations.valuer)
        graph = learner.fit(examples, part_of(on_progress, halfway, 1))

    clone = Clone(blinkered(graph, recipe), card, straight_weight=recipe.straight_weight)
    clone = calibrate(clone, demonstrations, recipe, settings.seed, say)
    tested = replace(clone, graph=blinkered(tested_graph, recipe))
    return Trained(clone, examples, tested, training, tests, learner.losses)


def split(
    demonstrations: Demonstrations, settings: Settings, rng: np.random.Generator, say: Say
) -> tuple[Examples, Examples]:
    """The examples to learn from, and those of the held-out games."""
    share = demonstrations.share_within(settings.max_pairs)
    if share < 1:
        say(f"Using a random {share:.0%} of them (--max-pairs {settings.max_pairs}).")
    games, held_out = split_by_game(demonstrations.games, settings.held_out, rng)
    lessons = games + demonstrations.rescues
    examples = make_examples(lessons, settings, rng, share=share, expert=demonstrations.valuer)
    if not len(examples):
        raise TooFewMoves(0)  # Every one led into a dead end.
    tests = make_examples(
        held_out, replace(settings, mirror=False, dead_ends=True), rng, share=share
    )
    mirrored = " with their mirror images" if settings.mirror else ""
    say(
        f"Training on {games_and_rescues(len(games), len(demonstrations.rescues))} "
        f"({len(examples):,} pairs{mirrored}), "
        f"holding out {len(held_out):,}."
    )
    return examples, tests


def blinkered(graph: onnx.ModelProto, recipe: Recipe) -> onnx.ModelProto:
    """What was kept from it in learning is kept from it in play."""
    if not recipe.without:
        return graph
    return with_mask(graph, mask_for(observation_for(recipe), recipe.without, recipe.history))


def card_for(demonstrations: Demonstrations, recipe: Recipe) -> ModelCard:
    """What the model file will say of the clone."""
    observation = observation_for(recipe)
    if shape_for(
        observation, demonstrations.games + demonstrations.rescues
    ) != observation.shape_on(demonstrations.rules):
        raise InputError(f"{observation.name} fits only the board of its games: leave out --board")
    return ModelCard(
        kind=recipe.model,
        board=demonstrations.rules.board,
        rules=demonstrations.rules.departures,
        observation=observation.name,
        history=recipe.history,
        actions="turns" if observation.turned else "directions",
        assisted=recipe.assisted and not observation.turned,
        teacher=Teacher.PEOPLE if demonstrations.has_people else Teacher.AI,
        taught_by=demonstrations.taught_by,
        nicknames=demonstrations.nicknames,
    )
