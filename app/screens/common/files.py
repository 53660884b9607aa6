"""Picks files and folders."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame

from app.context import Context
from app.screens.common.dialogs import Prompt
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from app.widgets.text_field import Field
from data.formats.unpacking import may_hold_games
from plumbing.home import exports_folder

_MOST_SHOWN = 1000
_REFUSED = "That cannot be opened"


def pick_files(
    context: Context, picked: list[Path], then: Callable[[list[Path]], Screen] | None = None
) -> Loading:
    """Files and folders of games. `picked` is changed in place."""
    return Loading(context, partial(_Several, context, picked, then), _REFUSED)


def pick_one(
    context: Context, title: str, suffix: str, then: Callable[[Path], Screen | None]
) -> Loading:
    """A file with this suffix, or with none a folder. `then` is called in a thread."""
    return Loading(context, partial(_One, context, title, suffix, then), _REFUSED)


class _Browser(ListScreen):
    """A folder may be on a slow network, so it is listed in a thread."""

    def __init__(self, context: Context, wanted: Callable[[Path], bool]) -> None:
        super().__init__(context)
        self._wanted = wanted
        self._list(exports_folder() if exports_folder().is_dir() else Path.home())

    def _list(self, folder: Path) -> None:
        with os.scandir(folder := folder.absolute()) as entries:
            found = {Path(each.path): each.is_dir() for each in entries if each.name[0] != "."}
        paths = sorted(found, key=lambda path: path.name.casefold())
        self.folder, self.form = folder, Form()
        self.files = [path for path in paths if not found[path] and self._wanted(path)][
            :_MOST_SHOWN
        ]
        self._folders = [path for path in paths if found[path]][:_MOST_SHOWN]
        if os.name == "nt" and folder == folder.parent:
            self._folders += filter(Path.exists, (Path(f"{drive}:/") for drive in ascii_uppercase))

    @property
    def place(self) -> str:
        path = str(self.folder)
        return path if len(path) <= 80 else f"…{path[-80:]}"

    def _going(self, folder: Path) -> Screen:
        return Loading(self.context, partial(self._list, folder), _REFUSED)

    def ways_on(self) -> list[Item]:
        folders = [(path.name or str(path), path) for path in self._folders]
        return [
            Item(name, self.opener(self._going, path), note="folder")
            for name, path in [("Up one folder", self.folder.parent), *folders]
        ]

    def _ask_for_path(self) -> Screen:
        def go(text: str) -> Screen:
            return self._going(Path(os.path.expanduser(text.strip("\"'"))))  # noqa: PTH111 (may raise)

        detail = r"A network share looks like \\server\share."
        return Prompt(self.context, "Go to a folder", detail, Field("", 500), go)

    def more_buttons(self) -> list[Button]:
        downloads = platformdirs.user_downloads_path()
        return [
            Button("H", "Home", (pygame.K_h,), self.opener(self._going, Path.home())),
            Button("D", "Downloads", (pygame.K_d,), self.opener(self._going, downloads)),
            Button("T", "Type a path", (pygame.K_t,), self.opener(self._ask_for_path)),
        ]


class _Several(_Browser):
    def __init__(
        self, context: Context, picked: list[Path], then: Callable[[list[Path]], Screen] | None
    ) -> None:
        super().__init__(context, may_hold_games)
        self._picked, self._then = picked, then

    def heading(self) -> tuple[str, str]:
        return f"Choose games: {len(self._picked)} ticked", self.place

    def use_files(self, files: Sequence[Path]) -> Screen:
        self._picked += [file for file in files if file not in self._picked]
        return self._going(files[0].parent)

    def _tickable(self, title: str, path: Path) -> Item:
        change = self._picked.remove if path in self._picked else self._picked.append
        return Item(title, partial(change, path), ticked=path in self._picked)

    def items(self) -> list[Item]:
        files = (self._tickable(path.name, path) for path in self.files)
        return [self._tickable("Everything in this folder", self.folder), *files, *self.ways_on()]

    def buttons(self) -> list[Button]:
        def finish() -> None:
            self.give_way_to(self._then(self._picked) if self._then and self._picked else None)

        untick = Button("U", "Untick all", (pygame.K_u,), self._picked.clear)
        return [*super().buttons()[:-1], untick, Button("Esc", "Done", (pygame.K_ESCAPE,), finish)]


class _One(_Browser):
    def __init__(
        self, context: Context, title: str, suffix: str, then: Callable[[Path], Screen | None]
    ) -> None:
        super().__init__(context, lambda path: bool(suffix) and path.suffix.lower() == suffix)
        self._title, self._suffix, self._then = title, suffix, then

    def heading(self) -> tuple[str, str]:
        return self._title, self.place

    def _choose(self, path: Path) -> None:
        self.give_way_to(Loading(self.context, partial(self._then, path)))

    def items(self) -> list[Item]:
        if self._suffix:
            choices = [Item(path.name, partial(self._choose, path)) for path in self.files]
        else:
            choices = [Item("Use this folder", partial(self._choose, self.folder), lit=True)]
        return [*choices, *self.ways_on()]
