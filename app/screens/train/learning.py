"""A DQN learns: its latest network plays beside its curve."""

import math
import secrets
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.curve import briefly, draw_curve
from app.drawing.ledger import draw_ledger
from app.drawing.match_view import draw_match, ending_title
from app.drawing.text import split_off_bottom, write_wrapped
from app.play.match import Match
from app.screens.common.dialogs import Choice, draw_statement
from app.screens.common.screen import Screen
from app.screens.race.race import start_race
from app.screens.train.ages import show_ages
from app.services.jobs import Job
from app.services.lab.bench import Bench
from app.services.live_dqn import LiveDqn
from app.services.looks import RIVAL, Look
from app.services.roster import Listed
from app.services.threads import in_thread
from app.services.training import DqnUpdate, resume_dqn, train_dqn
from app.widgets.buttons import ENTER_KEYS, Button
from models.learned import LearnedPlayer
from snake_engine.boards import Boards
from snake_engine.rules import Result, Rules
from training.dqn.progress import Outcome

_PAUSE_AT_THE_END = 0.7
_DOUBLE_CLICK = 1.0  # Seconds in which a second press of Stop is taken for the first.
_MOST_MOVES_A_FRAME = 60


def start_learning(context: Context, bench: Bench) -> Screen:
    config = bench.dqn.config()
    return Learning(context, Job(train_dqn, config), config.minutes or 1, bench.dqn_noter())


def carry_on(context: Context, run: Path, minutes: float) -> Screen:
    return Learning(context, Job(resume_dqn, run, minutes), minutes)


class Learning(Screen):
    busy, repeats_keys = True, False

    def __init__(
        self,
        context: Context,
        job: Job[Outcome, DqnUpdate],
        minutes: float,
        on_outcome: Callable[[Outcome], object] = lambda outcome: None,
    ) -> None:
        """`minutes` are those that it offers to carry on for."""
        super().__init__(context)
        self.dqn, self._minutes, self.stopping = LiveDqn(job), minutes, False
        self._on_outcome = on_outcome
        self.match: Match | None = None
        self.boards_filled, self.look = 0, Look(RIVAL, face="dqn")
        self._moves_due, self._stopped_at = 0.0, -math.inf

    def close(self) -> None:
        """Its checkpoint is kept, so a run that the window's closing cuts short can go on."""
        self.dqn.job.cancel()
        super().close()

    def _stop(self) -> None:
        if self.dqn.latest and not self.stopping:
            self.stopping, self._stopped_at = True, time.monotonic()
            self.dqn.job.ask_to_stop()
        elif time.monotonic() > self._stopped_at + _DOUBLE_CLICK:
            self.close()

    def buttons(self) -> list[Button]:
        if not (outcome := self.dqn.outcome):
            text = "Leave now" if self.stopping else "Stop" if self.dqn.latest else "Cancel"
            return [Button("Esc", text, (pygame.K_ESCAPE,), self._stop)]
        context, minutes, run = self.context, self._minutes, outcome.run
        go_on = self.replacer(carry_on, context, run, minutes)
        race = self.opener(start_race, context, Listed.of(outcome.model))
        return [
            Button("Enter", "See it at each age", ENTER_KEYS, self.opener(show_ages, context, run)),
            Button("C", f"Carry on for {minutes:g} min", (pygame.K_c,), go_on),
            Button("R", "Race it", (pygame.K_r,), race),
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        self.dqn.update()
        if self.dqn.outcome and self.busy:
            self.busy = False
            self._on_outcome(self.dqn.outcome)
            in_thread(self.context.roster.refresh)
        if problem := self.dqn.job.problem:
            self.give_way_to(Choice(self.context, "The training stopped", problem))
        if self.dqn.player:
            self._play(self.dqn.player, min(seconds, 0.05))

    def _play(self, player: LearnedPlayer, seconds: float) -> None:
        if not self.match or (self.match.over and self.match.since_end > self._pause):
            rules = Rules.parse(player.card.board, player.card.rules)
            self.match = Match(Boards.start(rules, [secrets.randbits(64)]))
        match = self.match
        # Slow enough to follow a blunder, and quick enough to see a long game through.
        pace = match.score * match.rules.cells / 20 + match.state["hunger"]
        match.animate(seconds, speed := 12 + float(pace))
        moves, self._moves_due = divmod(self._moves_due + seconds * speed, 1)
        for _ in range(min(int(moves), _MOST_MOVES_A_FRAME)):
            if match.over:
                break
            match.move(int(player.act(match.boards)[0]), glide=self._moves_due if speed < 30 else 1)
            if match.result == Result.WIN:
                self.boards_filled += 1

    @property
    def _pause(self) -> float:
        return _PAUSE_AT_THE_END * (2 if self.match and self.match.result == Result.WIN else 1)

    def status(self, latest: DqnUpdate) -> str:
        if outcome := self.dqn.outcome:
            scores = outcome.evaluation
            return (
                f"It is in the menu. In {scores.games} new games, its best "
                f"network averages {scores.mean_score:.1f} and fills the board in "
                f"{scores.win_rate:.0%}."
            )
        if self.stopping or latest.share_done == 1:
            return "Testing the best network, and saving it…"
        return (
            f"{latest.share_done:.0%} done. It plays many unseen games at once, and is told only "
            "their rewards. Stop keeps the best network so far."
        )

    def draw(self, surface: pygame.Surface) -> None:
        if not (self.match and self.dqn.latest and self.dqn.player):
            draw_statement(surface, "Getting ready", "The first time takes a little longer.")
            return
        scale, match = theme.scale_of(surface), self.match
        title = f"After {briefly(self.dqn.player.card.provenance['steps'])} moves"
        note = ending_title(match.result) if match.over else f"boards filled: {self.boards_filled}"
        area = theme.column(surface, top=76, width=540, left=40)
        board = draw_match(surface, area, match, title, note, self.look)
        chart = theme.column(surface, top=76, width=460, left=600)
        chart.top, chart.height = board.top, board.height - round(100 * scale)
        self.draw_chart(surface, chart, self.dqn.latest, match.rules)
        below = chart.left, chart.bottom + 12 * scale
        write_wrapped(surface, self.status(self.dqn.latest), 16, theme.TEXT, chart.width, below)

    def draw_chart(
        self, surface: pygame.Surface, area: pygame.Rect, latest: DqnUpdate, rules: Rules
    ) -> None:
        curve, ledger = split_off_bottom(surface, area, 150)
        draw_curve(surface, curve, latest.curve, rules.top_score)
        draw_ledger(surface, ledger, latest.paid)
