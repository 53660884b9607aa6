"""A league: the teacher publishes, and pupils read, improve and withdraw."""

import json
import time
import zipfile
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pygame
import pytest
from pygame import K_ESCAPE

from app.screens.classes.my_league import MyLeague
from app.screens.race.race import Race
from app.services.classes import tournament
from app.services.classes.session import ClassSession
from app.services.classes.setup import save_invitation
from app.services.league import members, publishing
from app.services.league.bulletin import Bulletin
from app.services.league.twins import packed_twin, unpacked_twin
from app.services.training import learn_from
from data.classes.classroom import Classroom
from data.classes.gathering import Gathering
from data.formats.step_table import write_table
from data.games import HUMAN, RESCUE, Game, Identity
from data.mazes import BUILT_IN_BOARDS
from data.people import tag_of
from data.reading import Reading
from data.recorder import Recorder
from data.sharing.folder import LEAGUE
from models.learned import LearnedPlayer
from models.model_file import card_in
from models.scripted import Greedy
from plumbing.errors import InputError
from plumbing.home import league_folder
from snake_engine.rules import Rules
from tests.data.test_shared_folder import class_with_a_folder
from tests.driver import Driver, Preferences
from tests.helpers import SilentReporter, as_if_played, greedy_games
from tests.training.test_coaching import steered
from training.imitation.coaching import Trouble
from training.imitation.run import fit
from training.imitation.settings import preset

RULES = Rules(10, 10)


@pytest.fixture
def at_the_computer_of(tmp_path, monkeypatch):
    @contextmanager
    def sit_down(name):
        with monkeypatch.context() as patch:
            patch.setenv("COPYHEAD_HOME", str(tmp_path / name))
            pupil = Driver()
            yield pupil
            pupil.window.close()

    return sit_down


def record_and_send(pupil, games):
    for game in games:
        Recorder().record(game)
    pupil.context.sharing.wake()
    pupil.wait_until(lambda: not pupil.context.sharing.counts.startswith("0 sent"))
    pupil.wait_until(lambda: pupil.context.sharing.counts.endswith(" 0 waiting"))


def publish_a_round(teacher):
    teacher.choose("League", "Publish this round")
    ticked = [row.title for row in teacher.form.items if row.ticked]
    teacher.choose("Publish", "OK")
    teacher.press(K_ESCAPE)
    return ticked


def test_two_rounds_in_which_rescues_raise_a_clone(person, tmp_path, at_the_computer_of):
    classroom, shared = class_with_a_folder(tmp_path)
    classroom.change(lambda own: setattr(own, "final_board", BUILT_IN_BOARDS["Comb"]))
    invitation, folder, games, tags = save_invitation(classroom), shared / LEAGUE, {}, {}
    for name, moves in ("Ada", 45), ("Bo", 100), ("Cy", 70):
        with at_the_computer_of(name) as pupil:
            pupil.drop(invitation)
            pupil.answer(name)
            assert "can race your twin" in pupil.screen.detail
            pupil.choose("Yes, share my games")
            player_id = pupil.context.people.present.player_id
            actions = greedy_games(1, "10x10")[0].steps["action"][:moves]
            who = Identity(player=name, player_id=player_id, source=HUMAN)
            games[name], tags[name] = Game.from_actions(who, RULES, 0, actions), tag_of(player_id)
            record_and_send(pupil, [games[name]])
            pupil.wait_until((folder / f"{tags[name]}.yes").exists)

    person.checks_text = True
    person.choose("Class", classroom.name, "League", "This round's board")
    person.pick_board("10x10")
    person.press(K_ESCAPE)
    person.wait_until(lambda: len(person.screen.session.pupils) == 3)
    assert publish_a_round(person) == ["Ada", "Bo", "Cy"]
    secret = classroom.final_board.partition(":")[2].encode()
    assert not any(secret in path.read_bytes() for path in folder.iterdir())

    with at_the_computer_of("Ada") as ada:
        ada.choose("Class", "My league")
        assert len(ada.screen.league.entries) == 3 and len(ada.screen.own.results) == 1
        ada.choose(next(title for title in ada.titles() if title.endswith("Bo")))
        assert isinstance(ada.screen, Race) and ada.screen.controllers[1].name == "Bo's twin"
        assert ada.context.rules == RULES
        ada.go_to_menu()
        assert not [*league_folder().rglob("*.onnx")]
        clone = learn_from(replace(preset("clone"), games=1), Reading([games["Ada"]])).trained.clone
        rescues = [steered(Greedy(), Trouble.of(clone.player(), RULES, seed)) for seed in range(12)]
        who = replace(games["Ada"].identity, source=RESCUE, play_mode=RESCUE)
        renamed = [
            replace(each, identity=replace(who, game_id=Identity().game_id)) for each in rescues
        ]
        record_and_send(ada, renamed)
        ada.wait_until(lambda: len([*shared.rglob("*.csv")]) == 15)
    with at_the_computer_of("Cy") as cy:
        cy.choose("Class", f"You are in {classroom.name}", "Share the games of Cy")
        cy.wait_until(lambda: not [*folder.glob(f"{tags['Cy']}.*")])

    person.screen.session.add_hand_ins([])  # It would look again by itself, two seconds later.
    assert person.screen.session.problems == [] and publish_a_round(person) == ["Ada", "Bo"]
    with at_the_computer_of("Ada") as ada:
        ada.checks_text = True
        ada.choose("Class", "My league")
        (first, second), bo = ada.screen.own.results, ada.screen.league.entries[tags["Bo"]]
        assert second.mean_score > first.mean_score + 3 and len(ada.screen.league.entries) == 2
        assert bo.results[0].mean_score == bo.results[1].mean_score  # He did nothing.

    person.choose("Bo", "Leave them out")
    assert [*Bulletin.in_folder(folder).entries] == [tags["Ada"]] and not [
        *folder.glob(f"{tags['Bo']}.t*")
    ]
    person.choose("League", "Hold the final")
    assert person.screen.games[0].rules.board == classroom.final_board
    ClassSession(classroom).delete()
    assert {path.suffix for path in folder.iterdir()} == {".yes"}


def test_a_yes_that_is_taken_back_while_the_folder_is_away_goes_later(person, tmp_path):
    classroom, shared = class_with_a_folder(tmp_path)
    person.drop(save_invitation(classroom))
    person.answer("Ada")
    person.choose("Yes, share my games", "Back")
    person.wait_until(lambda: [*shared.rglob("*.yes")])
    away = shared.rename(tmp_path / "away")
    person.choose("Class", f"You are in {classroom.name}", f"Leave {classroom.name}")
    person.wait_moves(20)
    assert not shared.exists() and [*away.rename(shared).rglob("*.yes")]
    person.wait_until(lambda: not [*shared.rglob("*.yes")])


@pytest.fixture
def handed_out(tmp_path, monkeypatch):
    monkeypatch.setattr(tournament, "GAMES", 3)
    write_table(
        tmp_path / "games.csv", as_if_played(1) + as_if_played(1, player="Bo", player_id="b")
    )
    classroom = Classroom.create("7B", board="8x8")
    Gathering(classroom).add_files([tmp_path / "games.csv"])
    classroom.change(lambda own: vars(own).update(in_league=["p1"], names={"p1": "A. Lovelace"}))
    return classroom, publishing.publish(SilentReporter(), classroom, is_final=False)


def test_one_file_holds_only_those_whom_the_teacher_ticked(person, handed_out):
    classroom, path = handed_out
    person.drop(path)
    assert "another class's league" in person.screen.detail
    person.drop(save_invitation(classroom))
    person.answer("Di")
    person.choose("Yes")
    person.drop(path)
    assert isinstance(person.screen, MyLeague) and person.titles()[2:] == ["1. Ada"]
    person.press(K_ESCAPE)
    person.choose("Class", "My league")
    person.press(pygame.K_RETURN)
    assert person.context.rules.board == "8x8"


def test_a_league_that_was_tampered_with_is_refused_or_tidied(handed_out, tmp_path):
    with zipfile.ZipFile(handed_out[1]) as archive:
        files = {name: json.loads(archive.read(name)) for name in archive.namelist()}

    def read_with(name, **changes):
        with zipfile.ZipFile(tmp_path / "edited.league", "w") as archive:
            for each, content in (files | {name: files[name] | changes}).items():
                archive.writestr(each, json.dumps(content))
        return Bulletin.in_file(tmp_path / "edited.league")

    entry = f"{tag_of('p1')}.entry"
    [tidied] = read_with(entry, nickname="\n" + "x" * 999).entries.values()
    assert tidied.nickname.isprintable() and len(tidied.nickname) < 50
    assert (
        read_with(entry, results=[]).entries == read_with(entry, nickname="x" * 10**6).entries == {}
    )
    for changes in {"board": "999x999"}, {"format_version": 2}, {"round": "../x"}:
        with pytest.raises(InputError):
            read_with("round.json", **changes)
    (tmp_path / "edited.league").write_bytes(handed_out[1].read_bytes()[:500])
    with pytest.raises(InputError, match="is damaged"):
        Bulletin.in_file(tmp_path / "edited.league")


def test_a_twin_is_rebuilt_exactly_and_impossible_trees_are_refused():
    games = as_if_played(2)
    packed = packed_twin(games)
    model = unpacked_twin(packed, "6x6")
    original = fit(replace(preset("twin"), held_out=0), Reading(games)).trained.clone.player()
    boards = games[0].boards(np.arange(len(games[0])))
    rebuilt = LearnedPlayer("twin", model, card_in(model, "twin"))
    assert np.allclose(rebuilt.outputs(boards), original.outputs(boards), atol=1e-5)
    for column, value in (
        ("children_left", 0),
        ("children_right", 10**6),
        ("feature", 999),
        ("value", []),
    ):
        twin = json.loads(packed)
        twin["trees"][1][column][0] = value
        with pytest.raises(InputError, match="damaged"):
            unpacked_twin(json.dumps(twin).encode(), "6x6")


def test_quitting_waits_for_a_last_change_to_the_league(monkeypatch):
    followed = []
    monkeypatch.setattr(members, "_follow", lambda *_: time.sleep(0.3) or followed.append(True))
    league = members.Members(Preferences().people)
    league.update({}, 0)
    league.finish()
    assert followed
