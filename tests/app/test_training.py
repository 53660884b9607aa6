"""The DQN in the window, and installing PyTorch."""

import multiprocessing
import os
import sys
import tomllib
import zipfile

import pytest
from pygame import K_ESCAPE, K_RETURN

from app.screens.train.learning import Learning
from app.screens.train.train import Train
from app.services import installing
from app.services.lab.bench import share_eaten_in_mazes
from models.catalog import find_player, saved_models
from plumbing.home import runs_folder
from tests.test_commands import ROOT
from training import needs


def provenance(name):
    return find_player(name).card.provenance


def test_a_dqn_is_watched_stopped_seen_at_each_age_and_carried_on(person):
    person.checks_text = True
    person.choose("Train", "Learner", "Learner", "Rewards", "Nothing for food", "A move")
    person.answer("many")
    assert "Type a number" in person.screen.problem
    person.answer("0,25")
    person.press(K_ESCAPE)
    person.choose("Start training")
    learning = person.screen
    person.wait_until(lambda: learning.match and learning.dqn.latest.steps > 50_000)
    person.press(K_ESCAPE)
    person.wait_until(lambda: learning.dqn.outcome)
    steps = learning.dqn.outcome.steps
    assert provenance("dqn-1")["steps"] == steps and learning.dqn.latest.share_done < 1
    person._checked.clear()
    person.check_text()
    paid = learning.dqn.outcome.paid
    assert paid["food"] == 0 and paid["move"] > steps / 8 and paid["wall"] < 0
    assert "(food 0, crash -60, move 0.25, win 50)" in find_player("dqn-1").card.taught_by
    person.click_button("See it at each age")
    ages = person.screen
    assert (ages.ages[0], ages.ages[-1]) == (0, steps) and len(ages.ages) > 2
    assert len({game.steps[["food_x", "food_y"]][0].item() for game in ages.games}) == 1
    person.click(ages.slider.track.midright)
    assert ages.chosen == len(ages.ages) - 1
    person.press(K_ESCAPE, K_ESCAPE)
    [run] = person.context.bench.dqn_runs.runs
    assert run.in_mazes.result() == share_eaten_in_mazes(saved_models()["dqn-1"])
    assert person.select("First try").subtitle.startswith("Earned from: other moves")
    person.choose("Earlier DQNs", "DQN 1", "Carry on for 0.5 min")
    assert isinstance(person.screen, Learning)
    person.wait_until(lambda: person.screen.dqn.latest)
    assert person.screen.dqn.latest.steps == steps
    person.window.close()
    person.wait_until(lambda: not multiprocessing.active_children(), frames=False)
    assert not [*runs_folder().rglob("*.part")] and [*saved_models()] == ["dqn-1"]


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
