import numpy as np
import pytest

from assist_nodes.library.loader import load_library
from assist_nodes.recognition.labels import everyday_name
from assist_nodes.recognition.learning import forest, network, pool
from assist_nodes.recognition.scoring import Score


@pytest.fixture
def exclusive_or():
    features = np.random.default_rng(0).normal(size=(1200, 4)).astype(np.float32)
    return features, 2 * (features[:, 0] * features[:, 1] > 0), np.arange(1000)


def test_the_flat_forest_answers_as_scikit_learn_does(exclusive_or):
    features, labels, rows = exclusive_or
    trees = forest.grow_trees(features, labels, rows, np.random.default_rng(0))
    flat = forest.flatten(trees, 3)
    theirs = forest.tree_chances(trees, features[1000:], 3)
    np.testing.assert_allclose([flat.chances(row) for row in features[1000:]], theirs, atol=0.005)


def test_merged_networks_learn_what_no_line_can_divide(exclusive_or):
    features, labels, rows = exclusive_or
    rng = np.random.default_rng(0)
    both = [network.learn_network(features, labels, rows, 3, rng) for _ in range(2)]
    answers = network.merge_networks(both, features[rows]).chances(features[1000:]).argmax(1)
    assert np.mean(answers == labels[1000:]) > 0.85


def test_the_margin_holds_switches_near_the_labels():
    labels = np.arange(4000) // 100 % 2
    scores = np.eye(2)[labels] + np.random.default_rng(0).normal(0, 0.4, (4000, 2))
    assert Score(labels, pool.choices(scores, 0)).switches > 3
    assert 1 <= Score(labels, pool.choices(scores, pool.fit_margin(scores, labels))).switches <= 1.2


def test_the_pool_trusts_the_expert_that_is_right():
    rng = np.random.default_rng(0)
    labels, scores = rng.integers(3, size=500), rng.normal(size=(500, 3, 3)) * 2
    scores[np.arange(500), labels, 2] += 4
    weights = pool.fit_weights(scores, labels)
    assert weights[2] > 3 * max(weights[:2])


def test_a_score_worked_by_hand():
    score = Score(list("aaab"), list("abcb"))
    assert (score.accuracy, score.switches) == (50, 3)
    assert score.macro_f1 == pytest.approx((50 + 200 / 3) / 2)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Eat_Lunch", "eating"),
        ("Lunch", "eating"),
        ("Cook_Lunch", "cooking"),
        ("prepare Dinner", "cooking"),
        ("Wash_Dinner_Dishes", "washing up"),
        ("Bed_Toilet_Transition", "bathroom use"),
        ("Pasta", "cooking"),
        ("heating", "heating"),
        ("Other", "other"),
    ],
)
def test_labels_in_the_librarys_words(label, name):
    assert everyday_name(label, load_library()) == name
