"""From games to a saved model: gather, split, mirror, fit, choose a temperature, evaluate."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np
import onnx

from data.files import check_writable, write_json
from data.words import count
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import new_model_path
from models.learned import LearnedPlayer
from models.model_file import Card, save_model
from snake_engine.boards import TURNS
from snake_engine.rules import Rules
from training.imitation.demonstrations import gather
from training.imitation.examples import Examples, make_examples, split_by_game
from training.imitation.settings import Settings
from training.needs import require_torch
from training.tables import endings, score_with_interval

# Each module has an OBSERVATION and a `fit`. They are named so that a forest needs no torch.
_LEARNERS = {"rf": "training.imitation.forest", "cnn": "training.imitation.cnn"}

# People mostly go straight, so always taking the likeliest move circles for ever. Sampling cures
# that, and on boards that the model was not tried on too, so 0 is not among the choices.
TEMPERATURES = (0.1, 0.2, 0.3, 0.45, 0.7)
_SELECTION_GAMES = 128


def imitate(settings: Settings, say: Callable[[str], None] = print) -> dict[str, Any]:
    """Train, evaluate and save a model, and return the run's figures."""
    if settings.model == "cnn":
        require_torch("training a CNN")
    check_writable(settings.out or new_model_path(settings.model), settings.json)
    found = gather(settings, say)
    rules = settings.rules_on(settings.board or found.commonest_board)
    learner = import_module(_LEARNERS[settings.model])

    rng = np.random.default_rng(settings.seed)
    share = min(1, settings.max_pairs / found.cleaned.pairs)
    if share < 1:
        say(f"Using a random {share:.0%} of them (--max-pairs {settings.max_pairs}).")
    lesson_games, test_games = split_by_game(found.cleaned.games, rng)
    lessons, tests = (
        make_examples(
            games, learner.OBSERVATION, rng, trim=settings.trim, share=share, mirror=mirror
        )
        for games, mirror in ((lesson_games, True), (test_games, False))
    )
    say(
        f"Training on {count(len(lesson_games), 'game')} ({len(lessons):,} pairs with their "
        f"mirror images), holding out {len(test_games):,}."
    )
    graph = learner.fit(lessons, settings.seed)

    card = Card(
        kind=settings.model,
        board=rules.size,
        rules=rules.departures,
        observation=learner.OBSERVATION.name,
        taught_by=found.taught_by,
    )
    card = _choose_temperature(graph, card, rules, settings)
    player = LearnedPlayer(settings.model, graph, card)
    scores = play(player, rules, game_seeds(Purpose.REPORT, settings.seed, settings.games))
    figures: dict[str, Any] = {
        "games_read": len(found.reading.games),
        "games_kept": len(found.cleaned.games),
        "games_dropped": found.cleaned.dropped,
        "pairs": found.cleaned.pairs,
        "teachers_mean_score": found.mean_score,
        **_accuracy(player, tests),
        "temperature": card.temperature,
    }
    provenance = {**figures, "settings": settings.for_provenance(), "games": settings.games}
    path = settings.out or new_model_path(settings.model)
    save_model(path, graph, replace(card, mean_score=scores.mean_score, provenance=provenance))

    _report(figures, scores, rules, say)
    say(f"Saved {path}" + ("" if settings.out else f"\nIt is in the menu as AI: {path.stem}"))
    figures |= {
        "damaged": found.reading.damaged,
        "notes": found.reading.notes,
        "taught_by": card.taught_by,
        "board": rules.size,
        "evaluation": scores.as_json(),
        "model": path,
    }
    if settings.json:
        write_json(settings.json, figures)
    return figures


def _choose_temperature(
    graph: onnx.ModelProto, card: Card, rules: Rules, settings: Settings
) -> Card:
    """By playing, because accuracy says little about score."""
    seeds = game_seeds(Purpose.SELECTION, settings.seed, min(_SELECTION_GAMES, settings.games))
    cards = [replace(card, temperature=temperature) for temperature in TEMPERATURES]
    return max(
        cards, key=lambda card: play(LearnedPlayer("", graph, card), rules, seeds).mean_score
    )


def _accuracy(player: LearnedPlayer, tests: Examples) -> dict[str, float | None]:
    if not len(tests):
        return {"accuracy": None, "always_straight_accuracy": None}
    guesses = player.outputs_for(tests.observations).argmax(axis=1)
    return {
        "accuracy": float(np.mean(guesses == tests.turns)),
        "always_straight_accuracy": float(np.mean(tests.turns == TURNS.index("straight"))),
    }


def _report(
    figures: dict[str, Any], scores: Scorecard, rules: Rules, say: Callable[[str], None]
) -> None:
    if figures["accuracy"] is not None:
        say(
            f"Held-out accuracy {figures['accuracy']:.1%}; "
            f"always going straight gets {figures['always_straight_accuracy']:.1%}."
        )
    say(
        f"Mean score {score_with_interval(scores)} over {count(len(scores.final), 'game')} on "
        f"{rules.size} at temperature {figures['temperature']}; "
        f"its teachers averaged {figures['teachers_mean_score']:.1f}."
    )
    say(f"Endings: {endings(scores)}.")
