"""Picks files and folders of games."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame

from app.context import Context
from app.screens.loading import Loading
from app.screens.screen import ListScreen
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from data.formats.unpacking import may_hold_games
from plumbing.home import exports_folder

_MOST_SHOWN = 1000
_REFUSED = "That folder cannot be opened"


def pick_files(context: Context, picked: list[Path]) -> Loading:
    """`picked` is changed in place."""
    return Loading(context, partial(Files, context, picked), _REFUSED)


class Files(ListScreen):
    """A folder may be on a slow network, so it is listed in a thread."""

    def __init__(self, context: Context, picked: list[Path]) -> None:
        super().__init__(context)
        self._picked = picked
        self._list(exports_folder() if exports_folder().is_dir() else Path.home())

    def _list(self, folder: Path) -> None:
        folder = folder.absolute()
        with os.scandir(folder) as entries:
            found = {Path(each.path): each.is_dir() for each in entries if each.name[0] != "."}
        self.folder, self.form = folder, Form()
        paths = sorted(found, key=lambda path: path.name.casefold())
        self._folders = [path for path in paths if found[path]][:_MOST_SHOWN]
        self._files = [path for path in paths if not found[path] and may_hold_games(path)]
        if os.name == "nt" and self.folder == self.folder.parent:
            self._folders += filter(Path.exists, (Path(f"{drive}:/") for drive in ascii_uppercase))

    def heading(self) -> tuple[str, str]:
        place = str(self.folder)
        return f"Choose games: {len(self._picked)} ticked", "…" * (len(place) > 80) + place[-80:]

    def _go(self, folder: Path) -> Callable[[], None]:
        return self.opener(Loading, self.context, partial(self._list, folder), _REFUSED)

    def _tickable(self, title: str, path: Path) -> Item:
        change = self._picked.remove if path in self._picked else self._picked.append
        return Item(title, partial(change, path), ticked=path in self._picked)

    def items(self) -> list[Item]:
        return [
            self._tickable("Everything in this folder", self.folder),
            Item("Up one folder", self._go(self.folder.parent)),
            *(self._tickable(path.name, path) for path in self._files[:_MOST_SHOWN]),
            *(
                Item(path.name or str(path), self._go(path), note="folder")
                for path in self._folders
            ),
        ]

    def buttons(self) -> list[Button]:
        return [
            super().buttons()[0],
            Button("H", "Home", (pygame.K_h,), self._go(Path.home())),
            Button("D", "Downloads", (pygame.K_d,), self._go(platformdirs.user_downloads_path())),
            Button("U", "Untick all", (pygame.K_u,), self._picked.clear),
            self.back_button("Done"),
        ]
