"""The pages on the simulated story day, whose time moves only when a test says so."""

import re
import shutil
import threading
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

import requests

from assist_nodes.care.wording import local_date
from assist_nodes.careplan.clocks import parse_clock
from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.schedule import instant
from assist_nodes.events.base import DAY, NEVER
from assist_nodes.events.decisions import Decision
from assist_nodes.pipeline.drive import drive
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.world import SimulatedHome, default_start
from assist_nodes.web.devices import Devices, Role, address, pairing_link
from assist_nodes.web.served_loop import ServedLoop
from assist_nodes.web.server import WebServer, rehearsal_web
from test.support.servers import listening, wait_for


class OverError(Exception):
    pass


class Site:
    def __init__(self, folder, story):
        shutil.copytree(CONFIG / "maps", folder / "maps")
        shutil.copy(CONFIG / "home.yaml", folder)
        self.care = folder / "care.yaml"
        shutil.copy(CONFIG / "care.yaml", folder)
        self.plan, self.web, self.made = load_plan(self.care), rehearsal_web(), []
        self.url, self.start = address(self.web), default_start(self.plan)
        self.home = SimulatedHome(self.plan, seed=0, start=self.start, story=story)
        self.loop = ServedLoop(self.care, folder / "state")
        self.server = WebServer(self.loop.desk, self.web)
        self.may_say, self.frozen, self.over = self.loop.may_say, False, False
        self._until, self._waiting = self.start, False

    def at(self, clock, day=0):
        zone = self.plan.person.timezone
        return instant(local_date(self.start, zone) + timedelta(day), parse_clock(clock), zone)

    def until(self, moment):
        self._until, self._waiting = moment, False
        wait_for(lambda: self._waiting and self.loop.time >= moment, "the simulation", 1200)

    def decisions(self, kind, rule):
        return [e for e in self.made if (e.kind, e.rule) == (kind, rule)]

    def link(self, role=Role.CAREGIVER):
        return pairing_link(self.web, Devices(self.loop.desk.folder).invite(role, role))

    def client(self, role=Role.CAREGIVER):
        """A paired HTTP session, with `submit` to post a form as its pages would."""
        session = requests.Session()
        page = session.post(self.link(role))
        page = session.get(f"{self.url}/actions") if role is Role.CAREGIVER else page
        session.token = re.search(r'name="token" value="(\w+)"', page.text)[1]
        session.submit = lambda path, **form: session.post(
            f"{self.url}/{path}", {"token": session.token, **form}
        )
        return session

    def next_wake(self):
        return min(self.loop.next_wake(), self._until if self.loop.time < self._until else NEVER)

    def step(self, now, inputs):
        made = self.loop.step(now, inputs)
        self.made += [event for event in made if isinstance(event, Decision)]
        while self.loop.time >= self._until and not self.over:
            self.loop.desk.robot_at = self.home.robot_pose.point
            threading.Event().wait(0.02) if self.frozen else self.loop.wait(0.02)
            self._waiting = True
        if self.over:
            raise OverError
        return made

    def run(self):
        with suppress(OverError):
            for _ in drive(self, self.home, start=self.start, until=self.start + 999 * DAY):
                pass


@contextmanager
def serving(folder, *, story=True):
    site = Site(folder, story)
    thread = threading.Thread(target=site.run, daemon=True)
    with closing(site.loop):
        thread.start()
        site.server.start()
        try:
            site.until(site.start)
            wait_for(lambda: listening(site.web.port), "the page")
            yield site
        finally:
            site.server.stop()
            site.over = True
            thread.join()
