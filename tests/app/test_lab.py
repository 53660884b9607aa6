"""The lab: one change, one press, and the new run beside the last."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from pygame import K_DOWN, K_ESCAPE, K_LEFT, K_RIGHT

from app.screens.train.report import Report
from app.services import training
from app.services.lab import depths
from app.services.lab.plans import READY_PAY, DqnPlan, ImitatorPlan, Learner
from app.services.lab.questions import question_for
from data.formats.step_table import write_table
from data.reading import Reading
from models.catalog import find_player, saved_models
from plumbing.home import exports_folder
from snake_engine.observations import HABITS, PICTURES
from snake_engine.observations.habits import COLUMNS
from snake_engine.rules import Result
from tests.helpers import as_if_played, greedy_games
from training.dqn.environments import Environments
from training.imitation import senses
from training.imitation.settings import Settings


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr("app.services.lab.plans.GAMES_TO_JUDGE", 20)


def runs(person):
    return person.context.bench.imitator_runs.runs


def test_without_the_food_it_wanders_and_the_run_says_what_changed(person):
    person.give_games(5)
    for title in "More AIs", "Forest: none yet", "Start training", "What it sees", "The food":
        person.click_row(title)
    person.press(K_DOWN, K_DOWN, K_DOWN, K_ESCAPE, pygame.K_t)
    person.settle()
    blind, first = (run.trained.figures for run in runs(person))
    assert [run.label.title for run in runs(person)] == ["Sees all but the food", "First try"]
    assert blind.habits.clone["moves_per_food"] > 3 * first.habits.clone["moves_per_food"]
    assert saved_models() == {}

    person.click_row("First try")
    assert next(iter(person.screen.relies_on)) in ("shortest way to food", "is fatal")
    person.click_button("Save a picture")
    person.wait_until(lambda: person.context.notices.text.startswith("Saved"))
    person.click_button("Watch it")
    person.press(K_ESCAPE)
    person.click_button("Keep it")
    assert isinstance(person.screen, Report) and "Race it" in person.offers()
    assert find_player("rf-1").card.mean_score == first.evaluation.mean_score
    person.go_to_menu()
    person.context.people.add("Bo")
    assert runs(person) == []


def test_every_feature_is_in_one_group():
    grouped = [name for names in senses.COLUMNS.values() for name in names]
    assert sorted(grouped) == sorted({*HABITS.columns, *PICTURES.columns})


@pytest.mark.parametrize("model", ["rf", "logreg"])
def test_a_model_without_the_food_gives_the_same_odds_wherever_it_lies(model):
    games = greedy_games(2, "8x8")
    settings = Settings(model=model, without=("food",), games=1)
    player = training.imitate(settings, Reading(games)).player
    boards = games[0].boards(np.arange(8))
    before = player.outputs(boards)
    boards.state["food_x"], boards.state["food_y"] = 0, 0
    assert np.allclose(player.outputs(boards), before, atol=0.02) and before.std() > 0.1


def test_people_are_ticked_in_and_weighed_equally(person):
    person.give_games(5)
    write_table(exports_folder() / "bo.csv", as_if_played(1, "8x8", player="Bo", player_id="b"))
    person.choose("Train", "Whose data")
    person.drop(exports_folder() / "bo.csv")
    person.press(K_ESCAPE)
    person.choose("Start training", "Whose data")
    assert float(person.select("Bo").cells[0].rstrip("%")) < 30
    person.choose("Weigh them equally")
    person.press(K_ESCAPE)
    person.choose("Start training", "Whose data")
    assert float(person.select("Bo").cells[0].rstrip("%")) == pytest.approx(50, abs=4)
    person.choose("Player 1")
    person.press(K_ESCAPE)
    person.choose("Start training")
    assert [run.label.title for run in runs(person)[:2]] == [
        "1 game by Bo",
        "People weighed equally",
    ]
    assert runs(person)[0].trained.figures.taught_by == "1 human game (Bo)"


def test_a_cnn_and_a_copy_of_an_ai_are_runs_too(person):
    person.give_games(3, "6x6")
    person.pick_board("8x8")
    person.choose("Train", "Learner", "Start training", "First try")
    assert person.screen.relies_on["food's glow"] > 0.05
    person.press(K_ESCAPE)
    person.select("Learner")
    person.press(K_LEFT)
    person.context.bench.imitator.ai = "greedy", "Greedy"
    person.choose("Start training")
    assert runs(person)[0].label.details.startswith("A Forest; a copy of Greedy")
    assert runs(person)[0].trained.figures.taught_by == "20 AI games (scripted greedy)"


def test_the_slider_shows_a_deep_forest_that_knows_its_games_by_heart(person, monkeypatch):
    monkeypatch.setattr(depths, "DEPTHS", (1, None))
    person.give_games(5)
    person.choose("Train", "Depth")
    person.wait_until(lambda: len(person.screen.figures) == 2)
    shallow, deep = person.screen.figures
    assert deep.training_accuracy > max(0.99, shallow.training_accuracy, deep.accuracy)
    person.click(person.screen.slider.track.midleft)
    person.press(K_RIGHT, pygame.K_RETURN)
    assert person.context.bench.imitator.settings(Learner.FOREST, "").depth == 2
    person.choose("Depth")
    person.press(pygame.K_LEFT, pygame.K_ESCAPE)
    assert person.context.bench.imitator.settings(Learner.FOREST, "").depth == 2


def test_the_lit_path_is_the_one_that_the_playing_tree_takes(person):
    games = person.give_games(3)
    person.choose("Train", "Inside the model")
    small = person.screen.small
    for _ in range(20):
        person.press(K_RIGHT)
        leaf, boards = person.screen.path[-1], person.screen.boards
        assert small.player.outputs(boards)[0] == pytest.approx(small.tree.value[leaf], abs=1e-4)
    person.click_button("Its examples")
    person.press(K_LEFT)
    assert 0.8 < len(small.examples) / sum(map(len, games)) < 1
    assert person.screen.heading()[0] == f"Example {len(small.examples)} of {len(small.examples)}"


def test_a_question_says_what_its_threshold_means():
    assert all(question_for(column, 0.4).text.endswith("?") for column in range(len(COLUMNS)))
    ahead = COLUMNS.index("food's distance that way") + 1
    assert question_for(ahead, (2 / 5 + 3 / 6) / 2) == ("Is the food over 2 cells ahead?", True)
    assert question_for(ahead, -(2 / 5 + 3 / 6) / 2) == ("Is the food over 2 cells behind?", False)
    assert question_for(COLUMNS.index("last turn"), -0.5) == (
        "Was its last turn to the left?",
        False,
    )


def test_every_choice_changes_the_settings_and_the_label():
    imitator, dqn = ImitatorPlan(), DqnPlan()

    def state():
        settings = imitator.settings(Learner.FOREST, "8x8"), dqn.config()
        return settings, repr((imitator.described(Learner.FOREST), dqn.described()))

    for selector in (imitator.depth, *imitator.selectors, *dqn.selectors):
        states = []
        for _ in selector.entries:
            states.append(state())
            selector.step(1)
        assert [len(set(each)) for each in zip(*states, strict=True)] == [len(states)] * 2


@pytest.mark.parametrize("pay", [replace(each.value, win=7) for each in READY_PAY])
def test_a_dqn_is_paid_the_four_numbers_and_nothing_else(pay):
    plan, greedy = DqnPlan(), find_player("greedy")
    plan.pay = pay
    config = plan.config().changed(boards=20, practice_share=0)
    for stage in config, config.for_warm_up().changed(practice_share=0):
        environments, paid = Environments(stage, np.random.default_rng(0), []), set()
        [boards] = environments._batches
        for _ in range(300):
            environments.observe()
            rewards = environments.step(boards.turns(greedy.act(boards)), 0)[0]
            paid |= {*np.round(rewards / stage.rewards.reward_scale, 3).tolist()}
        assert paid == {pay.food, pay.crash, pay.move}
        assert stage.rewards.by_result[Result.WIN] == 7
