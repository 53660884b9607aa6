import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN, K_SPACE

from app.screens.clone_me.rescue import Rescue
from app.screens.clone_me.retest import Retest
from app.screens.clone_me.steps import Steps
from app.services.ladder import Ladder
from app.services.renaming import rename_person
from app.services.selectors import Entry
from app.services.settings.options import RECORDING
from data.reading import read_games
from models.catalog import find_player, saved_models
from models.model_file import Teacher
from models.scripted import Greedy
from plumbing.home import exports_folder, games_folder, home
from tests.driver import KEY_FOR


@pytest.fixture
def coach(person):
    """A person at the three steps."""
    person.checks_text = True
    person.context.people.rename("Ada")
    person.give_games(4, "10x10")
    person.choose("Clone me")
    person.choose("Next steps")
    assert isinstance(person.screen, Steps)
    return person


def rescues():
    return read_games([games_folder()]).rescues


def take_over(person):
    """Early in the clone's game, where a script surely gets out."""
    person.wait_moves(1)
    person.press(pygame.K_UP)
    assert isinstance(person.screen, Rescue)
    person.wait_moves(5)
    assert not person.screen.started
    return person.screen


def steer(person):
    screen = person.screen
    while person.screen is screen and not screen.failure:
        match = screen.rescuer.match
        moves = match.moves
        person.press(KEY_FOR[Greedy().act(match.boards)[0]])
        person.wait_moves(int(match.moves == moves))


def test_a_rescue_that_fails_or_is_left_or_is_not_recorded_teaches_nothing(coach):
    before = saved_models()["Ada-clone"].read_bytes()
    coach.press(K_RETURN)
    coach.settle()
    lost = coach.screen.game
    coach.wait_until(lambda: isinstance(coach.screen, Rescue))
    screen, takeover = coach.screen, coach.screen.trouble.takeover
    assert lost.is_finished and screen.rescuer.match.moves == takeover < len(lost)
    coach.wait_moves(5)
    coach.press(KEY_FOR[int(screen.rescuer.match.state["heading"])])
    coach.wait_until(lambda: screen.failure)
    assert screen.caption().title == "You crashed too"
    assert [rescue.takeover for rescue in rescues()] == [takeover]
    coach.press(K_SPACE)
    assert screen.rescuer.match.moves == takeover and not screen.started
    coach.press(K_ESCAPE)
    coach.choose("2  Coach")
    broken_off = take_over(coach).rescuer.match
    moves = broken_off.moves
    coach.press(KEY_FOR[Greedy().act(broken_off.boards)[0]])
    coach.wait_until(lambda: broken_off.moves > moves)
    coach.press(K_ESCAPE)
    assert len(rescues()) == 1 and not coach.screen.clone.coached
    assert saved_models()["Ada-clone"].read_bytes() == before

    coach.choose("2  Coach")
    take_over(coach)
    coach.context.options.set(RECORDING, False)
    steer(coach)
    assert coach.screen.caption().title == "Recording is off" and len(rescues()) == 1
    coach.press(K_ESCAPE)
    coach.choose("2  Coach")
    assert coach.screen.title == "Recording is off"


def test_rescues_change_the_clone_and_not_the_twin_or_any_score(coach):
    twin = saved_models()["Ada-twin"].read_bytes()
    coach.choose("2  Coach")
    for _ in range(5):
        take_over(coach)
        steer(coach)
        assert isinstance(coach.screen, Retest)
        coach.wait_until(lambda: coach.screen.got_out is not None)
        coach.press(K_RETURN)
        coach.settle()
    steps = coach.screen
    coach.wait_until(lambda: steps.form.items[steps.form.index].title == "3  Practise")
    clone = saved_models()["Ada-clone"].read_bytes()
    card = find_player("Ada-clone").card
    assert card.taught_by == "4 human games and 5 rescues (Ada)"
    scores = [stage.score for stage in steps.stages()]
    assert scores == [steps.cloned.clone.evaluation.mean_score, card.mean_score, None]
    assert not coach.context.people.present.best_scores

    coach.press(K_ESCAPE)
    coach.choose("Clone me")
    assert [stage.score for stage in coach.screen.stages()] == scores
    assert saved_models()["Ada-twin"].read_bytes() == twin
    assert saved_models()["Ada-clone"].read_bytes() == clone

    coach.press(K_ESCAPE)
    coach.choose("Replays")
    assert coach.titles().count("Rescue") == 5
    coach.click_button("Export")
    assert read_games([exports_folder()]).contents == "4 games and 5 rescues"
    coach.press(K_ESCAPE)
    coach.choose("Rescue")
    assert coach.screen.heading().startswith("You took over")


def test_a_champion_can_be_raced_follows_a_nickname_and_goes_with_its_person(coach):
    context, steps = coach.context, coach.screen
    steps.plan.minutes.chosen = Entry(0.02, "0.02", "")
    coach.choose("3  Practise")
    coach.wait_until(lambda: coach.screen.dqn.outcome and coach.screen.habits["turns"])
    coach.press(K_RETURN)
    coach.settle()
    assert coach.screen.controllers[1].name == "Ada's champion"
    coach.press(K_ESCAPE)
    card = find_player("Ada-champion").card
    assert card.teacher is Teacher.PEOPLE_AND_REWARDS
    assert steps.stages()[2].score == card.mean_score and "Race my champion" in coach.titles()
    context.roster.refresh()
    assert "Ada-champion" in [
        clone.name for clone in Ladder.chosen(context.options, context.roster).clones
    ]

    coach.press(K_ESCAPE)
    rename_person(context.people, "Kit")
    assert [*saved_models()] == ["Kit-champion", "Kit-clone", "Kit-twin"]
    assert b"Ada-" not in saved_models()["Kit-champion"].read_bytes()
    assert find_player("Kit-champion").card.taught_by.startswith("4 human games (Kit), then")
    coach.choose("Who's playing?")
    coach.click_button("Delete Kit")
    coach.choose("Delete Kit")
    assert not [*home().rglob("*.onnx"), *home().rglob("*.csv"), *home().rglob("*.safetensors")]
