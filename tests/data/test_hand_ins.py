"""No hand-in vanishes, and the figures that come of them are right."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from datetime import datetime

import openpyxl
import pygame
import pytest

from data.__main__ import main as data
from data.formats import unpacking
from data.formats.game_rows import ALL_COLUMNS, from_row, to_row
from data.formats.step_table import write_table
from data.reading import read_games
from data.recorder import Recorder
from plumbing.errors import InputError
from plumbing.home import games_folder
from tests.data.test_game_rows import cells_of
from tests.driver import recorded
from tests.helpers import as_if_played, contents, greedy_games
from tests.training.test_likeness import abandoned, report_of
from training.compare.__main__ import main as compare


@pytest.fixture
def table(tmp_path):
    def table(games):
        write_table(path := tmp_path / "table", games)
        content = path.read_bytes()
        path.unlink()
        return content

    return table


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(rows):
    """As Google Sheets downloads it: an empty first sheet, and numbers as numbers."""
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Games")
    for row in rows:
        sheet.append([float(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_every_kind_of_hand_in_is_read_and_every_other_file_named(tmp_path, table):
    games = as_if_played(5, player="Zoë")
    steps = csv.reader(table(games[1:2]).decode().splitlines())
    inner = zipped({"Bo/steps.XLSX": workbook(steps), "essay.docx": b"PK", "._a.csv": b""})
    handed_in = {
        "a.csv.txt": table(games[:1]),
        "class.zip": zipped({"Bo.zip": inner, "/c.csv": table(games[2:3]), "bad.csv": b"x"}),
        "sheet.xlsx": workbook([ALL_COLUMNS, *map(to_row, games[3:])]),
        "cut.zip": zipped({"a.csv": table(games)})[:-30],
        "header.csv": table([]),
        "photo.png": b"",
        ".DS_Store": b"",
    }
    for name, content in handed_in.items():
        (tmp_path / name).write_bytes(content)
    reading = read_games([tmp_path])
    assert (contents(reading.games), reading.damaged) == (contents(games), [])
    named = ["essay.docx", "bad.csv", "cut.zip is damaged", "header.csv holds no", "photo.png"]
    assert all(name in note for name, note in zip(named, reading.notes, strict=True))
    assert len(read_games([tmp_path / "class.zip"]).games) == 2


@pytest.mark.parametrize(
    "content",
    [
        zipped({f"{number}.csv": bytes(30_000) for number in range(4)}),
        zipped({f"{number}.zip": zipped({"a.csv": bytes(30_000)}) for number in range(4)}),
        workbook([["x" * 30_000]] * 4),
        workbook([*[[]] * 200, [*[""] * 200, "far"]]),
    ],
    ids=["many files", "archives within", "one text in many cells", "one far cell"],
)
def test_the_limit_holds_for_what_is_unpacked(tmp_path, monkeypatch, content):
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 100_000)
    (tmp_path / "small.zip").write_bytes(content)
    with pytest.raises(InputError, match=r"small\.zip is larger than"):
        read_games([tmp_path / "small.zip"])
    assert len(content) < 10_000


@pytest.mark.parametrize(
    ("nickname", "shown"),
    [
        ("Jan07", "Jan-07"),
        ("Jan07", "7-Jan"),
        ("Jan07", "1/7/2027"),
        ("Jan07", "39083"),
        ("May 5", datetime(2027, 5, 5).isoformat()),
        ("June2014", "Jun-14"),
        ("Mai5", "05. Mai"),
    ],
)
def test_a_nickname_that_a_spreadsheet_took_for_a_date_is_put_back(nickname, shown):
    [game] = as_if_played(1, player=nickname)
    cells = cells_of(game)
    cells[ALL_COLUMNS.index("player")] = shown
    assert contents([from_row(cells)]) == contents([game])


def test_a_score_that_the_board_has_no_room_for_is_damage(tmp_path):
    [game] = as_if_played(1)
    game.steps["score"][-1] = 30000
    write_table(tmp_path / "a.csv", [game])
    assert "more than 6x6 has room for" in read_games([tmp_path]).damaged[0]


def test_replays_and_exports_tell_of_a_file_that_was_cut_short(person):
    person.give_games(6)
    file = next(games_folder().rglob("*.csv"))
    file.write_bytes(file.read_bytes()[:20])
    person.choose("Replays")
    assert person.screen.heading()[1] == "Player 1 has 5 games. 1 could not be read."
    person.click_button("Not read")
    assert person.titles()[0].startswith(file.name)
    person.press(pygame.K_ESCAPE)
    person.click_button("Export my games")
    assert person.screen.title == "Exported 5 games" and "It lacks 1" in person.screen.detail


def test_a_dropped_archive_is_learned_from_and_its_strays_are_named(person, tmp_path, table):
    (tmp_path / "class.zip").write_bytes(zipped({"a.csv": table(greedy_games(3)), "b.pdf": b""}))
    person.drop(tmp_path / "class.zip")
    assert person.screen.title == "An AI's forest 1 is in the menu"
    person.click_button("1 not read")
    assert "b.pdf is not a .csv" in person.titles()[0]


def test_games_that_were_left_count_in_no_mean(person, tmp_path):
    games = person.give_games(3, "16x16")
    for game in games:
        left = replace(game.identity, game_id=f"{game.identity.game_id}x")
        Recorder().record(replace(abandoned(game, 1), identity=left))
    mean = sum(game.score for game in games) / 3
    person.choose("Compare")
    assert person.screen.bars()[0].result.mean_score == mean
    compare(["random", "--games=1", f"--data={games_folder()}", f"--json={tmp_path / 'c.json'}"])
    assert json.loads((tmp_path / "c.json").read_text())["players"][1]["mean_score"] == mean
    data(["summary", f"--json={tmp_path / 's.json'}"])
    summary = json.loads((tmp_path / "s.json").read_text())
    assert (summary["games"], summary["finished"], summary["mean_score"]) == (6, 3, mean)


def test_a_game_says_how_it_was_played(person):
    person.choose("Play")
    person.press(pygame.K_UP, pygame.K_r, pygame.K_UP, pygame.K_TAB)
    person.wait_moves(1)
    person.press(pygame.K_ESCAPE)
    person.choose("Race", "Level 1: Sleepy")
    person.press(pygame.K_UP, pygame.K_ESCAPE)
    assert sorted((game.identity.play_mode, game.identity.play_speed) for game in recorded()) == [
        ("alone", "mixed"),
        ("alone", "normal"),
        ("race", "fast"),
    ]


def test_people_who_share_a_nickname_are_each_counted():
    games = [as_if_played(1, player=f"Pupil {n % 20}", player_id=f"p{n}")[0] for n in range(24)]
    assert report_of(games, games=1).demonstrations.taught_by == "24 human games (24 players)"


def test_a_cut_anywhere_in_a_row_is_told_of(tmp_path, table):
    content = table(as_if_played(2))
    second = content.index(b"\r\n", content.index(b",0,3,3,", 500))
    start = content.rindex(b"\n", 0, second) + 1
    for end in [*range(start - 60, start - 25), *range(start + 1, second - 12)]:
        (tmp_path / "a.csv").write_bytes(content[:end])
        assert read_games([tmp_path]).problems, content[start:end]


def test_a_workbooks_other_sheets_are_named_and_cost_nothing(tmp_path):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook([ALL_COLUMNS, *map(to_row, as_if_played(2))]))
    )
    book.create_sheet("Pivot").append(["game_id", "SUM of score"])
    book.create_sheet("Pasted").append(to_row(as_if_played(1)[0]))
    book.save(tmp_path / "a.xlsx")
    reading = read_games([tmp_path / "a.xlsx"])
    assert len(reading.games) == len(reading.notes) == 2
    assert "Pivot" in reading.notes[0] and "Pasted" in reading.notes[1]


def test_every_file_is_named_also_when_none_can_be_read(tmp_path, capsys):
    for name in "abc":
        (tmp_path / f"{name}.ods").touch()
    with pytest.raises(InputError, match="and 2 more"):
        data(["summary", str(tmp_path)])
    assert capsys.readouterr().out.count(".ods is not") == 3


def test_a_score_that_the_snake_never_ate_is_damage(tmp_path):
    game = abandoned(as_if_played(1)[0], 5)
    game.steps["score"] += 25
    write_table(tmp_path / "a.csv", [game])
    assert "score at the start" in read_games([tmp_path]).damaged[0]


STRICT = {
    b"schemas.openxmlformats.org/spreadsheetml/2006/": b"purl.oclc.org/ooxml/spreadsheetml/",
    b"schemas.openxmlformats.org/officeDocument/2006/": b"purl.oclc.org/ooxml/officeDocument/",
}


@pytest.mark.parametrize("edits", [STRICT, {b"<fill><patternFill": b"<fill/><fill><patternFill"}])
def test_a_strict_workbook_and_one_with_odd_styles_are_read(tmp_path, edits):
    games = as_if_played(2)
    plain = zipfile.ZipFile(io.BytesIO(workbook([ALL_COLUMNS, *map(to_row, games)])))
    members = {name: plain.read(name) for name in plain.namelist()}
    for old, new in edits.items():
        assert any(old in content for content in members.values())
        members = {name: content.replace(old, new) for name, content in members.items()}
    (tmp_path / "a.xlsx").write_bytes(zipped(members))
    assert contents(read_games([tmp_path / "a.xlsx"]).games) == contents(games)
