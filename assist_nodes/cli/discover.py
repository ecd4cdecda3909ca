"""`assist discover`: draft the home's sensor list from its hub."""

from pathlib import Path
from typing import Annotated, Any

import typer

from assist_nodes.errors import InputError

_HUBS = ("mqtt", "home_assistant")


def command(
    care: Annotated[
        Path | None, typer.Argument(help="A plan or a home, even unfinished, that names the hub.")
    ] = None,
    mqtt: Annotated[str, typer.Option(metavar="HOST", help="Zigbee2MQTT's broker.")] = "",
    port: Annotated[int | None, typer.Option(help="Default: 1883, or 8883 with TLS.")] = None,
    username: Annotated[str, typer.Option(help="Its password is read from MQTT_PASSWORD.")] = "",
    tls: Annotated[bool, typer.Option("--tls", help="Encrypt the link to the broker.")] = False,
    ca_file: Annotated[Path | None, typer.Option(help="The broker's own authority.")] = None,
    base_topic: Annotated[str, typer.Option(help="Default: zigbee2mqtt.")] = "",
    home_assistant: Annotated[
        str, typer.Option(metavar="URL", help="Its token is read from HA_TOKEN.")
    ] = "",
) -> None:
    """Print a draft of the home's sensors, as YAML, from Zigbee2MQTT or Home Assistant."""
    from pydantic import ValidationError

    from assist_nodes.careplan.model import Home
    from assist_nodes.hubs.draft import draft
    from assist_nodes.hubs.faults import HubError
    from assist_nodes.hubs.survey import hass_sensors, zigbee_sensors

    given: dict[str, dict[str, Any]] = {}
    if mqtt:
        options = {
            "host": mqtt,
            "port": port,
            "tls": tls or bool(ca_file),
            "ca_file": ca_file and str(ca_file.absolute()),
            "username": username,
            "password": username and "${MQTT_PASSWORD}",
            "base_topic": base_topic,
        }
        given["mqtt"] = {key: value for key, value in options.items() if value}
    if home_assistant:
        given["home_assistant"] = {"url": home_assistant, "token": "${HA_TOKEN}"}
    if care and given:
        raise InputError("name the hub in a file or with options, not both")
    try:
        home = _hubs_in(care) if care else Home.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"the hub's {fault['loc'][-1]} {problem}") from None
    if not (home.mqtt or home.home_assistant):
        raise InputError("name a hub: for example, --mqtt localhost, or --home-assistant URL")
    try:
        hub = "the MQTT broker"
        found = zigbee_sensors(home.mqtt) if home.mqtt else []
        hub = "Home Assistant"
        found += hass_sensors(home.home_assistant) if home.home_assistant else []
    except HubError as error:
        raise InputError(f"{hub} gave no list of sensors: {error}") from None
    print(draft(found, given))


def _hubs_in(path: Path) -> Any:
    """A home with only the hubs of this file, so that the rest of it need not be valid yet."""
    from pydantic import ValidationError

    from assist_nodes.careplan.explain import explain
    from assist_nodes.careplan.loader import read_plan_tree
    from assist_nodes.careplan.model import Home
    from assist_nodes.careplan.validators import Context

    root = read_plan_tree(path)
    node = root.find(("home",))[1]
    hubs = {key: entry[1].plain() for key in _HUBS if (entry := node.entry(key))}
    try:
        return Home.model_validate(hubs, context=Context(node.file.absolute().parent))
    except ValidationError as error:
        raise explain(error, node) from None
