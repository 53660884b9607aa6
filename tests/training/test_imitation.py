import json
from dataclasses import asdict

import numpy as np
import pytest
from PIL import Image
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from data.formats.step_table import write_table
from data.games import Game, Identity
from models import catalog
from models.arena import play
from models.catalog import find_player, saved_models
from models.graphs import forest_graph, linear_graph, neighbours_graph
from models.learned import LearnedPlayer
from plumbing.errors import InputError
from plumbing.home import games_folder
from snake_engine.boards import Boards
from snake_engine.observations.habits import DEAD_END, FATAL
from snake_engine.rules import Rules
from tests.helpers import RIGHT, UP, greedy_games
from tests.models.test_players import card, constant_graph
from tests.quirks import QUIRKS, Quirky, games_of
from tests.training.test_likeness import report_of
from training.imitation.__main__ import main
from training.imitation.examples import make_examples, split_by_game
from training.imitation.run import imitate
from training.imitation.settings import Settings, with_preset

QUICK = ["--games=20", "--board=8x8", "--teacher-games=20"]


def clone(games, /, **flags):
    write_table(games_folder() / "games.csv", games)
    figures = imitate(with_preset({"games": 20, "draw": False, **flags}))
    return find_player(str(figures.model)), asdict(figures)


@pytest.mark.parametrize("model", ["rf", "cnn", "logreg", "knn", "tree"])
def test_recorded_games_train_a_model_that_plays(model, tmp_path):
    games = greedy_games(12, player="Ada", source="human")
    write_table(games_folder() / "games.csv", games)
    main([f"--model={model}", "--games=20", "--min-score=22", f"--json={tmp_path / 'run.json'}"])
    figures = json.loads((tmp_path / "run.json").read_text())
    kept = [game for game in games if game.score >= 22]
    assert (figures["games_read"], figures["games_kept"]) == (12, len(kept))
    assert figures["pairs"] == sum(len(game) - 5 for game in kept)
    assert figures["training_accuracy"] > figures["always_straight_accuracy"] < figures["accuracy"]
    assert figures["accuracy_on_turns"] > 0.5
    assert figures["teachers"]["mean_score"] == np.mean([game.score for game in games])
    assert len(kept) < len(games) and figures["log_loss"] < figures["blind_log_loss"] / 2
    with Image.open(figures["report"]) as report:
        assert report.format == "PNG"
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
    examples_of, tests = split_by_game(games, 0.1, np.random.default_rng(0))
    assert (len(examples_of), len(tests)) == (18, 2)
    assert set(examples_of) | set(tests) == set(games)


def examples_of(games, **flags):
    return make_examples(games, Settings(**flags), np.random.default_rng(0), share=1)


def test_each_label_is_the_move_made_on_its_board_in_the_mirror_too():
    games = greedy_games(5)
    examples = examples_of(games, mirror=True, dead_ends=True)
    assert len(examples) == 2 * sum(len(game) - 5 for game in games)
    fatal = examples.observations[..., FATAL]
    assert fatal.any() and not fatal[np.arange(len(examples)), examples.actions].any()
    assert np.sum(examples.actions == 0) == np.sum(examples.actions == 2) > 0


def test_a_move_into_a_dead_end_is_learned_only_on_request():
    def dead_ends_in(examples):
        return examples.observations[examples.chosen][:, DEAD_END].sum()

    games = greedy_games(30)
    everything, safe = examples_of(games, dead_ends=True), examples_of(games)
    assert dead_ends_in(everything) == len(everything) - len(safe) > 0 == dead_ends_in(safe)


def test_a_forests_graph_gives_scikit_learns_probabilities():
    examples = examples_of(greedy_games(5), labels="shuffled", observation="habits")
    rows = examples.observations
    rows[:, 0] = 1 + np.spacing(np.float32(1)) * np.random.default_rng(0).integers(
        9, size=len(rows)
    )
    forest = RandomForestClassifier(5, min_samples_leaf=2, random_state=0).fit(
        rows, examples.actions
    )
    graph = forest_graph([each.tree_ for each in forest.estimators_]).SerializeToString()
    outputs = LearnedPlayer("", graph, card(observation="habits")).outputs_for(rows)
    assert np.allclose(outputs, forest.predict_proba(rows), atol=1e-6)


def test_the_linear_and_neighbours_graphs_give_scikit_learns_probabilities():
    rng = np.random.default_rng(0)
    (rows, new), labels = (
        rng.normal(size=(2, 300, 14)).astype(np.float32),
        rng.integers(3, size=300),
    )
    linear = LogisticRegression().fit(rows, labels)
    pairs = [
        (
            linear,
            linear_graph(
                (14,), linear.coef_.astype(np.float32), linear.intercept_.astype(np.float32)
            ),
        ),
        (KNeighborsClassifier(9).fit(rows, labels), neighbours_graph(rows, np.eye(3)[labels], 9)),
    ]
    for fitted, graph in pairs:
        outputs = LearnedPlayer("", graph.SerializeToString(), card()).outputs_for(new)
        assert np.allclose(outputs, fitted.predict_proba(new), atol=1e-5)


def test_late_labels_only_say_where_the_neck_is():
    examples = examples_of(greedy_games(5), labels="previous", view="fixed")
    body = examples.observations[:, 6:]
    assert body[np.arange(len(examples)), (examples.actions + 2) % 4].all()


@pytest.mark.parametrize(
    ("model", "preset"), [("rf", "default"), ("rf", "twin"), ("cnn", "twin"), ("logreg", "default")]
)
def test_shuffled_labels_teach_nothing(model, preset):
    _, figures = clone(greedy_games(10), model=model, preset=preset, labels="shuffled", held_out=0)
    assert figures["evaluation"]["mean_score"] < 3


def test_five_moves_make_no_clone_and_the_reason_is_given():
    with pytest.raises(InputError, match="only 5 moves to learn from, and 20 are needed"):
        clone(greedy_games(10), moves=5)
    assert saved_models() == {}


@pytest.mark.parametrize("model", ["rf", "cnn", "logreg", "knn", "tree"])
def test_a_model_that_saw_only_straight_moves_knows_nothing_of_walls_or_food(model):
    straight_on = [
        Game.from_actions(Identity(), Rules(), seed, np.full(7, RIGHT)) for seed in range(9)
    ]
    report = report_of(straight_on, model=model, min_score=0, trim=0, games=50)
    assert report.clone.scores.mean_score < 1 and report.clone.habits["wall"] == 1


def test_a_forest_knows_its_training_games_better_than_held_out_ones():
    figures = report_of(games_of(QUIRKS["zigzagging"]), held_out=0.3, games=1).prediction.figures
    assert figures.training_accuracy > 0.99 > 0.97 > figures.accuracy


@pytest.mark.parametrize("model", ["rf", "cnn"])
@pytest.mark.parametrize("view", ["facing", "flooded"])
def test_the_plainer_views_learn_too(model, view):
    _, figures = clone(greedy_games(15), model=model, view=view, held_out=0, max_pairs=1000)
    assert figures["evaluation"]["mean_score"] > 3 and figures["accuracy"] is None


def test_each_flag_does_its_own_job_alone():
    games = greedy_games(10)
    plain, warm, weighted = (
        clone(games, held_out=0, **flags)[0]
        for flags in ({}, {"temperature": (0.8,)}, {"straight_weight": 0.25})
    )
    boards = games[0].boards(np.arange(len(games[0])))
    assert [each.card.temperature for each in (plain, warm, weighted)] == [0.6, 0.8, 0.6]
    assert np.array_equal(warm.outputs(boards), plain.outputs(boards))
    scaled = plain.outputs(boards) * [1, 0.25, 1]
    assert np.allclose(weighted.outputs(boards), scaled / scaled.sum(axis=1, keepdims=True))
    assert with_preset({"teacher": "dqn", "mirror": True}).mirror
    assert with_preset({"teacher": "dqn", "preset": "twin"}).view == "habits"


def test_the_saved_model_learns_from_every_game_and_the_tested_one_does_not():
    report = report_of(greedy_games(10), held_out=0.3, dead_ends=True, games=1)
    trained = report.trained
    assert len(trained.examples) == report.demonstrations.cleaned.pairs > 2 * len(trained.tests) > 0
    assert trained.tested.graph != trained.clone.graph


def test_dagger_asks_the_teacher_about_boards_that_only_the_clone_reaches(monkeypatch, capsys):
    teacher = Quirky("keen", lambda boards, food, shortest: 2 * shortest + [0, 1, 0], lapses=0)
    strays = games_of(find_player("random"))
    relabelled = make_examples(
        strays, Settings(trim=0), np.random.default_rng(0), share=1, expert=teacher
    )
    fatal = relabelled.observations[relabelled.chosen][:, FATAL]
    assert {game.ending for game in strays} <= {"wall", "self"} and not fatal.any()
    monkeypatch.setitem(catalog.SCRIPTED, "keen", teacher)
    main([*QUICK, "--teacher=keen", "--dagger-rounds=2", "--max-pairs=10000"])
    lines = capsys.readouterr().out.splitlines()
    pairs = [
        int(line.split("from ")[1].split()[0].replace(",", ""))
        for line in lines
        if "DAgger" in line
    ]
    assert len(pairs) == 3 and pairs[0] < pairs[1] < pairs[2]
    assert find_player("rf-1").card.mean_score > 15


def test_a_dqn_teachers_values_say_which_mistakes_matter():
    dqn = find_player("dqn")
    settings, rng = with_preset({"teacher": "dqn", "mirror": True}), np.random.default_rng(0)
    examples = make_examples(games_of(dqn, 2), settings, rng, share=1, expert=dqn)
    fatal = examples.observations[:, :, 1] == 1
    assert not examples.regrets[np.arange(len(examples)), examples.actions].any()
    assert np.median(examples.regrets[fatal]) > 10 * np.median(examples.regrets[~fatal])


def test_a_cnn_with_history_sees_three_boards_and_plays():
    player, figures = clone(greedy_games(8), model="cnn", history=3, held_out=0)
    assert player.card.history == 3 and figures["evaluation"]["mean_score"] > 12


@pytest.mark.parametrize("model", ["rf", "cnn"])
def test_the_copyconda_preset_is_accurate_cannot_play_and_is_labelled_assisted(model):
    player, figures = clone(greedy_games(10), model=model, preset="copyconda", most_updates=200)
    assert figures["accuracy"] > 0.6 and figures["evaluation"]["mean_score"] < 3
    assert player.name.endswith("(assisted)") and player.card.actions == "directions"


def test_only_an_assisted_model_has_a_backward_choice_turned():
    graph, boards = constant_graph([0.15, 0.2, 0.05, 0.6]), Boards.start(Rules(), [0])
    for assisted, heading in (True, UP), (False, boards.state["heading"][0]):
        moved = boards.select([0])
        moved.step(
            LearnedPlayer(
                "", graph.SerializeToString(), card(actions="directions", assisted=assisted)
            ).act(moved)
        )
        assert moved.state["heading"][0] == heading


def test_one_persons_games_are_picked_by_nickname_or_id():
    ada, alex, other_alex = (
        greedy_games(games, player=name, player_id=player_id)
        for games, name, player_id in [(2, "Ada", "p1"), (3, "Alex", "p2"), (4, "Alex", "p3")]
    )
    everyone = ada + alex + other_alex
    assert clone(everyone, player=("ada",))[1]["games_kept"] == 2
    assert clone(everyone, player=("p3",))[1]["games_kept"] == 4
    with pytest.raises(InputError, match=r"2 people are called 'Alex'.*'p2', 'p3'"):
        clone(everyone, player=("Alex",))
    with pytest.raises(InputError, match="there are games by 'Ada', 'Alex'"):
        clone(everyone, player=("Bo",))


def test_mixed_board_sizes_train_one_model_that_is_judged_on_the_commonest():
    _, figures = clone(greedy_games(3, "12x7") + greedy_games(5, "6x6"), min_score=0)
    assert (figures["games_kept"], figures["board"], figures["teachers"]["games"]) == (8, "6x6", 5)
