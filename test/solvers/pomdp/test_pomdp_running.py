import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.belief import update
from assist_nodes.solvers.pomdp.learning import learn_observations
from assist_nodes.solvers.pomdp.policy import Policy
from assist_nodes.solvers.pomdp.simulation import simulate
from test.support.pomdps import numbered, random_model, rng, tiger

LISTEN_ONCE = Policy(np.array([[0, 0], [-3, 1], [1, -3.0]]), np.arange(3))


def test_beliefs_follow_bayes_rule():
    model = tiger()
    once = update(model, model.start, 0, 0)
    assert update(model, once, 0, 0) == pytest.approx(np.array([0.7225, 0.0225]) / 0.745)
    assert update(model, model.start, 0, np.array([0.8, 0.2])) == pytest.approx([0.71, 0.29])


def test_batched_updates_agree_with_single_ones():
    model, random = random_model(3, states=6), rng()
    beliefs, actions = random.dirichlet(np.ones(6), 20), random.integers(3, size=20)
    seen = model.dynamics.sample(beliefs.argmax(1), actions, random)[1]
    single = [update(model, *turn) for turn in zip(beliefs, actions, seen, strict=True)]
    assert model.dynamics.advance(beliefs, actions, seen) == pytest.approx(np.array(single))


def test_an_impossible_observation_restarts_the_belief():
    assert list(update(tiger(1), np.array([1.0, 0]), 0, 1)) == [0, 1]
    assert list(update(tiger(1), np.array([1.0, 0]), 0, np.zeros(2))) == [1, 0]


def test_a_faulty_row_is_named():
    with pytest.raises(ValueError, match=r"'a0' and 's1' sums to 0\.9"):
        numbered([[[1, 0], [0.5, 0.4]]], np.ones((1, 2, 1)), [[0, 0]])


def test_the_fingerprint_follows_the_numbers():
    assert tiger().fingerprint == tiger().fingerprint != tiger(0.8).fingerprint


def test_simulation_pays_by_the_world_and_not_the_model():
    returns = simulate(tiger(), LISTEN_ONCE, rng=rng(), steps=2, world=tiger(0.6))
    assert returns.mean == pytest.approx(-1 + 0.95 * (0.6 * 10 - 0.4 * 100))


def test_a_policy_survives_a_file(tmp_path):
    LISTEN_ONCE.save(tmp_path / "policy")
    assert np.array_equal(Policy.load(tmp_path / "policy").vectors, LISTEN_ONCE.vectors)
    whole = (tmp_path / "policy").read_bytes()
    for damaged in (b"", b"text", whole[: len(whole) // 2]):
        (tmp_path / "policy").write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            Policy.load(tmp_path / "policy")


@pytest.mark.parametrize(("version", "vectors"), [(2, np.eye(1)), (1, np.array([[{}]]))])
def test_later_versions_and_pickles_are_refused(tmp_path, version, vectors):
    np.savez(tmp_path / "p.npz", kind="flat policy", version=version, vectors=vectors, choices=[0])
    with pytest.raises(InputError, match="later release" if version > 1 else "damaged"):
        Policy.load(tmp_path / "p.npz")


def test_running_a_policy_loads_no_solver():
    names = ("belief", "executor", "learning", "simulation", "hierarchy")
    imports = ", ".join(f"assist_nodes.solvers.pomdp.{name}" for name in names)
    code = f"import sys, {imports}; print({{'scipy', 'numba'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_baum_welch_finds_a_person_who_is_hard_to_hear():
    random, world, episodes = rng(), tiger(0.7), []
    for _ in range(100):
        state, episode = random.integers(2, size=1), []
        for action in [0] * 8 + [1] + [0] * 8:
            state, heard = world.dynamics.sample(state, np.array([action]), random)
            episode.append((action, int(heard[0])))
        episodes.append(episode)
    learned = learn_observations(tiger(), episodes, prior=0, iterations=12)
    assert learned.model.emission == pytest.approx(world.emission, abs=0.05)
    assert (np.diff(learned.log_likelihoods) > 0).all()


def test_a_short_log_moves_the_model_little_and_an_impossible_one_not_at_all():
    nudged = learn_observations(tiger(), [[(0, 0), (0, 1)]]).model
    assert 0.8 < nudged.emission[0, 0, 0] < 0.85
    sure = replace(tiger(1), start=np.array([1.0, 0]))
    learned = learn_observations(sure, [[(0, 1)]])
    assert (learned.skipped, learned.model.fingerprint) == (1, sure.fingerprint)
