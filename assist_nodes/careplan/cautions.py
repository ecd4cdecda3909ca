"""What is allowed in a plan, but is probably not what its writer wants."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator

from assist_nodes.careplan.model import (
    CarePlan,
    ExitAlert,
    Home,
    InactivityAlert,
    LeftOnAlert,
    Sensor,
    SensorType,
    Speaker,
)
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.careplan.windows import seconds_of
from assist_nodes.careplan.words import say_clock, say_duration, say_list, say_range
from assist_nodes.events.base import DAY


def plan_warnings(plan: CarePlan) -> Iterator[str]:
    if not (plan.medications or plan.reminders or plan.alerts or plan.activities):
        yield "The plan has no medications, reminders, alerts or activities."
    if (zone := str(plan.person.timezone)) in ("EST", "MST") or zone.startswith("Etc/GMT"):
        yield f"The time zone {zone} never changes its clocks. A name like America/New_York does."
    yield from _contacts(plan)
    yield from _medications(plan)
    yield from _reminders(plan)
    yield from _alerts(plan)
    yield from _false_and_lost_calls(plan)
    yield from _connections(plan.home)
    yield from _files(plan.home)


def _contacts(plan: CarePlan) -> Iterator[str]:
    for name, contact in plan.contacts.items():
        if not contact.notify:
            yield f"{name} has no `notify`, so no message or call can reach them."
    if plan.web.url and plan.web.url.lower().split("/")[2].startswith(("localhost", "127.")):
        yield "The page's `url` is this machine's own address, which a phone cannot open."


def _medications(plan: CarePlan) -> Iterator[str]:
    for name, dose in plan.medications.items():
        if not dose.sensor:
            yield f"{name} has no sensor, so a dose taken without a word will be prompted again."
        if dose.may_be_moved and dose.if_not_found == "call":
            yield f"{name} has `may_be_moved`, which does nothing without `if_not_found: lead`."
        if dose.remind.times * dose.remind.every >= dose.late:
            yield (
                f"Nobody is called when {name} is forgotten, since its window ends before its "
                "prompts are over. Lengthen `late`, or shorten `remind`."
            )


def _reminders(plan: CarePlan) -> Iterator[str]:
    quiet = plan.person.quiet_hours
    for name, reminder in plan.reminders.items():
        start, remind = seconds_of(reminder.at), reminder.remind
        prompts = [start + count * remind.every for count in range(remind.times)]
        if quiet and (dropped := sum(_inside(quiet, prompt) for prompt in prompts)):
            loss = "is never said" if dropped == len(prompts) else "loses some of its prompts"
            yield f"{name}, at {say_clock(reminder.at)}, {loss}, because of the quiet hours."
        if reminder.unless and reminder.unless.activity and not plan.home.model:
            yield (
                f"{name} may be skipped wrongly: with no trained `model`, "
                f"{reminder.unless.activity} is only guessed at. A `sensor` is surer."
            )


def _alerts(plan: CarePlan) -> Iterator[str]:
    lively = [sensor.room for sensor in plan.home.sensors.values() if sensor.shows_life]
    rooms = set(lively)
    for name, alert in plan.alerts.items():
        if isinstance(alert, ExitAlert) and len(lively) < 2:
            yield f"{name} cannot see a return home, which takes two motion or contact sensors."
        if isinstance(alert, LeftOnAlert):
            room = plan.home.sensors[alert.sensor].room
            if room not in rooms:
                yield f"No sensor shows life in the {room}, so {name} goes off with someone there."
        if isinstance(alert, InactivityAlert) and alert.after > _length(alert.between):
            yield (
                f"{name} counts only the time {say_range(alert.between)}, so its "
                f"{say_duration(alert.after)} take more than one day to pass."
            )
        if alert.emergency and alert.emergency.contact in plan.call_list(alert):
            yield (
                f"{alert.emergency.contact} is the emergency contact of {name}, and is among its "
                "ordinary calls too. To keep them for emergencies, leave them out of `call`."
            )


def _false_and_lost_calls(plan: CarePlan) -> Iterator[str]:
    """Homes in which docs/evidence.md found the alerts to go wrong."""
    home = plan.home
    watched = Counter(it.room for it in home.sensors.values() if it.type is SensorType.MOTION)
    for name, alert in plan.alerts.items():
        if not isinstance(alert, ExitAlert):
            if home.pets:
                yield f"A pet that sets off a motion sensor counts as life, and puts off {name}."
        elif home.pets:
            yield f"With `pets`, {name} calls until a cupboard or the like is used, or a button."
        elif watched[room := home.sensors[alert.sensor].room] > 2:
            yield (
                f"{name} may not see a return to the {room}, since the door is in that room. "
                "Give the door and the sensor nearest to it a room of their own."
            )


def _connections(home: Home) -> Iterator[str]:
    devices: list[tuple[str, Sensor | Speaker]] = [*home.sensors.items(), *home.speakers.items()]
    unconnected = [
        (name, device)
        for name, device in devices
        if not (device.mqtt and home.mqtt)
        and not (device.entity and home.home_assistant)
        and not (isinstance(device, Sensor) and device.ros)
    ]
    if names := say_list(name for name, device in unconnected if device.mqtt):
        yield f"The home has no `mqtt` broker, which running live needs for {names}."
    if names := say_list(name for name, device in unconnected if device.entity):
        yield f"The home has no `home_assistant`, which running live needs for {names}."
    if names := say_list(name for name, it in unconnected if not it.mqtt and not it.entity):
        yield f"With no `mqtt`, `entity` or `ros`, only replay and the simulator hear {names}."
    sharing = defaultdict(list)
    for name, sensor in home.sensors.items():
        for source in filter(None, (sensor.mqtt, sensor.entity, sensor.ros)):
            sharing[source, sensor.type, sensor.field].append(name)
    for (source, _, _), group in sharing.items():
        if len(group) > 1:
            yield f"{say_list(group)} have the same source, {source}, so they change together."


def _files(home: Home) -> Iterator[str]:
    """A missing file is no refusal, since the calls must go on without a map or a model."""
    ca_file = home.mqtt.ca_file if home.mqtt else None
    files = {"map": home.map, "model": home.model, "ca_file": ca_file}
    for key, path in files.items():
        if path and not os.access(path, os.R_OK):
            yield f"The `{key}`, {path}, is missing or cannot be read."
    if home.robot and not home.map:
        yield "The robot has no `map`, so it cannot go to the person."


def _length(between: ClockRange) -> float:
    return (seconds_of(between.end) - seconds_of(between.start)) % DAY or DAY


def _inside(between: ClockRange, seconds: float) -> bool:
    return (seconds - seconds_of(between.start)) % DAY < _length(between)
