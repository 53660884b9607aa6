"""The Train screen, the experiments, and installing PyTorch."""

import multiprocessing
import os
import sys
import tomllib
import zipfile

import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN

from app.screens.train.learning import Learning
from app.screens.train.report import Finding, Report
from app.screens.train.train import Train
from app.services import experiments, installing
from app.services.plans import Learner, Plan, Source
from app.services.training import Teachers
from data.formats.step_table import write_table
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player, saved_models
from plumbing.home import exports_folder, games_folder, runs_folder
from snake_engine.rules import Rules
from tests.helpers import SilentReporter, as_if_played
from tests.quirks import Quirky, circling, games_of
from tests.test_commands import ROOT
from training import needs
from training.imitation.settings import Settings


def own_games():
    return Teachers.in_files([games_folder("p1")])


def provenance(name):
    return find_player(name).card.provenance


@pytest.mark.parametrize("source", [Source.OWN, Source.AI])
def test_every_entry_of_every_choice_changes_the_settings(source):
    (plan := Plan()).source.pick(source)
    imitators = [(knob, lambda: plan.imitation_settings("8x8")) for knob in plan.imitator_knobs]
    dqns = [(each, plan.dqn_config) for each in (plan.minutes, *plan.dqn_knobs)]
    for selector, settings in imitators + dqns:
        seen = set()
        for _ in selector.entries:
            seen.add(settings())
            selector.step(1)
        # An AI plays twenty games for "All".
        alike = int(source is Source.AI and selector is plan.imitator_knobs[0])
        assert len(seen) == len(selector.entries) - alike


def test_the_menu_leads_from_no_forest_to_one_with_its_report_by_mouse_alone(person):
    person.give_games(4)
    for title in "Forest: none yet", "More settings", "How many games", "How many games":
        person.click_row(title)
    person.click_button("Back")
    person.click_row("Start training")
    report = person.screen
    assert isinstance(report, Report) and report.detail.startswith("Taught by 3 human games")
    assert report.figures.games_dropped == {"not among the latest 3": 1}
    assert next(iter(report.trained.relies_on)) in ("shortest way to food", "is fatal")
    person.click_button("Save a picture")
    person.wait_until(lambda: person.context.notices.text.startswith("Saved"))
    assert [path.suffix for path in exports_folder().iterdir()] == [".png"]
    person.click_button("Watch it")
    person.click_button("Go to the mistake")
    person.wait_until(lambda: person.screen.way_out is not None)
    for _ in range(3):
        person.click_button("Back")
    assert person.select("AI: rf-1").group == "Taught by people"
    assert "Forest: none yet" not in person.titles() and "CNN: none yet" in person.titles()


def test_a_cnn_learns_from_picked_files_and_a_forest_from_an_ai(person):
    (exports_folder() / "class").mkdir(parents=True)
    write_table(exports_folder() / "class" / "bo.csv", as_if_played(3, player="Bo"))
    write_table(exports_folder() / "class" / "cy.csv", as_if_played(1, player="Cy", player_id="c"))
    person.choose("Train", "Learner", "Whose games", "Whose games", "Start training")
    assert "Choose the people or the files" in person.screen.detail
    person.choose("OK", "Choose the files", "class", "bo.csv")
    person.press(K_ESCAPE)
    person.choose("Start training")
    assert find_player("cnn-1").card.taught_by == "3 human games (Bo)"
    assert person.screen.trained.relies_on["food's glow"] > 0.05
    person.press(K_ESCAPE, K_ESCAPE)
    person.pick_board("8x8")
    person.choose("Train", "Learner", "Learner", "Whose games", "Start training")
    person.press(K_ESCAPE, K_ESCAPE)
    assert person.select("AI: rf-1").group == "Taught by another AI"
    assert find_player("rf-1").card.taught_by == "20 AI games (scripted greedy)"


def test_other_peoples_games_can_teach_and_a_refusal_names_no_flag(person):
    person.give_games(2, "6x6")
    person.context.people.add("Bo")
    person.choose("Train", "Start training")
    assert "no games yet" in person.screen.detail
    person.choose("Back", "Whose games", "Choose the people", "Player 1")
    person.press(K_ESCAPE)
    person.context.plan.imitation_settings = lambda board: Settings(min_score=99)
    person.choose("Start training")
    assert "99 is needed" in person.screen.detail and "--" not in person.screen.detail


def test_a_dqn_is_watched_stopped_seen_at_each_age_and_carried_on(person):
    person.choose("Train", "Learner", "Learner", "Start training")
    learning = person.screen
    person.wait_until(lambda: learning.match and learning.dqn.latest.steps > 50_000)
    person.press(K_ESCAPE)
    person.wait_until(lambda: learning.dqn.outcome)
    steps = learning.dqn.outcome.steps
    assert provenance("dqn-1")["steps"] == steps and learning.dqn.latest.share_done < 1
    person.click_button("See it at each age")
    ages = person.screen
    assert (ages.ages[0], ages.ages[-1]) == (0, steps) and len(ages.ages) > 2
    assert len({game.steps[["food_x", "food_y"]][0].item() for game in ages.games}) == 1
    person.click(ages.slider.track.midright)
    assert ages.chosen == len(ages.ages) - 1
    person.press(K_ESCAPE, K_ESCAPE)
    person.choose("Earlier DQNs", "dqn-1", "Carry on for 1 min")
    assert isinstance(person.screen, Learning)
    person.wait_until(lambda: person.screen.dqn.latest)
    assert person.screen.dqn.latest.steps == steps
    person.window.close()
    person.wait_until(lambda: not multiprocessing.active_children(), frames=False)
    assert not [*runs_folder().rglob("*.part")] and [*saved_models()] == ["dqn-1"]


def test_the_experiments_share_a_baseline_and_measure_the_persons_own_games():
    write_table(games_folder("p1") / "all.csv", games_of(Quirky("", circling, lapses=0.3), 30))
    trimming = experiments.trimming(SilentReporter(), own_games())
    usual, crashing = trimming.models
    assert usual.mean_score > 2 * crashing.mean_score and trimming.teachers.games == 30
    assert f"it averages {crashing.mean_score:.1f}." in trimming.sentence
    assert trimming.sentence.endswith("is more than luck.")
    fewest, *_, whole = experiments.more_moves(SilentReporter(), own_games()).models
    assert whole == usual and fewest.mean_score < usual.mean_score
    assert "could be luck" in experiments.verdict([1, 5, 3], [4, 1, 5])


def test_an_experiment_is_one_press(person):
    person.give_games(3)
    person.choose("Train", "Experiments", "Does playing more help?")
    assert isinstance(person.screen, Finding) and len(person.screen.bars) == 5


def test_three_kinds_are_trained_and_kept(monkeypatch):
    monkeypatch.setattr(experiments, "_DQN_SECONDS", 1)
    write_table(games_folder("p1") / "all.csv", as_if_played(3))
    answer = experiments.three_kinds(SilentReporter(), own_games())
    assert [each.name for each in answer.models] == ["Your forest", "Your CNN", "A new DQN"]
    assert sorted(saved_models()) == ["cnn-1", "dqn-1", "rf-1"]
    assert f"{provenance('dqn-1')['steps']:,} moves of its own" in answer.sentence


def test_two_dqns_are_tested_in_the_same_new_mazes(monkeypatch):
    monkeypatch.setattr(experiments, "_SECONDS_FOR_MAZES", 0.6)
    answer = experiments.new_mazes(SilentReporter(), own_games())
    players = [find_player(name) for name in ("dqn-1", "dqn-2")]
    assert [each.card.board for each in players] == ["12x12", "12x12:random-25"]
    mazes, seeds = Rules.parse("12x12:random-25"), game_seeds(Purpose.REPORT, 0, experiments.GAMES)
    in_mazes = [play(each, mazes, seeds).summary().scores for each in players]
    assert [each.scores for each in answer.models[1::2]] == in_mazes


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A package index in a folder, with empty packages that stand for torch and its companions."""
    for name in needs.PACKAGES:
        (folder := tmp_path / "index" / name).mkdir(parents=True)
        wheel = f"{name}-99-py3-none-any.whl"
        (folder / "index.html").write_text(f'<a href="{wheel}">{wheel}</a>')
        with zipfile.ZipFile(folder / wheel, "w") as archive:
            archive.writestr(f"{name}/__init__.py", "")
            about = f"{name}-99.dist-info"
            archive.writestr(
                f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 99"
            )
            archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            archive.writestr(f"{about}/RECORD", "")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "index").as_uri())
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(needs, "find_spec", lambda name: (needs.torch_folder() / name).is_dir())
    return tmp_path / "index"


def test_missing_torch_is_offered_and_a_failure_says_why(person, index, monkeypatch):
    monkeypatch.setattr(installing, "CPU_INDEX", (index / "unreachable").as_uri())
    person.choose("Train", "Learner", "Start training")
    assert "200 MB" in person.screen.detail
    person.choose("Install it")
    assert "cannot be reached" in person.screen.detail and "forest works" in person.screen.detail
    assert [*needs.torch_folder().parent.iterdir()] == []
    person.choose("Try the large build")
    assert needs.has_torch() and str(needs.torch_folder()) == sys.path[-1]
    assert "no games yet" in person.screen.detail  # It went on to train.


def test_a_download_without_torch_says_what_it_cannot_train(person, index, monkeypatch):
    monkeypatch.setattr(needs, "IS_BUILD", True)
    person.choose("Train", "Learner", "Start training")
    assert person.screen.heading()[0] == "This download cannot train a CNN or a DQN"
    assert person.titles() == ["OK"]


def test_cancelling_the_installation_leaves_nothing(person, index, monkeypatch):
    monkeypatch.setattr(installing, "CPU_INDEX", index.as_uri())
    person.choose("Train", "Learner", "Start training")
    person.press(K_RETURN)
    person.wait_until(lambda: person.screen.work.share > 0)
    person.press(K_ESCAPE)
    person.wait_until(lambda: not [*needs.torch_folder().parent.iterdir()])
    assert isinstance(person.screen, Train) and not needs.has_torch()


def test_the_window_installs_what_the_package_asks_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert [*needs.REQUIREMENTS] == project["optional-dependencies"]["torch"]


def test_a_drop_does_not_cancel_training_and_an_options_left_arrow_goes_back(person, tmp_path):
    person.give_games(2)
    person.choose("Train")
    row = person.form.row_area(0)
    person.click((row.right - 118 * row.width // 720, row.centery))
    assert person.context.plan.learner.value is Learner.DQN
    person.press(pygame.K_RIGHT, pygame.K_t)
    person.drop(tmp_path / "late.csv")
    assert isinstance(person.screen, Report)
