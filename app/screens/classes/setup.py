"""Where a class's games go, and its invitation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.screens.boards.picker import board_item
from app.screens.common.dialogs import Choice, Prompt, confirm_deleting
from app.screens.common.files import pick_one
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.services.classes.setup import check_link, save_invitation
from app.services.settings.options import SPEED
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item, option
from app.widgets.text_field import Field
from data.classes.classroom import COLLECTOR, FOLDER, HAND_INS, SHEET, WAYS, Classroom
from data.mazes import has_maze
from data.sharing import folder
from data.sharing.destination import Destination, collector_script
from plumbing.errors import InputError

_WAYS = {
    FOLDER: ("A shared folder", "A network share, Drive or OneDrive. Games arrive by themselves"),
    COLLECTOR: ("A Google Sheet", "Through a small script. Some schools forbid such web apps"),
    SHEET: ("A sheet with a key", "For a trusted few: each needs the key. Schools may forbid keys"),
    HAND_INS: ("Hand-ins", "Each pupil exports one file, and you drop them on this window"),
}
_DEPLOYING = (
    "In Apps Script choose Deploy > New deployment > Web app, with “Execute as: Me” and "
    "“Who has access: Anyone”.\nGoogle will say that it “hasn't verified this app”, as it "
    "does of any script of your own: choose Advanced, and go on.\nIf “Anyone” is not offered, "
    "your school forbids web apps. Use a shared folder or hand-ins."
)
_WRONG_LINK = {
    "sheet": "This step needs the sheet's link.",
    "collector": "This step needs the web app's link.",
}
_LONGEST_LINK = 500


class Setup(ListScreen):
    def __init__(self, context: Context, classroom: Classroom, delete: Callable[[], None]) -> None:
        super().__init__(context)
        self._class, self.form = classroom, Form(pitch=58)
        self._delete = delete

    def heading(self) -> tuple[str, str]:
        return f"Set up {self._class.name}", "An invitation gives all this to a pupil's game."

    def more_buttons(self) -> list[Button]:
        """Deleting is here, and not on the screen that the room sees."""

        def delete() -> None:
            self._delete()
            self.close()

        what = f"{self._class.name}, its games and its models"
        ask = self.opener(
            confirm_deleting, self.context, what, partial(Loading, self.context, delete)
        )
        return [Button("Del", "Delete the class", (pygame.K_DELETE,), ask)]

    def _set(self, name: str, value: object) -> None:
        self.context.notices.try_saving(
            lambda: self._class.change(lambda own: setattr(own, name, value))
        )

    def _stepper(self, name: str, values: tuple[str, ...]) -> Callable[[int], None]:
        now = values.index(value) if (value := getattr(self._class, name)) in values else 0
        return lambda by: self._set(name, values[(now + by) % len(values)])

    def items(self) -> list[Item]:
        classroom, (way, about) = self._class, _WAYS.get(self._class.way, _WAYS[HAND_INS])
        invite = self.opener(Loading, self.context, self._invite, "No invitation was saved")
        return [
            option("Games go to", way, self._stepper("way", WAYS), about),
            *self._steps(),
            board_item(self, classroom.board, partial(self._set, "board")),
            option("Speed", classroom.speed, self._stepper("speed", SPEED.values)),
            Item(
                "Save an invitation",
                invite,
                "One small file for pupils. It never holds a key",
                lit=True,
            ),
        ]

    def _steps(self) -> list[Item]:
        context, own = self.context, self._class
        sheet = Item(
            "1. Paste a Google Sheet's link",
            self._asker("sheet"),
            own.sheet or "Make a new, empty one first",
        )
        test = self.opener(Loading, context, self._test, "It does not work yet")
        pick_key = self.opener(
            pick_one, context, "Choose the key", ".json", lambda path: self._set("key", str(path))
        )
        pick_folder = self.opener(
            pick_one, context, "Choose the shared folder", "", self._use_folder
        )
        return {
            FOLDER: [
                Item(
                    "Choose the folder",
                    pick_folder,
                    own.folder or "One that every pupil can write to",
                )
            ],
            COLLECTOR: [
                sheet,
                Item(
                    "2. Copy the script",
                    self.opener(self._copy_script),
                    "With the sheet's link in it",
                ),
                Item(
                    "3. Deploy it",
                    self.opener(Choice, context, "Deploy it", _DEPLOYING),
                    "How to, in Google's pages",
                ),
                Item(
                    "4. Paste the web app's link",
                    self._asker("collector"),
                    own.collector or "It ends in /exec",
                ),
                Item("5. Test the link", test),
            ],
            SHEET: [
                sheet,
                Item(
                    "2. Choose the key",
                    pick_key,
                    own.key or "A service account's JSON key. Share the sheet with it",
                ),
                Item("3. Test the link", test),
            ],
        }.get(own.way, [])

    def _asker(self, kind: str) -> Callable[[], None]:
        def accept(text: str) -> None:
            if (destination := Destination.parse(text)).kind != kind:
                raise InputError(_WRONG_LINK[kind])
            self._set(kind, destination.link)

        detail = "Paste it with Ctrl+V, or Cmd+V on a Mac."
        return lambda: self.open(
            Prompt(self.context, "The link", detail, Field("", _LONGEST_LINK), accept)
        )

    def _use_folder(self, path: Path) -> Screen | None:
        def use() -> None:
            folder.prepare(path)
            self._set("folder", str(path))

        if str(path) == self._class.folder or not (path / folder.GAMES).is_dir():
            use()
            return None
        detail = "Its games, now and later, would join this class. Each class needs its own folder."
        answers = (
            Item("Choose another", lambda: None),
            Item("Use it all the same", partial(Loading, self.context, use)),
        )
        return Choice(self.context, "A class has used this folder", detail, answers)

    def _copy_script(self) -> Screen:
        if not self._class.sheet:
            return Choice(self.context, "Paste the sheet's link first", "The script needs it.")
        pygame.scrap.put_text(collector_script(self._class.sheet))
        detail = (
            "In your sheet, choose Extensions > Apps Script. Paste over what is there, and save."
        )
        return Choice(self.context, "The script is copied", detail)

    def _test(self) -> Screen:
        return Choice(self.context, "It works", " ".join(check_link(self._class)))

    def _invite(self) -> Screen:
        path = save_invitation(self._class)
        how = "Pupils drop it on their window. Or put it beside the program, which finds it."
        if self._class.way == COLLECTOR and has_maze(self._class.board):
            how += "\nGames in mazes need this version's script: test the link to make sure."
        return Choice(self.context, "Saved the invitation", f"{path}\n{how}")
