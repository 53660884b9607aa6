"""A lesson, from the invitation to the tournament."""

import csv
import json
from pathlib import Path

import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN

from app.screens.classes import joining
from app.screens.classes.wall import Wall
from app.screens.menu import Menu
from app.services.settings.options import BOARD, SPEED
from data.classes.classroom import Classroom
from data.formats.step_table import write_table
from data.invitations import Invitation
from data.sharing.destination import Destination
from data.sharing.uploader import Uploader
from models.catalog import find_player, saved_models
from plumbing.home import classes_folder
from tests.driver import Driver
from tests.fake_google import SCRIPT_LINK, SHEET_LINK, write_key
from tests.helpers import as_if_played

YES, NO = "Yes, share my games", "No, keep them on this computer"


def new_class(person, name="7B"):
    person.choose("Class", "New class")
    person.answer(name)


def table(person):
    return {row.title: row.cells for row in person.screen.forms[1].items}


def test_a_whole_lesson_runs_by_events_alone(person, home, tmp_path, monkeypatch):
    (shared := tmp_path / "shared").mkdir()
    person.checks_text = True
    new_class(person)
    person.choose("Set up", "Games go to", "Choose the folder")
    person.click_button("Type a path")
    person.answer(str(shared))
    person.choose("Use this folder", "Board")
    person.pick_board("10x10")
    person.choose("Save an invitation", "OK")
    person.press(K_ESCAPE)
    [invitation] = shared.glob("*.copyhead")

    for number, (name, score) in enumerate([("Ada", 9), ("Bo", 6), ("Ada", 7), ("Cy", 0)]):
        monkeypatch.setenv("COPYHEAD_HOME", str(tmp_path / f"pupil{number}"))
        pupil = Driver()
        pupil.drop(invitation)
        pupil.answer(name)
        pupil.choose(YES, "Play")
        assert pupil.screen.match.rules.size == "10x10"
        pupil.steer_to(score)
        pupil.press(pygame.K_RIGHT)
        pupil.wait_until(lambda: pupil.screen.over)  # noqa: B023
        pupil.wait_until(lambda: pupil.context.sharing.counts.startswith("1 sent"))  # noqa: B023
        pupil.window.close()
    monkeypatch.setenv("COPYHEAD_HOME", str(home))

    person.wait_until(lambda: len(table(person)) == 4)
    first, second, *others = table(person)
    assert first.startswith("Ada (") and second.startswith("Ada (") and others == ["Bo", "Cy"]
    assert table(person)["Cy"][:2] == ("1", "0") and int(table(person)["Bo"][2]) >= 6
    person.choose(first, "Rename")
    person.answer("=Ada L")
    write_table(tmp_path / "games.csv", as_if_played(4, "10x10", "Di", "p9"))
    (tmp_path / "essay.docx").write_text("Snakes")
    person.drop(tmp_path / "games.csv", tmp_path / "essay.docx")
    assert [*table(person)][-2:] == [
        "Di",
        "essay.docx is not a .csv, .tsv, .txt, .xlsx or .zip file",
    ]
    person.choose("Bo", "Leave them out", "Train the class's model", "Start training")
    person.choose("First try")
    person.click_button("Keep it")
    assert find_player("rf-1").card.taught_by == "6 human games (Ada, Ada, Di)"
    person.press(K_ESCAPE, K_ESCAPE)

    person.choose("Tournament")
    wall = person.screen
    assert isinstance(wall, Wall) and wall.names == ["=Ada L", "Ada", "Di"]
    assert len({game.steps[["food_x", "food_y"]][0].item() for game in wall.games}) == 1
    person.press(pygame.K_SPACE, *[pygame.K_UP] * 5)
    person.wait_until(lambda: not wall.playing)
    assert (
        any(map(wall.is_winner, range(3)))
        and f"with {max(game.score for game in wall.games)}" in wall.headline()
    )
    person.press(K_RETURN)
    person.click_button("Save as CSV")
    with Path(person.screen.detail).open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"dqn", "greedy", "the class's model", "'=Ada L", "Ada", "Cy", "Di"}
    assert (rows["dqn"]["place"], rows["Di"]["few_games"]) == ("", "False")
    assert [row["place"] for row in rows.values()][:4] == ["1", "2", "3", ""]
    assert [*rows][3] == "Cy" and rows["Cy"]["reason"] and int(rows["Di"]["moves_learned"]) > 500
    person.choose("OK")
    person.click_button("Everyone")
    person.click_button("Save the clones")
    clones = Path(person.screen.detail.splitlines()[0])
    assert find_player(str(clones / "Di-clone.onnx")).card.taught_by == "4 human games (Di)"
    assert not any(b"Ada L" in file.read_bytes() or "L-" in file.name for file in clones.iterdir())
    person.press(K_ESCAPE, K_ESCAPE, K_ESCAPE)

    person.choose("Person or twin?")
    guessing = person.screen
    person.wait_until(lambda: guessing.riddle)
    sources = [game.identity.source for game in guessing.riddle.games]
    assert (
        sources.index("human") == guessing.riddle.person
        and "Which is the person?" in guessing.headline()
    )
    person.press((pygame.K_LEFT, pygame.K_RIGHT)[guessing.riddle.person])
    assert guessing.headline() == "Right! The room has 1 of 1 right."
    person.press(K_ESCAPE)
    [kept] = classes_folder().glob("*/")
    assert Classroom.load(kept).guesses == [True]

    assert "Delete the class" not in person.offers()
    person.choose("Set up")
    person.press(pygame.K_DELETE)
    person.choose("Delete it")
    person.wait_until(lambda: person.titles()[0] == "New class")
    assert not kept.exists() and saved_models() == {} and len([*shared.rglob("*.csv")]) == 4


def test_the_collector_is_set_up_step_by_step_and_a_key_stays_out_of_invitations(
    person, google, tmp_path, monkeypatch
):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    new_class(person)
    person.choose("Set up", "Games go to", "Games go to", "1. Paste a Google Sheet's link")
    person.answer(f"{SHEET_LINK}/edit#gid=0")
    person.choose("2. Copy the script", "OK", "3. Deploy it")
    assert (
        f'SHEET_LINK = "{SHEET_LINK}";' in copied[0] and "hasn't verified" in person.screen.detail
    )
    person.choose("OK", "4. Paste the web app's link")
    person.answer(SCRIPT_LINK)
    person.choose("5. Test the link")
    assert person.screen.title == "It works" and google.requests

    key = write_key(tmp_path / "key.json")
    person.choose("OK", "Games go to", "2. Choose the key")
    person.click_button("Type a path")
    person.answer(str(tmp_path))
    person.choose("key.json", "3. Test the link", "OK", "Save an invitation")
    text = Path(person.screen.detail.splitlines()[0]).read_text()
    assert json.loads(text)["link"] == SHEET_LINK and "key" not in text
    person.press(K_ESCAPE, K_ESCAPE)
    games = person.give_games(2)
    Uploader(
        Destination.parse(SHEET_LINK, key), lambda: {games[0].identity.player_id: "A"}
    ).send_all()
    person.choose("Pull from the sheet")
    assert table(person)["Player 1"][0] == "2"


def test_an_invitation_beside_the_program_is_offered_once(tmp_path, monkeypatch):
    Invitation("7B", "", "999x999", "Fast").save(path := tmp_path / "7B.copyhead")
    monkeypatch.setattr(joining, "invitations_beside", lambda: [path])
    (pupil := Driver()).answer("Ada")
    pupil.choose("Yes")
    pupil.window.close()
    again = Driver()
    assert isinstance(again.screen, Menu) and again.context.people.present.name == "Ada"
    assert (again.context.options[BOARD], again.context.options[SPEED]) == ("16x16", "Fast")
    again.window.close()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"link": "https://example.com/exec"}, "neither a collector"),
        ({"link": "folder:../up"}, "neither a collector"),
        ({"name": ["7B"]}, "not an invitation"),
        ({"name": "x" * 20_000}, "not an invitation"),
        ({"format_version": 3}, "newer Copyhead"),
    ],
)
def test_a_bad_invitation_is_refused_in_words(person, tmp_path, change, cause):
    Invitation("7B", "", "16x16", "Fast").save(path := tmp_path / "7B.copyhead")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    person.drop(path)
    assert cause in person.screen.detail


def test_only_tables_of_games_are_kept_and_a_damaged_class_can_be_deleted(person, tmp_path):
    (tmp_path / "private.txt").write_text("Marks")
    new_class(person)
    person.drop(tmp_path / "private.txt")
    assert [*table(person)] == ["private.txt is not a table of games: it has no game_id column"]
    person.press(K_ESCAPE)
    [kept] = classes_folder().glob("*/")
    assert not [*kept.rglob("*.txt")]
    (kept / "class.json").write_text("{")
    person.choose("A class that cannot be opened", "Delete it", "Delete it")
    assert not kept.exists()
