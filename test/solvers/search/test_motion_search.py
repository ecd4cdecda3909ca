import math
from functools import partial
from itertools import pairwise
from random import Random

import pytest

from assist_nodes.solvers.search.beast import beast
from assist_nodes.solvers.search.motion import rrt
from assist_nodes.solvers.search.problem import Run
from benchmarks.domains.cart import Cart, Motion
from benchmarks.domains.rooms import Rooms

SEARCHES = [rrt, partial(beast, regions=60)]


@pytest.mark.parametrize("search", SEARCHES)
def test_the_cart_gets_round_a_wall(search):
    cart, start = Cart(Rooms(["...@..."] * 4 + ["......."]), (5.5, 0.5)), Motion(0.5, 0.5)
    moments = Run(search(cart, start, Random(1))).advance(10_000)
    assert moments[0] == start
    assert math.dist(moments[-1][:2], cart.goal) < 0.5
    assert max(moment.y for moment in moments) > 3.5
    assert all(math.dist(one[:2], other[:2]) <= 1.6 for one, other in pairwise(moments))


@pytest.mark.parametrize("search", SEARCHES)
def test_no_way_is_made_up_through_a_wall(search):
    cart = Cart(Rooms(["...@..."] * 5), (5.5, 0.5))
    assert Run(search(cart, Motion(0.5, 0.5), Random(1))).advance(500) is None
