"""The faults that lie between entries, each of which is well formed by itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from assist_nodes.careplan.explain import refusal
from assist_nodes.careplan.faults import EntryError, Location
from assist_nodes.careplan.model import (
    ALARM_TYPES,
    CarePlan,
    ExitAlert,
    InactivityAlert,
    LeftOnAlert,
    Medication,
    SensorType,
)
from assist_nodes.careplan.names import fold
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node
from assist_nodes.careplan.windows import clock_of, first_overlap, seconds_of
from assist_nodes.careplan.words import say_duration, say_list
from assist_nodes.events.base import DAY

Faults = Iterator[tuple[Location, str]]


def check_consistency(plan: CarePlan, root: Node) -> None:
    for check in (
        _repeated_names,
        _unsuited_sensors,
        _overlapping_doses,
        _endless_reminders,
        _nobody_to_call,
    ):
        for where, problem in check(plan, root):
            raise refusal(root, where[:1], EntryError(problem, *where[1:]))


def _repeated_names(plan: CarePlan, root: Node) -> Faults:
    if isinstance(rooms := root.find(("home", "rooms"))[1].value, list):
        seen_rooms = set()
        for index, room in enumerate(rooms):
            if fold(name := str(room.value)) in seen_rooms:
                yield ("home", "rooms", index), f"the room {quote(name)} is repeated. Keep one."
            seen_rooms.add(fold(name))
    sections: dict[str, Iterable[str]] = {
        "medications": plan.medications,
        "reminders": plan.reminders,
        "alerts": plan.alerts,
    }
    rules = [
        (root.find((kind, name))[0].line, kind, name)
        for kind in sections
        for name in sections[kind]
    ]
    seen: dict[str, str] = {}
    for line, kind, name in sorted(rules):
        if earlier := seen.get(fold(name)):
            yield (
                (kind, name),
                (
                    f"the name {quote(name)} is already used by {earlier}. "
                    f"Each rule needs its own: for example, {quote(name + ' 2')}."
                ),
            )
        seen[fold(name)] = f"{quote(name)} in {kind}, on line {line}"


def _unsuited_sensors(plan: CarePlan, root: Node) -> Faults:
    sensors = plan.home.sensors

    def among(*types: SensorType) -> dict[str, None]:
        return {name: None for kind in types for name in sensors if sensors[name].type is kind}

    exits = {name: None for name, sensor in sensors.items() if sensor.exit}
    boxes = {name: None for name in among(SensorType.CONTACT) if name not in exits}
    lasting = among(SensorType.POWER, SensorType.CONTACT, SensorType.OCCUPANCY)
    everyday = among(*(kind for kind in SensorType if kind not in ALARM_TYPES))

    def need(where: Location, name: str, suited: dict[str, None], what: str) -> Faults:
        if name and name not in suited:
            actual = (
                "an exit door" if sensors[name].exit else f"a plain {sensors[name].type} sensor"
            )
            mend = (
                f"For example, `sensor: {next(iter(suited))}`."
                if suited
                else "Add one to the home."
            )
            yield (
                (*where, "sensor"),
                (
                    f"{quote(str(where[1]))} needs {what}, and sensor: {quote(name)} is not one "
                    f"(it is {actual}). {mend}"
                ),
            )

    for name, dose in plan.medications.items():
        yield from need(
            ("medications", name), dose.sensor, boxes, "a contact sensor on a box or a cupboard"
        )
    for name, reminder in plan.reminders.items():
        if reminder.unless:
            where = ("reminders", name, "unless")
            yield from need(
                where, reminder.unless.sensor, everyday, "a sensor that is not an alarm"
            )
    has_life = any(sensor.shows_life for sensor in sensors.values())
    for name, alert in plan.alerts.items():
        if isinstance(alert, ExitAlert):
            yield from need(
                ("alerts", name), alert.sensor, exits, "a contact sensor with `exit: true`"
            )
        elif isinstance(alert, LeftOnAlert):
            yield from need(
                ("alerts", name), alert.sensor, lasting, "a power, contact or occupancy sensor"
            )
        elif isinstance(alert, InactivityAlert) and not has_life:
            yield (
                ("alerts", name),
                (
                    f"{quote(name)} would always go off, since no sensor can show a sign of life. "
                    "Add one to the home: for example, `hall motion: {type: motion, room: hall}`."
                ),
            )


def _overlapping_doses(plan: CarePlan, root: Node) -> Faults:
    by_sensor: dict[str, dict[str, Medication]] = defaultdict(dict)
    for name, dose in plan.medications.items():
        if first_overlap({name: dose}):
            yield (
                ("medications", name),
                (
                    f"the window of {quote(name)} overlaps its own next one, with `early` at "
                    f"{say_duration(dose.early)} and `late` at {say_duration(dose.late)}. "
                    "Shorten it: for example, `early: 60 min` and `late: 120 min`."
                ),
            )
        if dose.sensor:
            by_sensor[dose.sensor][name] = dose
    for sensor, doses in by_sensor.items():
        if pair := first_overlap(doses):
            names = [name for name in doses if name in pair]
            windows = [f"{quote(name)} ({_window(doses[name])})" for name in names]
            yield (
                ("medications", names[1]),
                (
                    f"the windows of {say_list(windows)} overlap on sensor {quote(sensor)}, so an "
                    "opening could be either dose. Make them one dose, give one another sensor, or "
                    "move or shorten a window: for example, `early: 30 min` and `late: 30 min`."
                ),
            )


def _window(dose: Medication) -> str:
    start = clock_of(seconds_of(dose.at) - dose.early)
    return f"at {dose.at:%H:%M}, from {start:%H:%M} for {say_duration(dose.early + dose.late)}"


def _endless_reminders(plan: CarePlan, root: Node) -> Faults:
    for name, reminder in plan.reminders.items():
        times, every = reminder.remind.times, reminder.remind.every
        if (times - 1) * every >= DAY * min(
            (b - a) % 7 or 7 for a, b in product(reminder.days, repeat=2)
        ):
            yield (
                ("reminders", name, "remind"),
                (
                    f"{times} prompts, {say_duration(every)} apart, run into the next "
                    f"{quote(name)}. "
                    "Shorten them: for example, `remind: {times: 2, every: 20 min}`."
                ),
            )


def _nobody_to_call(plan: CarePlan, root: Node) -> Faults:
    alarms = [name for name, sensor in plan.home.sensors.items() if sensor.type in ALARM_TYPES]
    callers: list[Location] = [
        *(("medications", name) for name in plan.medications),
        *(("alerts", name) for name in plan.alerts),
        *(("home", "sensors", name) for name in alarms),
        *([("summary",)] if plan.summary else []),
    ]
    for where in [] if plan.contacts else callers:
        yield (
            where,
            (
                f"{quote(str(where[-1]))} has nobody to call: the plan has no contacts. "
                "Add, for example, `contacts: {daughter: {notify: ${DAUGHTER_URL}}}`."
            ),
        )
    # An empty list would mean the usual contacts, which is not what it says.
    for where in [("escalation",), *callers]:
        entry = root.find(where)[1].entry("call")
        if entry and entry[1].value == [] and callers:
            yield (
                (*where, "call"),
                (
                    f"`call: []` leaves {quote(str(where[-1]))} with nobody to call. "
                    "Leave it out, or name someone: "
                    f"for example, `call: [{next(iter(plan.contacts))}]`."
                ),
            )
