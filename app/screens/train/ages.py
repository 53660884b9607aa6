"""One seed, played by a DQN as it was at several ages."""

from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.curve import briefly
from app.drawing.match_view import draw_match, ending_title
from app.drawing.text import draw_panel, write
from app.play.match import Match
from app.screens.common.loading import Loading
from app.screens.common.playback import Playback
from app.screens.common.screen import Screen
from app.services.looks import RIVAL, Look
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.slider import Slider
from models.arena import Purpose, game_seeds, one_game
from models.learned import LearnedPlayer
from plumbing.errors import InputError
from snake_engine.rules import Rules
from training.dqn.run_folder import RunFolder

_SECONDS_A_GAME, _SLOWEST = 8, 10


def show_ages(context: Context, run: Path) -> Loading:
    return Loading(context, partial(Ages, context, RunFolder(run)))


class Ages(Screen):
    def __init__(self, context: Context, run: RunFolder) -> None:
        super().__init__(context)
        paths = {int(path.stem): path for path in run.ages.glob("*.onnx") if path.stem.isdecimal()}
        if not paths:
            raise InputError("This run kept no earlier networks. Those trained in the window do.")
        self.ages, seed = sorted(paths), int(game_seeds(Purpose.REPORT, 0, 1)[0])
        self._players = [LearnedPlayer.load(paths[age], run.path.name) for age in self.ages]
        rules = Rules.parse(self._players[0].card.board, self._players[0].card.rules)
        self.games = [one_game(player, rules, seed) for player in self._players]
        self.slider, self.chosen, self._position = Slider(), 0, 0.0
        self.match = Match.replaying(self.games[0], 1)

    def _choose(self, age: int) -> None:
        if (age := max(0, min(age, len(self.ages) - 1))) != self.chosen:
            self.chosen, self._position = age, 0.0

    def _look_closer(self) -> Screen:
        title = f"After {briefly(self.ages[self.chosen])} moves"
        screen = Playback(self.context, self.games[self.chosen], title, _SLOWEST)
        screen.model = self._players[self.chosen]
        return screen

    def buttons(self) -> list[Button]:
        closer = self.opener(Loading, self.context, self._look_closer)
        return [
            Button("Left", "Younger", (pygame.K_LEFT,), lambda: self._choose(self.chosen - 1)),
            Button("Right", "Older", (pygame.K_RIGHT,), lambda: self._choose(self.chosen + 1)),
            Button("Enter", "See why", ENTER_KEYS, closer),
            self.back_button(),
        ]

    def handle(self, event: pygame.Event) -> None:
        if (share := self.slider.handle(event)) is not None:
            self._choose(round(share * (len(self.ages) - 1)))

    def update(self, seconds: float) -> None:
        game = self.games[self.chosen]
        speed = max(_SLOWEST, len(game) / _SECONDS_A_GAME)
        self._position = (self._position + min(seconds, 0.05) * speed) % (len(game) + 2 * speed)
        self.match = Match.replaying(game, self._position if speed < 30 else int(self._position))

    def draw(self, surface: pygame.Surface) -> None:
        scale, match, last = theme.scale_of(surface), self.match, max(1, len(self.ages) - 1)
        area = theme.column(surface, top=76, width=580, left=40)
        area.height -= round(40 * scale)
        title = f"After {briefly(self.ages[self.chosen])} moves"
        note = ending_title(match.result) if match.over else f"move {match.moves:,}"
        board = draw_match(surface, area, match, title, note, Look(RIVAL, face="dqn"))
        self.slider.draw(surface, board, self.chosen / last, (at / last for at in range(last + 1)))
        inner = draw_panel(surface, theme.column(surface, top=76, width=430, left=630))
        top = write(surface, "The same food, at each age", 20, topleft=inner.topleft).bottom
        pitch = min(36 * scale, (inner.bottom - top) / len(self.ages))
        for at, (age, game) in enumerate(zip(self.ages, self.games, strict=True)):
            ink, y = theme.ACCENT if at == self.chosen else theme.MUTED, top + (at + 0.7) * pitch
            outcome = f"{ending_title(game.steps['result'][-1])} · {len(game):,} moves"
            write(surface, briefly(age), 16, ink, midleft=(inner.left, y))
            write(surface, f"score {game.score}", 16, ink, midleft=(inner.left + 66 * scale, y))
            write(surface, outcome, 14, ink, midright=(inner.right, y))
