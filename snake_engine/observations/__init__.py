"""What a player can be shown of a board. Each describes the present board and the latest turns.

To register an observation, import it here.
"""

from snake_engine.observations.choices import CHOICES, DETAILED_CHOICES
from snake_engine.observations.details import DETAILS, FEATURES, NO_FLOOD_FILL, per_turn
from snake_engine.observations.habits import HABITS, HABITS_AND_PLANES
from snake_engine.observations.observation import Observation
from snake_engine.observations.planes import DETAILED_PLANES, GRID, PLANES, WINDOW_ONLY
from snake_engine.observations.published import (
    COPYCONDA,
    FACED_OBSTACLES,
    OBSTACLES,
    RAW_BOARD,
    TUTORIAL,
)

OBSERVATIONS = {each.name: each for each in [*globals().values()] if isinstance(each, Observation)}
