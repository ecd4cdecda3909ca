"""A real Home Assistant on loopback. Import the `home_assistant` fixture to use it.

`make homeassistant-test` runs every test that has "home_assistant" in its name or its file's.
"""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from assist_nodes.careplan.model import HomeAssistant as Settings
from assist_nodes.hubs.hass import connect
from test.support.servers import free_port, frozen, wait_for

# `switch("front_door", True)` opens binary_sensor.front_door. `demo` brings the speakers.
_CONFIGURATION = """
http: {server_host: 127.0.0.1, server_port: PORT}
demo:
input_boolean: {front_door: {}, pills: {}, hall: {}}
template:
  - binary_sensor:
"""
_SENSOR = """\
      - name: {name}
        unique_id: {name}
        device_class: {kind}
        state: "{{{{ is_state('input_boolean.{name}', 'on') }}}}"
"""
_SENSORS = {"front_door": "door", "pills": "opening", "hall": "motion"}
SPEAKER = {"entity": "media_player.living_room", "tts": "tts.demo_tts"}


class HomeAssistant:
    def __init__(self, program, folder):
        self._program, self._folder, self._process = program, folder, None
        port = free_port()
        self.url, self.token = f"http://127.0.0.1:{port}", ""
        sensors = "".join(_SENSOR.format(name=name, kind=kind) for name, kind in _SENSORS.items())
        text = _CONFIGURATION.replace("PORT", str(port)) + sensors
        (folder / "configuration.yaml").write_text(text)

    @property
    def settings(self):
        """The home's `home_assistant` entry. As JSON it is also YAML."""
        return {"url": self.url, "token": self.token}

    def start(self):
        with (self._folder / "output").open("a") as log:
            command = [self._program, "--config", self._folder, "--skip-pip"]
            # Not our environment, which points at ROS's libraries.
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env={})
        wait_for(self._running, f"Home Assistant to start in {self._folder}", seconds=240)

    def stop(self):
        self._process.terminate()
        self._process.wait(120)

    def frozen(self):
        return frozen(self._process)

    def switch(self, name, on):
        service = f"services/input_boolean/turn_{'on' if on else 'off'}"
        self.api(service, {"entity_id": f"input_boolean.{name}"})
        state = "on" if on else "off"
        wait_for(lambda: self.state(f"binary_sensor.{name}")["state"] == state, f"{name} {state}")

    def set_state(self, entity, state, **attributes):
        """Any entity can be made this way, but it does not outlive a restart."""
        self.api(f"states/{entity}", {"state": state, "attributes": attributes})

    def state(self, entity):
        return self.api(f"states/{entity}")

    def call(self, kind, **fields):
        with connect(Settings(**self.settings)) as connection:
            return connection.call(kind, **fields)

    def api(self, path, body=None):
        return self._request(f"api/{path}", body and json.dumps(body))

    def _request(self, path, text):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = Request(f"{self.url}/{path}", text and text.encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)

    def _running(self):
        assert self._process.poll() is None, (self._folder / "output").read_text()
        with suppress(OSError):
            if not self.token:
                self._make_owner()
            return self.api("config")["state"] == "RUNNING"

    def _make_owner(self):
        client = {"client_id": f"{self.url}/"}
        user = {"name": "Owner", "username": "owner", "password": "for the test", "language": "en"}
        code = self.api("onboarding/users", client | user)["auth_code"]
        grant = urlencode(client | {"grant_type": "authorization_code", "code": code})
        self.token = self._request("auth/token", grant)["access_token"]
        self.token = self.call("auth/long_lived_access_token", client_name="assist", lifespan=1)


@pytest.fixture(scope="module")
def home_assistant(tmp_path_factory):
    if not (program := os.environ.get("HASS_PROGRAM")):
        pytest.skip("Home Assistant runs only under `make homeassistant-test`")
    # Whatever its configuration says, it tries to reach the internet.
    routes = Path("/proc/net/route").read_text().splitlines()[1:]
    assert not routes, "Home Assistant must run in a network namespace with only loopback"
    hub = HomeAssistant(program, tmp_path_factory.mktemp("home-assistant"))
    try:
        hub.start()
        yield hub
    finally:
        hub.stop()
