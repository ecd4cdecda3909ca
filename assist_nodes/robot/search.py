"""One search for the person: where they may be, and what has been seen so far."""

from collections import Counter
from collections.abc import Mapping

from assist_nodes.events.prompts import Delivery
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.lookouts import Lookouts

_ANYWHERE = 0.02  # for each room, since the belief may be wrong
_NAMED, _NAMED_URGENTLY = 0.5, 50.0  # the weight of a delivery's room, where the belief has 1
_TRIES = 2  # failed drives after which a room counts as shut


class Search:
    def __init__(self, layout: Layout, lookouts: Mapping[str, Lookouts], here: Point) -> None:
        self.layout, self.lookouts = layout, lookouts
        self.here = here  # at the last news, so that a mere drive never changes the plan
        self.weights = dict.fromkeys(lookouts, _ANYWHERE)
        self.unseen = {room: each.visible for room, each in lookouts.items()}
        self._failed: set[Point] = set()
        self._failures = Counter({room: _TRIES for room in lookouts if not lookouts[room].views})

    def believe(self, whereabouts: Whereabouts) -> None:
        belief = dict(zip(whereabouts.rooms, whereabouts.belief, strict=False))
        self.weights = {room: _ANYWHERE + belief.get(room, 0.0) for room in self.weights}
        self._reopen(whereabouts.room)

    def expect(self, delivery: Delivery) -> None:
        if delivery.room in self.weights:
            self.weights[delivery.room] += _NAMED_URGENTLY if delivery.urgent else _NAMED

    def glimpse(self, person: Point, here: Point) -> None:
        """If they slip out of sight, the search goes on where they were."""
        room = self.layout.room_at(person)
        self.believe(Whereabouts(0.0, room, 1.0, (room,), (1.0,)))
        self.here = here

    def look(self, here: Point) -> None:
        """Only the robot's own room counts as seen, since the map does not show a shut door."""
        room = self.layout.room_at(here)
        if self.unseen.get(room):
            self._strike(room, self.lookouts[room].view_from(here), here)

    def reached(self, room: str, lookout: Point) -> None:
        self._strike(room, self.lookouts[room].views[lookout], lookout)

    def missed(self, room: str, lookout: Point, here: Point) -> None:
        self._failed.add(lookout)
        self._failures[room] += 1
        self.here = here

    def views(self, room: str) -> dict[Point, int]:
        """The lookouts that are still worth a drive, each with the unseen cells that it shows."""
        views = self.lookouts[room].views if self._failures[room] < _TRIES else {}
        left = {at: view & self.unseen[room] for at, view in views.items()}
        return {at: view for at, view in left.items() if view and at not in self._failed}

    def shut_rooms(self) -> list[str]:
        """Those that the robot tried and saw nothing of, unless it is meant to keep out."""
        tried = (room for room in self._failures if room not in self.layout.private)
        return [room for room in tried if self.unseen[room] == self.lookouts[room].visible]

    def _reopen(self, room: str) -> None:
        if room in self.unseen:
            self.unseen[room] = self.lookouts[room].visible

    def _strike(self, room: str, view: int, here: Point) -> None:
        if self.unseen[room] & view:
            self.unseen[room] &= ~view
            self.here = here
