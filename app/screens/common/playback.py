"""What watching and replaying share: a whole game to scrub through, and a model's view of it."""

import math
from concurrent.futures import Future
from functools import partial

import numpy as np
import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.arrows import draw_move
from app.drawing.insight import draw_sight, draw_thoughts
from app.drawing.match_view import draw_match, ending_title
from app.drawing.text import draw_panel, write, write_wrapped
from app.play.match import Match
from app.play.thoughts import Thought, caption_for, thoughts_of
from app.screens.common.screen import Screen
from app.services.looks import Look
from app.services.threads import in_thread
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.slider import Slider
from data.games import Game
from models.hindsight import FURTHEST_BACK, Mistake, crashed, find_mistake
from models.learned import LearnedPlayer
from plumbing.words import count
from snake_engine.boards import TURNS, Boards
from snake_engine.escape import MOST_TRIES
from snake_engine.observations.floods import map_regions
from snake_engine.rules import Result

SPEEDS = (1, 3, 5, 8, 12, 18, 30, 100, 300, 1000, 3000)  # Moves a second.
_FASTEST_GLIDE = 30
_SEARCH = (
    f"The search went back up to {FURTHEST_BACK} moves, and at each tried up to {MOST_TRIES:,} "
    "moves to reach the snake's own trail, counting only the food then on the board."
)


class Playback(Screen):
    """It compiles kernels, so it is built in a thread."""

    def __init__(self, context: Context, game: Game, title: str, speed: float) -> None:
        super().__init__(context)
        self.game, self.title, self.paused, self.slider = game, title, False, Slider()
        self.look = Look()
        self.model: LearnedPlayer | None = None
        self.marks = np.flatnonzero(game.steps["result"] == Result.FOOD) + 1
        self.remark = ""
        """About the present position. It goes when the game moves on."""
        self.way_out: int | None = None
        self._level = min(range(len(SPEEDS)), key=lambda level: abs(SPEEDS[level] - speed))
        self._search: Future[Mistake | None] | None = None
        self._seeing = False
        self.seek(1)
        self.seek(0)
        map_regions(*self.match.boards.for_kernels)

    def seek(self, position: float) -> None:
        self.position = max(0, min(position, len(self.game)))
        gliding = not self.paused and SPEEDS[self._level] <= _FASTEST_GLIDE
        self.match = Match.replaying(self.game, self.position if gliding else self.moves)
        self.remark, self.way_out = "", None

    @property
    def moves(self) -> int:
        return math.ceil(self.position)

    @property
    def decision(self) -> Boards:
        """The board on which the next move is chosen. At the end, that of the last move."""
        history = self.model.card.history if self.model else 1
        return self.game.boards(np.array([min(self.moves, len(self.game) - 1)]), history)

    def thoughts(self) -> list[Thought]:
        return thoughts_of(self.model, self.decision) if self.model else []

    def stop_at(self, move: int) -> None:
        self.paused = True
        self.seek(move)

    def _toggle_pause(self) -> None:
        self.paused = not self.paused
        self.seek(0 if self.position == len(self.game) and not self.paused else self.moves)

    def _change_speed(self, change: int) -> None:
        self._level = max(0, min(self._level + change, len(SPEEDS) - 1))

    def _look_for_mistake(self) -> None:
        if crashed(self.game):
            self.stop_at(len(self.game))
            self.remark, self._search = "Searching…", in_thread(partial(find_mistake, self.game))
        else:
            self.stop_at(max([0, *np.flatnonzero(self.game.steps["result"] == Result.FOOD) + 1]))
            hungry = len(self.game) - self.moves
            self.remark = f"It never crashed. From here it made {hungry:,} moves without eating."

    def _show(self, mistake: Mistake | None) -> None:
        if mistake is None:
            self.remark = f"No way out was found. {_SEARCH}"
            return
        self.stop_at(mistake.move)
        self.way_out, made = mistake.way_out, self.game.steps["action"][mistake.move]
        saving, taken = (
            TURNS[self.decision.turns(np.array([way]))[0]] for way in (self.way_out, made)
        )
        left = len(self.game) - mistake.move - 1
        end = f"crashed {count(left, 'move')} later" if left else "crashed"
        if saving == taken:
            story = f"Going {taken} was safe, until new food blocked the way. The snake {end}."
        else:
            story = f"Going {saving}, as the green arrow shows, would have saved the snake. "
            story += f"It went {taken}, and {end}."
        self.remark = f"{story}\n{_SEARCH}"

    def buttons(self) -> list[Button]:
        def see() -> None:
            self._seeing = not self._seeing

        pause_keys = pygame.K_SPACE, pygame.K_p, *ENTER_KEYS
        slower = pygame.K_DOWN, pygame.K_s, pygame.K_MINUS, pygame.K_KP_MINUS
        faster = pygame.K_UP, pygame.K_w, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS
        buttons = [
            Button("Space", "Play" if self.paused else "Pause", pause_keys, self._toggle_pause)
        ]
        if self.game.ending not in ("win", "unfinished"):
            buttons.append(Button("M", "Go to the mistake", (pygame.K_m,), self._look_for_mistake))
        buttons += self.more_buttons()
        if self.model:
            buttons.append(Button("V", "What it sees", (pygame.K_v,), see))
        return [
            *buttons,
            Button("Up", "Faster", faster, partial(self._change_speed, 1)),
            Button("Down", "Slower", slower, partial(self._change_speed, -1)),
            Button("Left", "Rewind", (pygame.K_LEFT,), lambda: self.stop_at(self.moves - 1)),
            Button("Right", "Step", (pygame.K_RIGHT,), lambda: self.stop_at(self.moves + 1)),
            self.back_button(),
        ]

    def more_buttons(self) -> list[Button]:
        return []

    def handle(self, event: pygame.Event) -> None:
        whole, tenth = len(self.game), max(1, len(self.game) // 10)
        leaps = {pygame.K_HOME: -whole, pygame.K_END: whole}
        leaps |= {pygame.K_PAGEUP: -tenth, pygame.K_PAGEDOWN: tenth}
        if event.type == pygame.KEYDOWN and event.key in leaps:
            self.stop_at(self.moves + leaps[event.key])
        elif (share := self.slider.handle(event)) is not None:
            self.stop_at(round(whole * share))

    def update(self, seconds: float) -> None:
        if self._search and self._search.done():
            mistake, self._search = self._search.result(), None
            self._show(mistake)
        speed, seconds, before = SPEEDS[self._level], min(seconds, 0.05), self.match
        if not self.paused:
            self.seek(self.position + seconds * speed)
            self.paused = self.position == len(self.game)
            if self.match.moves == before.moves or not self.match.begin_effects():
                self.match.keep_effects_of(before)
            elif speed <= _FASTEST_GLIDE or self.match.over:  # Any faster, and it would buzz.
                self.context.sound(self.match.result)
        self.match.animate(seconds, 0)

    def heading(self) -> str:
        """The top line of the panel."""
        return "What it thinks" if self.moves < len(self.game) else "What it thought, at the end"

    def draw(self, surface: pygame.Surface) -> None:
        scale, game, decision = theme.scale_of(surface), self.game, self.decision
        area = theme.column(surface, top=76, width=580, left=40)
        area.height -= round(40 * scale)
        pace = "paused" if self.paused else f"{SPEEDS[self._level]:,} a second"
        ended = self.moves == len(game)
        note = ending_title(self.match.result) if ended else f"move {self.moves:,} · {pace}"
        board = draw_match(surface, area, self.match, self.title, note, self.look)
        self.slider.draw(surface, board, self.position / len(game), self.marks / len(game))
        panel = theme.column(surface, top=76, width=430, left=630)
        inner = draw_panel(surface, panel)
        y = write(surface, self.heading(), 20, theme.TEXT, inner.w, topleft=inner.topleft).bottom
        if self.model:
            thoughts = thoughts_of(self.model, decision)
            place = inner.move(0, y - inner.top + 4 * scale)
            y = draw_thoughts(surface, place, thoughts, caption_for(self.model))
        gap = round(14 * scale)
        for number, words in enumerate(filter(None, self.remark.split("\n"))):
            size, ink = (13, theme.MUTED) if number else (16, theme.LEAF)
            y = write_wrapped(surface, words, size, ink, inner.w, (inner.left, y + gap)).bottom
        if self.model and self._seeing:
            rest = pygame.Rect(inner.left, y + gap, inner.width, inner.bottom - y - gap)
            draw_sight(surface, board, rest, decision, self.model.observe)
        if self.model and self.paused:
            best = next(thought.direction for thought in thoughts if thought.highest)
            draw_move(surface, board, decision, best, theme.TEXT)
        if self.way_out is not None:
            draw_move(surface, board, decision, self.way_out, theme.LEAF)
