"""Every graph search against scipy's Dijkstra, on seeded mazes."""

import math
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from assist_nodes.solvers.search.beliefs import Belief, LearnedBeliefs
from assist_nodes.solvers.search.best_first import a_star, xes
from assist_nodes.solvers.search.dxes import dxes
from assist_nodes.solvers.search.nancy import Nancy
from assist_nodes.solvers.search.problem import Run
from assist_nodes.solvers.search.realtime import LssLrtaStar
from assist_nodes.solvers.search.tree import Estimate
from benchmarks.domains.rooms import Crossing, Rooms

AGENTS = {
    "lss": lambda trip, n: LssLrtaStar(trip, lookahead=n),
    "nancy": lambda trip, n: Nancy(trip, lookahead=n),
    "data": lambda trip, n: Nancy(
        trip, lookahead=n, beliefs=trip.rooms.learn(trip.rooms.cells[:3])
    ),
}


def maze(seed):
    rng = Random(seed)
    rooms = Rooms(["".join(rng.choices(".@", (3, 1), k=14)) for _ in range(14)])
    start, goal = rng.sample(rooms.cells, 2)
    return Crossing(rooms, goal), start, rooms.true_costs([goal])[0][rooms.cells.index(start)]


MAZES = [maze(seed) for seed in range(40)]
SOLVABLE = [each for each in MAZES if each[2] < math.inf]


def cost(trip, start, search):
    """Of the path as walked, which must be what it claims."""
    path = Run(search).advance()
    if path is None:
        return math.inf
    assert (path.states[0], path.states[-1]) == (start, trip.goal)
    walked = sum(dict(trip.successors(one))[other] for one, other in pairwise(path.states))
    assert walked == pytest.approx(path.cost)
    return walked


def test_a_star_is_optimal_and_knows_when_there_is_no_way():
    assert 20 < len(SOLVABLE) < len(MAZES)
    for trip, start, best in MAZES:
        assert cost(trip, start, a_star(trip, start)) == pytest.approx(best)


@pytest.mark.parametrize("factor", [1, 1.05, 1.3, 3])
def test_the_factor_is_kept(factor):
    for trip, start, best in MAZES:
        for search in dxes(trip, start, factor=factor), a_star(trip, start, weight=factor):
            assert best - 1e-6 <= cost(trip, start, search) <= factor * best + 1e-6


@pytest.mark.parametrize("search", [xes, a_star])
def test_a_path_is_found_exactly_when_one_fits_the_bound(search):
    for trip, start, best in SOLVABLE:
        assert cost(trip, start, search(trip, start, bound=best - 0.01)) == math.inf
        for bound in best, 1.2 * best, 1e6:
            assert cost(trip, start, search(trip, start, bound=bound)) <= bound + 1e-6


def test_a_paused_search_goes_on_where_it_stopped():
    trip, start, best = max(SOLVABLE, key=lambda each: each[2])
    run = Run(a_star(trip, start))
    assert (run.advance(3), run.work, run.finished) == (None, 3, False)
    assert run.advance(10_000).cost == pytest.approx(best)


@pytest.mark.parametrize("lookahead", [1, 4, 30])
@pytest.mark.parametrize("kind", AGENTS)
def test_an_agent_arrives_and_never_expands_more_than_its_lookahead(kind, lookahead):
    expanded = []

    class Counted(Crossing):
        def successors(self, state):
            expanded.append(state)
            return super().successors(state)

    for trip, state, _ in SOLVABLE:
        agent, moves = AGENTS[kind](Counted(trip.rooms, trip.goal), lookahead), 0
        while state != trip.goal:
            expanded.clear()
            ahead = agent.decide(state)
            assert len(expanded) <= lookahead
            assert all(b in dict(trip.successors(a)) for a, b in pairwise([state, *ahead]))
            state, moves = ahead[0], moves + 1
            assert moves < 3000
        assert agent.decide(state) == []


@pytest.mark.parametrize("kind", AGENTS)
def test_a_walled_in_agent_says_so(kind):
    assert AGENTS[kind](Crossing(Rooms(["..@.."]), (4, 0)), 10).decide((0, 0)) is None


def test_regret_is_the_expected_excess():
    one, other = np.random.default_rng(0).normal((10, 11), (2, 1), (200_000, 2)).T
    assert Belief(10, 2).regret(Belief(11, 1)) == pytest.approx((one - other).clip(0).mean(), 0.02)
    assert Belief(3, 0).regret(Belief(1, 0)) == 2
    # 8 or 12, against 10 or 11: 12 loses 2 or 1.
    assert Belief(10, 2, (-1, 1)).regret(Belief(10.5, 1, (-0.5, 0.5))) == 0.75


def test_learned_beliefs_borrow_from_the_nearest_lower_band():
    beliefs = LearnedBeliefs([1, 1, 3], [2, 4, 10], band=1, points=2)
    assert [beliefs.excess(Estimate(h, h, h, h)) for h in (0, 1, 2, 3, 9)] == [0, 2, 2, 7, 7]
    assert beliefs.about(5, Estimate(1, 1, 1, 1)) == (7, 1, [-1, 1])
