"""Lists the files and games that could not be read."""

from collections.abc import Sequence
from functools import partial

from app.context import Context
from app.screens.common.dialogs import Choice
from app.screens.common.screen import ListScreen
from app.widgets.list_view import Item

_MOST_SHOWN = 500


class Unread(ListScreen):
    enter_text = "Show in full"

    def __init__(self, context: Context, problems: Sequence[str]) -> None:
        super().__init__(context)
        self._problems = problems

    def heading(self) -> tuple[str, str]:
        detail = f"Files or games that were left out: {len(self._problems):,}."
        if len(self._problems) > _MOST_SHOWN:
            detail += f" These are the first {_MOST_SHOWN}."
        return "Not read", detail

    def items(self) -> list[Item]:
        return [
            Item(problem, partial(self._show, problem)) for problem in self._problems[:_MOST_SHOWN]
        ]

    def _show(self, problem: str) -> None:
        self.open(Choice(self.context, "Not read", problem))
