import pytest

from assist_nodes.events.base import DAY
from assist_nodes.events.system import ClockChange
from assist_nodes.pipeline.host_clock import HostClock

NOW = 1_800_000_000.0


class Host:
    def __init__(self, wall, *, uptime=5000.0, is_set=False, journal=NOW - DAY):
        self.wall, self.uptime, self.is_set = wall, uptime, is_set
        sources = {name: lambda name=name: getattr(self, name) for name in vars(self)}
        self.clock = HostClock(not_before=journal, patience=600, **sources)

    def after(self, seconds, jump=0.0):
        self.wall, self.uptime = self.wall + seconds + jump, self.uptime + seconds
        return self.clock.read()


def test_small_steps_are_followed_or_waited_out():
    host = Host(NOW)
    assert host.after(1, jump=2) == (NOW + 3, None)
    assert host.after(1, jump=-20) == (NOW + 3, None)
    assert host.after(30) == (NOW + 14, None)


@pytest.mark.parametrize("jump", [DAY, -DAY, 10])
def test_a_jump_is_told_once(jump):
    host = Host(NOW)
    assert host.after(1, jump) == (NOW + 1 + jump, ClockChange(NOW + 1, NOW + 1 + jump, True))
    assert host.after(1) == (NOW + 2 + jump, None)


@pytest.mark.parametrize("wall", [30.0, NOW - 9 * DAY, NOW - DAY])
def test_after_a_boot_time_runs_on_from_the_journal_until_the_clock_is_set(wall):
    host = Host(wall, uptime=30.0)
    assert (host.after(10), host.clock.trusted) == ((NOW - DAY + 10, None), False)
    host.wall, host.is_set = NOW, True
    assert host.after(0) == (NOW, ClockChange(NOW - DAY + 10, NOW, trusted=True))


@pytest.mark.parametrize(("wall", "trusted"), [(NOW, True), (30.0, False)])
def test_with_no_time_service_a_plausible_clock_is_trusted_in_the_end(wall, trusted):
    host = Host(wall, uptime=30.0)
    host.after(700)
    assert host.clock.trusted is trusted
