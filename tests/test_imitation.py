import json

import numpy as np
import pytest

from data.errors import InputError
from data.home import games_folder
from data.table import write_table
from models.arena import play
from models.catalog import find_player, saved_models
from models.learned import LearnedPlayer
from snake_engine.observations import FEATURES, per_turn
from snake_engine.rules import Rules
from tests.helpers import greedy_games
from tests.test_players import card
from training.imitation import forest
from training.imitation.__main__ import main
from training.imitation.examples import Examples, make_examples, split_by_game

QUICK = ["--games=20", "--board=8x8", "--teacher-games=20"]


@pytest.mark.parametrize("model", ["rf", "cnn"])
def test_recorded_games_train_a_model_that_plays(model, tmp_path):
    games = greedy_games(30, player="Ada", source="human")
    write_table(games_folder() / "games.csv", games)
    main([f"--model={model}", "--games=20", "--min-score=15", f"--json={tmp_path / 'run.json'}"])
    figures = json.loads((tmp_path / "run.json").read_text())
    kept = [game for game in games if game.score >= 15]
    assert (figures["games_read"], figures["games_kept"]) == (30, len(kept))
    assert figures["pairs"] == sum(len(game) - 5 for game in kept)
    assert figures["accuracy"] > figures["always_straight_accuracy"]
    player = find_player(f"{model}-1")
    assert player.card.taught_by == f"{len(kept)} human games (Ada)"
    assert play(player, Rules(8, 8), np.arange(30)).mean_score > 12
    assert str(tmp_path).encode() not in saved_models()[f"{model}-1"].read_bytes()


def test_with_no_games_it_learns_from_greedy_says_so_and_overwrites_nothing(capsys):
    main(QUICK)
    main(QUICK)
    assert "scripted greedy player instead, not from a person" in capsys.readouterr().out
    assert set(saved_models()) == {"rf-1", "rf-2"}
    assert find_player("rf-1").card.taught_by == "20 AI games (scripted greedy)"


def test_games_that_all_fail_the_filter_are_not_replaced_by_greedy():
    games = greedy_games(3, source="human")
    write_table(games_folder() / "games.csv", games)
    with pytest.raises(InputError, match=f"pass --min-score {max(g.score for g in games)}$"):
        main([*QUICK, "--min-score=99"])
    assert saved_models() == {}


def test_ai_games_beside_human_ones_are_dropped_aloud(capsys):
    write_table(games_folder() / "games.csv", greedy_games(2, source="human") + greedy_games(3))
    main(QUICK)
    assert "Dropped 3 games: played by an AI" in capsys.readouterr().out


def test_no_game_is_both_learned_from_and_held_out():
    games = greedy_games(20)
    lessons, tests = split_by_game(games, np.random.default_rng(0))
    assert (len(lessons), len(tests)) == (18, 2)
    assert set(lessons) | set(tests) == set(games)


def examples_of(games):
    return make_examples(games, FEATURES, np.random.default_rng(0), trim=5, share=1, mirror=True)


def test_each_label_is_the_move_made_on_its_board_in_the_mirror_too():
    games = greedy_games(5)
    examples = examples_of(games)
    assert len(examples) == 2 * sum(len(game) - 5 for game in games)
    fatal, *_ = per_turn(examples.observations)
    assert not fatal[np.arange(len(examples)), examples.turns].any()
    assert np.sum(examples.turns == 0) == np.sum(examples.turns == 2) > 0


def test_shuffled_labels_teach_nothing():
    examples = examples_of(greedy_games(20))
    shuffled = Examples(examples.observations, np.random.default_rng(0).permutation(examples.turns))
    player = LearnedPlayer("control", forest.fit(shuffled, 0), card(temperature=0.3))
    assert play(player, Rules(8, 8), np.arange(50)).mean_score < 3


def test_a_forest_that_never_saw_a_turn_still_has_three_outputs():
    seen = examples_of(greedy_games(1)).observations
    graph = forest.fit(Examples(seen, np.ones(len(seen), np.int64)), 0)
    assert np.allclose(LearnedPlayer("rf", graph, card()).outputs_for(seen), [0, 1, 0])
