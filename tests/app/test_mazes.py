"""Choosing, drawing and playing mazes in the window."""

from datetime import date, timedelta

import pygame
from pygame import K_DOWN, K_ESCAPE, K_RETURN, K_RIGHT, K_SPACE

from app.screens.boards.editor import Editor
from app.screens.boards.trial import Trial
from app.services.daily import TODAYS_BOARD, TODAYS_MAZE
from app.services.settings.options import BOARD
from data.invitations import Invitation
from data.mazes import BUILT_IN_BOARDS, saved_mazes
from models.cycles import can_be_filled
from plumbing.home import exports_folder
from snake_engine.mazes.text import maze_text
from tests.driver import Preferences, recorded
from tests.helpers import maze

DRAWN = maze("##......", "##......", "..##....", "..##....", *["........"] * 4)


def open_editor(person):
    """On the 8x8 board."""
    person.pick_board("8x8")
    person.press(pygame.K_b, pygame.K_e)
    return person.screen


def spot(editor, x, y):
    return editor.frame.topleft + editor.frame.width / 8 * pygame.Vector2(x + 0.5, y + 0.5)


def draw_by_keys(person):
    editor = open_editor(person)
    person.press(K_SPACE, K_RIGHT, K_SPACE, K_SPACE, K_DOWN, K_SPACE)
    return editor


def test_a_drawn_maze_is_played_recorded_and_has_its_own_best_score(person):
    assert draw_by_keys(person).draft.rules == DRAWN
    person.press(pygame.K_p)
    person.settle()
    person.steer_to(2)
    person.crash()
    [game] = recorded()
    assert game.rules == DRAWN and saved_mazes() == {"Maze 1": DRAWN.board}
    assert Preferences().best_score == game.score
    person.go_to_menu()
    assert "Board: Maze 1" in person.offers()
    person.pick_board("8x8")
    assert Preferences().best_score == 0


def test_a_drag_draws_a_line_which_can_be_undone_and_spares_the_start(person):
    editor = open_editor(person)
    person.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=spot(editor, 4, 0))
    person.send(pygame.MOUSEMOTION, pos=spot(editor, 4, 7), rel=(0, 9), buttons=(1, 0, 0))
    assert editor.draft.walls[:, 4].tolist() == [1, 1, 1, 1, 0, 0, 1, 1]
    assert can_be_filled(editor.draft.walls)
    person.click_row("Undo")
    assert not editor.draft.walls.any()


def test_a_maze_with_a_cell_cut_off_is_neither_played_nor_lost_unasked(person):
    editor = open_editor(person)
    person.press(pygame.K_b)
    person.click(spot(editor, 1, 0))
    assert can_be_filled(editor.draft.walls) is None
    person.click(spot(editor, 0, 1))
    person.press(pygame.K_p)
    assert person.screen is editor and "row 1, column 1" in person.context.notices.text
    person.press(K_ESCAPE)
    person.choose("Go on drawing")
    assert editor.draft.unreachable == {(0, 0)}
    person.press(K_ESCAPE)
    person.choose("Throw it away")
    person.press(K_ESCAPE)
    assert len(person.window.screens) == 1 and saved_mazes() == {}


def test_the_ticked_ais_try_it_with_the_same_food(person):
    draw_by_keys(person)
    person.press(pygame.K_a)
    person.choose("DQN, no hints", "Cycle")
    person.press(K_ESCAPE, K_RETURN)
    person.settle()
    trial = person.screen
    assert isinstance(trial, Trial) and trial.names == ["DQN", "Greedy", "Cycle"]
    assert len({game.steps[["food_x", "food_y"]][0].item() for game in trial.games}) == 1
    assert {game.rules for game in trial.games} == {DRAWN}
    person.press(pygame.K_f)
    assert trial.caption(2) == "Cycle: wins 20 of 20"
    assert f"in {trial.attempts[0].wins} of 20 games" in trial.headline()


def test_a_maze_is_saved_exported_deleted_and_dropped_back(person):
    draw_by_keys(person)
    person.press(pygame.K_s)
    person.answer("Steps")
    person.click_button("Export")
    person.press(K_RETURN, K_ESCAPE)
    person.click_button("Delete")
    person.choose("Delete it")
    assert saved_mazes() == {}
    person.drop(exports_folder() / "Steps.txt")
    assert isinstance(person.screen, Editor) and saved_mazes() == {"Steps": DRAWN.board}
    assert person.context.rules == DRAWN


def test_a_dropped_maze_with_a_mistake_is_refused_with_its_place(person, tmp_path):
    (path := tmp_path / "mine.txt").write_text(maze_text(DRAWN).replace("#", "X", 1))
    person.drop(path)
    assert person.screen.detail == "mine.txt: row 1, column 1 is 'X', not # or ."
    assert person.context.options[BOARD] == "16x16"


def test_an_invitation_brings_its_maze(person, tmp_path):
    Invitation("7B", "", DRAWN.board, "Slow").save(path := tmp_path / "7B.copyhead")
    person.drop(path)
    person.answer("Ada")
    person.choose("Yes")
    assert person.context.rules == DRAWN and saved_mazes() == {"7B": DRAWN.board}


def test_a_dqn_can_be_given_random_mazes_and_a_person_cannot(person):
    person.choose("Train", "Learner", "Learner", "Board")
    person.pick_board("Random, 12x12")
    assert person.context.bench.dqn.config().rules.has_random_mazes
    person.context.options.set(BOARD, person.context.bench.dqn.board)
    assert person.context.options[BOARD] == "16x16"
    person.context.options.set(BOARD, BUILT_IN_BOARDS["Comb"])
    assert Preferences().options[BOARD] == BUILT_IN_BOARDS["Comb"]


def test_the_maze_of_the_day_has_its_own_score_and_changes_each_day(person):
    today = date.today()
    person.choose("Race", "Today's maze")
    person.press(K_RIGHT)
    person.crash()
    [game], player = recorded(), Preferences().people.present
    assert game.rules.maze and game.rules == TODAYS_MAZE.deal(today)[0]
    assert game.rules != TODAYS_MAZE.deal(today + timedelta(1))[0]
    assert (TODAYS_MAZE.best(player, today), TODAYS_BOARD.best(player, today)) == (game.score, None)
    assert TODAYS_MAZE.best_run(player.player_id, today).score == game.score


def test_quitting_keeps_a_drawing_as_it_last_could_be_played(person):
    editor = draw_by_keys(person)
    person.press(pygame.K_LEFT, K_SPACE, pygame.K_UP, K_SPACE, K_RIGHT, K_SPACE)
    assert editor.draft.problem
    person.send(pygame.QUIT)
    assert len(saved_mazes()) == 1
