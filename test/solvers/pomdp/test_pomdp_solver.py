from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from scipy.sparse import csr_array

from assist_nodes.solvers.pomdp.patches import patches
from assist_nodes.solvers.pomdp.simulation import simulate
from assist_nodes.solvers.pomdp.solver import solve
from test.support.pomdps import (
    TIGER_VALUE,
    exact_value,
    numbered,
    random_model,
    rng,
    tiger,
    transition_array,
)


def test_tiger_converges_and_earns_its_bound():
    found = solve(tiger(), rng=rng(), rounds=40)
    assert found.lower <= TIGER_VALUE <= found.upper + 1e-5
    assert found.upper - found.lower <= 1e-3
    assert [found.policy.action(np.array([p, 1 - p])) for p in (0, 0.5, 1)] == [1, 0, 2]
    returns = simulate(tiger(), found.policy, rng=rng())
    assert abs(returns.mean - TIGER_VALUE) < 4 * returns.error < 1


@pytest.mark.parametrize("seed", range(8))
def test_bounds_hold_the_exact_value_after_every_round(seed):
    model, seen = random_model(seed, actions=2, discount=0.4), []
    value, tail = exact_value(model, 10), 0.4**10 / 0.6 * abs(model.reward).max()
    seen.append(solve(model, rng=rng(), rounds=5, precision=0, watch=seen.append))
    assert all(one.lower - tail <= value <= one.upper + tail for one in seen)
    assert seen[-1].upper - seen[-1].lower < 0.01


@pytest.mark.parametrize(("seed", "discount"), list(enumerate([1, 1, 0.9, 0.5, 0])))
@pytest.mark.parametrize("horizon", [1, 5])
def test_a_horizon_gives_the_exact_value(seed, discount, horizon):
    model = random_model(seed, discount=discount)
    found = solve(model, rng=rng(), rounds=20, horizon=horizon, precision=1e-4)
    assert found.lower - 1e-9 <= exact_value(model, horizon) <= found.upper + 1e-9
    assert found.upper - found.lower <= 1e-4
    assert found.policy.value(model.start) == pytest.approx(found.lower)


@pytest.mark.parametrize("ticks", [0, 3, 30, 100, 300, 700])
def test_bounds_are_sound_wherever_time_runs_out(ticks):
    found = solve(tiger(), rng=rng(), seconds=ticks, clock=count().__next__)
    assert found.lower <= TIGER_VALUE <= found.upper + 1e-5
    assert found.seconds <= ticks + 25


def test_a_large_sparse_model_has_the_value_of_its_hidden_part():
    """The tiger beside a counter that is always known, and that changes nothing."""
    small, size = tiger(), 900
    turn = np.roll(np.eye(size), 1, axis=1)
    model = numbered(
        [np.kron(each, turn) for each in transition_array(small)],
        np.repeat(small.emission, size, axis=1),
        np.repeat(small.reward, size, axis=1),
        0.6,
        np.kron(small.start, turn[0]),
    )
    large = solve(model, rng=rng(), rounds=12)
    exact = solve(replace(small, discount=0.6), rng=rng(), rounds=20, precision=1e-7)
    assert exact.lower - 0.05 < large.lower <= exact.upper
    assert exact.lower <= large.upper < exact.upper + 0.05


def test_patches_hold_every_entry_once():
    random = rng()
    dense = random.random((80, 400)) * (random.integers(8, size=(80, 1)) == np.arange(400) % 7)
    rebuilt, parts = np.zeros_like(dense), patches(csr_array(dense))
    for rows, columns, block in parts:
        rebuilt[np.ix_(rows, np.arange(400)[columns])] += block
    assert len(parts) == 7
    assert np.array_equal(rebuilt, dense)


def test_rounds_and_a_seed_fix_the_policy():
    model = random_model(1, states=12, observations=4)
    first, second = (solve(model, rng=rng(), rounds=3, precision=0) for _ in range(2))
    assert np.array_equal(first.policy.vectors, second.policy.vectors)
    assert (first.rounds, first.upper) == (3, second.upper)


def test_the_policy_covers_beliefs_that_the_start_never_reaches():
    model = numbered(
        [np.eye(2), [[1, 0], [1, 0]]], np.ones((2, 2, 1)), [[1, 0], [0, -1]], 0.9, [1, 0]
    )
    found = solve(model, rng=rng(), rounds=2, beliefs=np.array([[0.0, 1]]))
    assert found.policy.value(np.array([0, 1])) == pytest.approx(8, abs=1e-3)


def test_endless_work_is_refused():
    with pytest.raises(ValueError, match="seconds, rounds"):
        solve(tiger(), rng=rng())
    with pytest.raises(ValueError, match="horizon"):
        solve(replace(tiger(), discount=1), rng=rng(), rounds=1)


def test_huge_penalties_do_not_hide_small_gains():
    small = tiger()
    tables = (
        np.concatenate([each, each, each]) for each in (transition_array(small), small.emission)
    )
    model = numbered(*tables, np.vstack([small.reward, np.full((6, 2), -1e9)]), 0.95)
    assert solve(model, rng=rng(), rounds=30).lower == pytest.approx(TIGER_VALUE, abs=0.01)


def test_a_discount_near_1_needs_few_rounds():
    found = solve(replace(tiger(), discount=0.999), rng=rng(), rounds=8, tighten=False)
    # Listening until two more growls come from one side, then opening, earns 1081.51.
    assert 1070 < found.lower < 1081.52
