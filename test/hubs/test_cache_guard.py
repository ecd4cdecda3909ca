import pytest

from assist_nodes.events.inputs import Level, Reading
from assist_nodes.hubs.cache_guard import CONFIRM_WITHIN, CacheGuard, Origin
from test.support.sources import PLAN, about, said


def play(name, steps):
    """Steps are a level and its origin, or "later"."""
    guard, now, passed = CacheGuard(PLAN.home.sensors), 0.0, []
    for level, *origin in map(str.split, steps.split(",")):
        if level == "later":
            now += CONFIRM_WITHIN
        else:
            source = Origin[origin[0].upper()] if origin else Origin.DIRECT
            passed += guard.check(Reading(0, name, Level(level)), source, now)
        passed += guard.due(now)
    return ", ".join(about(name, map(said, passed)))


@pytest.mark.parametrize(
    ("name", "steps", "heard"),
    [
        ("box", "active", "active"),
        ("box", "active bundled, active, inactive bundled", "unavailable, active, inactive"),
        ("box", "active bundled, later, inactive", "unavailable, active snapshot, inactive"),
        ("box", "active bundled, unavailable, later", "unavailable"),
        ("box", "active bundled, unavailable, later, available", "unavailable, active snapshot"),
        ("box", "inactive bundled, active bundled", "inactive snapshot, available, active"),
        ("box", "inactive, active republished, later", "inactive, unavailable, active snapshot"),
        ("box", "active, inactive republished", "active, inactive snapshot"),
        ("box", "active, active republished", "active, active snapshot"),
        ("front door", "active bundled", "active"),
        ("front door", "inactive, active republished", "inactive, active"),
        ("front door", "active republished, inactive", "unavailable, active, inactive"),
        ("hall", "inactive, active republished", "inactive, active snapshot"),
        ("hall", "active bundled", "active"),
        ("pendant", "active republished", "active"),
    ],
)
def test_cached_and_real_states(name, steps, heard):
    assert play(name, steps) == heard
