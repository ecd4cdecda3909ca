import csv
import re
import time
from html.parser import HTMLParser

import pytest
import requests

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.web import devices
from assist_nodes.web.app import make_app
from assist_nodes.web.devices import Role
from test.support.site import serving


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


pytestmark = pytest.mark.filterwarnings("ignore:Duplicate Operation ID")


def every_route(site):
    paths = make_app(site.loop.desk, lambda: site.web).openapi()["paths"]
    return [(m.upper(), re.sub(r"{\w+}", "page.css", path)) for path in paths for m in paths[path]]


def test_every_route_refuses_a_caller_who_is_not_logged_in(site):
    routes = every_route(site)
    assert len(routes) > 20
    for method, path in routes:
        answer = requests.request(method, site.url + path, allow_redirects=False)
        assert answer.status_code == (404 if path.startswith("/a/") else 401), (method, path)
        assert "Mum" not in answer.text


def test_the_persons_screen_cannot_reach_the_caregivers_pages(site):
    screen = site.client(Role.SCREEN)
    ((name, key),) = screen.cookies.items()
    screen.cookies.set(name.replace("screen", "caregiver"), key)
    reached = {
        path
        for method, path in every_route(site)
        if screen.request(method, site.url + path, data={"token": screen.token}).status_code != 401
    }
    assert reached == {"/screen", "/picture", "/static/page.css", "/a/page.css"}


def test_a_post_needs_the_devices_own_token(site):
    mine, theirs = site.client(), site.client()
    for method, path in every_route(site):
        if method == "POST" and path not in ("/pair", "/screen", "/a/page.css"):
            for token in ("", theirs.token, "é"):
                assert mine.post(site.url + path, {"token": token}).status_code == 403, path
    assert mine.submit("message", text="x" * 30_000).status_code == 413


def test_a_pairing_link_works_once_and_not_on_a_get_or_late(site, monkeypatch):
    link = site.link()
    assert not requests.get(link).cookies
    cookie = requests.post(link, allow_redirects=False).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert requests.post(link).status_code == 401
    link = site.link()
    monkeypatch.setattr(devices, "LINK_LASTS", 0.01)
    time.sleep(0.02)
    assert requests.post(link).status_code == 401


def test_guessing_is_cut_off_but_paired_devices_carry_on(site):
    client = site.client()
    answers = [requests.post(f"{site.url}/pair?key={n}").status_code for n in range(25)]
    assert answers == [401] * 20 + [429] * 5
    assert client.get(f"{site.url}/now").ok


def test_a_device_can_be_invited_and_signed_out(site):
    client, other = site.client(), requests.Session()
    link = re.search(r'readonly value="(.*?)"', client.submit("devices", name="Tom").text)[1]
    assert other.post(link).url.endswith("/now")
    page = client.get(f"{site.url}/devices").text
    client.submit("devices", forget=re.search(r'Tom.*?name="forget" value="(\w+)"', page, re.S)[1])
    assert other.get(f"{site.url}/now").status_code == 401


def test_a_dose_marked_as_given_is_not_prompted_and_the_record_can_be_mended(site):
    site.until(site.at("07:30"))
    client = site.client()
    episode = re.search(r'name="episode" value="(.*?)"', client.get(f"{site.url}/now").text)[1]
    assert "Taken: caregiver confirmed" in client.submit("dose", episode=episode, taken="yes").text
    assert "Missed: caregiver confirmed" in client.submit("dose", episode=episode, taken="no").text
    site.until(site.at("09:00"))
    assert not site.decisions("prompt", "morning pills")
    assert client.submit("dose", episode="medication/x/nan", taken="yes").status_code == 409


def test_a_pause_has_an_end_and_can_be_called_off(site):
    client = site.client()
    for unclear in ("", "05:59"):
        assert client.submit("pause", reason="outing", until=unclear).status_code == 400
    assert (
        "outing until <strong>15:30" in client.submit("pause", reason="outing", until="15:30").text
    )
    assert "refill until <strong>06:20" in client.submit("pause", reason="refill").text
    assert "outing until" not in client.submit("pause", reason="outing", end="now").text


def test_an_offline_sensor_is_never_all_well(site):
    lost = Reading(0.0, "front door", Level.UNAVAILABLE)
    site.loop.desk.soon(lambda: site.loop.feed("sensing", site.loop.time, [lost])).result()
    page = site.client().get(f"{site.url}/now").text
    assert "All is well" not in page and "The front door sensor is offline." in page


def test_the_export_is_safe_in_a_spreadsheet(site):
    client = site.client()
    client.submit("message", text="=SUM(A1)")
    text = client.get(f"{site.url}/history.csv").content.decode("utf-8-sig")
    assert [row["text"] for row in csv.DictReader(text.splitlines())] == ["'=SUM(A1)"]


class Fields(HTMLParser):
    """The fields that a browser would send back untouched."""

    def __init__(self):
        super().__init__()
        self.form, self.choices = {}, None

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.form.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag == "select":
            self.choices = self.form.setdefault(given["name"], [])
            self.choices.append(None)
        elif tag == "option" and ("selected" in given or self.choices[-1] is None):
            self.choices[-1] = given["value"]


def form_of(client, site, **query):
    (fields := Fields()).feed(client.get(f"{site.url}/questions", params=query).text)
    return fields.form


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("medication", "morning pills"),
        ("exit", "night wandering"),
        ("reminder", "lunch"),
        ("left_on", "stove left on"),
        ("inactivity", "no movement"),
        ("contact", "daughter"),
    ],
)
def test_a_questionnaire_left_as_it_is_changes_nothing(site, kind, name):
    client, before = site.client(), site.care.read_text()
    assert (
        "Saved"
        in client.submit(
            "questions", step="save", **form_of(client, site, kind=kind, editing=name)
        ).text
    )
    assert site.care.read_text() == before


def test_the_wandering_questionnaire_is_previewed_on_the_homes_own_history(site):
    site.until(site.at("05:00", day=1))
    client = site.client()
    form = form_of(client, site, kind="exit", editing="night wandering")
    form |= {"call_after": "15", "emergency.contact": "neighbour", "emergency.after": "60"}
    page = client.submit("questions", **form).text
    assert re.findall(r"<td>(\d+)</td>", page) == ["1", "1", "2", "1"]
    client.submit("questions", step="save", **form)
    alert = load_plan(site.care).alerts["night wandering"]
    assert (alert.call_after, alert.emergency.after) == (900, 3600)
    assert "# where to look first" in site.care.read_text()
    assert "someone else has just changed" in client.submit("questions", step="save", **form).text


def test_a_rule_is_removed_and_a_contacts_address_is_never_shown(site):
    client = site.client()
    form = form_of(client, site, kind="reminder", editing="lunch")
    client.submit("questions", step="save", remove="yes", **form)
    form = form_of(client, site, kind="contact") | {
        "name": "Tom",
        "notify": "json://127.0.0.1/s3cret",
    }
    pages = [
        client.submit("questions", **form | {"phone": "911"}).text,
        client.submit("questions", **form).text,
    ]
    pages.append(client.get(f"{site.url}/questions?kind=contact&editing=Tom").text)
    plan = load_plan(site.care)
    assert not plan.reminders and plan.contacts["Tom"].notify == ("json://127.0.0.1/s3cret",)
    assert "cannot be saved" in pages[0] and not any("s3cret" in page for page in pages)
