"""What the robot tells a caregiver about an errand that it could not do."""

from assist_nodes.careplan.words import say_list

LOW_BATTERY = "The robot's battery is too low for errands."
_ASK = "Is a door shut, or the way blocked?"


def no_way(names: list[str]) -> str:
    return f"The robot cannot reach {say_list(map(repr, names))}. {_ASK}" if names else ""


def no_way_to_person(room: str) -> str:
    return f"The robot saw the person in {room!r}, but could not get near. {_ASK}"


def no_way_home(room: str) -> str:
    return f"The robot cannot get from {room!r} to its dock. {_ASK}"
