import logging
import threading

import pytest

from assist_nodes.outbox.heartbeat import Heartbeat
from test.support.calls import plan_with
from test.support.receivers import free_port, wait_for

SETTING = "heartbeat: {url: '${BEAT_URL}', every: 5 min}"


@pytest.fixture
def heart(tmp_path, http, monkeypatch):
    monkeypatch.setenv("BEAT_URL", http.url("beat", "http"))
    heart = Heartbeat(plan_with(tmp_path, SETTING), clock=lambda: heart.now)
    heart.now = 0
    return heart


def fetches(heart, http, seconds):
    """The seconds at which a beat led to a fetch."""
    made = []
    for heart.now in seconds:
        before = len(http.tried)
        heart.beat()
        wait_for(lambda: "heartbeat" not in [thread.name for thread in threading.enumerate()])
        made += [heart.now] * (len(http.tried) - before)
    return made


def test_it_fetches_once_each_interval_until_stopped(heart, http):
    assert fetches(heart, http, range(700)) == [0, 300, 600]
    heart.stop()
    assert fetches(heart, http, range(700, 1500)) == []


def test_it_retries_sooner_after_a_failure(heart, http):
    http.refuses = lambda _: True
    assert fetches(heart, http, range(100)) == [0, 10, 30, 70]
    assert heart.problems() == {"heartbeat": "Its URL answers with error 500."}
    http.refuses = lambda _: False
    assert fetches(heart, http, range(100, 500)) == [150, 450]
    assert heart.problems() == {}


def test_an_edit_turns_it_off_and_on(heart, http, tmp_path):
    heart.use(plan_with(tmp_path))
    assert fetches(heart, http, range(10)) == []
    heart.use(plan_with(tmp_path, SETTING))
    assert fetches(heart, http, range(10, 20)) == [10]
    heart.use(plan_with(tmp_path, SETTING))
    assert fetches(heart, http, range(20, 30)) == []


def test_a_beat_does_not_wait_for_the_answer(heart, http):
    http.hanging.add("beat")
    heart.beat()
    wait_for(lambda: http.tried)
    assert http.received == []


@pytest.mark.parametrize("url", ["", "hunter2", "http://127.0.0.1:{}/hunter2"])
def test_a_bad_url_is_a_problem_that_keeps_its_secret(heart, monkeypatch, caplog, url):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("BEAT_URL", url.format(free_port()))
    heart.beat()
    assert "hunter2" not in wait_for(heart.problems)["heartbeat"] + caplog.text
