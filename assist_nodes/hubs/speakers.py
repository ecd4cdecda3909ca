"""Says a prompt through the home's room speakers."""

import threading
import time
from collections.abc import Callable

from assist_nodes.careplan.model import Home, Speaker
from assist_nodes.careplan.names import fold
from assist_nodes.hubs import broker, hass
from assist_nodes.hubs.faults import HubError, explained

HAND_OVER_WITHIN = 3.0  # later than this, the prompt may no longer be true
TIME_LIMIT = 10.0  # Home Assistant may answer only when the speech has been made


class Speakers:
    """Each prompt makes its own connection, so nothing can wait in a queue to be said late."""

    def __init__(self, home: Home, log: Callable[[str], None]) -> None:
        self._home, self._log = home, log
        self._closed = False

    def say(self, text: str, room: str) -> bool:
        """Use the speakers of `room`, or all if it has none. True if any of them took the text."""
        every = self._home.speakers
        near = {name: one for name, one in every.items() if fold(one.room) == fold(room)}
        began, taken = time.monotonic(), threading.Event()
        threads = [
            threading.Thread(target=self._try, args=(name, one, text, began, taken), daemon=True)
            for name, one in (near or every).items()
            if not self._closed
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(max(0.0, began + TIME_LIMIT - time.monotonic()))
        return taken.is_set()

    def close(self) -> None:
        """Hand nothing more to a speaker."""
        self._closed = True

    def _try(
        self, name: str, one: Speaker, text: str, began: float, taken: threading.Event
    ) -> None:
        try:
            (self._publish if one.mqtt else self._speak)(one, text, began)
        except HubError as error:
            self._log(f"the speaker {name} did not take a prompt: {error}")
        else:
            taken.set()

    def _publish(self, speaker: Speaker, text: str, began: float) -> None:
        if not (settings := self._home.mqtt):
            raise HubError("the home has no `mqtt`")
        with explained(settings.password), broker.connect(settings) as connection:
            self._check_in_time(began)
            connection.publish(speaker.mqtt, text)

    def _speak(self, speaker: Speaker, text: str, began: float) -> None:
        if not (settings := self._home.home_assistant):
            raise HubError("the home has no `home_assistant`")
        with explained(settings.token), hass.connect(settings) as connection:
            # The service reports success for entities that are missing or unavailable.
            connection.call("subscribe_entities", entity_ids=[speaker.entity, speaker.tts])
            while not (event := connection.receive().get("event")):
                self._check_in_time(began)
            for entity in (speaker.entity, speaker.tts):
                if event["a"].get(entity, {}).get("s", "unavailable") == "unavailable":
                    raise HubError(f"{entity} is missing or unavailable")
            self._check_in_time(began)
            connection.call(
                "call_service",
                within=TIME_LIMIT,
                domain="tts",
                service="speak",
                target={"entity_id": speaker.tts},
                service_data={"media_player_entity_id": speaker.entity, "message": text},
            )

    def _check_in_time(self, began: float) -> None:
        if self._closed or time.monotonic() - began > HAND_OVER_WITHIN:
            raise HubError("the hub answered too late")
