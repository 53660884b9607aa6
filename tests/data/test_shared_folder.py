import errno
import shutil
import sys
import time
from pathlib import Path
from threading import Event, Thread

import pytest

from data.classes.classroom import FOLDER, Classroom
from data.classes.gathering import Gathering
from data.classes.hand_ins import as_csv
from data.classes.register import Pupil
from data.formats.game_rows import ALL_COLUMNS, to_row
from data.formats.step_table import write_table
from data.invitations import Invitation
from data.sharing import folder
from data.sharing.failures import Temporary
from data.sharing.outbox import Outbox
from tests.data.test_hand_ins import workbook
from tests.data.test_uploading import class_of_thirty, record, upload
from tests.helpers import as_if_played, contents


def class_with_a_folder(tmp_path):
    (shared := tmp_path / "shared").mkdir()
    folder.prepare(shared)
    return Classroom.create("7B", way=FOLDER, folder=str(shared)), shared


def test_thirty_writers_lose_no_game_to_kills_or_a_folder_that_comes_and_goes(tmp_path):
    (classroom, shared), over, outages = class_with_a_folder(tmp_path), Event(), []
    gathering = Gathering(classroom)

    def come_and_go():
        while not over.wait(0.06):
            try:
                away = shared.rename(tmp_path / "away")
            except PermissionError:  # Windows moves no folder with an open file in it.
                continue
            time.sleep(0.06)
            outages.append(away.rename(shared))
            gathering.collect()

    (network := Thread(target=come_and_go)).start()
    try:
        local = class_of_thirty(tmp_path, classroom.invitation.link, None, 0)
    finally:
        over.set()
        network.join()
    assert gathering.collect() == [] and len(outages) >= 3
    reading = classroom.games()
    assert (len(reading.games), reading.duplicates, reading.damaged) == (600, 0, [])
    assert contents(reading.games) == contents(local)
    assert len([*shared.rglob("*.csv")]) == 600


def test_half_synced_files_and_conflicted_copies_do_no_harm(tmp_path):
    (classroom, shared), games = class_with_a_folder(tmp_path), record(as_if_played(3))
    gathering = Gathering(classroom)
    upload(classroom.invitation.link, None)
    first, second, _ = sorted((shared / folder.GAMES).iterdir())
    whole = second.read_bytes()
    shutil.copy(first, first.with_stem(f"{first.stem} (Ada's conflicted copy 2027-01-04)"))
    for part in b"", whole[:40], whole[:-30], whole[:-3], bytes(len(whole)):
        second.write_bytes(part)
        [problem] = gathering.collect()
        assert problem.startswith(second.name) and len(classroom.games().games) == 2
    second.write_bytes(whole)
    assert gathering.collect() == []
    shutil.rmtree(shared)
    assert "cannot be reached" in gathering.collect()[0]
    assert contents(classroom.games().games) == contents(games)


def test_nothing_is_written_to_a_folder_that_no_organiser_prepared(tmp_path):
    (other := tmp_path / "Documents").mkdir()
    with pytest.raises(Temporary, match="not there"):
        folder.SharedFolder(f"folder:{other}").send([to_row(as_if_played(1)[0])])
    assert [*other.iterdir()] == []


def test_a_hand_in_anywhere_in_the_folder_is_read_or_named(tmp_path, monkeypatch):
    (classroom, shared), games = class_with_a_folder(tmp_path), as_if_played(6)
    inside, tables = shared / folder.GAMES, []
    for game in games:
        write_table(tmp_path / "table.csv", [game])
        tables.append((tmp_path / "table.csv").read_bytes())
    (inside / "Bo").mkdir()
    (other_class := shared / "8C" / folder.GAMES).mkdir(parents=True)
    write_table(other_class / "theirs.csv", as_if_played(1, player="Other"))
    files = {
        inside / "wide.csv": tables[0].decode().encode("utf-16"),
        inside / "open.csv": tables[1].rstrip(),
        inside / "Bo" / "games.csv": tables[2],
        shared / "beside.csv": tables[3],
        inside / "row.csv": as_csv([ALL_COLUMNS, to_row(games[4])]).rstrip(),
        inside / "online.csv": tables[5],
        inside / "Ada.gsheet": b"{}",
    }
    for path, content in files.items():
        path.write_bytes(content)
    classroom.invitation.save(shared / "7B.copyhead")
    gathering, read = Gathering(classroom), Path.read_bytes

    def not_fetched(path):
        if path.name == "online.csv":
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", not_fetched)
        assert sorted(gathering.collect()) == [
            "8C is left out: its games were not meant for this class",
            "Ada.gsheet is only a link to a Google Sheet: download that as CSV",
            "online.csv cannot be read yet: Input/output error",
        ]
    assert len(gathering.collect()) == 2
    assert contents(classroom.games().games) == contents(games)
    assert gathering.register.pupils() == [Pupil("p1", "Ada", 6, 6, max(g.score for g in games))]


def test_a_look_reads_only_what_is_new(tmp_path, monkeypatch):
    (classroom, shared), games = class_with_a_folder(tmp_path), as_if_played(8)
    receiver = folder.SharedFolder(classroom.invitation.link)
    receiver.send([to_row(game) for game in games[:5]])
    (shared / "sheet.xlsx").write_bytes(workbook([ALL_COLUMNS, *map(to_row, games[5:7])]))
    (gathering := Gathering(classroom)).collect()
    opened, read = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: opened.append(path) or read(path))
    gathering.collect()
    receiver.send([to_row(games[7])])
    gathering.collect()
    again = Gathering(classroom)
    tables = [path.stem for path in opened if path.suffix != ".json"]
    assert tables == [games[7].identity.game_id]
    assert (
        again.register.pupils() == gathering.register.pupils()
        and again.register.pupils()[0].games == 8
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_a_folder_whose_name_ends_in_a_space_receives_games(tmp_path):
    (shared := tmp_path / "7B ").mkdir()
    folder.prepare(shared)
    Classroom.create("7B", way=FOLDER, folder=str(shared)).invitation.save(tmp_path / "a.copyhead")
    record(as_if_played(1))
    upload(Invitation.read(tmp_path / "a.copyhead").link, None)
    assert len([*shared.rglob("*.csv")]) == 1


def test_a_backlog_is_listed_once_and_not_for_each_batch(tmp_path, monkeypatch):
    classroom, shared = class_with_a_folder(tmp_path)
    record(as_if_played(5))
    listings, look = [], Outbox.look_for_games
    monkeypatch.setattr(Outbox, "look_for_games", lambda box: listings.append(look(box)))
    monkeypatch.setattr("data.sharing.outbox._MOST_GAMES", 1)
    upload(classroom.invitation.link, None)
    assert (len([*shared.rglob("*.csv")]), len(listings)) == (5, 1)
