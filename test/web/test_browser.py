"""The pages in real Chromium. With SCREENSHOTS set to a folder, it keeps a picture of each."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from assist_nodes.web.devices import Role
from test.support.servers import wait_for
from test.support.site import serving

SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1200, "height": 800}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


@pytest.fixture(params=SIZES)
def device(request, browser, site):
    context, errors = browser.new_context(viewport=SIZES[request.param]), []

    def pair(role=Role.CAREGIVER):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line))
        page.goto(site.link(role))
        page.get_by_role("button").click()
        page.look = lambda name: look(page, f"{name}-{request.param}")
        return page

    yield pair
    context.close()
    assert not errors


def look(page, name):
    page.wait_for_load_state()
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
        "it scrolls sideways"
    )
    found = Axe().run(page, options=WCAG_AA)
    assert not found.violations_count, found.generate_report()


def test_a_questionnaire_makes_a_reminder_that_fires(site, device):
    site.until(site.at("11:00"))
    page, before = device(), site.care.read_text()
    page.get_by_role("link", name="Plan").click()
    page.look("plan")
    page.get_by_role("link", name="Add medication reminder").click()
    page.get_by_label("What shall we call it?").fill("<b>Iron</b>: #1")
    page.get_by_label("What time should Mum take it?").fill("09:00")
    page.get_by_label("Which sensor is on the box?").select_option("pillbox")
    page.get_by_label("Where is it kept?").fill("kitchen table")
    page.get_by_label("First").select_option("neighbour")
    page.look("questions")
    page.get_by_role("button", name="See what it would have done").click()
    expect(page.get_by_role("alert")).to_contain_text("overlap")
    page.get_by_label("What time should Mum take it?").fill("14:00")
    page.get_by_role("button", name="See what it would have done").click()
    expect(page.get_by_role("heading", name="<b>Iron</b>: #1")).to_be_visible()
    page.look("preview")
    assert site.care.read_text() == before
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert set(before.splitlines()) < set(site.care.read_text().splitlines())
    assert [backup.read_text() for backup in site.care.parent.glob("*.bak")] == [before]

    wait_for(lambda: "<b>Iron</b>: #1" in site.loop.desk.plan.medications, "the edit")
    site.until(site.at("14:00") + 1)
    assert [p.time for p in site.decisions("prompt", "<b>Iron</b>: #1")] == [site.at("14:00")]
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("it is time for your <b>Iron</b>: #1")).to_be_visible()
    page.look("history")


def test_an_alert_appears_and_acknowledging_it_stops_the_calls(site, device):
    site.until(site.at("12:00"))
    page = device()
    expect(page.get_by_role("heading", name="All is well")).to_be_visible()
    expect(page.get_by_text("Taken: box opened")).to_be_visible()
    page.look("well")
    site.until(site.at("02:18", day=1))
    expect(page.get_by_role("heading", name="Mum may need you")).to_be_visible()
    page.look("alert")
    page.get_by_role("button", name="Acknowledge night wandering").click()
    expect(page.get_by_text("Calls are paused until 03:18")).to_be_visible()
    site.until(site.at("03:00", day=1))
    assert [call.to for call in site.decisions("notify", "night wandering")] == ["daughter"]

    expect(page.get_by_role("heading", name="All is well")).to_be_visible()
    site.frozen = True
    expect(page.get_by_role("heading", name="Cannot reach the assistant")).to_be_visible()
    expect(page.get_by_text("All is well")).to_be_hidden()
    page.look("lost")
    site.frozen = False
    expect(page.get_by_role("heading", name="All is well")).to_be_visible()


def test_the_person_answers_on_their_screen(site, device):
    (pictures := site.care.parent / "pictures").mkdir()
    Image.new("RGB", (300, 200), "teal").save(pictures / "Morning pills.png")
    with (site.care.parent / "home.yaml").open("a") as home:
        home.write("\npictures: pictures\n")
    site.until(site.at("07:59"))
    wait_for(lambda: site.loop.desk.plan.home.pictures, "the edit")
    screen = device(Role.SCREEN)
    expect(screen.get_by_role("heading", name="Monday morning")).to_be_visible()
    screen.look("screen-idle")
    site.until(site.at("08:00") + 1)
    expect(screen.get_by_text("time for your morning pills")).to_be_visible()
    expect(screen.get_by_role("img", name="Morning pills")).to_have_js_property("naturalWidth", 300)
    screen.look("screen")
    site.until(site.at("08:05"))
    assert site.decisions("dose", "morning pills")
    expect(screen.get_by_text("time for your morning pills")).to_be_hidden()

    page = device()
    page.get_by_role("link", name="Actions").click()
    page.get_by_label("Say something to Mum").fill("Coming at <i>3</i> & bringing cake")
    page.look("actions")
    page.get_by_role("button", name="Say it").click()
    screen.bring_to_front()
    expect(screen.get_by_text("Coming at <i>3</i> & bringing cake")).to_be_visible()
    screen.context.set_offline(True)
    screen.get_by_role("button", name="Help").click()
    with screen.expect_response(lambda answer: answer.request.method == "POST"):
        screen.context.set_offline(False)
    site.until(site.at("08:06"))
    assert [call.to for call in site.decisions("notify", "call for help")] == ["daughter"]
    page.goto(f"{site.url}/devices")
    page.look("devices")
