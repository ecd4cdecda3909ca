import logging
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from assist_nodes.events.base import DAY, HOUR
from assist_nodes.events.decisions import Kind
from assist_nodes.events.inputs import SendFailure
from assist_nodes.outbox.lane import Timing
from assist_nodes.outbox.links import read_token, signing_key
from assist_nodes.outbox.outbox import Outbox
from test.support.calls import Care, call, plan_with
from test.support.receivers import free_port, wait_for

QUICK = Timing(first_retry=0.05, longest_retry=0.1, longest_urgent_retry=0.1)


class Home:
    def __init__(self, folder, http):
        self.folder, self.care, self.reports = folder, Care(folder), []
        self.plan = plan_with(folder, ann=http.url("ann"), bob=http.url("bob"))
        self.outbox = None

    def start(self, timing=QUICK):
        self.stop()
        self.outbox = Outbox(self.plan, self.folder, self.reports.append, timing=timing)
        self.outbox.start()

    def stop(self):
        if self.outbox:
            self.outbox.stop()

    def decide(self, *events):
        self.outbox.hear(self.care.decide(*events))

    def statuses(self):
        with closing(sqlite3.connect(self.folder / "outbox.db")) as sql:
            return [
                row[0] for row in sql.execute("SELECT status FROM messages ORDER BY seq, place")
            ]


@pytest.fixture
def home(tmp_path, http):
    home = Home(tmp_path, http)
    yield home
    home.stop()


def heads(texts):
    return [text.partition("\n")[0] for text in texts]


def test_only_calls_are_sent_once_each_and_in_order(home, http):
    home.start()
    batch = home.care.decide(call("said", kind=Kind.PROMPT), *[call(str(n)) for n in range(10)])
    home.outbox.hear(batch)
    home.outbox.hear(batch)
    home.decide(call("over", kind=Kind.CLEAR), call("help", "bob", urgent=True))
    assert http.wait("ann", 11) == [*map(str, range(10)), "over"]
    assert http.wait("bob") == ["help"]
    assert [one.text for one in http.received if one.urgent] == ["help"]
    assert (home.reports, home.outbox.problems()) == ([], {})


def test_what_was_missed_is_read_from_the_journal(home, http):
    home.start()
    home.decide(call("one"))
    http.wait("ann")
    home.stop()
    home.care.decide(call("while down"))
    home.start()
    home.care.decide(call("in a gap"))
    home.decide(call("last"))
    assert http.wait("ann", 4) == ["one", "while down", "in a gap", "last"]


@pytest.mark.parametrize("damage", [b"", b"not a database" * 100])
def test_a_lost_file_resends_no_history(home, http, damage):
    home.care.decide(call("history"))
    (home.folder / "outbox.db").write_bytes(damage)
    home.start()
    home.decide(call("news"))
    assert http.wait("ann") == ["news"]
    assert ("outbox" in home.outbox.problems()) == bool(damage)


def test_a_batch_heard_before_the_first_start_is_sent(home, http):
    home.care.decide(call("history"))
    home.outbox = Outbox(home.plan, home.folder, home.reports.append)
    home.decide(call("news"))
    home.outbox.start()
    assert http.wait("ann") == ["news"]


def test_calls_go_on_after_cares_journal_is_lost(home, http):
    home.care.seq = 10**9
    home.start()
    home.decide(call("old"))
    http.wait("ann")
    home.stop()
    home.care.journal.close()
    for path in home.folder.glob("care.db*"):
        path.unlink()
    home.care = Care(home.folder)
    home.start()
    home.decide(call("new"))
    assert http.wait("ann", 2) == ["old", "new"]


def test_a_failure_is_reported_once_and_retried_across_a_restart(home, http):
    http.refuses = lambda _: True
    home.start()
    home.decide(call("help", episode="e", urgent=True))
    wait_for(lambda: len(http.tried) >= 2)
    assert "error 500" in home.outbox.problems()["calls to ann"]
    home.start()
    tried = len(http.tried)
    wait_for(lambda: len(http.tried) >= tried + 2)
    http.refuses = lambda _: False
    assert heads(http.wait("ann")) == ["help"]
    wait_for(lambda: not home.outbox.problems())
    fields = {"episode": "e", "to": "ann", "text": "help", "why": "Test.", "urgent": True}
    assert home.reports == [SendFailure(0.0, rule="night", concern="alert", **fields)]


def test_a_call_behind_a_failing_one_is_reported_without_waiting_for_the_retry(home, http):
    http.refuses = lambda _: True
    home.start(Timing(first_retry=HOUR))
    home.decide(call("first"))
    wait_for(lambda: home.reports)
    home.decide(call("over", kind=Kind.CLEAR), call("second"))
    wait_for(lambda: len(home.reports) == 2)
    assert [report.text for report in home.reports] == ["first", "second"]


@pytest.mark.parametrize(
    ("urls", "value", "problem"),
    [
        ([], "", "gives no URL"),
        ("${ANN_URL}", "", "ANN_URL is not set"),
        ("${ANN_URL}", "nonsense", "not a URL"),
        ("${ANN_URL}", "twilio://AC1:token@+15555550100/911?method=call", "short number"),
    ],
)
def test_a_contact_who_cannot_be_reached_is_reported(home, monkeypatch, urls, value, problem):
    monkeypatch.setenv("ANN_URL", value)
    monkeypatch.setattr("socket.socket.connect", None)
    home.plan = plan_with(home.folder, ann=urls)
    home.start()
    if urls:
        wait_for(home.outbox.problems)  # before any call
    home.decide(call("help"))
    assert wait_for(lambda: home.reports)[0].to == "ann"
    assert problem in wait_for(home.outbox.problems)["calls to ann"]


def test_an_edit_mends_a_waiting_call_at_once(home, http):
    good, home.plan = home.plan, plan_with(home.folder, ann="${UNSET_URL}")
    home.start(Timing(first_retry=HOUR))
    home.decide(call("help"))
    wait_for(lambda: home.reports)
    home.outbox.use(good)
    assert http.wait("ann") == ["help"]


def test_one_url_is_enough_and_the_other_is_a_problem(home, http):
    home.plan = plan_with(home.folder, ann=[f"json://127.0.0.1:{free_port()}", http.url("ann")])
    home.start()
    home.decide(call("one"), call("two"))
    assert http.wait("ann", 2) == ["one", "two"]
    assert home.reports == []
    assert home.outbox.problems()["calls to ann"].startswith("URL 1 (JSON): it was not sent")


def test_a_hanging_contact_is_reported_and_delays_no_other(home, http):
    home.plan = plan_with(home.folder, ann=http.url("ann") + "?rto=60", bob=http.url("bob"))
    http.hanging.add("ann")
    home.start(replace(QUICK, slow=1.0))
    home.decide(call("one"), call("two", "bob"))
    http.wait("bob")
    wait_for(lambda: "ann" in [report.to for report in home.reports])
    http.hanging.clear()
    home.stop()
    assert (http.texts("ann"), home.statuses()) == (["one"], ["sent", "sent"])


def test_an_outage_ends_in_no_flood_and_no_false_alarm(home, http):
    http.refuses = lambda _: True
    home.start(Timing(first_retry=HOUR))
    for hours in (5, 4, 3):
        home.decide(call(f"out {hours}", episode="e", age=hours * HOUR))
    home.decide(call("back", episode="e", kind=Kind.CLEAR), call("other", episode="f"))
    wait_for(lambda: "other" in [report.text for report in home.reports])
    home.stop()
    http.refuses = lambda _: False
    home.start()
    texts = http.wait("ann", 3)
    assert heads(texts) == ["out 3", "back", "other"]
    assert "Sent late: this is from " in texts[0]
    assert texts[0].endswith("It has since ended.")
    assert "late" not in texts[1] + texts[2]


def test_a_message_that_is_always_refused_holds_up_no_alert(home, http):
    http.refuses = lambda message: message.text == "summary"
    home.start()
    home.decide(call("summary"), call("fire", urgent=True))
    assert http.wait("ann") == ["fire"]


def test_retries_end(home, http):
    http.refuses = lambda message: message.text.startswith("old")
    home.start(replace(QUICK, least_effort=0.3))
    home.decide(call("old", age=2 * DAY), call("new"))
    assert http.wait("ann") == ["new"]
    home.stop()
    assert home.statuses() == ["abandoned", "sent"]


def test_old_rows_are_trimmed(home, http):
    home.start()
    home.decide(call("old", age=401 * DAY), call("new", age=399 * DAY))
    http.wait("ann", 2)
    home.stop()
    assert home.statuses() == ["sent"]


def test_each_call_of_an_episode_says_how_to_acknowledge(home, http):
    episode = "alert/night/1801000000.250"
    home.start()
    home.decide(call("out", episode=episode))
    assert http.wait("ann")[0].endswith('computer: assist ack "night"')
    plan = plan_with(home.folder, "web: {url: 'https://dad.example/'}", ann=http.url("ann"))
    home.outbox.use(plan)
    home.decide(call("out", episode=episode), call("back", episode=episode, kind=Kind.CLEAR))
    _, text, clear = http.wait("ann", 3)
    head, _, token = text.rpartition("/")
    assert (head, clear) == ("out\nAcknowledge: https://dad.example/a", "back")
    ticket = read_token(plan, signing_key(home.folder), token)
    assert (ticket.rule, ticket.episode) == ("night", episode)
    assert ticket.expires == pytest.approx(time.time() + DAY, abs=120)


def test_secrets_reach_no_log_problem_or_file(home, http, monkeypatch, caplog, capfd):
    caplog.set_level(logging.NOTSET + 1)
    secret = "hunter2"
    urls = [
        http.url(secret),
        f"json://me:{secret}@127.0.0.1:{free_port()}/{secret}",
        f"{secret}://x",
    ]
    monkeypatch.setenv("ANN_URL", " ".join(urls))
    http.refuses = lambda _: len(http.tried) < 3
    home.plan = plan_with(home.folder)
    home.start()
    home.decide(call("help"))
    http.wait(secret)
    home.stop()
    files = [path.read_bytes() for path in home.folder.iterdir()]
    assert "calls to ann" in caplog.text
    assert secret not in f"{caplog.text} {capfd.readouterr()} {home.outbox.problems()} {files}"
    assert (home.folder / "outbox.db").stat().st_mode & 0o077 == 0
