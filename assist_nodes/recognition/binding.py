"""Fits a trained model to a care plan, whose names for the sensors may not be the log's."""

from collections.abc import Mapping

from assist_nodes.careplan.model import CarePlan, Sensor
from assist_nodes.careplan.names import fold_key
from assist_nodes.errors import InputError
from assist_nodes.library.loader import load_library
from assist_nodes.recognition.labels import everyday_name
from assist_nodes.recognition.model import Model
from assist_nodes.recognition.store import load_model

_LEAST_SHARE = 2 / 3  # of the model's sensors that the home must have


def names_in_logs(sensors: Mapping[str, Sensor]) -> dict[str, str]:
    """The plan's sensors, by each folded name that a log may give them."""
    aliases = {
        alias: name
        for name, sensor in sensors.items()
        for alias in (
            f"sensor.{name}",
            f"binary_sensor.{name}",
            sensor.mqtt.removeprefix("zigbee2mqtt/"),
            sensor.entity,
        )
        if alias
    }
    return {fold_key(alias): name for alias, name in (aliases | {n: n for n in sensors}).items()}


def channel_numbers(model: Model, sensors: Mapping[str, Sensor]) -> dict[str, int]:
    names = names_in_logs(sensors)
    found = (names.get(fold_key(channel.name)) for channel in model.channels)
    return {name: number for number, name in enumerate(found) if name}


def plans_model(plan: CarePlan) -> Model | None:
    """The model that the plan names, if any. Raises InputError if the plan cannot use it."""
    if (path := plan.home.model) is None:
        return None
    model = load_model(path)
    known = set(channel_numbers(model, plan.home.sensors).values())
    missing = [channel.name for n, channel in enumerate(model.channels) if n not in known]
    if len(known) < _LEAST_SHARE * len(model.channels):
        raise InputError(
            f"the model seems to be of another home: the plan lacks {len(missing)} of its "
            f"{len(model.channels)} sensors, such as {', '.join(missing[:3])}. "
            "Train one on this home's log, with `assist train --plan`.",
            file=path,
        )
    library = load_library(plan.home.library)
    told = {everyday_name(label, library) for label in model.activities}
    for name, reminder in plan.reminders.items():
        if reminder.unless and (wanted := reminder.unless.activity) and wanted not in told:
            raise InputError(
                f"the reminder '{name}' waits for {wanted}, which the model never learnt. "
                f"Label some rows '{wanted}' and train again, or remove `model`.",
                file=path,
            )
    return model
