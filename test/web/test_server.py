import logging
import socket
import time

import pytest
import requests

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.events.base import DAY, HOUR
from assist_nodes.outbox.links import make_link, signing_key
from assist_nodes.web.server import WebServer
from test.support.calls import plan_with
from test.support.receivers import free_port, wait_for

EPISODE = "alert/night/1801000000.000"


class Site:
    def __init__(self, folder):
        self.folder, self.asked, self.answer = folder, [], lambda: True
        self.server = WebServer(self, self.move().web)  # it stands at the desk itself

    def move(self):
        self.port = free_port()
        web = f"web: {{port: {self.port}, url: 'https://Dad.example/care'}}"
        self.plan = plan_with(self.folder, web)
        return self.plan

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def link(self, rule="night", episode=EPISODE, age=0):
        link = make_link(self.plan, signing_key(self.folder), rule, episode, time.time() - age)
        return link.replace("https://Dad.example", f"http://127.0.0.1:{self.port}")

    def acknowledge(self, ack):
        self.asked.append((ack.rule, ack.episode))
        return self.answer()


@pytest.fixture
def idle(tmp_path):
    site = Site(tmp_path)
    yield site
    site.server.stop()
    assert not site.listening()


@pytest.fixture
def site(idle):
    idle.server.start()
    wait_for(idle.listening)
    return idle


def test_a_get_only_shows_the_button_and_a_post_acknowledges(site, caplog):
    caplog.set_level(logging.DEBUG)
    link = site.link()
    shown = requests.get(link)
    assert (requests.head(link).status_code, site.asked) == (200, [])
    assert '<form method="post"><button>Acknowledge</button>' in shown.text
    assert shown.headers["Cache-Control"] == "no-store"
    assert "Set-Cookie" not in shown.headers
    assert "<h1>Acknowledged" in requests.post(link).text
    assert "<h1>Acknowledged" in requests.post(link.replace("/care", "")).text
    assert site.asked == [("night", EPISODE)] * 2
    served = [record for record in caplog.records if not record.name.startswith("urllib3")]
    assert link[-32:] not in str([record.getMessage() for record in served])


def test_the_page_says_what_happens_next(site):
    calls = Calls()
    calls.acknowledge(0.0, Reach.ROUNDS, pause=0.0)
    assert calls.due == HOUR
    assert "pause for 1 hour" in requests.post(site.link()).text
    assert "Nobody else" in requests.post(site.link("pendant", "alert/pendant/1.000")).text
    dose = site.link("pills", "medication/pills/1.000")
    assert "does not record it as taken" in requests.post(dose).text


def test_it_never_claims_an_acknowledgement_that_did_not_count(site):
    def silence():
        raise TimeoutError

    site.answer = lambda: False
    assert "<h1>Nothing to acknowledge" in requests.post(site.link()).text
    site.answer = silence
    answer = requests.post(site.link())
    assert (answer.status_code, "Try again" in answer.text) == (503, True)


def test_a_bad_link_acknowledges_nothing(site):
    assert requests.post(site.link(age=DAY + 1)).status_code == 410
    for link in (site.link()[:-8], site.link() + "é", site.link()[:-32]):
        assert requests.post(link).status_code == 404
    assert requests.get(f"http://127.0.0.1:{site.port}/docs").status_code == 404
    assert site.asked == []


def test_only_its_own_names_are_answered(site):
    statuses = {"dad.example": 200, "localhost:1": 200, "dad.example.net": 400, "[": 400, "": 400}
    for host, status in statuses.items():
        assert requests.post(site.link(), headers={"Host": host}).status_code == status
    assert len(site.asked) == 2


def test_names_stay_text(site):
    assert "<h1>Dad: &lt;b&gt;x</h1>" in requests.get(site.link("<b>x", "e")).text


def test_a_busy_port_is_reported_and_retried(idle):
    with socket.create_server(("127.0.0.1", idle.port)):
        idle.server.start()
        assert "in use" in wait_for(idle.server.problems)["web page"]
    wait_for(lambda: not idle.server.problems())
    assert requests.get(idle.link()).ok


def test_an_edit_moves_it_to_another_port(site):
    site.server.use(site.move().web)
    wait_for(site.listening)
    assert requests.get(site.link()).ok
