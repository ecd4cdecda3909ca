"""The kinds of value in a plan. Each takes the text of the YAML, or the Python value itself."""

from datetime import date, time
from pathlib import Path
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, PlainSerializer

from assist_nodes.careplan.clocks import parse_clock, parse_range, parse_zone
from assist_nodes.careplan.dates import parse_date
from assist_nodes.careplan.durations import WEEK, parse_duration
from assist_nodes.careplan.names import tidy
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.careplan.secrets import shown
from assist_nodes.careplan.validators import (
    as_secret,
    beside_file,
    choice,
    comma_separated,
    defined,
    distinct,
    from_text,
    lasting,
    matching,
    not_blank,
    parse_number,
    read_days,
    split_contacts,
    two_ends,
    within,
)
from assist_nodes.events.base import DAY

YES = ("yes", "true", "on", "y", "1")
NO = ("no", "false", "off", "n", "0")

Text = Annotated[str, from_text(tidy)]
Exact = Annotated[str, from_text(str.strip)]  # where inner spaces matter
Words = Annotated[Text, AfterValidator(not_blank)]
Entry = TypeVar("Entry")
Named = Annotated[dict[Words, Entry], BeforeValidator(lambda value: {} if value == [] else value)]
Number = Annotated[float, from_text(parse_number)]
Port = Annotated[int, from_text(parse_number), within(1, 65535)]
Flag = Annotated[bool, choice({"yes": True, "no": False}, {word: word in YES for word in YES + NO})]
Clock = Annotated[time, from_text(parse_clock)]
Range = Annotated[ClockRange, from_text(parse_range), BeforeValidator(two_ends)]
Date = Annotated[date, from_text(parse_date)]
Days = Annotated[frozenset[int], BeforeValidator(read_days)]
Zone = Annotated[ZoneInfo, from_text(parse_zone)]
Duration = Annotated[float, from_text(parse_duration)]
Delay = Annotated[Duration, lasting(0, DAY)]
Interval = Annotated[Duration, lasting(1, DAY)]
Period = Annotated[Duration, lasting(1, WEEK)]
FilePath = Annotated[
    Path, from_text(lambda text: not_blank(text.strip())), AfterValidator(beside_file)
]
SecretText = Annotated[
    str, from_text(str), AfterValidator(as_secret), PlainSerializer(shown, when_used="json")
]
WebAddress = Annotated[
    Exact,
    matching(
        r"(?i)https?://[^\s/@]+(?:/\S*)?", "must start with http:// or https://, with no password"
    ),
]
RoomName = Annotated[Text, defined("room")]
PlaceName = Annotated[Text, defined("place")]  # or a room
PlaceNames = Annotated[tuple[PlaceName, ...], BeforeValidator(comma_separated)]
SensorName = Annotated[Words, defined("sensor")]
OptionalSensorName = Annotated[Text, defined("sensor")]
ContactName = Annotated[Words, defined("contact")]
ContactNames = Annotated[
    tuple[ContactName, ...], BeforeValidator(split_contacts), AfterValidator(distinct)
]
