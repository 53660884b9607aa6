import csv
import multiprocessing
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image
from pygame import K_DOWN, K_ESCAPE, K_RETURN, K_RIGHT, K_UP

from app.context import Context
from app.play.match import Match
from app.screens.clone_me.likeness import traits_of
from app.screens.compare.compare import Compare
from app.screens.menu import Menu
from app.services.cloning import clone_person
from app.services.comparisons import Playing, rank
from app.services.growth import Point, what_would_help
from data.formats.step_table import write_table
from data.games import Identity
from data.reading import read_games
from data.recorder import Recorder
from models.arena import Purpose, game_seeds, play
from models.catalog import SHIPPED, find_player, saved_models
from models.scores import ScoreSummary
from plumbing.home import exports_folder, games_folder, models_folder
from snake_engine.rules import Rules
from tests.driver import Preferences, recorded
from tests.helpers import SilentReporter, as_if_played, contents, greedy_games
from tests.legibility import text_on
from tests.quirks import Quirky, circling, games_of
from training.imitation.likeness import HABITS


def add_person(person, name):
    person.choose("Who's playing?", "Add a person")
    person.type(name)
    person.press(K_RETURN, K_ESCAPE)


def test_games_and_best_scores_belong_to_the_person(person, home):
    for name, score in ("../Zoë 蛇", 3), ("Bo", 1):
        add_person(person, name)
        person.choose("Play")
        person.steer_to(score)
        person.press(K_ESCAPE)
    person.choose("Who's playing?", "../Zoë 蛇")
    assert (
        person.select("Play").note == "best 3" and Preferences().people.present.name == "../Zoë 蛇"
    )
    person.choose("Replays")
    assert person.titles() == ["My progress", "Score 3"]
    person.click_button("Export my games")
    [export] = exports_folder().iterdir()
    assert [game.identity.player for game in read_games([export]).games] == ["../Zoë 蛇"]
    assert len({game.identity.player_id for game in recorded()}) == 2


def test_a_nickname_can_be_edited_but_not_emptied_or_taken(person):
    add_person(person, "Ada")
    person.choose("Who's playing?")
    person.press(pygame.K_r, *[pygame.K_BACKSPACE] * 3, K_RETURN)
    assert "Type a nickname" in person.screen.problem
    for letter in "player 1":
        person.type(letter)
    person.press(K_RETURN)
    assert "already" in person.screen.problem
    person.type("0")
    person.press(K_RETURN)
    person.settle()
    assert [each.name for each in Preferences().people.everyone] == ["Player 1", "player 10"]


@pytest.mark.parametrize("name", ["\u2764\ufe0f", "\ufe0f", "e\u0301", "नमस्ते"])
def test_a_nickname_may_hold_marks_that_have_no_width(person, name):
    person.choose("Who's playing?", "Add a person")
    for letter in name:
        person.type(letter)
    person.press(K_RETURN, K_ESCAPE)
    shown = text_on(person.screen, (1100, 720))
    assert f"Playing: {name}" in [each.words for each in shown]


def test_a_race_is_fair_ends_on_time_and_is_recorded(person):
    person.choose("Race")
    person.press(*[pygame.K_t] * 3)
    person.choose("Level 1: Sleepy")
    race = person.screen
    mine, theirs = (controller.match for controller in race.controllers)
    person.wait_moves(5)
    assert mine.food == theirs.food and theirs.moves == 0
    person.steer_to(999)
    assert mine.moves == theirs.moves == 30 * 8 and race.lead > 0
    person.press(K_ESCAPE)
    [game] = recorded()
    assert (game.score, game.ending, game.identity.source) == (mine.score, "unfinished", "human")
    assert person.select("Level 1: Sleepy").ticked


def test_a_crashed_snake_keeps_its_score_while_the_other_plays_on(person):
    person.choose("Race", "Level 8: Sprint DQN")
    mine, theirs = (controller.match for controller in person.screen.controllers)
    person.steer_to(2)
    person.wait_until(lambda: mine.over)
    score = mine.score
    assert not person.screen.over and len(recorded()) == 1
    person.click_button("Skip to the finish")
    person.wait_until(lambda: person.screen.over)
    assert (mine.score, theirs.moves) == (score, 60 * 8) and theirs.score > 25
    assert Preferences().people.present.beaten == [] and len(recorded()) == 1


def test_two_copies_of_an_ai_race_to_a_draw(person):
    person.choose("Race", "Any AI", "On the left", "Against DQN")
    person.press(pygame.K_f)
    person.wait_until(lambda: person.screen.over)
    left, right = (controller.match for controller in person.screen.controllers)
    assert left.boards.snake() == right.boards.snake() and left.score > 25 and recorded() == []


def test_games_played_at_the_keys_lead_to_a_twin_that_can_be_raced(person):
    add_person(person, "Ada/../B")
    for score in 12, 35:
        person.choose("Play")
        person.steer_to(score)
        person.press(K_ESCAPE)
        person.choose("Clone me")
        if score == 12:
            assert "more moves, in one" in person.screen.detail
            person.press(K_ESCAPE)
    assert [game.identity.source for game in person.screen.cloned.games] == ["human", "ai"]
    person.choose("The figures")
    assert person.screen.traits[-1].sentence.startswith("Your unfinished games average 23.5")
    moves = sum(len(game) - 5 for game in recorded())
    assert [point.moves for point in person.screen.curve] == [50, 200, moves]
    person.press(K_ESCAPE, K_RETURN)
    person.settle()
    rival = person.screen.controllers[1]
    person.steer_to(4)
    assert rival.name == "Ada/../B's twin" and rival.look.face == "twin" and rival.match.score > 0
    person.go_to_menu()
    about = person.select("AI: Ada/../B's twin").subtitle
    assert about == "Mistakes and all. Taught by 2 human games (Ada/../B)"
    person.go_to_menu()
    person.choose("Who's playing?", "Player 1", "More AIs")
    assert "AI: Ada/../B's clone" not in person.titles()
    person.go_to_menu()
    person.choose("Race", "Any AI")
    assert "Against Ada/../B's clone" in person.titles()


def clone_again(player_id, nickname):
    cloned = clone_person(SilentReporter(), player_id, nickname)
    return [cloned.twin.model.stem, cloned.clone.model.stem], sorted(cloned.replaced)


def test_cloning_again_replaces_the_pair_and_nothing_else():
    def models():
        return {name: path.read_bytes() for name, path in saved_models().items()}

    games = as_if_played(4, "12x12")
    write_table(games_folder("p1") / "first.csv", games[:2])
    write_table(games_folder("p2") / "first.csv", games[:2])
    assert clone_again("p1", "Ada") == (["Ada-twin", "Ada-clone"], [])
    assert clone_again("p2", "Ada!") == (["Ada-twin (2)", "Ada-clone (2)"], [])
    shutil.copy(saved_models()["Ada-twin"], models_folder() / "Ada-twin-kept.onnx")
    shutil.copy(SHIPPED["dqn"], saved_models()["Ada-clone"])
    before = models()

    write_table(games_folder("p1") / "more.csv", games[2:])
    assert clone_again("p1", "Ada") == (["Ada-twin", "Ada-clone (3)"], [])
    assert models().pop("Ada-twin") != before.pop("Ada-twin")
    assert clone_again("p1", "Zoë") == (["Zoë-twin", "Zoë-clone"], ["Ada-clone (3)", "Ada-twin"])
    assert find_player("Zoë-twin").card.taught_by == "4 human games (Zoë)"
    assert {name: kept for name, kept in models().items() if "Zoë" not in name} == before


def test_a_beginner_who_never_scored_five_gets_both_and_is_told_what_was_fitted(person):
    for game in games_of(Quirky("", circling, lapses=0.4), 90):
        if game.score < 5:
            identity = Identity(player_id=person.context.people.present.player_id, source="human")
            Recorder().record(replace(game, identity=identity))
    person.choose("Clone me")
    assert (
        [*saved_models()]
        == Preferences().people.present.clones
        == ["Player-1-clone", "Player-1-twin"]
    )
    assert person.screen.habit.startswith("You turn left")
    person.choose("The figures")
    assert person.screen.traits[-1].sentence.endswith("Your twin was fitted to that.")
    person.go_to_menu()
    assert person.select("AI: Player 1's twin").note.endswith(", fitted")


def test_the_card_claims_a_likeness_only_where_there_is_one():
    own = dict.fromkeys(HABITS) | {"left": 0.02, "turns": 0.14, "moves_per_food": 20, "wall": 1}
    twins = own | {"left": 0.04, "turns": 0.3, "moves_per_food": 15}
    figures = SimpleNamespace(
        habits=SimpleNamespace(teachers=own, clone=twins, greedy=own),
        teachers=SimpleNamespace(mean_score=4),
        evaluation=SimpleNamespace(mean_score=4.5),
        board="8x8",
        score_was_fitted=True,
    )
    assert [trait.sentence for trait in traits_of(figures)] == [
        "You turn right 98% of the time. So does your twin.",
        "You turn on 14% of your moves. Your twin: 30%.",
        "You take 20.0 moves to reach the food. Your twin: 15.0.",
        "You hit a wall in 100% of crashes. Your twin: 100%, fitted.",
        "You average 4.0 on 8x8. Your twin was fitted to that.",
    ]


@pytest.mark.parametrize(
    ("last", "own_scores", "advice"),
    [
        (Point(900, 20, 1, 0.3), [30], "circles"),
        (Point(900, 20, 1, 0), [30], "still improving"),
        (Point(900, 11, 1, 0), [3, 4], "longer snake"),
        (Point(900, 11, 1, 0), [30], "not clearly risen"),
    ],
)
def test_the_advice_follows_from_the_curve(last, own_scores, advice):
    assert advice in what_would_help([Point(200, 10, 1, 0), last], own_scores)


def test_cancelling_a_clone_stops_its_process_and_leaves_nothing(person):
    person.give_games(10, "16x16")
    person.select("Clone me")
    person.press(K_RETURN)
    person.wait_until(lambda: person.screen.work.share > 0)
    person.press(K_ESCAPE)
    assert isinstance(person.screen, Menu)
    person.wait_until(lambda: not multiprocessing.active_children())
    assert saved_models() == {}


def test_dropped_files_are_learned_from_added_or_explained(person, tmp_path):
    write_table(tmp_path / "class.csv", greedy_games(4))
    person.choose("Play")
    person.press(K_UP)
    (tmp_path / "cut.onnx").write_bytes(b"Hello")
    person.drop(tmp_path / "class.csv", tmp_path / "cut.onnx")
    assert "cut.onnx is not a model" in person.screen.detail
    assert person.screen.title == "An AI's forest 1 is in the menu" and len(recorded()) == 1
    shutil.copy(SHIPPED["dqn"], tmp_path / "rf-1.onnx")
    for _ in range(2):
        person.drop(tmp_path / "rf-1.onnx")
    assert set(saved_models()) == {"rf-1", "rf-1 (2)"} and find_player("rf-1").card.kind == "rf"
    for name, cause in ("notes.txt", "not a table of games"), ("cut.onnx", "cut short"):
        (tmp_path / name).write_bytes(b"Hello")
        person.drop(tmp_path / name)
        assert cause in person.screen.detail
    assert len(list(models_folder().iterdir())) == 2


def test_compare_charts_the_arenas_scores_beside_the_persons(person):
    games = person.give_games(3, "10x10") + person.give_games(1, "6x6")
    person.pick_board("10x10")
    person.choose("Compare", "CNN", "Random forest", "Random")
    person.wait_until(
        lambda: all(isinstance(bar.result, ScoreSummary) for bar in person.screen.bars())
    )
    bars = {bar.name: bar.result for bar in person.screen.bars()}
    assert [*bars][-3:] == ["Player 1", "Greedy", "Random"] and "CNN" not in bars
    greedy = play(find_player("greedy"), Rules(10, 10), game_seeds(Purpose.REPORT, 0, 50))
    assert bars["Greedy"].scores == greedy.final["score"].tolist()
    assert bars["Player 1"].mean_score == np.mean([game.score for game in games[:3]])
    person.click_button("Save as CSV")
    with Path(person.screen.detail).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["player"]: float(row["mean_score"]) for row in rows} == {
        name: card.mean_score for name, card in bars.items()
    }
    person.press(K_ESCAPE, K_ESCAPE)
    later = Compare(Context())  # As at the next launch, and without playing a game.
    assert {bar.name: bar.result for bar in later.bars()} == bars


def test_players_who_fill_the_board_are_ranked_by_their_moves():
    def card(score, wins, moves):
        some = play(find_player("random"), Rules(), np.arange(1)).summary()
        return replace(some, mean_score=score, win_rate=wins, mean_steps_to_win=moves)

    order = [
        card(250, 0.98, 5000),
        card(253, 1, 16000),
        card(251, 0.5, 4000),
        card(9, 0, None),
        Playing(0.5),
    ]
    assert sorted(order[3:] + order[2::-1], key=rank) == order


def test_a_replay_shows_where_the_dqn_would_have_moved_otherwise(person):
    [game] = person.give_games(1)
    person.choose("Replays", f"Score {game.score}")
    person.click_button("Ask the DQN")
    person.wait_until(lambda: person.screen.model)
    for _ in range(3):
        person.click_button("Next difference")
        replay = person.screen
        assert replay.model.act(replay.match.boards)[0] != game.steps["action"][replay.moves]
        assert replay.remark.startswith("You went")


def test_a_replay_shows_each_recorded_board():
    [game] = greedy_games(1)
    for move in range(len(game)):
        match, boards = Match.replaying(game, move), game.boards(np.array([move]))
        assert match.boards.snake() == boards.snake() and not match.over
        assert (*match.food, match.score) == game.steps[["food_x", "food_y", "score"]][
            move
        ].tolist()
    assert Match.replaying(game, len(game)).over


def test_a_replay_is_scrubbed_by_key_and_mouse_and_saved_as_a_gif(person):
    [game] = person.give_games(1, "6x6")
    person.choose("Replays", f"Score {game.score}")
    person.press(pygame.K_HOME, K_RIGHT, K_RIGHT)
    assert person.screen.match.moves == 2
    person.click(person.screen.slider.track.center)
    assert person.screen.match.moves == pytest.approx(len(game) / 2, abs=1)
    person.click_button("Save as GIF")
    with Image.open(person.screen.detail) as picture:
        assert picture.n_frames == len(game) + 1


def test_deleting_asks_first_and_removes_only_that_game(person):
    games = person.give_games(3)
    person.choose("Replays")
    person.press(pygame.K_TAB, K_DOWN, pygame.K_DELETE, K_RETURN)
    assert len(recorded()) == 3
    person.press(pygame.K_DELETE, K_DOWN, K_RETURN)
    games.remove(max(games, key=lambda game: game.score))
    assert contents(recorded()) == contents(games) and len(person.titles()) == 3


def test_a_table_of_many_games_is_not_deleted_for_one_of_them(person):
    write_table(games_folder(person.context.people.present.player_id) / "old.csv", greedy_games(2))
    person.choose("Replays")
    person.press(K_DOWN, pygame.K_DELETE, K_DOWN, K_RETURN)
    assert len(recorded()) == 2 and "not recorded here" in person.context.notices.text
