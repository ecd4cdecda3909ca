"""Where to look for pills that the person cannot find."""

from assist_nodes.careplan.model import Home, Medication
from assist_nodes.careplan.names import fold
from assist_nodes.events.base import MINUTE

TIME_TO_LOOK = 3 * MINUTE


def places_to_show(medication: Medication, home: Home) -> list[tuple[str, str]]:
    """Each as it is said, and as the robot knows it: "" if it is not on the map."""
    if medication.if_not_found == "call":
        return []
    on_map = {fold(name): name for name in [*home.rooms, *home.places]}
    places = dict.fromkeys(filter(None, [medication.kept, *medication.may_be_moved]))
    return [(place, on_map.get(fold(place), "")) for place in places]
