import csv
import json

import pytest

from data.commands import export, summary
from data.formats.game_rows import ALL_COLUMNS, from_row, to_row
from data.formats.step_table import write_table
from data.reading import read_games, read_own_games
from data.recorder import Recorder, games_recorded, rescues_recorded
from data.summaries import read_history
from tests.helpers import as_if_played, contents, rescue_of


@pytest.fixture
def games():
    return as_if_played(3, "10x10")


@pytest.mark.parametrize("takeover", [0, 1, 7, 20, 33])
def test_tables_and_sheet_rows_keep_who_steered_each_move(games, tmp_path, takeover):
    rescue = rescue_of(games[0], takeover=takeover)
    write_table(table := tmp_path / "a.csv", [rescue, games[1]])
    steerers = [row["steered_by"] for row in csv.DictReader(table.read_text().splitlines())]
    assert steerers == ["ai"] * takeover + ["human"] * 15 + [""] * len(games[1])
    with (sheet := tmp_path / "b.csv").open("w", newline="") as file:
        csv.writer(file).writerows([ALL_COLUMNS, to_row(rescue), to_row(games[1])])
    for files in [table], [sheet], [table, sheet]:
        reading = read_games(files)
        assert contents(reading.games) == contents([games[1]]) and not reading.problems
        assert contents(reading.rescues) == contents([rescue])
        assert reading.rescues[0].takeover == takeover


def test_a_row_without_its_optional_columns_is_still_a_rescue(games):
    again = from_row([str(cell) for cell in to_row(rescue_of(games[0]))[:-2]] + ["", ""])
    assert again.is_rescue and again.takeover == 20


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace("steered_by", "notes"), "must say who steered"),
        (lambda text: text.replace(",ai\n", ",human\n", 1), "the AI steers first"),
        (lambda text: text.replace(",human\n", ",ai\n"), "the AI steers first"),
    ],
)
def test_a_rescue_that_does_not_say_whose_its_moves_are_is_skipped(games, tmp_path, spoil, cause):
    write_table(table := tmp_path / "a.csv", [rescue_of(games[0])])
    table.write_text(spoil(table.read_text()))
    reading = read_games([table])
    assert not reading.records and cause in reading.damaged[0]


def test_recorded_rescues_are_listed_apart_from_games(games):
    for record in *games, rescue_of(games[0]):
        Recorder().record(record)
    history, reading = read_history("p1"), read_own_games("p1", "Ada")
    assert (games_recorded("p1"), rescues_recorded("p1")) == (3, 1)
    assert (len(history.games), len(history.rescues)) == (3, 1)
    assert history.rescues[0].load().takeover == 20
    assert reading.contents == "3 games and 1 rescue"


def test_rescues_are_exported_and_count_in_no_figure(games, tmp_path):
    write_table(plain := tmp_path / "plain.csv", games)
    write_table(coached := tmp_path / "coached.csv", [*games, rescue_of(games[0])])
    figures = []
    for table in plain, coached:
        summary.main([str(table), "--json", str(out := table.with_suffix(".json"))])
        figures.append(json.loads(out.read_text()))
    assert figures[1] == figures[0] | {"rescues": 1}
    export.main([str(coached), "--out", str(out := tmp_path / "out.csv"), "--min-score", "9"])
    assert [rescue.takeover for rescue in read_games([out]).rescues] == [20]
