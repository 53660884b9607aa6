import json
import multiprocessing
import os
import random
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from requests.adapters import HTTPAdapter

from data.__main__ import main as data
from data.formats import unpacking
from data.formats.game_rows import ALL_COLUMNS, COLUMNS, to_row
from data.formats.step_table import write_table
from data.reading import read_games
from data.recorder import Recorder, path_of
from data.sharing import failures, sheet
from data.sharing.destination import Destination
from data.sharing.uploader import Uploader
from plumbing.errors import InputError
from plumbing.home import games_folder, pulled_folder
from tests.data.test_game_rows import circling
from tests.fake_google import FAULTS, SCRIPT_LINK, SHEET_ID, SHEET_LINK, rerouted, write_key
from tests.helpers import as_if_played, contents, greedy_games
from tests.test_stored import FIRST

both_ways = pytest.mark.parametrize("link", [SCRIPT_LINK, SHEET_LINK], ids=["keyless", "keyed"])


@pytest.fixture
def key(tmp_path):
    return write_key(tmp_path / "key.json")


def record(games):
    for game in games:
        Recorder().record(game)
    return games


def upload(link, key, nickname="Ada"):
    uploader = Uploader(Destination.parse(link, key), lambda: {"p1": nickname})
    uploader.send_all()
    return uploader


def pulled(key):
    data(["pull", f"{SHEET_LINK}/edit#gid=0", f"--key={key}"])
    return read_games([pulled_folder()])


@both_ways
def test_nicknames_come_back_as_text_by_pull_download_and_export(google, key, link, tmp_path):
    names = ["=1+1", "007", "Zoë", "+1", "'quoted", "12e3", 'a,"b"', "蛇🐍"]
    games = []
    for name in names:
        games += record(as_if_played(1, player=name))
        assert upload(link, key, name).tallies["p1"].sent == len(games)
    assert contents(pulled(key).games) == contents(games)
    download = google.tab.download(tmp_path / "download.csv")
    data(["export", str(download), f"--out={tmp_path / 'all.csv'}"])
    assert contents(read_games([tmp_path / "all.csv"]).games) == contents(games)
    for file in download, tmp_path / "all.csv", *pulled_folder().iterdir():
        assert ",=1+1" not in file.read_text(encoding="utf-8")


@both_ways
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_the_write_neither_loses_nor_doubles_a_game(
    google, key, link, fault, monkeypatch
):
    monkeypatch.setattr(failures, "TIMEOUT", 0.5)
    google.hang_seconds = 0.6
    first, *rest = as_if_played(3)
    record([first])
    uploader = upload(link, key)
    record(rest)
    google.next_faults = [fault]
    uploader.send_all()
    assert (uploader.tallies["p1"].sent, uploader.problem) == (3, "")
    assert contents(pulled(key).games) == contents([first, *rest])
    assert len(google.rows) == 4 or (fault, link) == ("late", SHEET_LINK)


def test_games_go_in_batches_and_a_restart_sends_nothing_again(google):
    record(as_if_played(120))
    upload(SCRIPT_LINK, None)
    assert upload(SCRIPT_LINK, None).tallies["p1"].sent == 120
    assert [method for method, *_ in google.requests].count("POST") == 3


def test_only_consenting_peoples_own_classic_games_leave(google):
    [mine] = record(as_if_played(1))
    record(as_if_played(1, player_id="p2") + greedy_games(1, player_id="p1"))
    write_table(games_folder("p1") / "borrowed.csv", as_if_played(1, player_id="p2"))
    write_table(games_folder("p1") / "long.csv", [circling(50_000, player_id="p1")])
    tally = upload(SCRIPT_LINK, None).tallies["p1"]
    assert google.rows[1:] == [to_row(mine)] and path_of(mine.identity).exists()
    assert (tally.sent, tally.waiting, len(tally.held_back)) == (1, 0, 3)
    assert "it is too long for a cell" in tally.held_back


def test_a_nickname_that_was_given_up_is_not_sent(google, key):
    record(as_if_played(1, player="Jane Realname"))
    upload(SCRIPT_LINK, None, "anon")
    assert pulled(key).games[0].identity.player == "anon" and "Jane" not in str(google.rows)
    assert len(read_games([games_folder(), pulled_folder()]).games) == 1


def test_withdrawing_stops_the_retries(google):
    record(as_if_played(1))
    google.next_faults = ["503"]
    Uploader(
        Destination.parse(SCRIPT_LINK), lambda: {"p1": "Ada"} if google.next_faults else {}
    ).send_all()
    assert google.faults_seen["503"] == 1 and google.rows == []


@pytest.mark.parametrize(
    ("link", "spoil", "fix"),
    [
        (SHEET_LINK, {"role": None}, "add robot@class.iam.gserviceaccount.com as Editor"),
        (SHEET_LINK, {"role": "reader"}, "as Editor"),
        (SHEET_LINK, {"key_is_valid": False}, "download a new JSON key"),
        (SHEET_LINK, {"most_cells": 20}, "the sheet is full"),
        (SHEET_LINK + "x", {}, "no sheet at this link"),
        (SCRIPT_LINK, {"script_is_public": False}, 'deploy it for "Anyone"'),
        (SCRIPT_LINK, {"script_sheet_link": ""}, "set SHEET_LINK"),
        (SCRIPT_LINK, {"script_failures": {"open": "No permission"}}, "account that can edit"),
        (SCRIPT_LINK.replace("collector", "other"), {}, "no collector at this link"),
    ],
)
def test_a_lasting_failure_names_its_fix_and_the_games_wait(google, key, link, spoil, fix):
    record(as_if_played(2))
    healthy = {name: getattr(google, name) for name in spoil}
    vars(google).update(spoil)
    uploader = upload(link, key)
    assert fix in uploader.problem and uploader.needs_fixing and uploader.tallies["p1"].waiting == 2
    if "most_cells" not in spoil:
        with pytest.raises(InputError, match=fix.split(" as ")[0]):
            data(["check", link, f"--key={key}"])
    vars(google).update(healthy)
    uploader.send_all()
    assert uploader.tallies["p1"].sent == (2 if spoil else 0)


@both_ways
def test_a_tab_that_holds_something_else_is_left_alone(google, key, link):
    google.add_tab(10, 26)
    google.tab.write(1, [["Marks"] * 9], raw=True)
    record(as_if_played(1))
    assert "first row" in upload(link, key).problem and google.rows == [["Marks"] * 9]


@both_ways
def test_check_passes_a_good_set_up_and_sends_no_game(google, key, link, capsys):
    record(as_if_played(1))
    data(["check", link, f"--key={key}"])
    assert "Games can be uploaded" in capsys.readouterr().out and google.rows == [list(ALL_COLUMNS)]


def test_a_broken_key_is_never_quoted(google, key):
    secret = json.loads(key.read_text())["private_key"].splitlines()[3]
    key.write_text(key.read_text().replace("-----END", "oops"))
    with pytest.raises(InputError, match="not a service account's key") as raised:
        pulled(key)
    assert secret not in str(raised.value) and raised.value.__suppress_context__


def test_pull_reads_pages_read_only_skips_edits_and_keeps_what_it_has(
    google, key, monkeypatch, capsys
):
    monkeypatch.setattr(sheet, "PAGE_ROWS", 3)
    games = as_if_played(8)
    google.add_tab(20, 11)
    google.tab.write(1, [COLUMNS, *map(to_row, games[:7]), to_row(games[0])], raw=True)
    google.rows[4][COLUMNS.index("score")] = 99
    google.next_faults = [None, "429", "html", "lost"]
    assert contents(pulled(key).games) == contents(games[:3] + games[4:7])
    assert "row 5: it gives score" in capsys.readouterr().out
    google.rows[1:] = [to_row(games[0]), to_row(games[7])]
    reading = pulled(key)
    assert contents(reading.games) == contents(games[:3] + games[4:]) and not reading.duplicates
    assert "Pulled 1 new game." in capsys.readouterr().out
    assert set(google.scopes) == {"https://www.googleapis.com/auth/spreadsheets.readonly"}
    assert not games_folder().exists()


def test_pull_refuses_a_file_past_the_limit(google, key, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 100)
    out = shutil.copy(FIRST / "sheet.csv", tmp_path)
    with pytest.raises(InputError, match="larger than"):
        data(["pull", SHEET_LINK, f"--key={key}", f"--out={out}"])


def raced(count):
    how = {"play_mode": "race", "play_speed": "fast"}
    return [replace(game, identity=replace(game.identity, **how)) for game in as_if_played(count)]


@both_ways
def test_how_a_game_was_played_travels_with_it(google, key, link):
    games = record(raced(2))
    upload(link, key)
    assert contents(pulled(key).games) == contents(games)


def test_a_collector_that_is_already_deployed_keeps_working(google, key):
    google.collector = (FIRST / "collector.gs").read_text(encoding="utf-8")
    record(raced(2))
    assert upload(SCRIPT_LINK, None).tallies["p1"].sent == 2 and google.tab.width == len(COLUMNS)
    record(raced(1))
    assert upload(SHEET_LINK, key).tallies["p1"].sent == 3
    pulled_folder().mkdir()
    shutil.copy(FIRST / "sheet.csv", pulled_folder() / f"{SHEET_ID}.csv")
    assert [game.identity.play_mode for game in pulled(key).games] == [""] * 4


@both_ways
def test_an_organisers_own_columns_are_not_written_to(google, key, link):
    google.add_tab(9, 12)
    google.tab.write(1, [[*COLUMNS, "mark", "comment"]], raw=True)
    record(raced(1))
    assert upload(link, key).tallies["p1"].sent == 1 and len(google.rows[1]) == len(COLUMNS)


def test_the_tabs_name_may_be_in_any_case(google, key):
    google.tab_name = "games"
    google.add_tab(9, 26)
    games = record(as_if_played(1))
    assert upload(SHEET_LINK, key).problem == ""
    assert contents(pulled(key).games) == contents(games)


@pytest.mark.parametrize(
    ("pasted", "link"),
    [
        (SCRIPT_LINK.replace("/macros/", "/macros/u/1/"), SCRIPT_LINK),
        (SCRIPT_LINK.replace("/macros/", "/u/12/macros/") + "?authuser=1", SCRIPT_LINK),
        (SHEET_LINK.replace("/spread", "/a/school.org/spread") + "/edit", SHEET_LINK),
        (SHEET_LINK.replace("/d/", "/u/0/d/").removeprefix("https://"), SHEET_LINK),
        (SHEET_LINK.replace("https", "http"), SHEET_LINK),
    ],
)
def test_each_spelling_of_a_link_is_the_same_destination(pasted, link):
    assert Destination.parse(pasted).link == link


@both_ways
def test_a_web_filters_certificate_counts_once_the_system_trusts_it(
    google, key, link, tmp_path, monkeypatch
):
    authority = google.serve_by_tls(tmp_path)
    monkeypatch.setattr(HTTPAdapter, "send", rerouted(google.server_port, "https"))
    record(as_if_played(1))
    uploader = upload(link, key)
    assert "certificate is not trusted" in uploader.problem and uploader.needs_fixing
    if sys.platform == "linux":  # Elsewhere the system's store is not a file.
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        assert upload(link, key).tallies["p1"].sent == 1


def pupil(destination, games):
    """Records what is not yet recorded, uploading after every few games, as the window does."""
    who = games[0].identity
    uploader = Uploader(destination, lambda: {who.player_id: who.player})
    for first in range(0, len(games), 5):
        record([game for game in games[first : first + 5] if not path_of(game.identity).exists()])
        uploader.send_all()
    assert uploader.tallies[who.player_id].sent == len(games), uploader.problem


def computer(home, link, key, port, games_by_pupil):
    os.environ["COPYHEAD_HOME"] = str(home)
    HTTPAdapter.send = rerouted(port)
    failures.TIMEOUT, failures.FIRST_WAIT, failures.LONGEST_WAIT = 1.0, 0.02, 0.3
    with ThreadPoolExecutor(len(games_by_pupil)) as pupils:
        list(pupils.map(partial(pupil, Destination.parse(link, key)), games_by_pupil))


def class_of_thirty(tmp_path, link, key, port):
    """Thirty pupils send twenty games each, and some are killed at work. Returns the games.

    Windows cannot fork, and thirty new interpreters would swamp it, so there they share five.
    """
    method, computers = ("spawn", 5) if sys.platform == "win32" else ("forkserver", 30)
    processes = multiprocessing.get_context(method)
    processes.set_forkserver_preload(["tests.warm_kernels", __name__, "data.sharing.sheet"])
    games = [as_if_played(20, player=f"Pupil {at}", player_id=f"p{at}") for at in range(30)]
    homes, rng = [tmp_path / f"computer{at}" for at in range(computers)], random.Random(0)

    def start(at):
        given = homes[at], link, key, port, games[at::computers]
        process = processes.Process(target=computer, args=given, daemon=True)
        process.start()
        return process

    def kill_one_at_work():
        at_work = {at for at, each in enumerate(running) if each.is_alive() and homes[at].exists()}
        if victims := sorted(at_work - killed):
            running[victim := rng.choice(victims)].kill()
            running[victim].join()
            running[victim] = start(victim)
            killed.add(victim)

    running, killed = [], set()
    for at in range(computers):
        running.append(start(at))
        if len(killed) < at / 3:  # The first ones may be done before the last one starts.
            kill_one_at_work()
    while len(killed) < computers / 2 and any(each.is_alive() for each in running):
        time.sleep(0.02)
        kill_one_at_work()
    for each in running:
        each.join(120)
    assert [each.exitcode for each in running] == [0] * computers
    assert len(killed) >= computers / 6
    return read_games(home / "games" for home in homes).games


@both_ways
def test_a_class_of_thirty_loses_no_game_to_faults_or_kills(google, key, link, tmp_path):
    google.fault_rate = 0.3
    local = class_of_thirty(tmp_path, link, key, google.server_port)
    assert all(google.faults_seen[fault] for fault in FAULTS)
    google.hang_seconds = 0
    reading = pulled(key)
    assert (len(reading.games), reading.duplicates, reading.damaged) == (600, 0, [])
    assert contents(reading.games) == contents(local)
    assert link == SHEET_LINK or len(google.rows) == 601
