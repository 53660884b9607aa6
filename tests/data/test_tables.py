import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.cleaning import clean
from data.formats import unpacking
from data.formats.step_table import write_table
from data.reading import read_games
from plumbing.errors import InputError
from tests.helpers import contents, greedy_games


@pytest.fixture
def games():
    return greedy_games(3, player="Zoë", source="human")


@pytest.fixture
def table(games, tmp_path):
    """The rows of a clean table, header first."""
    write_table(tmp_path / "clean.csv", games)
    with (tmp_path / "clean.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def save(tmp_path):
    def save(table, name="saved.csv", encoding="utf-8", **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(table)
        (tmp_path / name).write_bytes(text.getvalue().encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_encoding_and_delimiter_reads_the_same(games, table, save, encoding, delimiter):
    reading = read_games([save(table, encoding=encoding, delimiter=delimiter)])
    assert contents(reading.games) == contents(games)


EDITS = {
    "title": lambda table: [["My games"], [], *table],
    "blank rows": lambda table: [*table[:5], [], [""] * 18, *table[5:], []],
    "header in capitals": lambda table: [[name.upper() for name in table[0]], *table[1:]],
    "small letters": lambda table: [row[:8] + [cell.lower() for cell in row[8:]] for row in table],
    "columns reversed": lambda table: [row[::-1] for row in table],
    "extra column": lambda table: [["notes", *row] for row in table],
    "rows shuffled": lambda table: [table[0], *random.Random(0).sample(table[1:], len(table) - 1)],
    "pasted twice": lambda table: table + table,
    "totals and notes": lambda table: [*table, ["Total", *[""] * 14, "31"], ["", "checked"]],
    "no results": lambda table: [row[:-3] + row[-2:] for row in table],
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_table_that_went_through_a_spreadsheet_reads_the_same(games, table, save, edit):
    reading = read_games([save(EDITS[edit](table))])
    assert (contents(reading.games), reading.damaged) == (contents(games), [])


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("=+-@'\",\n\t ")))
def test_any_nickname_comes_back_and_is_never_a_formula(tmp_path, nickname):
    nickname = nickname.rstrip()
    write_table(tmp_path / "t.csv", greedy_games(1, "6x6", player=nickname))
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        assert not next(csv.DictReader(file))["player"].lstrip().startswith(tuple("=+-@"))
    assert read_games([tmp_path / "t.csv"]).games[0].identity.player == nickname


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("head_x", "abc", "head_x is 'abc'"),
        ("food_y", "8", "food is off the board"),
        ("action", "SIDEWAYS", "action is 'SIDEWAYS'"),
        ("body", "LR", "crosses itself"),
        ("body", "L" * 9, "leaves the floor"),
        ("body", "Lé", "a letter other than"),
        ("width", "9", "board changes"),
        ("width", "100000", "width is '100000'"),
        ("step", "1", "step 1 comes twice"),
        ("rules", "__import__('os')", "unknown rule"),
    ],
)
def test_a_damaged_game_is_skipped_with_its_line_and_cause(
    games, table, save, column, value, cause
):
    table[4][table[0].index(column)] = value
    reading = read_games([save(table)])
    assert contents(reading.games) == contents(games[1:])
    [problem] = reading.damaged
    assert "saved.csv, line 5" in problem and cause in problem


def test_a_missing_row_and_a_wrong_action_are_damage(table, save):
    assert "step 2 is missing" in read_games([save(table[:3] + table[4:])]).damaged[0]
    action = table[0].index("action")
    table[2][action] = "UP" if table[2][action] != "UP" else "DOWN"
    assert "line 3: the action does not lead" in read_games([save(table)]).damaged[0]


def test_games_merge_by_id_across_files(games, table, save, tmp_path):
    parts = save(table[:10], "a.csv"), save(table[:1] + table[10:], "b.csv")
    assert contents(read_games(parts).games) == contents(games)
    reading = read_games([tmp_path, tmp_path / "clean.csv"])
    assert (contents(reading.games), reading.duplicates) == (contents(games), 3)


def test_different_games_with_one_id_are_reported_and_never_mixed(tmp_path):
    games = greedy_games(2, game_id="g1")
    for name, game in zip("ab", games, strict=True):
        write_table(tmp_path / f"{name}.csv", [game])
    reading = read_games([tmp_path])
    assert contents(reading.games) == contents(games)
    assert "different games have the id 'g1'" in reading.notes[0]


@pytest.mark.parametrize(
    "content", [b"", b"name,age\nAda,36\n", b"game_id,step\ng,0\n", bytes(range(256)) * 9]
)
def test_another_kind_of_file_is_refused_by_name_but_only_noted_in_a_folder(tmp_path, content):
    (tmp_path / "other.csv").write_bytes(content)
    with pytest.raises(InputError, match=r"other\.csv is not a table of games"):
        read_games([tmp_path / "other.csv"])
    assert "other.csv" in read_games([tmp_path]).notes[0]


def test_a_quote_that_is_never_closed_hides_nothing(table, tmp_path):
    table[0].append("notes")
    table[5].append('"oops')
    (tmp_path / "t.csv").write_text("\n".join(map(",".join, table)), encoding="utf-8")
    with pytest.raises(InputError, match="quotation mark"):
        read_games([tmp_path / "t.csv"])


def test_a_file_past_the_limit_is_refused(table, save, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than"):
        read_games([save(table)])


def test_cleaning_drops_low_scores_and_trims():
    games = greedy_games(10)
    cut = sorted(game.score for game in games)[5]
    cleaned = clean(games, min_score=cut, trim=5)
    kept = [game for game in games if game.score >= cut]
    assert cleaned.games == kept
    assert cleaned.dropped == {f"scored under {cut}": 10 - len(kept)}
    assert cleaned.pairs == sum(map(len, kept)) - 5 * len(kept)


def test_human_and_ai_games_mix_only_on_request(games):
    ai_games = greedy_games(2)
    kept = {
        source: clean(games + ai_games, min_score=0, trim=0, source=source).games
        for source in ("auto", "human", "ai", "all")
    }
    assert kept == {"auto": games, "human": games, "ai": ai_games, "all": games + ai_games}
