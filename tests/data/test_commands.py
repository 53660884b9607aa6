import json

import numpy as np
import pytest

from data.__main__ import main
from data.formats.step_table import write_table
from data.reading import read_games
from plumbing.errors import InputError
from snake_engine.observations import FEATURES
from tests.helpers import as_if_played, contents, greedy_games


def test_summary_counts_each_player_and_board_and_a_copy_once(tmp_path, capsys):
    ada = greedy_games(3, player="Ada", player_id="p1")
    others = greedy_games(2, "6x6", player="Ada", player_id="p1")
    others += greedy_games(1, player="Ada", player_id="p2") + greedy_games(1, player="\x1b[2J")
    write_table(tmp_path / "class/a.csv", ada + others)
    write_table(tmp_path / "copy.csv", ada)
    main(
        [
            "summary",
            str(tmp_path / "class"),
            str(tmp_path / "copy.csv"),
            f"--json={tmp_path}/s.json",
        ]
    )
    figures = json.loads((tmp_path / "s.json").read_text())
    assert (figures["games"], figures["duplicates"]) == (7, 3)
    rows = [(each["name"], each["board"], each["games"]) for each in figures["players"]]
    assert rows[1:] == [("Ada (p1)", "6x6", 2), ("Ada (p1)", "8x8", 3), ("Ada (p2)", "8x8", 1)]
    assert figures["players"][2]["best_score"] == max(game.score for game in ada)
    assert "\x1b" not in capsys.readouterr().out


def test_export_keeps_games_whole_and_exporting_again_changes_nothing(tmp_path):
    games = greedy_games(3, player="=1+1") + greedy_games(2, "9x6")
    write_table(tmp_path / "in/a.csv", games[:4])
    write_table(tmp_path / "in/deeper/b.csv", games[2:])
    main(["export", str(tmp_path / "in"), f"--out={tmp_path / 'once.csv'}"])
    main(["export", str(tmp_path / "once.csv"), f"--out={tmp_path / 'twice.csv'}"])
    assert contents(read_games([tmp_path / "once.csv"]).games) == contents(games)
    assert (tmp_path / "once.csv").read_bytes() == (tmp_path / "twice.csv").read_bytes()


def test_export_loses_neither_of_two_games_with_one_id(tmp_path):
    for name, game in zip("ab", greedy_games(2, game_id="g1"), strict=True):
        write_table(tmp_path / f"in/{name}.csv", [game])
    main(["export", str(tmp_path / "in"), f"--out={tmp_path / 'all.csv'}"])
    games = read_games([tmp_path / "all.csv"]).games
    assert [game.identity.game_id for game in games] == ["g1", "g1-2"]


def test_arrays_hold_the_cleaned_pairs_as_the_environment_would_show_them(tmp_path):
    games = greedy_games(6)
    cut = sorted(game.score for game in games)[2]
    write_table(tmp_path / "a.csv", games)
    main(["export", str(tmp_path), f"--out={tmp_path / 'set.npz'}", f"--min-score={cut}"])
    kept = {game.identity.game_id: game for game in games if game.score >= cut}
    with np.load(tmp_path / "set.npz", allow_pickle=False) as arrays:
        assert set(arrays["game_ids"]) == set(kept)
        observations, actions = (
            np.split(arrays[name], arrays["episode_starts"][1:])
            for name in ("observations", "actions")
        )
        for game_id, seen, turns in zip(arrays["game_ids"], observations, actions, strict=True):
            game = kept[game_id]
            boards = game.boards(np.arange(len(game) - 5))
            assert np.array_equal(seen, FEATURES(boards))
            assert np.array_equal(boards.directions(turns), game.steps["action"][:-5])


def test_grids_of_two_sizes_are_refused(tmp_path):
    write_table(tmp_path / "a.csv", greedy_games(1) + greedy_games(1, "6x6"))
    with pytest.raises(InputError, match="6x6 and 8x8"):
        main(["export", str(tmp_path), f"--out={tmp_path / 'set.npz'}", "--observation=grid"])


def test_arrays_say_each_pairs_player_reward_and_ending(tmp_path):
    ada, bo = as_if_played(2), as_if_played(1, player="Bo", player_id="p2")
    write_table(tmp_path / "a.csv", ada + bo + as_if_played(1, "8x8"))
    export = ["export", str(tmp_path / "a.csv"), f"--out={tmp_path / 'set.npz'}"]
    main([*export, "--board=6x6", "--trim=0", "--min-score=0", "--observation=grid"])
    with np.load(tmp_path / "set.npz") as arrays:
        his = arrays["players"] == "Bo"
        assert (his.sum(), len(his)) == (len(bo[0]), sum(map(len, ada + bo)))
        assert arrays["rewards"][his].sum() == bo[0].score - 1 and bo[0].ending in ("wall", "self")
        assert set(arrays["endings"][his]) == {bo[0].ending}
        assert arrays["terminated"][his].nonzero()[0].tolist() == [len(bo[0]) - 1]
        assert not arrays["truncated"].any()
    main([*export, "--board=6x6"])
    with np.load(tmp_path / "set.npz") as arrays:  # Trimming drops the crashes.
        assert (arrays["terminated"].sum(), arrays["truncated"].sum()) == (0, 3)
    with pytest.raises(InputError, match="only on 6x6, 8x8"):
        main([*export, "--board=9x9"])
