"""A real Mosquitto on loopback. Import the `mosquitto` or `secure_mosquitto` fixture to use it."""

import getpass
import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest
from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from test.support.servers import free_port, frozen, listening, wait_for

USERNAME, PASSWORD = "assist", "correct horse 'battery"


class Mosquitto:
    """A secure one wants TLS and a password. Retained messages outlive a restart."""

    def __init__(self, folder, *, secure=False):
        self._program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self._program:
            pytest.skip("Mosquitto is not installed")
        folder.mkdir(exist_ok=True)
        self._folder, self._process = folder, None
        self.port = free_port()
        self.ca_file = folder / "ca.pem" if secure else None
        lines = [
            f"user {getpass.getuser()}",
            f"persistence true\npersistence_location {folder}/",
            "set_tcp_nodelay true",
            f"listener {self.port} 127.0.0.1",
            *(self._secure() if secure else ["allow_anonymous true"]),
        ]
        (folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")

    @property
    def settings(self):
        """The home's `mqtt` entry. As JSON it is also YAML."""
        settings = {"host": "127.0.0.1", "port": self.port}
        if self.ca_file:
            settings |= {"username": USERNAME, "password": PASSWORD}
            settings |= {"tls": True, "ca_file": str(self.ca_file)}
        return settings

    def start(self):
        with (self._folder / "log").open("a") as log:
            command = [self._program, "-c", self._folder / "mosquitto.conf"]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for(lambda: listening(self.port), "Mosquitto to listen")

    def stop(self):
        self._process.send_signal(signal.SIGCONT)
        self._process.terminate()
        self._process.wait(20)

    def frozen(self):
        return frozen(self._process)

    def publish(self, topic, payload, *, retain=False):
        """Returns once the broker has the message. A dict or a list goes as JSON."""
        payload = json.dumps(payload) if isinstance(payload, dict | list) else payload
        with self.client() as client:
            client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(20)

    @contextmanager
    def client(self):
        client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        if self.ca_file:
            client.tls_set(str(self.ca_file))
            client.username_pw_set(USERNAME, PASSWORD)
        client.connect("127.0.0.1", self.port)
        client.loop_start()
        try:
            wait_for(client.is_connected, "the test's own client to connect")
            yield client
        finally:
            client.disconnect()
            client.loop_stop()

    @contextmanager
    def listener(self, topic):
        """A list that fills with the topic and the text of each message."""
        heard, ready = [], []
        with self.client() as client:
            client.on_message = lambda _c, _d, got: heard.append((got.topic, got.payload.decode()))
            client.on_subscribe = lambda *_: ready.append(True)
            client.subscribe(topic, qos=1)
            wait_for(lambda: ready, "the subscription")
            yield heard

    def _secure(self):
        key, passwords = self._folder / "key.pem", self._folder / "passwords"
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        names = "-subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
        for command in (
            [*request.split(), *names.split(), "-keyout", key, "-out", self.ca_file],
            ["mosquitto_passwd", "-b", "-c", passwords, USERNAME, PASSWORD],
        ):
            subprocess.run(command, check=True, capture_output=True)
        return [f"certfile {self.ca_file}", f"keyfile {key}", f"password_file {passwords}"]


def _running(broker):
    broker.start()
    yield broker
    broker.stop()


@pytest.fixture
def mosquitto(tmp_path):
    yield from _running(Mosquitto(tmp_path / "mosquitto"))


@pytest.fixture
def secure_mosquitto(tmp_path):
    yield from _running(Mosquitto(tmp_path / "secure-mosquitto", secure=True))
