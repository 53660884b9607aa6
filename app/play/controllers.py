"""Who moves a snake on the screen: the person at the keys, or an AI."""

from dataclasses import replace
from functools import cache

import numpy as np

from app.context import Context
from app.play.match import Match
from app.play.steering import Steering
from app.services.roster import Listed
from data.games import HUMAN, Game, Identity, rules_for
from models.catalog import find_player
from models.learned import LearnedPlayer
from snake_engine.boards import Boards
from snake_engine.rules import Direction, Rules


class HumanController:
    """Keeps the person's moves, and hands the game in once, however it ends."""

    learned = None

    def __init__(self, context: Context, mode: str) -> None:
        self._context, self._mode = context, mode
        compile_recording()
        self.start(0)

    @property
    def name(self) -> str:
        return self._context.preferences.person.name

    def start(self, seed: int) -> None:
        self._rules, self._seed = self._context.rules, seed
        self.match = Match(Boards.start(rules_for(HUMAN, self._rules), [seed]))
        self.steering = Steering(Direction(self.match.state["heading"]))
        self._actions: list[int] = []
        self._speeds: set[str] = set()
        self._may_record = True

    def move(self, glide: float) -> None:
        if not self._actions:
            player_id = self._context.preferences.person.player_id
            self._identity = Identity(
                player=self.name, player_id=player_id, source=HUMAN, play_mode=self._mode
            )
        self._may_record &= self._context.preferences["recording"]
        self._speeds.add(self._context.preferences["speed"].lower())
        self._actions.append(self.steering.next_move())
        self.match.move(self._actions[-1], glide=glide)
        if self.match.over:
            self.finish()

    def finish(self) -> None:
        if actions := self._actions:
            self._actions = []
            speed = "mixed" if len(self._speeds) > 1 else min(self._speeds)
            identity = replace(self._identity, play_speed=speed)
            game = Game.from_actions(identity, self._rules, self._seed, np.array(actions))
            self._context.keep(game, may_record=self._may_record)


class AiController:
    """Its games are not recorded: the games folder is for people's."""

    def __init__(self, context: Context, listed: Listed) -> None:
        self._context, self._player = context, find_player(listed.key)
        self.learned = self._player if isinstance(self._player, LearnedPlayer) else None
        self.name = listed.title + " (assisted)" * bool(self.learned and self.learned.card.assisted)
        self.start(0)
        self.move(1)  # Compiles the remaining kernels while the loading screen still shows.

    def start(self, seed: int) -> None:
        self.match = Match(Boards.start(self._context.rules, [seed]))

    def move(self, glide: float) -> None:
        self.match.move(int(self._player.act(self.match.boards)[0]), glide=glide)

    def finish(self) -> None:
        pass


Controller = HumanController | AiController


@cache
def compile_recording() -> None:
    """Run every kernel that a person's game needs, so that none compiles in the middle of one."""
    Game.from_actions(Identity(), Rules(), 0, np.array([Direction.UP]))
    Boards.start(Rules(), [0]).step([Direction.UP])
