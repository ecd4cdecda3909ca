"""Each rule in plain words. Times are given on both clocks, so that a slip of am for pm shows."""

from datetime import time

from assist_nodes.careplan.model import (
    CarePlan,
    ExitAlert,
    InactivityAlert,
    LeftOnAlert,
    Medication,
    Remind,
    Reminder,
    Rule,
    SensorType,
)
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.careplan.windows import clock_of, seconds_of
from assist_nodes.careplan.words import say_clock, say_days, say_duration, say_list, say_range


def say_medication(plan: CarePlan, dose: Medication) -> str:
    start, end = (clock_of(seconds_of(dose.at) + shift) for shift in (-dose.early, dose.late))
    evidence = f"Opening {dose.sensor}" if dose.sensor else "The person's or a caregiver's word"
    text = (
        f"{_when(dose, dose.at)}. {evidence} counts as taking it from {say_duration(dose.early)} "
        f"before ({say_clock(start)}) until {say_duration(dose.late)} after ({say_clock(end)}). "
        f"Until then, prompts {_how_often(dose.remind)}"
    )
    if (wait := dose.remind.times * dose.remind.every) < dose.late:
        text += f", and at {say_clock(clock_of(seconds_of(dose.at) + wait))} {_calls(plan, dose)}"
    kept = f" Kept: {dose.kept.rstrip('.')}." if dose.kept else ""
    others = f", then to {say_list(dose.may_be_moved)}" if dose.may_be_moved else ""
    lead = f"the robot leads the way{others}"
    help_ = lead if dose.if_not_found == "lead" else "a contact is called"
    return f"{text}.{kept} If it cannot be found, {help_}."


def say_reminder(plan: CarePlan, reminder: Reminder) -> str:
    text = f'{_when(reminder, reminder.at)}, says "{reminder.say}" {_how_often(reminder.remind)}.'
    if reminder.escort_to:
        text += f" The robot then leads the way to {reminder.escort_to}."
    if reminder.may_wait:
        text += f" It may wait {say_duration(reminder.may_wait)} for a better moment."
    if unless := reminder.unless:
        sign = f"{unless.sensor} was used" if unless.sensor else f"{unless.activity} was seen"
        text += f" Skipped if {sign} in the {say_duration(unless.within)} before."
    return f"{text} Then {_calls(plan, reminder)}." if reminder.call else f"{text} Calls nobody."


def say_alert(plan: CarePlan, alert: ExitAlert | LeftOnAlert | InactivityAlert) -> str:
    if isinstance(alert, ExitAlert):
        cause, end = f"{alert.sensor} opens", "the person is seen at home"
    elif isinstance(alert, LeftOnAlert):
        sensor = plan.home.sensors[alert.sensor]
        states = {SensorType.CONTACT: ("open", "closed"), SensorType.OCCUPANCY: ("in use", "free")}
        active, idle = states.get(sensor.type, ("on", "off"))
        cause = (
            f"{alert.sensor} is {active} for {say_duration(alert.after)} "
            f"with no sign of life in the {sensor.room}"
        )
        end = f"it is {idle}"
    else:
        cause, end = f"there is no sign of life for {say_duration(alert.after)}", "there is one"
    prompt = f'says "{alert.say}"' if alert.say else "prompts"
    text = (
        f"{say_days(alert.days)} {_range(alert.between)}, if {cause}, {prompt} once. "
        f"After {say_duration(alert.call_after)}, {_calls(plan, alert)}, until {end}."
    )
    if emergency := alert.emergency:
        text += (
            f" As an emergency, calls {emergency.contact} after {say_duration(emergency.after)}."
        )
    if isinstance(alert, ExitAlert) and alert.likely_places:
        text += f" Likely places: {alert.likely_places.rstrip('.')}."
    return text


def _when(rule: Rule, at: time) -> str:
    date = rule.date if isinstance(rule, Reminder) else None
    days = f"on {date:%A} {date.day} {date:%B %Y}" if date else say_days(rule.days)
    return f"{days} at {say_clock(at)} ({at:%H:%M})"


def _range(between: ClockRange) -> str:
    digits = f" ({between.start:%H:%M}-{between.end:%H:%M})" if between.start != between.end else ""
    return say_range(between) + digits


def _how_often(remind: Remind) -> str:
    if remind.times == 1:
        return "once"
    return f"up to {remind.times} times, {say_duration(remind.every)} apart"


def _calls(plan: CarePlan, rule: Rule) -> str:
    return "calls " + ", then ".join(plan.call_list(rule))
