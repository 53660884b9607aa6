"""An AI's game. It is played first, so that it can be scrubbed both ways."""

import secrets
from functools import partial

import pygame

from app.context import Context
from app.screens.common.loading import Loading
from app.screens.common.playback import Playback
from app.services.roster import Listed
from app.widgets.buttons import Button
from models.arena import one_game
from models.catalog import find_player
from models.learned import LearnedPlayer
from models.player import Player


def start_watching(context: Context, model: Listed, unsaved: Player | None = None) -> Loading:
    return Loading(
        context, partial(Watch, context, model, unsaved=unsaved), "This model cannot play"
    )


class Watch(Playback):
    def __init__(
        self,
        context: Context,
        listed: Listed,
        seed: int | None = None,
        unsaved: Player | None = None,
    ) -> None:
        """`unsaved` plays in place of a file."""
        player, self._listed, self._unsaved = unsaved or find_player(listed.key), listed, unsaved
        model = player if isinstance(player, LearnedPlayer) else None
        rules = context.rules
        if model and model.only_on and model.only_on.size != rules.size:
            rules = model.only_on
        game = one_game(player, rules, secrets.randbits(64) if seed is None else seed)
        title = f"AI: {listed.title}"
        if model and model.card.assisted:
            title += " (assisted)"
        super().__init__(context, game, title, speed=18)
        self.model, self.look = model, context.roster.look_of(listed)

    def more_buttons(self) -> list[Button]:
        def again() -> None:
            self.give_way_to(start_watching(self.context, self._listed, self._unsaved))

        return [Button("R", "Another", (pygame.K_r,), again)]
