"""One MQTT 5 connection, driven from the caller's thread."""

import ssl
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from assist_nodes.careplan.model import Mqtt
from assist_nodes.careplan.secrets import expand
from assist_nodes.hubs import link
from assist_nodes.hubs.faults import HubError

_LARGEST_PACKET = 32_768  # the broker drops larger ones, so they cost us nothing
_SPOKEN_WITHIN = 5  # seconds that a broker may keep a message for a listener that is away
_NO_LISTENER = 0x10
_CONNECT = -1  # in place of a packet's id


class Message(NamedTuple):
    topic: str
    payload: str
    retained: bool


class Broker:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._messages: deque[Message] = deque()
        self._replies: dict[int, Any] = {}
        client.on_message = lambda _client, _data, got: self._messages.append(
            Message(got.topic, got.payload.decode(errors="replace"), bool(got.retain))
        )
        client.on_connect = lambda _client, _data, _flags, code, _extra: self._keep(_CONNECT, code)
        reply: Callable[..., None] = lambda _c, _d, mid, code, _extra: self._keep(mid, code)  # noqa: E731
        client.on_subscribe = client.on_unsubscribe = client.on_publish = reply

    def subscribe(self, topics: Iterable[str]) -> list[str]:
        """Return the topics that were refused, once the retained messages have all come."""
        wanted = list(topics)
        codes = self._reply(self._client.subscribe([(topic, 0) for topic in wanted])[1])
        # Retained messages follow the acknowledgement, so make one more round trip.
        self._reply(self._client.unsubscribe("elder_assist/unused")[1])
        return [topic for topic, code in zip(wanted, codes, strict=True) if code.is_failure]

    def receive(self, *, wait: bool = True) -> Iterator[Message]:
        if wait and not self._messages:
            self._turn()
        while self._messages:
            yield self._messages.popleft()

    def publish(self, topic: str, text: str) -> None:
        properties = Properties(PacketTypes.PUBLISH)  # type: ignore[no-untyped-call]
        properties.MessageExpiryInterval = _SPOKEN_WITHIN
        code = self._reply(self._client.publish(topic, text, qos=1, properties=properties).mid)
        if code.is_failure or code.value == _NO_LISTENER:
            raise HubError(f"the broker says: {code}")

    def await_welcome(self) -> None:
        if (code := self._reply(_CONNECT)).is_failure:
            raise HubError(f"the broker says: {code}")

    def _keep(self, mid: int, reply: Any) -> None:
        self._replies[mid] = reply

    def _reply(self, mid: int | None) -> Any:
        deadline = time.monotonic() + link.REACH_WITHIN
        while mid is None or mid not in self._replies:
            if time.monotonic() > deadline:
                raise HubError("no answer")
            self._turn()
        return self._replies.pop(mid)

    def _turn(self) -> None:
        if self._client.loop(link.POLL) and not self._replies:
            raise HubError("the connection was closed or fell silent")


@contextmanager
def connect(settings: Mqtt, largest_packet: int = _LARGEST_PACKET) -> Iterator[Broker]:
    """A clean session: nothing from before it is delivered late."""
    client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5, reconnect_on_failure=False)
    client.connect_timeout = link.REACH_WITHIN
    if settings.username or settings.password:
        client.username_pw_set(settings.username, expand(settings.password) or None)
    if settings.tls:
        client.tls_set_context(ssl.create_default_context(cafile=settings.ca_file))
    properties = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
    properties.MaximumPacketSize = largest_packet
    broker = Broker(client)
    try:
        client.connect(settings.host, settings.port, link.HEARTBEAT, properties=properties)
        broker.await_welcome()
        yield broker
    finally:
        client.disconnect()
        client.on_message = client.on_connect = None  # paho closes its sockets when it is freed
        client.on_subscribe = client.on_unsubscribe = client.on_publish = None
