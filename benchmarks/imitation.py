"""How long whole commands take on large tables.

python -m benchmarks.imitation
"""

import os
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.commands import run
from data.formats.step_table import write_table
from data.games import Game
from models.arena import play
from models.catalog import find_player
from snake_engine.rules import Rules


def games_of(player: str, games: int, max_steps: int = 0) -> list[Game]:
    played: list[Game] = []
    play(find_player(player), Rules(max_steps=max_steps), np.arange(games), on_game=played.append)
    return played


def measure(title: str, games: list[Game], *arguments: object) -> None:
    seconds, memory = run(*arguments)
    print(f"{title}, {sum(map(len, games)):,} rows: {seconds:.1f} s, {max(memory)} MB", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        os.environ["COPYHEAD_HOME"], folder = name, Path(name)
        write_table(table := folder / "games.csv", games := games_of("keen", 205))
        run("imitation", "--data", table, "--games", 1)  # Compiles kernels.
        for model in "rf", "cnn":
            measure(f"Training {model}", games, "imitation", "--model", model, "--data", table)

        write_table(table := folder / "long.csv", games := games_of("dqn", 173))
        measure("Reading one file of long snakes", games, "data", "summary", table)
        for number, game in enumerate(games := games_of("greedy", 5000, max_steps=202)):
            write_table(folder / "many" / f"{number}.csv", [game])
        measure("Reading 5,000 files", games, "data", "summary", folder / "many")


if __name__ == "__main__":
    main()
