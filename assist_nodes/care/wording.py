"""Everything that the care rules say to the person or send to a contact.

A message gives who, what, when and what to do first, to fit in one text message.
"""

from datetime import date, datetime
from zoneinfo import ZoneInfo

TEXTS = {
    "dose.prompt": "{person}, it is time for your {rule}. Please check today's compartment{kept}.",
    "dose.kept": " (the pills are kept here: {place})",
    "dose.notify": "{person}: {rule} due {at} not seen taken. Please ring and check the box.",
    "dose.doubt": "{person}: unsure if {rule} due {at} was taken. Please check the box first.",
    "dose.unrecorded": "{person}: no record of {rule} due {at}. Please check the box.",
    "dose.clear": "{person}: {rule} due {at} recorded as taken at {now}. Nothing more to do.",
    "extra.prompt": "{person}, please do not take any more pills now.",
    "extra.notify": "{person}: {sensor} opened at {now}, no dose due. Please check for an extra dose.",
    "late.prompt": "{person}, this may be your {rule}, taken late. Please do not take any more.",
    "late.notify": "{person}: {sensor} opened {now}; may be the missed {rule}, taken late. Please check.",
    "reminder.notify": "{person}: {rule} due {at} not seen done. Please ring and check.",
    "reminder.clear": "{person}: {rule} was done at {now}. Nothing more to do.",
    "exit.prompt": "{person}, it is {now}. Please stay indoors, and close the door.",
    "exit.notify": "{person} may be out: {sensor} opened {at}, no sign of return. Please check now.",
    "exit.places": " Likely places: {places}.",
    "exit.clear": "{person} is moving about indoors again at {now}. Nothing more to do.",
    "left_on.prompt": "{person}, the {sensor} is still {on}. Please go and check it.",
    "left_on.notify": "{person}: {sensor} {on} since {at}, left unattended. Please ring or visit now.",
    "left_on.clear": "{person}: {sensor} is {off} as of {now}. Nothing more to do.",
    "inactivity.prompt": "{person}, are you all right? Please move about so that I can tell.",
    "inactivity.notify": "{person}: no movement at home since {at}. Please ring or visit now.",
    "inactivity.out": "{person} may be out: nothing has moved since the door was used {at}. Please ring.",
    "inactivity.clear": "{person}: there is movement at home again at {now}. Nothing more to do.",
    "offline.notify": "{person}: {rule} sensor offline since {at}, so it is unwatched. Please check it.",
    "offline.clear": "{person}: {rule} sensor is working again at {now}. Nothing more to do.",
}  # fmt: skip


def local_date(moment: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def say_time(moment: float, zone: ZoneInfo, *, now: float) -> str:
    """The clock time, with the day where it is not today."""
    then, today = datetime.fromtimestamp(moment, zone), local_date(now, zone)
    return f"{then:%H:%M}" if then.date() == today else f"{then.day} {then:%b %H:%M}"
