from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from data.games import Game, Identity
from data.reading import Reading
from models.arena import play
from snake_engine.observations import HABITS
from snake_engine.observations.habits import COLUMNS
from snake_engine.rules import Rules
from tests.helpers import DOWN, LEFT, RIGHT, UP, greedy_games
from tests.quirks import QUIRKS, games_of
from training.imitation.growth import learning_curve
from training.imitation.likeness import Tally
from training.imitation.report import FITTED
from training.imitation.run import learn
from training.imitation.settings import with_preset

LIMITS = {"turns": 0.04, "left": 0.08, "doubles": 0.06, "edge": 0.06}


@cache
def games_by(quirk):
    return games_of(QUIRKS[quirk], 30, "10x10")


@cache
def true_habits(quirk):
    """Thirty games alone are too few to say which way a teacher turns."""
    return Tally(games_of(QUIRKS[quirk], 300, "10x10")).habits


def report_of(games, /, say=lambda line: None, **flags):
    settings = with_preset({"games": 150, "held_out": 0, **flags})
    return learn(settings, Reading(games), say=say)


@cache
def twin_of(quirk, model, labels="next"):
    return report_of(games_by(quirk), preset="twin", model=model, labels=labels)


def unlike(habits, quirk, slack=1):
    """The habits that differ from a teacher's by more than their limits."""
    own = true_habits(quirk)
    limits = LIMITS | {"moves_per_food": 0.15 * own["moves_per_food"]}
    return {name for name, limit in limits.items() if abs(habits[name] - own[name]) > slack * limit}


def test_habits_are_counted_as_by_hand():
    moves = [RIGHT, UP, LEFT, LEFT, UP, UP, UP]  # From (3, 3): on, left, left, on, right, on, on.
    game = Game.from_actions(Identity(), Rules(6, 6), 2, np.array(moves))
    assert (game.ending, game.score) == ("wall", 1)
    assert Tally([game]).habits == {
        "turns": 3 / 7,
        "left": 2 / 3,
        "doubles": 1 / 3,
        "edge": 1 / 7,
        "moves_per_food": 7,
        "wall": 1,
        "starved": 0,
    }


def test_steering_is_counted_only_below_a_score_of_ten():
    [game] = greedy_games(1)
    early = np.count_nonzero(game.steps["score"] < 10)
    assert game.score > 10 and Tally([game]).habits["moves_per_food"] == early / 10


@pytest.mark.parametrize(
    ("quirk", "model"), [*((quirk, "rf") for quirk in QUIRKS), ("circling", "cnn")]
)
def test_a_twin_keeps_its_teachers_quirk_and_score(quirk, model):
    twin = twin_of(quirk, model)
    own = twin.teachers
    assert unlike(twin.clone.habits, quirk, slack=2 if model == "cnn" else 1) == set()
    assert unlike(twin.greedy.habits, quirk)
    assert twin.clone.scores.mean_score == pytest.approx(own.scores.mean_score, rel=0.15)
    assert twin.clone.habits["starved"] <= 0.02 and FITTED in "".join(twin.lines())


def test_shuffled_labels_fail_the_same_check():
    twin = twin_of("zigzagging", "rf", labels="shuffled")
    assert len(unlike(twin.clone.habits, "zigzagging")) >= 2


@pytest.mark.parametrize("quirk", QUIRKS)
def test_new_games_are_best_predicted_by_their_own_teachers_twin(quirk):
    games = []
    play(QUIRKS[quirk], Rules(10, 10), np.arange(1000, 1003), on_game=games.append)

    def log_loss(teacher):
        player, chances = twin_of(teacher, "rf").trained.clone.player(), []
        for game in games:
            boards = game.boards(moves := np.arange(len(game)))
            chances += [*player.outputs(boards)[moves, boards.turns(game.steps["action"])]]
        return -np.log(chances).mean()

    assert min(QUIRKS, key=log_loss) == quirk


@pytest.mark.parametrize("quirk", QUIRKS)
def test_the_default_keeps_the_quirk_and_outscores_its_teacher(quirk):
    report = report_of(games_by(quirk))
    assert unlike(report.clone.habits, quirk) == set()
    assert report.clone.scores.mean_score > 1.25 * report.teachers.scores.mean_score
    assert report.clone.habits["starved"] <= 0.02


def test_a_clone_scores_more_as_its_games_grow():
    curve = learning_curve(report_of(games_by("circling"), preset="clone"), lambda share: None)
    assert [each.demonstrations.cleaned.pairs for each in curve[:-1]] == [50, 200, 1000]
    *few, many, most = (each.clone.scores.mean_score for each in curve)
    assert 1.5 * max(few) < most > many > max(few)


def test_mirroring_erases_a_favourite_side():
    habits = report_of(games_by("circling")[:10], mirror=True).clone.habits
    assert habits["left"] == pytest.approx(0.5, abs=0.15)


def abandoned(game, moves):
    return replace(game, steps=game.steps[:moves], bodies=[*game.bodies][:moves])


def test_games_that_were_left_do_not_lower_the_twins_score():
    finished = games_by("zigzagging")[:15]
    left = [abandoned(game, 3) for game in games_by("zigzagging")[15:] if len(game) > 3]
    twin = report_of(finished + left, preset="twin")
    own = np.mean([game.score for game in finished])
    assert (
        len(twin.demonstrations.games) == 15 + len(left) > 25
        and twin.teachers.scores.mean_score == own
    )
    assert twin.clone.scores.mean_score == pytest.approx(own, rel=0.15)


def test_with_no_finished_game_there_is_no_score_to_match():
    said, games = [], [abandoned(game, 40) for game in greedy_games(5)]
    twin = report_of(games, said.append, preset="twin", games=10)
    assert twin.trained.clone.crash_weight == 1 and "no score to match" in "".join(said)
    assert twin.teachers.scores.name.endswith("unfinished")


def test_a_twin_judged_on_another_board_is_still_matched_on_its_persons():
    away = report_of(games_by("circling"), preset="twin", board="14x14", games=2)
    assert away.trained.clone.crash_weight == twin_of("circling", "rf").trained.clone.crash_weight
    assert away.teachers.scores.name.endswith("10x10") and away.clone.scores.name.endswith("14x14")


def test_a_snake_remembers_its_last_two_turns():
    moves = [RIGHT, RIGHT, UP, DOWN, UP, RIGHT, RIGHT, RIGHT]  # DOWN is backward, so straight on.
    game = Game.from_actions(Identity(), Rules(), 0, np.array(moves))
    boards = game.boards(np.array([0, 3, 7]))
    memory = ["run", "last_turn", "run_before", "turn_before"]
    assert boards.state[memory].tolist() == [(0, 0, 0, 0), (0, -1, 2, 0), (1, 1, 2, -1)]
    assert boards.mirrored().state[memory][2].tolist() == (1, -1, 2, 1)
    assert HABITS(boards)[:, COLUMNS.index("last turn")].tolist() == [0, -1, 1]
