"""The ground state, of which each level of the errands projects its own part."""

from dataclasses import dataclass
from enum import Enum, auto

from assist_nodes.events.prompts import Delivery
from assist_nodes.robot.search import Search


class Contact(Enum):
    UNSEEN = auto()
    SEEN = auto()
    BESIDE = auto()  # near enough to speak, at a place where the robot may stop


@dataclass(frozen=True, slots=True)
class Scene:
    waiting: tuple[Delivery, ...]
    contact: Contact
    leading: bool
    home: bool
    search: Search
