"""The numbers that a DQN is paid."""

import math
from dataclasses import replace
from functools import partial

from app.context import Context
from app.screens.common.dialogs import Prompt
from app.screens.common.screen import ListScreen, Screen
from app.services.lab.plans import READY_PAY, DqnPlan
from app.widgets.list_view import Form, Item, option
from app.widgets.text_field import Field
from plumbing.errors import InputError

_AMOUNTS = {
    "food": ("Food", "For eating"),
    "crash": ("A crash", "For crashing, or starving"),
    "move": ("A move", "For every other move"),
    "win": ("A win", "For the food that fills the board"),
}
_STEPS = -100, -60, -10, -3, -1, -0.1, 0, 0.1, 1, 3, 10, 50, 100
_LARGEST = 1000


class Rewards(ListScreen):
    def __init__(self, context: Context, plan: DqnPlan) -> None:
        super().__init__(context)
        self._plan, self.form = plan, Form(pitch=54)

    def heading(self) -> tuple[str, str]:
        return "Rewards", "It is paid these, and nothing else. Press Enter to type a number."

    def _set(self, name: str, value: float) -> None:
        self._plan.pay = replace(self._plan.pay, **{name: value})  # type: ignore[arg-type]

    def _step(self, name: str, by: int) -> None:
        now = getattr(self._plan.pay, name)
        further = [each for each in _STEPS[::by] if by * each > by * now]
        self._set(name, further[0] if further else now)

    def _ask(self, name: str) -> Screen:
        def accept(text: str) -> None:
            try:
                amount = float(text.replace(",", "."))
            except ValueError:
                amount = math.nan
            if not abs(amount) <= _LARGEST:
                raise InputError(f"Type a number from -{_LARGEST} to {_LARGEST}.")
            self._set(name, amount)

        return Prompt(self.context, *_AMOUNTS[name], Field("", 8), accept)

    def items(self) -> list[Item]:
        pay, rows = self._plan.pay, []
        for name, (title, about) in _AMOUNTS.items():
            row = option(title, f"{getattr(pay, name):g}", partial(self._step, name), about)
            rows.append(replace(row, action=self.opener(self._ask, name)))
        flip = partial(self._set, "has_hunger_limit", not pay.has_hunger_limit)
        about = "A snake that does not eat starves"
        rows.append(Item("Hunger limit", flip, about, ticked=pay.has_hunger_limit))
        for each in READY_PAY:
            take = partial(setattr, self._plan, "pay", each.value)
            rows.append(Item(each.title, take, each.about, lit=each.value == pay, group="Try"))
        return rows
