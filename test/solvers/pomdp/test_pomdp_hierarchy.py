import numpy as np
import pytest

from assist_nodes.careplan.action_hierarchy import read_hierarchy
from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.abstraction import merge_observations, merge_states, state_classes
from assist_nodes.solvers.pomdp.executor import HierarchicalPolicy
from assist_nodes.solvers.pomdp.hierarchical import solve_hierarchy
from assist_nodes.solvers.pomdp.hierarchy import Bonus, Hierarchy, Subtask
from assist_nodes.solvers.pomdp.simulation import loss, simulate
from assist_nodes.solvers.pomdp.solver import solve
from assist_nodes.solvers.pomdp.subtasks import restrict
from test.support.pomdps import numbered, random_model, rng, tiger, transition_array

INVESTIGATE = Subtask("investigate", ("listen", "open-right"))
TIGER = Hierarchy((Subtask("act", ("open-left", "investigate")), INVESTIGATE))


def test_the_tiger_hierarchy_acts_as_in_the_paper(tmp_path):
    solve_hierarchy(tiger(), TIGER, rng=rng(), rounds=10).policy.save(tmp_path / "policy")
    policy = HierarchicalPolicy.load(tmp_path / "policy")
    beliefs = np.array([[0, 1], [0.5, 0.5], [1, 0]])
    down = ["act", "investigate"]
    assert [policy.trace(belief) for belief in beliefs] == [(["act"], 1), (down, 0), (down, 2)]
    assert list(policy.actions(beliefs)) == [1, 0, 2]
    lost = loss(tiger(), solve(tiger(), rng=rng(), rounds=10).policy, policy, rng=rng())
    assert 0 < lost.mean < 3


def test_an_abstract_action_does_what_its_policy_does_in_each_state():
    local = restrict(tiger().dynamics, np.array([[2, 0]]))
    assert local.reward.tolist() == [[10, -1]]
    assert local.outcomes.chance == pytest.approx([0.25] * 4 + [0.15, 0.85])


def test_abstraction_drops_an_idle_feature_and_keeps_the_dynamics():
    core, idle = random_model(2), rng().dirichlet(np.ones(3), 3)
    emission = np.kron(np.repeat(core.emission, 3, axis=1), [0.3, 0.7, 0])
    transition = [np.kron(each, idle) for each in transition_array(core)]
    padded = numbered(transition, emission, np.repeat(core.reward, 3, axis=1)).dynamics
    classes = state_classes(padded)
    assert list(classes) == list(np.repeat(range(4), 3))
    merged = merge_observations(merge_states(padded, classes))
    assert merged.shape == (3, 2, 4)
    expected = merge_observations(core.dynamics).outcomes
    assert np.array(merged.outcomes) == pytest.approx(np.array(expected))


def test_only_an_exact_abstraction_splits_by_what_is_observed():
    model = numbered([np.eye(2)], [np.eye(2)], [[1, 1]]).dynamics
    assert list(state_classes(model)) == [0, 1]
    assert list(state_classes(model, exact=False)) == [0, 0]


@pytest.mark.parametrize(
    ("options", "shaped", "value"),
    [
        ({}, True, 0.9**3 * 10),
        ({"shaping": False}, False, 0),
        ({"bonuses": (Bonus(1, state="s3"),)}, True, 0.9**3 * 10),
        ({"bonuses": (Bonus(1, action="a1"),)}, False, 0.9**3 * 10),
    ],
)
def test_a_subtask_with_no_reward_of_its_own_still_reaches_the_goal(options, shaped, value):
    """A corridor. Moving is free, and only collecting at the far end pays."""
    moves = [np.eye(4)[ends] for ends in ([0, 0, 1, 2], [1, 2, 3, 3], [0, 1, 2, 3])]
    reward = [[0] * 4, [0] * 4, [-1, -1, -1, 1]]
    model = numbered(moves, [np.eye(4)] * 3, reward, start=[1, 0, 0, 0])
    parts = Subtask("root", ("move", "a2")), Subtask("move", ("a0", "a1"), **options)
    found = solve_hierarchy(model, Hierarchy(parts), rng=rng(), rounds=4)
    assert found.subtasks[0].shaped == shaped
    earned = simulate(model, found.policy, rng=rng(), episodes=2).mean
    assert earned == pytest.approx(value, abs=0.01)


def test_yaml_is_read_as_people_type_it(tmp_path):
    path = tmp_path / "tiger.yaml"
    path.write_text("act: [Open left, Investigate]\ninvestigate:\n  - listen\n  - open_right\n")
    assert read_hierarchy(path, tiger()) == TIGER
    path.write_text(
        "act:\n  Actions: [listen, open-left, open-right]\n  shaping: No\n"
        "  bonuses:\n    - {action: open-*, state: left, reward: -2}\n"
    )
    (act,) = read_hierarchy(path, tiger()).subtasks
    assert (act.shaping, act.bonus_table(tiger()).tolist()) == (False, [[0, 0], [-2, 0], [-2, 0]])


@pytest.mark.parametrize(
    ("rest", "fault"),
    [
        ("b:\n  - open-right\n  - jump", ":4: 'jump' is neither"),
        ("b:\n  actions:\n    - open-right\n    - jump", ":5: 'jump' is neither"),
        ("b: [open-right, act]", "uses itself"),
        ("b: [listen]", ":1: no subtask has the action 'open-right'"),
        ("b: [open-right]\nc: [listen]", ":3: no subtask uses 'c'"),
        ("b: []", ":2: 'b' has no actions"),
        ("b: [open-right]\nlisten: [b]", ":3: 'listen' is an action already"),
        ("b:\n  action: [open-right]", ":3: 'action' is not known"),
        ("b:\n  actions: [open-right]\n  bonuses:\n  - {reward: much}", ":5: a bonus needs"),
        ("b:\n  actions: [open-right]\n  bonuses:\n  - {reward: 1, state: up}", ":5: no state"),
    ],
)
def test_a_faulty_hierarchy_names_its_line(tmp_path, rest, fault):
    (tmp_path / "h.yaml").write_text(f"act: [listen, open-left, b]\n{rest}\n")
    with pytest.raises(InputError, match=fault):
        read_hierarchy(tmp_path / "h.yaml", tiger())
