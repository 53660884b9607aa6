"""Behavioural cloning (Pomerleau, 1988): learn to predict the teacher's move, then play by it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from data.games import shape_for
from models.model_file import Card
from plumbing.errors import InputError
from plumbing.words import count
from training.imitation.calibration import calibrate
from training.imitation.clone import Clone
from training.imitation.demonstrations import Demonstrations
from training.imitation.examples import Examples, make_examples, observation_for, split_by_game
from training.imitation.learner import Learner, new_learner
from training.imitation.settings import Settings

type Say = Callable[[str], None]


@dataclass(frozen=True)
class Trained:
    clone: Clone
    tested: Clone
    """The same, but it never saw the games that `tests` come from."""
    examples: Examples
    tests: Examples
    losses: Sequence[float]


def train(found: Demonstrations, settings: Settings, say: Say) -> Trained:
    rng = np.random.default_rng(settings.seed)
    examples, tests = split(found, settings, rng, say)
    learner = new_learner(settings)
    clone = tested = fit(learner, examples, found, settings)
    if len(tests):  # A person's games are too few to spend a tenth on testing alone.
        say("Training again, on every game.")
        share = found.share_within(settings.max_pairs)
        examples = make_examples(found.games, settings, rng, share=share, expert=found.valuer)
        clone = fit(learner := new_learner(settings), examples, found, settings)
    clone = calibrate(clone, found, settings, say)
    return Trained(clone, replace(clone, graph=tested.graph), examples, tests, learner.losses)


def split(
    found: Demonstrations, settings: Settings, rng: np.random.Generator, say: Say
) -> tuple[Examples, Examples]:
    """The examples to learn from, and those of the held-out games."""
    share = found.share_within(settings.max_pairs)
    if share < 1:
        say(f"Using a random {share:.0%} of them (--max-pairs {settings.max_pairs}).")
    games, held_out = split_by_game(found.games, settings.held_out, rng)
    examples = make_examples(games, settings, rng, share=share, expert=found.valuer)
    tests = make_examples(
        held_out, replace(settings, mirror=False, dead_ends=True), rng, share=share
    )
    mirrored = " with their mirror images" if settings.mirror else ""
    say(
        f"Training on {count(len(games), 'game')} ({len(examples):,} pairs{mirrored}), "
        f"holding out {len(held_out):,}."
    )
    return examples, tests


def fit(learner: Learner, examples: Examples, found: Demonstrations, settings: Settings) -> Clone:
    observation = observation_for(settings)
    if not len(examples):
        raise InputError("every move led into a dead end, and those are left out")
    if shape_for(observation, found.games) != observation.shape_on(found.rules):
        raise InputError(f"{observation.name} fits only the board of its games: leave out --board")
    card = Card(
        kind=settings.model,
        board=found.rules.size,
        rules=found.rules.departures,
        observation=observation.name,
        history=settings.history,
        actions="turns" if observation.turned else "directions",
        assisted=settings.assisted and not observation.turned,
        taught_by=found.taught_by,
    )
    return Clone(learner.fit(examples), card, settings.straight_weight)
