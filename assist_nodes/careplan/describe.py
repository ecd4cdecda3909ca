"""The plan said back in plain words, so that its writer can see what was understood."""

from collections.abc import Iterable, Iterator

from assist_nodes.careplan.describe_rules import say_alert, say_medication, say_reminder
from assist_nodes.careplan.model import ALARM_TYPES, CarePlan, Contact, Home, Sensor, SensorType
from assist_nodes.careplan.secrets import VARIABLE
from assist_nodes.careplan.words import say_clock, say_count, say_duration, say_list, say_range


def describe(plan: CarePlan) -> dict[str, list[str]]:
    """Headings, each with its paragraphs. No secret is among them."""
    sections: dict[str, Iterable[str]] = {
        f"Care plan for {plan.person.name}": _person(plan),
        "Contacts": _contacts(plan),
        "Medications": (
            f"{name}: {say_medication(plan, it)}" for name, it in plan.medications.items()
        ),
        "Reminders": (f"{name}: {say_reminder(plan, it)}" for name, it in plan.reminders.items()),
        "Alerts": (f"{name}: {say_alert(plan, it)}" for name, it in plan.alerts.items()),
        "Help with activities": plan.activities,
        "Speaking": _speaking(plan),
        "Home": _home(plan.home),
        "Sensors": (f"{name}: {_sensor(it)}." for name, it in plan.home.sensors.items()),
        "Keeping in touch": _keeping_in_touch(plan),
    }
    return {heading: lines for heading, each in sections.items() if (lines := list(each))}


def _person(plan: CarePlan) -> Iterator[str]:
    yield f"Times are those of {plan.person.timezone}."
    if quiet := plan.person.quiet_hours:
        yield f"Quiet hours are {say_range(quiet)}: only medications and alerts speak then."


def _contacts(plan: CarePlan) -> Iterator[str]:
    for name, contact in plan.contacts.items():
        phone = f"phone {contact.phone}" if contact.phone else "no phone number"
        yield f"{name}: {phone}; {_channels(contact)}."
    if order := plan.call_list():
        pace = f", {say_duration(plan.escalation.next_after)} apart" if len(order) > 1 else ""
        yield f"Unless a rule has its own list, calls go to {', then '.join(order)}{pace}."


def _channels(contact: Contact) -> str:
    channels = [
        f"the URL in {match[1]}" if (match := VARIABLE.fullmatch(url)) else "a URL in the plan"
        for url in contact.notify
    ]
    return f"notified through {say_list(channels)}" if channels else "cannot be notified"


def _speaking(plan: CarePlan) -> Iterator[str]:
    dialogue = plan.dialogue
    most = say_count(dialogue.most_per_hour, "time")
    yield f"Reminders and hints are said at most {most} an hour."
    for sentence, file in dialogue.recordings.items():
        yield f'"{sentence}" is played from {file}{"" if file.is_file() else ", which is missing"}.'
    if weather := dialogue.weather:
        place = f"latitude {weather.latitude:g}, longitude {weather.longitude:g}"
        source = weather.url.partition("?")[0]
        yield f"The weather at {place} is fetched, in {weather.units.title()}, from {source}"
    if plan.wording:
        yield f"The plan changes {say_count(len(plan.wording), 'text')} of the wording."


def _home(home: Home) -> Iterator[str]:
    if home.rooms:
        yield f"Rooms: {say_list(home.rooms)}."
    if home.places:
        yield f"Places: {say_list(home.places)}."
    if home.pets:
        yield "There are pets, so motion alone does not show that the person is back home."
    if home.robot:
        yield "A robot brings prompts to the person. Its dock is at x {:g} m, y {:g} m.".format(
            *home.robot.dock
        )
        yield f"It drives {say_range(home.robot.night)} only for an alert."
    else:
        yield "There is no robot, so prompts go to a speaker."
    for name, speaker in home.speakers.items():
        yield f"{name}: a speaker in the {speaker.room}, through {speaker.mqtt or speaker.entity}."
    if broker := home.mqtt:
        tls = "with" if broker.tls else "without"
        yield f"MQTT broker: {broker.host}, port {broker.port}, {tls} TLS."
    if home.home_assistant:
        yield f"Home Assistant: {home.home_assistant.url.partition('?')[0]}"
    files = {"Map": home.map, "Recogniser": home.model, "More activities": home.library}
    yield from (f"{label}: {path}" for label, path in files.items() if path)


def _sensor(sensor: Sensor) -> str:
    kind = "SOS button" if sensor.type is SensorType.SOS else f"{sensor.type} sensor"
    parts = [f"{kind} in the {sensor.room}" if sensor.room else kind]
    if sensor.exit:
        parts.append("on a door to the outside")
    if sensor.type is SensorType.POWER:
        parts.append(f"on above {sensor.on_above:g} W")
        parts.append(f"off once it has been lower for {say_duration(sensor.off_after)}")
    if sensor.type in ALARM_TYPES:
        parts.append("calls at once")
    if sensor.invert:
        parts.append("read the other way round")
    if sensor.silent_after:
        parts.append(f"unavailable after {say_duration(sensor.silent_after)} of silence")
    if sources := say_list(filter(None, (sensor.mqtt, sensor.entity, sensor.ros))):
        parts.append(f"from {sources}")
    return ", ".join(parts)


def _keeping_in_touch(plan: CarePlan) -> Iterator[str]:
    if summary := plan.summary:
        yield f"A summary goes to {say_list(summary.to)} every day at {say_clock(summary.at)}."
    if plan.heartbeat:
        yield f"A heartbeat goes out every {say_duration(plan.heartbeat.every)}."
    reached = f" Phones reach it at {plan.web.url.partition('?')[0]}" if plan.web.url else ""
    yield f"The caregivers' page listens on {plan.web.listen}, port {plan.web.port}.{reached}"
    yield f"History is kept for {say_duration(plan.history.keep)}."
