"""What a player can be shown of a board. Each describes the present board and the latest turns.

To register an observation, import it here.
"""

from snake_engine.observations.board import BOARD, HINTED_BOARD, NEARBY
from snake_engine.observations.choices import CHOICES, DETAILED_CHOICES
from snake_engine.observations.details import DETAILS, FEATURES, HINTS, NO_FLOOD_FILL, per_turn
from snake_engine.observations.far_sight import FAR_SIGHT
from snake_engine.observations.habits import (
    HABITS,
    HABITS_AND_PLANES,
    HABITS_BY_TURN,
    HINTS_AND_HABITS,
)
from snake_engine.observations.holes import FAR_SIGHT_AND_HOLES
from snake_engine.observations.observation import Observation, joined
from snake_engine.observations.pictures import PICTURES
from snake_engine.observations.planes import DETAILED_PLANES, GRID, PLANES, WINDOW_ONLY
from snake_engine.observations.published import (
    COPYCONDA,
    FACED_OBSTACLES,
    OBSTACLES,
    RAW_BOARD,
    TUTORIAL,
)

_ALL = [each for each in [*globals().values()] if isinstance(each, Observation)]
OBSERVATIONS = {each.name: each for each in _ALL}
if _CLASHING := [each.name for each in _ALL if OBSERVATIONS[each.name] is not each]:
    raise ValueError(f"two observations are named {_CLASHING[0]}: give the new one another name")
