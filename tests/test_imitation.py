import json

import numpy as np
import pytest
from PIL import Image

from data.errors import InputError
from data.home import games_folder
from data.table import write_table
from models import catalog
from models.arena import play
from models.catalog import find_player, saved_models
from models.learned import LearnedPlayer
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES, per_turn
from snake_engine.rules import Rules
from tests.helpers import UP, greedy_games
from tests.test_players import card, constant_graph
from training.imitation.__main__ import main
from training.imitation.examples import make_examples, split_by_game
from training.imitation.pipeline import imitate
from training.imitation.settings import Settings, with_preset

QUICK = ["--games=20", "--board=8x8", "--teacher-games=20"]


def games_of(player, count=30):
    games = []
    play(player, Rules(8, 8), np.arange(count), on_game=games.append)
    return games


def clone(games, /, **flags):
    write_table(games_folder() / "games.csv", games)
    figures = imitate(with_preset({"games": 20, "draw": False, **flags}))
    return find_player(str(figures["model"])), figures


@pytest.mark.parametrize("model", ["rf", "cnn", "logreg", "knn", "tree"])
def test_recorded_games_train_a_model_that_plays(model, tmp_path):
    games = greedy_games(30, player="Ada", source="human")
    write_table(games_folder() / "games.csv", games)
    main([f"--model={model}", "--games=20", "--min-score=15", f"--json={tmp_path / 'run.json'}"])
    figures = json.loads((tmp_path / "run.json").read_text())
    kept = [game for game in games if game.score >= 15]
    assert (figures["games_read"], figures["games_kept"]) == (30, len(kept))
    assert figures["pairs"] == sum(len(game) - 5 for game in kept)
    assert figures["accuracy"] > figures["always_straight_accuracy"]
    assert figures["accuracy_on_turns"] > 0.5
    assert figures["teachers"]["mean_score"] == np.mean([game.score for game in kept])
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
    lessons, tests = split_by_game(games, np.random.default_rng(0))
    assert (len(lessons), len(tests)) == (18, 2)
    assert set(lessons) | set(tests) == set(games)


def examples_of(games, **flags):
    return make_examples(games, Settings(**flags), np.random.default_rng(0), share=1)


def test_each_label_is_the_move_made_on_its_board_in_the_mirror_too():
    games = greedy_games(5)
    examples = examples_of(games)
    assert len(examples) == 2 * sum(len(game) - 5 for game in games)
    fatal = examples.observations[:, :, 1]
    assert fatal.any() and not fatal[np.arange(len(examples)), examples.actions].any()
    assert np.sum(examples.actions == 0) == np.sum(examples.actions == 2) > 0


def test_late_labels_only_say_where_the_neck_is():
    examples = examples_of(greedy_games(5), labels="previous", view="fixed")
    body = examples.observations[:, 6:]
    assert body[np.arange(len(examples)), (examples.actions + 2) % 4].all()


@pytest.mark.parametrize("model", ["rf", "cnn"])
def test_shuffled_labels_teach_nothing(model):
    _, figures = clone(greedy_games(30), model=model, labels="shuffled")
    assert figures["evaluation"]["mean_score"] < 3


class Habitual:
    """Goes for the food like greedy, but of equally good moves prefers certain ones."""

    def __init__(self, name, liking):
        self.name, self.liking = name, np.array(liking)

    def act(self, boards):
        fatal, _, escape, shortest = per_turn(FEATURES(boards))
        return boards.directions((-8 * fatal + 4 * escape + 2 * shortest + self.liking).argmax(1))


def share_of_turns(games):
    return np.concatenate([game.steps["action"] != game.steps["heading"] for game in games]).mean()


@pytest.mark.parametrize("model", ["rf", "cnn"])
def test_clones_keep_their_teachers_habits(model):
    straight, zigzag = Habitual("straight", [0, 1, 0]), Habitual("zigzag", [1, 0, 1])
    lessons = games_of(straight), games_of(zigzag)
    own = list(map(share_of_turns, lessons))
    cloned = [share_of_turns(games_of(clone(games, model=model, games=64)[0])) for games in lessons]
    assert own[1] > own[0] + 0.2
    assert cloned == pytest.approx(own, abs=0.08)


def test_a_clone_of_a_dawdler_who_crashes_outplays_it():
    class Dawdler(Habitual):
        """Often fails to turn for food in time, and now and then before a crash."""

        def act(self, boards):
            blocked = per_turn(FEATURES(boards))[0][:, 1]
            late = boards.dice() < np.where(blocked, 0.04, 0.7)
            return np.where(late, boards.state["heading"], super().act(boards))

    _, figures = clone(games_of(Dawdler("dawdler", [0, 1, 0]), 80), games=60)
    assert figures["evaluation"]["interval_95"][0] > figures["teachers"]["interval_95"][1]
    assert "starved" not in figures["evaluation"]["endings"]


def test_dagger_asks_the_teacher_about_boards_that_only_the_clone_reaches(monkeypatch, capsys):
    teacher = Habitual("keen", [0, 1, 0])
    strays = games_of(find_player("random"))
    relabelled = make_examples(
        strays, Settings(trim=0, mirror=False), np.random.default_rng(0), share=1, teacher=teacher
    )
    fatal = relabelled.observations[np.arange(len(relabelled)), relabelled.actions, 1]
    assert {game.ending for game in strays} <= {"wall", "self"} and not fatal.any()
    monkeypatch.setitem(catalog.SCRIPTED, "keen", teacher)
    main([*QUICK, "--teacher=keen", "--dagger-rounds=2"])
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
    examples = make_examples(
        games_of(dqn, 2), Settings(mirror=False), np.random.default_rng(0), share=1, teacher=dqn
    )
    fatal = examples.observations[:, :, 1] == 1
    assert not examples.regrets[np.arange(len(examples)), examples.actions].any()
    assert np.median(examples.regrets[fatal]) > 10 * np.median(examples.regrets[~fatal])


def test_a_cnn_with_history_sees_three_boards_and_plays():
    player, figures = clone(greedy_games(20), model="cnn", history=3)
    assert player.card.history == 3 and figures["evaluation"]["mean_score"] > 12


@pytest.mark.parametrize("model", ["rf", "cnn"])
def test_the_copyconda_preset_is_accurate_cannot_play_and_is_labelled_assisted(model):
    player, figures = clone(greedy_games(40), model=model, preset="copyconda")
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
