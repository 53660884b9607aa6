"""Players on the same seeds."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from copyhead.inline import text_and_chart
from copyhead.keywords import as_flags
from copyhead.players import AnyPlayer, load_player
from data.mazes import title_of
from plumbing.errors import InputError
from plumbing.outputs import check_outputs
from training.compare import run
from training.compare.settings import Settings

if TYPE_CHECKING:
    import pandas


class Comparison(run.Comparison):
    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        return text_and_chart(repr(self), self.plot)

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each player on each board."""
        import pandas

        return pandas.DataFrame(
            {"board": title_of(results.rules.board), **vars(card.summary())}
            for results in self.by_board
            for card in results.cards + self.people
        ).drop(columns=["scores", "endings"])


def compare(*players: AnyPlayer, **flags: Any) -> Comparison:
    settings, found = Settings().changed(**as_flags(Settings, flags)), [*map(load_player, players)]
    if not found:
        raise InputError("give at least one player")
    [(name, times)] = Counter(player.name for player in found).most_common(1)
    if times > 1:
        raise InputError(f"{times} players are called {name}: give each a name of its own")
    check_outputs(json=settings.json, table=settings.log, png=settings.plot)
    return Comparison(**vars(run.compare(found, settings, say=lambda line: None)))
