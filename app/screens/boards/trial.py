"""AIs try a drawn maze, side by side."""

from functools import partial
from typing import override

import pygame

from app.context import Context
from app.screens.common.dialogs import Choice, Rows
from app.screens.common.screen import Screen
from app.screens.common.side_by_side import SideBySide
from app.screens.common.working import Working
from app.services.jobs import Job
from app.services.roster import Listed
from app.services.trial import GAMES, MOST_AIS, Attempts, try_maze
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from models.cycles import can_be_filled
from plumbing.words import sentence
from snake_engine.rules import Rules


def testers(context: Context) -> list[Listed]:
    by_key = {each.key: each for each in context.roster.everyone}
    return [each for key, each in by_key.items() if key in context.maze_testers]


def choose_testers(context: Context) -> Screen:
    def toggle(key: str) -> None:
        if key in context.maze_testers or len(testers(context)) < MOST_AIS:
            context.maze_testers ^= {key}
        else:
            context.notices.show(f"There is room for {MOST_AIS} AIs. Untick one first.")

    def rows() -> list[Item]:
        ticked = context.maze_testers
        return [
            Item(each.title, partial(toggle, each.key), each.about, ticked=each.key in ticked)
            for each in context.roster.everyone
        ]

    return Rows(context, "Who tries your maze?", f"Tick up to {MOST_AIS}.", rows)


def start_trial(context: Context, rules: Rules) -> Screen:
    if not (ais := testers(context)):
        return Choice(context, "Nobody is ticked", "Choose the AIs first.")
    job, show = Job(try_maze, rules, ais), partial(Trial, context, rules)
    return Working(context, "They try your maze", "They cannot try it", job, show)


class Trial(SideBySide):
    caption_width = 370

    def __init__(self, context: Context, rules: Rules, attempts: Attempts) -> None:
        self._rules, self.attempts = rules, attempts.made
        names = [each.ai.title for each in self.attempts]
        looks = [context.roster.look_of(each.ai) for each in self.attempts]
        super().__init__(context, names, [each.game for each in self.attempts], looks)
        self.paused, self.speed = False, 200
        self._can_be_filled = can_be_filled(rules.walls)
        if attempts.left_out:
            context.notices.show(sentence(attempts.left_out[0]))

    def _skip(self) -> None:
        self.position = max(map(len, self.games))

    def buttons(self) -> list[Button]:
        skip = [Button("F", "Skip to the end", (pygame.K_f,), self._skip)] if self.playing else []
        again = self.replacer(start_trial, self.context, self._rules)
        return [
            *self.pace_buttons(),
            *skip,
            Button("R", "Again", (pygame.K_r,), again),
            self.back_button("Back to drawing"),
        ]

    @override
    def caption(self, at: int) -> str:
        if self.playing:
            return self.names[at]
        return f"{self.names[at]}: wins {self.attempts[at].wins} of {GAMES}"

    @override
    def verdict(self) -> str:
        wins = next((each.wins for each in self.attempts if each.ai.key == "dqn"), None)
        if wins is None:
            return (
                f"You saw one of {GAMES} games each. A full board scores {self._rules.top_score}."
            )
        filled = f"filled your maze in {wins} of {GAMES} games"
        if 2 * wins >= GAMES:
            return f"The DQN {filled}. Can you make it harder?"
        if wins or self._can_be_filled:
            return f"You beat the DQN! It {filled}."
        if self._can_be_filled is False:
            return "No snake can fill your maze, so the DQN had no chance."
        return "The DQN never filled your maze, but perhaps no snake can."
