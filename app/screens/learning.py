"""A DQN learns: its latest network plays beside its curve."""

import math
import secrets
import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from app.context import Context, in_thread
from app.drawing import theme
from app.drawing.curve import briefly, draw_curve
from app.drawing.match_view import draw_match, ending_title
from app.drawing.text import write_wrapped
from app.play.match import Match
from app.screens.ages import show_ages
from app.screens.dialogs import Choice, draw_statement
from app.screens.race import start_race
from app.screens.screen import Screen
from app.services import training
from app.services.jobs import Job
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button
from models.learned import LearnedPlayer
from models.model_file import card_in
from snake_engine.boards import Boards
from snake_engine.rules import Result, Rules

_PAUSE_AT_THE_END = 0.7
_DOUBLE_CLICK = 1.0  # Seconds in which a second press of Stop is taken for the first.
_MOST_MOVES_A_FRAME = 60


def _player_of(model: bytes) -> LearnedPlayer:
    return LearnedPlayer.tried("dqn", model, card_in(model, "dqn"), "The network")


class Learning(Screen):
    """`flags` and `resumed` are for `training.train_dqn`."""

    busy, repeats_keys = True, False

    def __init__(
        self, context: Context, flags: dict[str, Any], resumed: Path | None = None
    ) -> None:
        super().__init__(context)
        self._work = training.train_dqn, flags, resumed
        self._job: Job | None = None
        self._minutes, self.stopping = flags["minutes"], False
        self.lately: training.Lately | None = None
        self.figures: dict[str, Any] | None = None
        self.match: Match | None = None
        self.boards_filled = 0
        self._player: LearnedPlayer | None = None
        self._loading: Future[LearnedPlayer] | None = None
        self._moves_due, self._stopped_at = 0.0, -math.inf

    def close(self) -> None:
        """Its checkpoint is kept, so a run that the window's closing cuts short can go on."""
        if self._job and not self._job.done:
            self._job.cancel()
        super().close()

    def _stop(self) -> None:
        if self._job and self.lately and not self.stopping:
            self.stopping = True
            self._stopped_at = time.monotonic()
            self._job.ask_to_stop()
        elif time.monotonic() > self._stopped_at + _DOUBLE_CLICK:
            self.close()

    def buttons(self) -> list[Button]:
        if not (figures := self.figures):
            text = "Leave now" if self.stopping else "Stop" if self.lately else "Cancel"
            return [Button("Esc", text, (pygame.K_ESCAPE,), self._stop)]
        context, minutes, run = self.context, self._minutes, figures["run"]
        more = partial(Learning, context, {"minutes": minutes}, run)
        race = partial(start_race, context, Listed.of(figures["model"]))
        return [
            Button("Enter", "See it at each age", ENTER_KEYS, self.opener(show_ages, context, run)),
            Button(
                "C",
                f"Carry on for {minutes:g} min",
                (pygame.K_c,),
                lambda: self.give_way_to(more()),
            ),
            Button("R", "Race it", (pygame.K_r,), self.opener(race)),
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        self._job = self._job or Job(*self._work)
        for news in self._job.news():
            if isinstance(news, training.Lately):
                self.lately, self._loading = news, self._load(news.model)
            else:
                self.figures, self.busy = news, False
                in_thread(self.context.roster.refresh)
        if self._job.problem:
            self.give_way_to(Choice(self.context, "The training stopped", self._job.problem))
        if self._loading and self._loading.done():
            self._player, self._loading = self._loading.result(), None
        if self._player:
            self._play(self._player, min(seconds, 0.05))

    def _load(self, model: bytes) -> Future[LearnedPlayer]:
        """The first network's blunders are shown, however long its kernels take to compile."""
        first_is_loading = self._loading is not None and self._player is None
        return (
            self._loading
            if self._loading and first_is_loading
            else in_thread(partial(_player_of, model))
        )

    def _play(self, player: LearnedPlayer, seconds: float) -> None:
        if not self.match or (self.match.over and self.match.since_end > self._pause):
            rules = Rules.parse(player.card.board, player.card.rules)
            self.match = Match(Boards.start(rules, [secrets.randbits(64)]))
        match = self.match
        # Slow enough to follow a blunder, and quick enough to see a long game through.
        pace = match.score * match.rules.cells / 20 + match.state["hunger"]
        match.animate(seconds, speed := 12 + float(pace))
        moves, self._moves_due = divmod(self._moves_due + seconds * speed, 1)
        for _ in range(min(int(moves), _MOST_MOVES_A_FRAME) * (not match.over)):
            match.move(int(player.act(match.boards)[0]), glide=self._moves_due if speed < 30 else 1)
            if match.over:
                self.boards_filled += match.result == Result.WIN
                break

    @property
    def _pause(self) -> float:
        return _PAUSE_AT_THE_END * (2 if self.match and self.match.result == Result.WIN else 1)

    def _status(self, lately: training.Lately) -> str:
        if figures := self.figures:
            scores = figures["evaluation"]
            return (
                f"{figures['model'].stem} is in the menu. In {scores['games']} new games, its best "
                f"network averages {scores['mean_score']:.1f} and fills the board in "
                f"{scores['win_rate']:.0%}."
            )
        if self.stopping or lately.share_done == 1:
            return "Testing the best network, and saving it…"
        return (
            f"{lately.share_done:.0%} done. It plays many unseen games at once, and is told only "
            "their rewards. Stop keeps the best network so far."
        )

    def draw(self, surface: pygame.Surface) -> None:
        if not (self.match and self.lately and self._player):
            draw_statement(surface, "Getting ready", "The first time takes a little longer.")
            return
        scale, match = theme.scale_of(surface), self.match
        title = f"After {briefly(self._player.card.provenance['steps'])} moves"
        note = ending_title(match.result) if match.over else f"boards filled: {self.boards_filled}"
        area = theme.column(surface, top=76, width=540, left=40)
        board = draw_match(surface, area, match, title, note)
        chart = theme.column(surface, top=76, width=460, left=600)
        chart.top, chart.height = board.top, board.height - round(100 * scale)
        draw_curve(surface, chart, self.lately.curve, match.rules.top_score)
        below = chart.left, chart.bottom + 12 * scale
        write_wrapped(surface, self._status(self.lately), 16, theme.TEXT, chart.width, below)
