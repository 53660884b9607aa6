"""Offers to install PyTorch, which training a network needs."""

from collections.abc import Callable
from functools import partial

from app.context import Context
from app.screens.common.dialogs import Choice
from app.screens.common.screen import Screen
from app.screens.common.working import Working
from app.services import installing
from app.widgets.list_view import Item
from training import needs

_FOREST = "The forest works without it."


def with_torch(context: Context, then: Callable[[], Screen]) -> Screen:
    if needs.has_torch():
        return then()
    if needs.IS_BUILD:  # It has no pip, and could not import what pip installs.
        detail = "It was built without PyTorch. It trains forests, and plays every kind of model."
        return Choice(context, "This download cannot train a CNN or a DQN", detail)

    def install(index: str) -> Screen:
        def failed(problem: str) -> Screen:
            large = Item("Try the large build", partial(install, ""), f"That is {installing.LARGE}")
            back = Item("Back", lambda: None)
            answers = [back, large] if index else [back]
            return Choice(context, "PyTorch was not installed", f"{problem}\n{_FOREST}", answers)

        work = installing.Installation(index)
        return Working(context, "Installing PyTorch", failed, work, lambda _: then())

    answers = (
        Item("Install it", partial(install, installing.CPU_INDEX)),
        Item("Not now", lambda: None),
    )
    detail = f"It is {installing.SMALL}, in Copyhead's own folder. This happens once.\n{_FOREST}"
    return Choice(context, "Training a network needs PyTorch", detail, answers)
