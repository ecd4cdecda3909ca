"""Keeps the rules' counts true when the host's clock is set."""

from assist_nodes.care.records import Records
from assist_nodes.care.situation import Situation


def shift(situation: Situation, records: Records, by: float) -> None:
    """No time passed in a jump, so whatever is being timed moves with the clock.

    Doses and reminders belong to the calendar. After a jump forward they take the time between as
    time when the system was down, and after a jump back they are planned anew.
    """
    _move(situation, by, "last_life")
    situation.life_by_room = {room: at + by for room, at in situation.life_by_room.items()}
    for facts in situation.sensors.values():
        _move(facts, by, "active_since", "unavailable_since")
    episodes = [
        *(
            record.alarm
            for record in [*records.alerts.values(), *records.hazards.values(), records.help]
        ),
        *(record.outage for record in records.sensors.values()),
        *(record.episode for record in records.faults.values()),
    ]
    for episode in filter(None, episodes):
        _move(episode, by, "at", "since", "emergency_from")
        _move(episode.calls, by, "due")
    no_dose_planned_yet = not any(record.dose for record in records.medications.values())
    if by < 0 or no_dose_planned_yet:
        _move(situation, by, "first_start")
    if by < 0:
        _set_back(situation, records, by)


def _set_back(situation: Situation, records: Records, by: float) -> None:
    _move(situation, by, "voice_from", "down_since", "out_since")
    situation.pauses = {reason: until + by for reason, until in situation.pauses.items()}
    situation.activity, situation.activity_ended = "", {}
    for facts in situation.sensors.values():
        _move(facts, by, "opened", "opened_extra", "unwatched_since", "long_gap_ended")
    for box in records.boxes.values():
        _move(box, by, "counted")
    for record in records.medications.values():
        record.stale = True
        for dose in (record.dose, record.last):
            _move(dose, by, "at", "start", "end")
    records.reminders.clear()


def _move(holder: object, by: float, *names: str) -> None:
    for name in names:
        if moment := getattr(holder, name, None):
            setattr(holder, name, moment + by)
