"""What is deleted or renamed is gone, nothing else is, and two windows do not undo each other."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import patch

import pygame
import pytest

from app.screens.classes.choosing import Classes
from app.services import training
from app.services.classes import models, tournament
from app.services.classes.session import ClassSession
from app.services.cloning import clone_person
from app.services.deleting import Belongings
from app.services.renaming import for_export, rename_person
from data.classes.classroom import ClassDeleted, Classroom
from data.classes.gathering import Gathering
from data.classes.hand_ins import as_csv
from data.formats.game_rows import ALL_COLUMNS, to_row
from data.formats.step_table import write_table
from data.reading import Reading
from data.sharing.folder import SharedFolder
from models.catalog import find_player, saved_models
from plumbing.errors import InputError
from plumbing.home import classes_folder, exports_folder, models_folder
from tests.data.test_hand_ins import zipped
from tests.data.test_shared_folder import class_with_a_folder
from tests.driver import Preferences
from tests.helpers import SilentReporter, as_if_played, contents
from training.imitation.settings import Settings


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    monkeypatch.setattr(tournament, "GAMES", 3)
    games = as_if_played(2) + as_if_played(2, player="Bo", player_id="p2")
    write_table(tmp_path / "games.csv", games)
    Gathering(classroom := Classroom.create("7B")).add_files([tmp_path / "games.csv"])
    return classroom


def report_on(classroom):
    return training.imitate(Settings(games=1), classroom.games())


def cloned(classroom):
    return tournament.clone_everyone(SilentReporter(), Classroom.load(classroom.home))


def everything_in(folder):
    paths = [*folder.rglob("*")]
    return b" ".join(os.fsencode(p.name) + (p.read_bytes() if p.is_file() else b"") for p in paths)


def test_no_other_window_brings_back_a_deleted_class(tmp_path):
    classroom, _ = class_with_a_folder(tmp_path)
    SharedFolder(classroom.invitation.link).send([*map(to_row, as_if_played(2))])
    write_table(tmp_path / "more.csv", as_if_played(1))
    (gathering := Gathering(classroom)).collect()
    report, results = report_on(classroom), cloned(classroom)
    ClassSession(Classroom.load(classroom.home)).delete()
    for work in (
        gathering.collect,
        lambda: gathering.add_files([tmp_path / "more.csv"]),
        lambda: classroom.change(lambda own: own.guesses.append(True)),
        lambda: models.keep(classroom, report),
    ):
        with pytest.raises(ClassDeleted):
            work()
    with patch.object(Classroom, "refresh"):  # As if it went just after they had looked.
        for work in Gathering(classroom).collect, lambda: tournament._keep(classroom, results, ""):
            with pytest.raises((InputError, OSError)):
                work()
    assert [*classes_folder().glob("*/")] == [] and saved_models() == {}


def test_a_window_leaves_a_class_that_another_has_deleted(person, classroom):
    person.choose("Class", "7B")
    classroom.delete()
    person.wait_until(lambda: isinstance(person.screen, Classes))
    assert "7B has been deleted" in person.context.notices.text


def test_deleting_a_class_takes_its_models_and_no_others(classroom):
    report = report_on(classroom)
    unrelated = training.keep(report)
    os.utime(unrelated, (0, 0))
    models.keep(classroom, report).rename(models_folder() / "ours.onnx")
    shutil.copy(training.keep(report), classroom.home / "trained" / "0000.onnx")  # With no mark.
    later = training.keep(report)
    os.utime(later, (2**31, 2**31))
    ClassSession(classroom).delete()
    assert set(saved_models().values()) == {unrelated, later}


def test_a_pupil_who_is_left_out_is_in_no_model(person, classroom, home):
    report = report_on(classroom)
    models.keep(classroom, report)
    cloned(classroom)
    person.choose("Class", "7B", "Bo", "Leave them out", "Leave them out")
    assert not [*home.rglob("*.onnx"), *home.rglob("*.zip")]
    with pytest.raises(InputError, match="left out since it was trained"):
        models.keep(classroom, report)
    assert [*cloned(classroom).clones] == ["Ada-clone.onnx"]


def test_two_windows_keep_each_others_changes_and_clones(classroom):
    other = Classroom.load(classroom.home)
    classroom.change(lambda own: own.names.update(p1="Ada Lovelace"))
    other.change(lambda own: own.names.update(p2="Bo Peep"))
    assert [*classroom.pupils()] == ["Ada Lovelace", "Bo Peep"]
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(cloned, [classroom, other])
    assert tournament.load(classroom) == first == second
    assert b"Lovelace" not in first.clones["Ada-clone.onnx"]
    (classroom.home / "tournament.zip").write_bytes(b"PK")
    assert tournament.load(classroom) is None


def test_clones_are_saved_whole_or_not_at_all(person, classroom):
    cloned(classroom)
    person.choose("Class", "7B", "Tournament")
    person.click_button("Standings")
    with patch.object(os, "fsync", side_effect=[None, OSError(errno.ENOSPC, "No space left")]):
        person.click_button("Save the clones")
    assert "No space left" in person.screen.detail and [*exports_folder().iterdir()] == []


@pytest.mark.parametrize("stored_whole", [False, True])
def test_a_class_keeps_only_games(tmp_path, stored_whole):
    write_table(tmp_path / "games.csv", games := as_if_played(2))
    header, *rows = (tmp_path / "games.csv").read_text().splitlines()
    table = "\n".join([f"{header},remarks", *(f"{row},asthma" for row in rows)])
    members = {"Ada/games.csv": table, "medical-note.docx": "asthma", "marks.csv": "game_id,asthma"}
    classroom = Classroom.create("7B")
    path = (classroom.gathered / "0123456789ab" if stored_whole else tmp_path) / "platform.zip"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zipped(members))
    gathering = Gathering(classroom)
    if not stored_whole:
        assert len(gathering.add_files([path])) == 2
    assert contents(classroom.games().games) == contents(games)
    assert not any(
        word in everything_in(classroom.home) for word in (b"asthma", b"medical", b".zip")
    )


@pytest.mark.parametrize("new_name", ["Ann", "Bea", "Cat", "Dot"])
@pytest.mark.parametrize("order", [1, -1])
def test_games_handed_in_again_show_the_later_nickname(tmp_path, new_name, order):
    games, files = as_if_played(2, player="Jane"), [tmp_path / "old.csv", tmp_path / "new.csv"]
    write_table(files[0], games)
    write_table(files[1], [game.under_name(new_name) for game in games])
    os.utime(files[0], (1e9, 1e9))
    gathering = Gathering(classroom := Classroom.create("7B"))
    for file in files[::order]:
        gathering.add_files([file])
    os.utime(files[0], (2e9, 2e9))  # The old one is downloaded again.
    gathering.add_files(files[:1])
    assert [pupil.name for pupil in gathering.register.pupils()] == [new_name]
    assert {game.identity.player for game in classroom.games().games} == {new_name}


def test_a_nickname_that_is_given_up_leaves_their_models_and_no_namesakes(person):
    preferences, player_id = person.context, person.context.people.present.player_id
    preferences.people.rename("Jane")
    games = person.give_games(3, "16x16")
    clone_person(SilentReporter(), player_id, "Jane")
    preferences.people.note_clones(player_id, ["Jane-clone", "Jane-twin"], [])
    preferences.scores.note_victory(player_id, "Jane-twin", timed=True)
    training.keep(
        training.imitate(
            Settings(games=1), Reading(games + as_if_played(1, player="Bo", player_id="p2"))
        )
    )
    namesake = training.keep(
        training.imitate(Settings(games=1), Reading(as_if_played(2, player="Jane", player_id="p3")))
    )
    person.press(pygame.K_p, pygame.K_r)
    person.answer("anon")
    assert find_player("rf-2").card.taught_by == "2 human games (Jane)"
    namesake.unlink()
    assert b"Jane" not in everything_in(models_folder())
    assert find_player("rf-1").card.taught_by == "4 human games (Bo, anon)"
    own = Preferences().people.present
    assert (own.clones, own.beaten) == (["anon-clone", "anon-twin"], ["anon-twin"])

    preferences.people.rename("Kit")  # As if the models could not be rewritten.
    name, content = for_export(saved_models()["anon-twin"], preferences.people.everyone)
    assert name == "Kit-twin.onnx" and b"anon" not in content


def test_a_class_can_be_weighed_and_other_boards_are_told_of(person, classroom, tmp_path):
    [game] = as_if_played(1, "8x8")
    write_table(path := tmp_path / "more.csv", [game])
    Gathering(classroom).add_files([path])
    assert cloned(classroom).results.other_boards == "Learning also used 1 game on 8x8."
    person.choose("Class", "7B", "Train the class's model")
    person.choose("Whose data")
    assert person.titles() == ["Ada", "Bo", "Greedy (scripted)", "Weigh them equally"]


def test_opening_an_old_class_keeps_a_table_that_can_be_mended_and_tidies_loose_ones(tmp_path):
    write_table(tmp_path / "games.csv", as_if_played(1))
    header, *rows = (good := (tmp_path / "games.csv").read_text()).splitlines()
    broken = "\n".join([header, rows[0], f'"{rows[1]}', *rows[2:]])
    classroom = Classroom.create("7B")
    for name in "ab":
        (classroom.gathered / name).mkdir(parents=True)
    members = {"ada.csv": good, "bo.csv": broken, "cy.ods": "?"}
    (classroom.gathered / "a" / "all.zip").write_bytes(zipped(members))
    loose = "\n".join([f"{header},remarks", *(f"{row},asthma" for row in rows)])
    (classroom.gathered / "b" / "di.csv").write_text(loose)
    assert any("cy.ods" in problem for problem in Gathering(classroom).left_behind)
    assert "quotation mark" in Gathering(classroom).register.problems[0]
    kept = everything_in(classroom.home)
    assert broken.encode() in kept and b"asthma" not in kept


def test_a_cut_sheet_an_empty_folder_and_games_with_one_id_are_all_accounted_for(tmp_path):
    rows = as_csv([ALL_COLUMNS, *map(to_row, as_if_played(3, player="Bo", player_id="p2"))])
    (tmp_path / "sheet.csv").write_bytes(rows[: rows.rindex(b"\ng") + 30])
    (tmp_path / "empty").mkdir()
    for number, game in enumerate(as_if_played(3)):
        same_id = replace(game, identity=replace(game.identity, game_id="1"))
        write_table(tmp_path / f"{number}.csv", [same_id])
    files = [tmp_path / "empty", *tmp_path.glob("*.csv")]
    gathering = Gathering(Classroom.create("7B"))
    empty, cut = gathering.add_files(files)
    assert empty == "empty is an empty folder" and "sheet.csv is cut short" in cut
    assert {each.name: each.games for each in gathering.register.pupils()} == {"Ada": 3, "Bo": 2}


def test_a_pupil_on_the_teachers_computer_is_renamed_in_the_class_too(person, tmp_path, home):
    person.context.people.rename("Janet")
    write_table(tmp_path / "games.csv", person.give_games(3))
    Gathering(classroom := Classroom.create("7B")).add_files([tmp_path / "games.csv"])
    models.keep(classroom, report_on(classroom))
    (models_folder() / "Janet-clone.onnx").write_bytes(cloned(classroom).clones["Janet-clone.onnx"])
    rename_person(person.context.people, "anon")
    assert tournament.load(classroom) is None
    assert b"Janet" not in everything_in(classroom.home / "trained") + everything_in(
        models_folder()
    )
    assert Belongings.of(person.context.people.present).clones == {saved_models()["anon-clone"]}


def test_standings_in_another_window_do_not_export_a_pupil_who_is_left_out(classroom):
    standings = cloned(classroom)
    (session := ClassSession(Classroom.load(classroom.home))).leave_out(session.pupils[1])
    with pytest.raises(InputError, match="left out since"):
        tournament.export_clones(standings, classroom)
