import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import SimpleQueue
from urllib.parse import parse_qs, urlsplit

import pytest

from assist_nodes.events.talk import Outlook
from assist_nodes.outbox.weather import WeatherWatch
from test.support.scenario import make_plan
from test.support.servers import wait_for

ANSWER = {
    "current": {"time": "2027-02-01T08:00", "weather_code": 63, "temperature_2m": 45.5},
    "daily": {
        "time": ["2027-02-01", "2027-02-02", "2027-02-03"],
        "weather_code": [3, 66, None],
        "temperature_2m_max": [48, 31.2, None],
    },
}


@pytest.fixture
def source(tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(parse_qs(urlsplit(self.path).query))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(server.body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        place = "latitude: 51.50123, longitude: -0.1, units: F"
        url = f"http://127.0.0.1:{server.server_port}/v1/forecast"
        server.plan = make_plan(tmp_path, f"dialogue: {{weather: {{{place}, url: '{url}'}}}}")
        server.asked, server.body = [], json.dumps(ANSWER)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_it_asks_once_about_the_district_and_reports_what_is_known(source):
    watch = WeatherWatch((reports := SimpleQueue()).put)
    watch.poll(source.plan)
    watch.poll(source.plan)
    assert reports.get(timeout=20).outlooks == (
        Outlook("", "rain", 45.5),
        Outlook("2027-02-01", "cloudy", 48),
        Outlook("2027-02-02", "ice", 31.2),
    )
    (asked,) = source.asked
    assert (asked["latitude"], asked["temperature_unit"]) == (["51.50"], ["fahrenheit"])


@pytest.mark.parametrize("body", ["<html>", "[]", '{"current": {}, "daily": 3}'])
def test_nonsense_is_logged_and_not_reported(source, body, caplog):
    source.body, reports = body, []
    WeatherWatch(reports.append).poll(source.plan)
    wait_for(lambda: "cannot be fetched" in caplog.text, "a warning")
    assert reports == []
