"""What a simulated resident is like. The assistant's own models never read these."""

from dataclasses import dataclass
from datetime import time


@dataclass(frozen=True, slots=True)
class Traits:
    rises: time = time(6, 50)
    retires: time = time(21, 45)
    walking_speed: float = 0.6  # m/s
    earshot: float = 8.0  # metres in the open, and half of that round a corner
    shuts_bathroom_door: bool = True

    # Chances, for each dose, meal, pot of pasta, day or night
    forgets_dose: float = 0.3
    mislays_pills: float = 0.1  # at one of the dose's `may_be_moved` places
    forgets_meal: float = 0.15
    stalls: float = 0.3
    leaves_stove_on: float = 0.15
    goes_out: float = 0.4
    goes_out_at_night: float = 0.08
    doses_again: float = 0.0  # unprompted, 20 to 90 min after the dose's time
    abandons: float = 0.0  # the pasta, after a stall that no hint ends
    settles_at_once: float = 0.0  # on coming home, with no stop in the kitchen or the bathroom

    # Chances, for each prompt within earshot
    hears: float = 0.95
    hears_asleep: float = 0.5
    obeys: float = 0.85
    answers: float = 0.7
    misheard: float = 0.2  # of each thing that they say
    recalls_dose: float = 0.6  # when asked to take one that is already taken
    turns_back: float = 0.4  # at the door, in the night

    # The household
    has_pet: bool = False
    has_visitor: float = 0.0  # the chance for each day
    motion_holds: float = 75.0  # seconds after the last movement, give or take a fifth
    drops_out: float = 0.0  # outages a day, of each sensor
    loses_messages: float = 0.0  # the share of all sensors' reports
