"""The installer's part of the plan: rooms, sensors, speakers, hubs and the robot."""

import re
from datetime import time
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from assist_nodes.careplan.faults import EntryError
from assist_nodes.careplan.fields import (
    Delay,
    Exact,
    FilePath,
    Flag,
    Named,
    Number,
    Period,
    Port,
    Range,
    RoomName,
    SecretText,
    Text,
    Words,
)
from assist_nodes.careplan.names import fold
from assist_nodes.careplan.schedule import ClockRange
from assist_nodes.careplan.section import Section
from assist_nodes.careplan.validators import (
    by_name,
    choice,
    comma_separated,
    from_text,
    matching,
    parse_number,
    within,
)
from assist_nodes.events.base import MINUTE


class SensorType(StrEnum):
    CONTACT = "contact"
    MOTION = "motion"
    POWER = "power"
    OCCUPANCY = "occupancy"  # of a bed or a chair
    SMOKE = "smoke"
    GAS = "gas"
    LEAK = "leak"
    SOS = "sos"


ALARM_TYPES = frozenset({SensorType.SMOKE, SensorType.GAS, SensorType.LEAK, SensorType.SOS})

_LIVELY = (SensorType.MOTION, SensorType.CONTACT, SensorType.OCCUPANCY)
_SYNONYMS = {
    word: kind
    for kind, words in {
        SensorType.CONTACT: "door window opening reed magnet",
        SensorType.MOTION: "pir movement",
        SensorType.POWER: "plug smart_plug power_meter",
        SensorType.OCCUPANCY: "bed chair pressure pressure_mat",
        SensorType.SMOKE: "fire smoke_alarm",
        SensorType.GAS: "co carbon_monoxide",
        SensorType.LEAK: "water water_leak flood moisture",
        SensorType.SOS: "panic panic_button sos_button pendant",
    }.items()
    for word in words.split()
}


def _watts(text: str) -> float:
    text = fold(text)
    return parse_number(re.sub(r"k?w(?:atts?)?$", "", text)) * (1000 if "kw" in text else 1)


def _ordered(area: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    x0, y0, x1, y1 = area
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _spot_alone(value: Any) -> Any:
    return {"at": value} if isinstance(value, list) else value


Topic = Annotated[Exact, matching(r"[^+#\0]+", "must be one topic, with no + or #")]
Entity = Annotated[
    str, from_text(fold), matching(r"[a-z0-9_]+\.[a-z0-9_]+", "is not a Home Assistant entity id")
]
RosTopic = Annotated[
    Exact, matching(r"(?a)(?:~?/)?[A-Za-z_]\w*(?:/[A-Za-z_]\w*)*", "is not a ROS topic")
]
Host = Annotated[
    Words,
    matching(
        r"[\w.-]+|[0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*",
        "must be a host name or address alone",
    ),
]
_COMMAS = BeforeValidator(comma_separated)


class Sensor(Section):
    type: Annotated[SensorType, choice({kind.value: kind for kind in SensorType}, _SYNONYMS)]
    room: RoomName = ""  # only an SOS button, which may be worn, can do without
    object: Text = ""  # what it senses, in the activity library's words
    exit: Flag = False
    on_above: Annotated[float, from_text(_watts), within(0, 100_000)] = 10.0
    off_after: Delay = 5 * MINUTE
    invert: Flag = False
    silent_after: Period | None = None  # it is unavailable after this long with no message
    mqtt: Topic = ""
    field: Exact = ""  # the JSON key, if not the usual one
    entity: Entity = ""
    ros: RosTopic = ""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.room and self.type is not SensorType.SOS:
            raise EntryError("`room` is missing. For example, `room: kitchen`.")
        if self.exit and self.type is not SensorType.CONTACT:
            raise EntryError(
                f"`exit: true` is for a door's contact sensor, and this one is {self.type}. "
                "For example, `{type: contact, room: hall, exit: true}`.",
                "exit",
            )
        return self

    @property
    def shows_life(self) -> bool:
        return self.type in _LIVELY and not self.exit


Spot = Annotated[tuple[Number, Number], _COMMAS]
Area = Annotated[tuple[Number, Number, Number, Number], _COMMAS, AfterValidator(_ordered)]


class Room(Section):
    """`at` is a free spot, and `area` the corners x0, y0, x1, y1, in metres on the map."""

    at: Spot | None = None
    area: Area | None = None


class Place(Section):
    """A free spot on the map to which the robot can lead the person."""

    at: Spot
    room: RoomName = ""


class Robot(Section):
    dock: Annotated[tuple[Number, Number, Number], _COMMAS]  # x and y in metres, heading in radians
    night: Range = ClockRange(time(22), time(7))  # it drives then only for an alert


class Mqtt(Section):
    host: Host
    tls: Flag = False
    port: Port = Field(default_factory=lambda given: 8883 if given.get("tls") else 1883)
    username: Exact = ""
    password: SecretText = ""
    ca_file: FilePath | None = None
    base_topic: Annotated[Topic, AfterValidator(lambda topic: topic.rstrip("/"))] = "zigbee2mqtt"

    @model_validator(mode="after")
    def _encrypted_if_meant(self) -> Self:
        if self.ca_file and not self.tls:
            raise EntryError("`ca_file` does nothing without TLS. Add `tls: true`.", "ca_file")
        return self


class HomeAssistant(Section):
    url: Annotated[
        Words,
        matching(
            r"(?:http|ws)s?://[^\s/@]+(?:/\S*)?",
            "must start with http:// or https://, and hold no password",
        ),
    ]
    token: SecretText


class Speaker(Section):
    room: Annotated[RoomName, Field(min_length=1)]
    mqtt: Topic = ""
    entity: Entity = ""  # a media player
    tts: Entity = ""  # the text-to-speech entity that speaks through it

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.mqtt) == bool(self.entity) or bool(self.entity) != bool(self.tts):
            raise EntryError(
                "a speaker needs either `mqtt`, or `entity` with `tts`. For example, "
                "`{room: hall, entity: media_player.hall, tts: tts.piper}`."
            )
        return self


class Home(Section):
    rooms: Annotated[
        dict[Words, Annotated[Room, BeforeValidator(_spot_alone)]], BeforeValidator(by_name)
    ] = Field(default_factory=dict)
    places: Named[Annotated[Place, BeforeValidator(_spot_alone)]] = Field(default_factory=dict)
    keep_out: tuple[Area, ...] = ()
    sensors: Named[Sensor] = Field(default_factory=dict)
    speakers: Named[Speaker] = Field(default_factory=dict)
    pets: Flag = False
    mqtt: Mqtt | None = None
    home_assistant: HomeAssistant | None = None
    map: FilePath | None = None
    robot: Robot | None = None
    model: FilePath | None = None  # a recogniser from `assist train`
    pictures: FilePath | None = None  # a folder, for the person's screen
    library: FilePath | None = None  # more activities

    @field_validator("sensors")
    @classmethod
    def _not_reserved(cls, sensors: dict[str, Sensor]) -> dict[str, Sensor]:
        for name in sensors:
            if name.startswith("@"):
                raise EntryError("logs keep names with @ for @ack and @taken. Leave it out.", name)
        return sensors
