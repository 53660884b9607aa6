"""Today's board or maze, beside the results to beat."""

from datetime import date

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.banner import Banner
from app.drawing.match_view import draw_match, ending_title
from app.drawing.text import draw_panel, write
from app.play.controllers import HumanController
from app.play.match import Match
from app.screens.play.live import HOW_TO_START, Live
from app.services import daily
from app.services.daily import Challenge
from app.services.own_clones import TWIN
from app.services.roster import Listed
from app.services.threads import in_thread
from app.widgets.buttons import Button
from data.games import DAILY
from plumbing.words import count
from snake_engine.rules import Rules


def _without_nickname(rival: Listed) -> str:
    if rival.role == TWIN:
        return "my own twin"
    return "my own clone" if rival.path else rival.title


class Daily(Live):
    """It reads the person's games, so it is built in a thread."""

    def __init__(self, context: Context, challenge: Challenge) -> None:
        self.challenge, self.day, roster = challenge, date.today(), context.roster
        rivals = [*roster.scripted_levels, *roster.own_clones[:2], roster.shipped("dqn")]
        self.best_run = challenge.best_run(context.people.present.player_id, self.day)
        super().__init__(context, [HumanController(context, DAILY)])
        self._results = in_thread(lambda: challenge.results_on(self.day, rivals))

    @property
    def speed_name(self) -> str:
        return daily.SPEED

    @property
    def results(self) -> dict[Listed, int]:
        return self._results.result() if self._results.done() else {}

    @property
    def _best(self) -> int | None:
        return self.challenge.best(self.context.people.present, self.day)

    def deal(self) -> tuple[Rules, int]:
        return self.challenge.deal(self.day)

    def restart(self) -> None:
        super().restart()
        self.match, self._best_before = self.people[0].match, self._best
        self.ghost = Match(self.match.boards.copy()) if self.best_run else None

    def finish(self) -> None:
        super().finish()
        if game := self.people[0].take_game():
            player_id, field = game.identity.player_id, self.challenge.scores_key
            self.context.scores.note_daily(player_id, field, self.day, game.score)
            if not self.best_run or game.score > self.best_run.score:
                self.best_run = game

    def move(self, glide: float) -> None:
        super().move(glide)
        if self.over:
            self.finish()
        if self.over or not self.best_run or self.match.moves > len(self.best_run):
            self.ghost = None
        elif self.ghost:
            self.ghost.move(int(self.best_run.steps["action"][self.match.moves - 1]), glide=glide)

    def update(self, seconds: float) -> None:
        if not self.started and date.today() != self.day:
            self.give_way_to(Daily(self.context, self.challenge))
        if self.ghost and not self.paused:
            self.ghost.animate(seconds, self.speed)
        super().update(seconds)

    def _copy(self) -> None:
        results, person = self.results, self.context.people.present
        beaten = [each for each in results if results[each] < (self._best or 0)]
        names = [_without_nickname(each) for each in sorted(beaten, key=results.__getitem__)]
        line = self.challenge.result_line(person, self.day, names, len(results))
        pygame.scrap.put_text(line)
        self.context.notices.show(f"Copied: {line}")

    def buttons(self) -> list[Button]:
        buttons = self.game_buttons("Try again")
        if self._best is not None and self._results.done():
            buttons.append(Button("C", "Copy my result", (pygame.K_c,), self._copy))
        return [*buttons, self.sound_button(), self.back_button()]

    def draw(self, surface: pygame.Surface) -> None:
        match, before = self.match, self._best_before
        area = theme.column(surface, top=76, width=580, left=60)
        note = f"your ghost has {self.ghost.score}" if self.ghost else f"{daily.SPEED} speed"
        self.frames = [
            draw_match(
                surface, area, match, self.people[0].name, note, self.people[0].look, self.ghost
            )
        ]
        self._draw_results(surface, theme.column(surface, top=76, width=380, left=670))
        verdict = f"Your best today is {before}." if before else ""
        verdict = "Your best today!" if match.score > (before or 0) else verdict
        ended = Banner(ending_title(match.result), f"You scored {match.score}. {verdict}".strip())
        self.draw_banners(surface, Banner(self.challenge.title, HOW_TO_START), ended)

    def _draw_results(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale, inner = theme.scale_of(surface), draw_panel(surface, area)
        streak = self.challenge.streak(self.context.people.present, self.day)
        title = f"{self.day:%A} {self.day.day} {self.day:%B}"
        y: float = write(surface, title, 24, theme.TEXT, inner.w, topleft=inner.topleft).bottom
        words = f"Streak: {count(streak, 'day')}" if streak else "Play to begin a streak"
        y = write(surface, words, 16, theme.LEAF, topleft=(inner.left, y)).bottom + 14 * scale
        own = max(self._best or 0, self.match.score)
        rows = [
            (score, rival.title, theme.MUTED if score < own else theme.TEXT)
            for rival, score in self.results.items()
        ]
        for score, name, ink in sorted([*rows, (own, "You", theme.FOOD)], key=lambda row: -row[0]):
            write(surface, name, 20, ink, inner.w - 60 * scale, topleft=(inner.left, y))
            y = write(surface, str(score), 20, ink, topright=(inner.right, y)).top + 40 * scale
        hint = (
            f"A new {self.challenge.noun} comes at midnight." if rows else "The AIs are playing it…"
        )
        write(surface, hint, 14, theme.MUTED, bottomleft=inner.bottomleft)
