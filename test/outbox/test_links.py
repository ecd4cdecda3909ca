import pytest

from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.outbox.links import make_link, read_token, signing_key
from test.support.calls import plan_with
from test.support.scenario import make_plan, play

KEY, NOW = bytes(32), 1_801_000_000.0


def token(plan, rule, episode):
    return make_link(plan, KEY, rule, episode, NOW).rpartition("/")[2]


def test_the_links_of_real_episodes_are_short(tmp_path):
    rules = """
medications: {pills/with a very long name indeed: {at: 08:00, sensor: box}}
alerts: {hob on: {type: left_on, sensor: hob, after: 15 min}}
"""
    events = play(tmp_path, rules, "07:00:01.123 hob on; 09:00 box lost")
    calls = {
        (e.rule, e.episode) for e in events if isinstance(e, Decision) and e.kind is Kind.NOTIFY
    }
    plan = make_plan(tmp_path, rules)
    assert len(calls) == 3
    for rule, episode in calls:
        ticket = read_token(plan, KEY, made := token(plan, rule, episode))
        assert (ticket.rule, ticket.episode, len(made)) == (rule, episode, 32)


@pytest.mark.parametrize("episode", ["alert/night/1801000000.000", "system/夜 & co/1.5", "e"])
def test_any_change_to_a_link_spoils_it(tmp_path, episode):
    plan = plan_with(tmp_path)
    good = token(plan, "night", episode)
    assert read_token(plan, KEY, good).episode == episode
    assert read_token(plan, b"other" * 7, good) is None
    for place in range(len(good) - 1):  # the last letter may be mostly padding
        other = "b" if good[place] == "a" else "a"
        assert read_token(plan, KEY, good[:place] + other + good[place + 1 :]) is None
        assert read_token(plan, KEY, good[:place]) is None
    assert read_token(plan, KEY, "é" * 32) is None


def test_the_key_is_made_once_and_private(tmp_path):
    assert signing_key(tmp_path) == signing_key(tmp_path) != signing_key(tmp_path / "other")
    assert (tmp_path / "links.key").stat().st_mode & 0o777 == 0o600
