"""Everything that the care rules say to the person or send to a contact.

A message gives who, what, when and what to do first, to fit in one text message.
"""

from datetime import date, datetime
from zoneinfo import ZoneInfo

TEXTS = {
    "dose.prompt": "{person}, it is time for your {rule}. Please check today's compartment.{kept}",
    "dose.kept": " You will find them here: {place}.",
    "look.prompt": "Let us look for your {rule} here: {place}. Please check today's compartment.",
    "dose.lost": "{person} cannot find the {rule} due {at}. Please ring and help to look.",
    "dose.notify": "{person}: {rule} due {at} not seen taken. Please ring and check the box.",
    "dose.doubt": "{person}: unsure if {rule} due {at} was taken. Please check the box first.",
    "dose.unrecorded": "{person}: no record of {rule} due {at}. Please check the box.",
    "dose.clear": "{person}: {rule} due {at} recorded as taken at {now}. Nothing more to do.",
    "extra.prompt": "{person}, please do not take any more pills now.",
    "extra.notify": (
        "{person}: {sensor} opened at {now}, no dose due. Please check for an extra dose."
    ),
    "late.prompt": "{person}, this may be your {rule}, taken late. Please do not take any more.",
    "late.notify": (
        "{person}: {sensor} opened {now}; may be the missed {rule}, taken late. Please check."
    ),
    "reminder.notify": "{person}: {rule} due {at} not seen done. Please ring and check.",
    "reminder.clear": "{person}: {rule} was done at {now}. Nothing more to do.",
    "exit.prompt": "{person}, it is {now}. Please stay indoors, and close the door.",
    "exit.notify": (
        "{person} may be out: {sensor} opened {at}, no sign of return. Please check now."
    ),
    "exit.places": " Likely places: {places}.",
    "exit.clear": "{person} is moving about indoors again at {now}. Nothing more to do.",
    "left_on.prompt": "{person}, the {sensor} is still {on}. Please go and check it.",
    "left_on.notify": (
        "{person}: {sensor} {on} since {at}, left unattended. Please ring or visit now."
    ),
    "left_on.clear": "{person}: {sensor} is {off} as of {now}. Nothing more to do.",
    "inactivity.prompt": "{person}, are you all right? Please move about so that I can tell.",
    "inactivity.notify": "{person}: no movement at home since {at}. Please ring or visit now.",
    "inactivity.out": (
        "{person} may be out: nothing has moved since the door was used {at}. Please ring."
    ),
    "inactivity.clear": "{person}: there is movement at home again at {now}. Nothing more to do.",
    "offline.notify": (
        "{person}: {rule} sensor offline since {at}, so it is unwatched. Please check it."
    ),
    "offline.clear": "{person}: {rule} sensor is working again at {now}. Nothing more to do.",
    "smoke.prompt": "{person}, there is smoke. Please leave the home now. I am calling for help.",
    "gas.prompt": (
        "{person}, the gas alarm is on. Please leave the home now. I am calling for help."
    ),
    "leak.prompt": (
        "{person}, there is water on the floor. Please take care. I am calling for help."
    ),
    "sos.prompt": "{person}, I am calling for help now.",
    "smoke.notify": "{person}: SMOKE alarm ({rule}) since {at}. Ring now; call the fire service.",
    "gas.notify": "{person}: GAS alarm ({rule}) since {at}. Ring now; get them outside.",
    "leak.notify": "{person}: water leak ({rule}) since {at}. Please ring or visit now.",
    "sos.notify": "{person} pressed the SOS button ({rule}) at {at}. Please ring or visit now.",
    "help.notify": "{person} asked for help at {at}. Please ring or visit now.",
    "hazard.clear": "{person}: the alarm ({rule}) stopped at {now}. Please still check on them.",
    "sos.clear": "{person}: a caregiver took on the call for help at {now}. The calls now stop.",
    "emergency": "EMERGENCY. ",
    "fault.notify": "{person}'s assistant: fault in {rule} since {at}. Please tell the installer. ",
    "fault.clear": "{person}'s assistant: {rule} is working again at {now}. Nothing more to do.",
    "summary": "{person}, daily summary at {now}: {verdict}.",
}

_ONE_MESSAGE = 160


def word(key: str, **values: str) -> str:
    """Fill a text in. Long names are cut so that a message's point fits in one text message."""
    room = _ONE_MESSAGE - len(TEXTS["emergency"])
    spoken = key.endswith(".prompt")
    while len(text := TEXTS[key].format(**values)) > room and not spoken:
        longest = max(values, key=lambda name: len(values[name]) * (f"{{{name}}}" in TEXTS[key]))
        values[longest] = values[longest].removesuffix("...")[:-4] + "..."
    return text


def local_date(moment: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def say_time(moment: float, zone: ZoneInfo, *, now: float) -> str:
    """The clock time, with the day where it is not today."""
    then, today = datetime.fromtimestamp(moment, zone), local_date(now, zone)
    return f"{then:%H:%M}" if then.date() == today else f"{then.day} {then:%b %H:%M}"
