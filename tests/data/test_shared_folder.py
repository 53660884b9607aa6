import shutil
import time
from threading import Event, Thread

import pytest

from data.classes import FOLDER, Classroom
from data.formats.game_rows import to_row
from data.formats.step_table import write_table
from data.sharing import folder
from data.sharing.failures import Temporary
from tests.data.test_uploading import class_of_thirty, record, upload
from tests.helpers import as_if_played, contents


def class_with_a_folder(tmp_path):
    (shared := tmp_path / "shared").mkdir()
    folder.prepare(shared)
    return Classroom.create("7B", way=FOLDER, folder=str(shared)), shared


def test_thirty_writers_lose_no_game_to_kills_or_a_folder_that_comes_and_goes(tmp_path):
    (classroom, shared), over, outages = class_with_a_folder(tmp_path), Event(), []

    def come_and_go():
        while not over.wait(0.06):
            try:
                away = shared.rename(tmp_path / "away")
            except PermissionError:  # Windows moves no folder with an open file in it.
                continue
            time.sleep(0.06)
            outages.append(away.rename(shared))
            classroom.collect()

    (network := Thread(target=come_and_go)).start()
    try:
        local = class_of_thirty(tmp_path, classroom.invitation.link, None, 0)
    finally:
        over.set()
        network.join()
    assert classroom.collect() == [] and len(outages) >= 3
    reading = classroom.games()
    assert (len(reading.games), reading.duplicates, reading.damaged) == (600, 0, [])
    assert contents(reading.games) == contents(local)
    assert len([*shared.rglob("*.csv")]) == 600


def test_half_synced_files_and_conflicted_copies_do_no_harm(tmp_path):
    (classroom, shared), games = class_with_a_folder(tmp_path), record(as_if_played(3))
    upload(classroom.invitation.link, None)
    first, second, _ = sorted((shared / folder.GAMES).iterdir())
    whole = second.read_bytes()
    shutil.copy(first, first.with_stem(f"{first.stem} (Ada's conflicted copy 2027-01-04)"))
    for part in b"", whole[:40], whole[:-30], whole[:-3], bytes(len(whole)):
        second.write_bytes(part)
        assert classroom.collect() == [] and len(classroom.games().games) == 2
    second.write_bytes(whole)
    assert classroom.collect() == []
    shutil.rmtree(shared)
    assert "cannot be reached" in classroom.collect()[0]
    assert contents(classroom.games().games) == contents(games)


def test_nothing_is_written_to_a_folder_that_no_organiser_prepared(tmp_path):
    (other := tmp_path / "Documents").mkdir()
    with pytest.raises(Temporary, match="not there"):
        folder.SharedFolder(f"folder:{other}").send([to_row(as_if_played(1)[0])])
    assert [*other.iterdir()] == []


def test_an_export_that_a_pupil_puts_there_by_hand_is_gathered_too(tmp_path):
    classroom, shared = class_with_a_folder(tmp_path)
    write_table(shared / folder.GAMES / "mine.csv", games := as_if_played(2))
    assert classroom.collect() == []
    assert contents(classroom.games().games) == contents(games)
