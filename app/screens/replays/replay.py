"""A person's recorded game, and where a model would have played otherwise."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from app.context import Context
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.playback import Playback
from app.screens.common.screen import Screen
from app.screens.common.working import Working
from app.services.exports import export_gif
from app.services.jobs import Job
from app.services.own_clones import TWIN
from app.services.roster import Listed
from app.services.settings.options import SPEED
from app.services.settings.speeds import moves_a_second
from app.services.threads import in_thread
from app.widgets.buttons import Button
from data.games import DAILY, RACE, Game
from data.summaries import Summary
from models.catalog import find_player
from models.hindsight import disagreements
from models.learned import LearnedPlayer
from plumbing.errors import InputError, describe
from snake_engine.boards import TURNS


def start_replay(context: Context, game: Summary) -> Loading:
    def replay() -> Replay:
        return Replay(context, game.load().under_name(context.people.present.name))

    return Loading(context, replay, "This game cannot be read")


def way_played(game: Summary) -> list[str]:
    """Its kind, unless it was played alone, and its speed, where they are known."""
    kind = {RACE: "Race", DAILY: "Daily"}.get(game.identity.play_mode)
    return [*filter(None, [kind, game.identity.play_speed.title()])]


def day_of(game: Summary) -> str:
    return f"{game.local_time:%d %b %Y}" if game.local_time else game.identity.played_at


class Replay(Playback):
    def __init__(self, context: Context, game: Game) -> None:
        speed = moves_a_second(context.options[SPEED], 0)
        super().__init__(context, game, game.identity.player, speed)
        twins = [each for each in context.roster.own_clones if each.role == TWIN]
        self._advisers: list[Listed | None] = [None, *twins[:1], context.roster.shipped("dqn")]
        self._meals, self.look = self.marks, context.people.present.look
        self._consulting: Future[tuple[LearnedPlayer, np.ndarray]] | None = None
        self.seek(game.takeover)

    def _next_adviser(self) -> None:
        def consult(key: str) -> tuple[LearnedPlayer, np.ndarray]:
            player = find_player(key)
            assert isinstance(player, LearnedPlayer)
            return player, disagreements(self.game, player)

        self._advisers.append(self._advisers.pop(0))
        self.model, self.marks, adviser = None, self._meals, self._advisers[0]
        self._consulting = in_thread(partial(consult, adviser.key)) if adviser else None

    def _next_difference(self) -> None:
        self.stop_at(int(next(iter(self.marks[self.marks > self.moves]), self.marks[0])))
        yours = TURNS[self.decision.turns(self.game.steps["action"][[self.moves]])[0]]
        theirs = next(thought.move for thought in self.thoughts() if thought.highest)
        self.remark = f"You went {yours}. Its first choice was {theirs}, as the arrow shows."

    def _save_gif(self) -> None:
        def saved(path: Path) -> Screen:
            return Choice(self.context, "Saved the GIF", str(path))

        job = Job(export_gif, self.game)
        self.open(Working(self.context, "Drawing the GIF", "No GIF was saved", job, saved))

    def more_buttons(self) -> list[Button]:
        coming = self._advisers[1]
        ask = "Ask nobody" if not coming else "Ask my twin" if coming.path else "Ask the DQN"
        buttons = [Button("A", ask, (pygame.K_a,), self._next_adviser)]
        if self.model and len(self.marks):
            buttons.append(Button("N", "Next difference", (pygame.K_n,), self._next_difference))
        return [*buttons, Button("G", "Save as GIF", (pygame.K_g,), self._save_gif)]

    def heading(self) -> str:
        game, adviser = self.game, self._advisers[0]
        own_moves = len(game) - game.takeover
        if not adviser and game.is_rescue:
            return f"You took over at move {game.takeover:,}"
        if not adviser:
            return f"Score {game.score} in {own_moves:,} moves"
        if not self.model:
            return f"Asking {adviser.title}…"
        return f"{adviser.title} differs on {len(self.marks):,} of {own_moves:,} moves"

    def update(self, seconds: float) -> None:
        if self._consulting and self._consulting.done():
            answer, self._consulting = self._consulting, None
            try:
                self.model, self.marks = answer.result()
            except (InputError, OSError) as error:
                self.context.notices.show(describe(error))
        super().update(seconds)
        self.title = "Your clone" if self.moves < self.game.takeover else self.game.identity.player
        if not self.remark:
            self.remark = "\nThe marks on the bar show where." if self.model else _HINT


_HINT = "\nDrag the bar to any move. Ask a model to see where it would have moved otherwise."
