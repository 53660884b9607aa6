"""Seconds to pull 5,000 games from the tests' loopback server, and to read them back.

python -m benchmarks.pull
"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from requests.adapters import HTTPAdapter

from benchmarks.commands import run
from benchmarks.imitation import games_of
from data.__main__ import main as data
from data.formats.game_rows import ALL_COLUMNS, to_row
from data.games import HUMAN, Identity
from plumbing.home import pulled_folder
from snake_engine.rules import Rules
from tests.fake_google import SHEET_LINK, FakeGoogle, rerouted, write_key


def main() -> None:
    played = games_of("keen", 5000, max_steps=500)
    games = [replace(game, identity=Identity(source=HUMAN), rules=Rules()) for game in played]
    google = FakeGoogle()
    google.add_tab(len(games) + 1, len(ALL_COLUMNS))
    google.tab.write(1, [ALL_COLUMNS, *map(to_row, games)], raw=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPYHEAD_HOME"] = folder
        started = time.perf_counter()
        with patch.object(HTTPAdapter, "send", rerouted(google.server_port)):
            data(["pull", SHEET_LINK, f"--key={write_key(Path(folder, 'key.json'))}"])
        print(f"Pulling {sum(map(len, games)):,} moves: {time.perf_counter() - started:.1f} s")
        print(f"Reading them for a summary: {run('data', 'summary', pulled_folder())[0]:.1f} s")


if __name__ == "__main__":
    main()
