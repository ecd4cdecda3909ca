"""What a home's sensors would report of an episode.

This is the scenario generator of Courtemanche et al., "Assisting Elders via Dynamic Multi-tasks
Planning", section 3: events are drawn at random, and only where the library's constraints allow.
"""

from collections.abc import Iterator
from random import Random

from assist_nodes.careplan.model import SensorType
from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.library.matching import Fittings
from assist_nodes.library.model import Movement, Step, Task
from assist_nodes.recognition.coldstart.agenda import NIGHT_LONG, Episode

# The chance that a motion sensor sees the person in a given minute. Sensors differ too much
# for sitting still to be told from sitting at a meal.
_SEEN_BUSY, _SEEN_AT_REST, _SEEN_ASLEEP = 0.85, 0.42, 0.15
_AS_A_TASK, _LEFT_RUNNING = 0.5, 0.2
_ERRANDS_A_ROOM = 10  # in a day, among which a thing's other uses are shared


def legal_order(task: Task, rng: Random) -> Iterator[tuple[str, Step]]:
    """One way through a task, with each step's kind of room. No step precedes one that it needs."""
    way = rng.choice(list(task.ways()))
    left = {step.name: (part.room, step) for part in way for step in part.steps}
    while ready := [name for name, (_, step) in left.items() if not left.keys() & step.after]:
        room, step = left.pop(rng.choice(ready))
        if not step.optional or rng.random() < 0.5:
            yield room, step


class Scenarios:
    def __init__(self, fittings: Fittings, rng: Random) -> None:
        self._fittings, self._rng = fittings, rng

    def play(self, episode: Episode) -> Iterator[SensorChange | Presence]:
        """The events are not in time order."""
        fittings, rng = self._fittings, self._rng
        start, end = episode.start * MINUTE, episode.end * MINUTE
        kind = fittings.library.everyday.get(episode.activity)
        if kind and not kind.rooms:
            if any(sensor.exit for sensor in fittings.sensors.values()):
                yield Presence(start, possibly_out=True, door_open=False)
                yield Presence(end, possibly_out=False, door_open=False)
            return
        if watchers := fittings.watched.get(episode.room):
            seen = _SEEN_BUSY if kind and kind.movement is Movement.BUSY else _SEEN_AT_REST
            seen = _SEEN_ASLEEP if kind and kind.shortest >= NIGHT_LONG else seen
            for minute in range(episode.start, episode.end):
                if minute == episode.start or rng.random() < seen:
                    yield SensorChange(minute * MINUTE, watchers[0], active=True)
                    yield SensorChange(minute * MINUTE + 1, watchers[0], active=False)
        tasks = [
            task for task in fittings.library.tasks.values() if kind and task.everyday == kind.name
        ]
        tasks = [task for task in tasks if task.per_day]
        if tasks and rng.random() < _AS_A_TASK:
            yield from self._do(rng.choices(tasks, [t.per_day for t in tasks])[0], start, end)
            return
        here = [name for name in fittings.things if fittings.sensors[name].room == episode.room]
        usual = [name for name in here if kind and fittings.things[name].name in kind.uses]
        for name in usual if kind else here:
            thing = fittings.things[name]
            chance = (
                (0.9 if len(kind.uses) == 1 else 0.5)
                if kind
                else thing.per_day / _ERRANDS_A_ROOM / 3
            )
            if rng.random() < chance:
                lasting = fittings.sensors[name].type is not SensorType.CONTACT
                begin = rng.uniform(start, start + (end - start) / (10 if lasting else 1))
                overrun = HOUR * (thing.longest is None and rng.random() < _LEFT_RUNNING)
                brief = not lasting or (thing.longest is not None and thing.longest < HOUR)
                yield from self._use(name, begin, begin + 10 if brief else end + overrun)

    def _do(self, task: Task, start: float, end: float) -> Iterator[SensorChange]:
        """The steps' times are stretched or squeezed to fill the episode."""
        steps = list(legal_order(task, self._rng))
        scale, now = (end - start) / (1 + sum(step.takes for _, step in steps)), start
        running: dict[str, float] = {}
        for room, step in steps:
            thing = step.thing and self._rng.choice((step.thing, *step.or_using))
            sensors = self._fittings.sensors_on(thing, room) if thing else ()
            for name in sensors[:1]:
                if step.starts:
                    running[name] = now
                else:
                    yield from self._use(name, running.pop(name, now), now + 5)
            now += scale * step.takes
        for name, since in running.items():
            yield from self._use(name, since, end)

    def _use(self, sensor: str, start: float, end: float) -> Iterator[SensorChange]:
        yield SensorChange(start, sensor, active=True)
        yield SensorChange(end + self._fittings.off_lag(sensor), sensor, active=False)
