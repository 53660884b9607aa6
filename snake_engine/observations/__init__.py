"""What a player can be shown of a board. Each describes the present board and the latest turns.

To register an observation, import it here.
"""

from snake_engine.observations.choices import CHOICES as CHOICES
from snake_engine.observations.choices import DETAILED_CHOICES as DETAILED_CHOICES
from snake_engine.observations.details import DETAILS as DETAILS
from snake_engine.observations.details import FEATURES as FEATURES
from snake_engine.observations.details import NO_FLOOD_FILL as NO_FLOOD_FILL
from snake_engine.observations.details import per_turn as per_turn
from snake_engine.observations.habits import HABITS as HABITS
from snake_engine.observations.habits import HABITS_AND_PLANES as HABITS_AND_PLANES
from snake_engine.observations.observation import Observation as Observation
from snake_engine.observations.planes import DETAILED_PLANES as DETAILED_PLANES
from snake_engine.observations.planes import GRID as GRID
from snake_engine.observations.planes import PLANES as PLANES
from snake_engine.observations.planes import WINDOW_ONLY as WINDOW_ONLY
from snake_engine.observations.published import COPYCONDA as COPYCONDA
from snake_engine.observations.published import FACED_OBSTACLES as FACED_OBSTACLES
from snake_engine.observations.published import OBSTACLES as OBSTACLES
from snake_engine.observations.published import RAW_BOARD as RAW_BOARD
from snake_engine.observations.published import TUTORIAL as TUTORIAL

OBSERVATIONS = {each.name: each for each in [*globals().values()] if isinstance(each, Observation)}
