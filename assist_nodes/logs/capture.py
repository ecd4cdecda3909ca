"""An MQTT capture, as `mosquitto_sub -F %j` or `-F %J` prints it."""

import json

from pydantic_core import from_json

from assist_nodes.logs.record import Record


def looks_like(line: str) -> bool:
    return line.lstrip().startswith("{") and '"topic"' in line and '"tst"' in line


def parse(line: str) -> Record:
    try:
        message = from_json(line.rstrip(", \t"))
        stamp, topic, payload = message["tst"], message["topic"], message["payload"]
        if not isinstance(payload, str):
            payload = "" if payload is None else json.dumps(payload)
    except ValueError:
        raise ValueError("it is not a whole JSON object") from None
    except (KeyError, TypeError):
        raise ValueError("a message needs tst, topic and payload") from None
    retained = message.get("retain") in (1, "1", "true")
    return Record(str(stamp).strip(), str(topic), payload, retained=retained)
