"""Takes in mazes that are dropped on the window."""

from collections.abc import Sequence
from pathlib import Path

from app.context import Context
from app.screens.boards.editor import Editor
from app.screens.common.dialogs import Choice
from app.screens.common.screen import Screen
from app.services.settings.options import BOARD
from data.mazes import keep_maze
from plumbing.errors import describe
from snake_engine.mazes.text import read_maze


def use_dropped_mazes(context: Context, files: Sequence[Path]) -> Screen:
    """Each is saved. The last becomes the board, and is shown."""
    problems = []
    for file in files:
        try:
            rules = read_maze(file)
            if rules.maze:
                context.notices.show(f"{keep_maze(rules, file.stem)} is among your boards.")
        except ValueError as error:
            problems.append(str(error).replace(str(file), file.name))
        except OSError as error:
            problems.append(describe(error))
    if problems:
        return Choice(context, "That maze cannot be used", "\n".join(problems[:3]))
    context.options.set(BOARD, rules.board)
    return Editor(context, rules)
