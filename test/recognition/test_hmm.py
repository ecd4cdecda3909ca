import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from assist_nodes.recognition.arrays import shares
from assist_nodes.recognition.changes import Change, Recording
from assist_nodes.recognition.hmm import Hmm
from assist_nodes.recognition.learning.plain import learn_plain
from assist_nodes.recognition.learning.routine import learn_routine

needs_pomegranate = pytest.mark.skipif(
    not find_spec("pomegranate"), reason="pomegranate is in the optional extra `train`"
)

FORWARD = """
import sys, numpy as np, torch
from assist_nodes.recognition.learning.pomegranate_worker import build
job = np.load(sys.argv[1])
model = build(*(job[name].astype("f4") for name in ("start", "transition", "emission")))
np.save(sys.argv[2], model.forward(torch.tensor(job["symbols"][None]))[0].softmax(1).numpy())
"""


@needs_pomegranate
def test_the_filter_agrees_with_pomegranates_forward_pass(tmp_path):
    rng = np.random.default_rng(0)
    start, transition = shares(rng.random(6)), shares(rng.random((6, 6)) + 5 * np.eye(6))
    emission, symbols = shares(rng.random((6, 2, 9)) ** 3), rng.integers(9, size=(300, 2))
    job, out = tmp_path / "job.npz", tmp_path / "out.npy"
    np.savez(job, start=start, transition=transition, emission=emission, symbols=symbols)
    subprocess.run([sys.executable, "-c", FORWARD, job, out], check=True)
    hmm, belief = Hmm(start, transition, emission.reshape(6, -1).T), None
    ours = [belief := hmm.forward(belief, (first, 9 + second)) for first, second in symbols]
    np.testing.assert_allclose(ours, np.load(out), atol=1e-4)


@needs_pomegranate
def test_pomegranate_recovers_the_model_that_made_the_data():
    rng = np.random.default_rng(0)
    transition = np.array([[0.9, 0.1], [0.3, 0.7]])
    emission = np.array([[0.6, 0.3, 0.1, 0.0], [0.0, 0.1, 0.2, 0.7]])
    labels = [0]
    while len(labels) < 4001:
        labels.append(rng.choice(2, p=transition[labels[-1]]))
    changes = [Change(0, 0, *divmod(rng.choice(4, p=emission[label]), 2)) for label in labels]
    hmm = learn_plain([Recording(changes, labels)], channels=2, activities=2)
    np.testing.assert_allclose(hmm.transition, transition, atol=0.03)
    np.testing.assert_allclose(hmm.emission.T, emission, atol=0.03)


def test_what_has_been_done_tells_two_activities_that_look_alike_apart():
    """Each session is 0, 1, 0, 2, and activities 1 and 2 show on the same sensor."""
    labels = np.repeat([0, 1, 0, 2], 15)
    changes = [Change(3.0 * n, 12.0, min(label, 1), True) for n, label in enumerate(labels)]
    gaps = np.r_[np.inf, np.full(59, 3.0)]
    routine = learn_routine(
        changes * 20, np.tile(gaps, 20), np.tile(labels, 20), channels=2, activities=3
    )
    progress, answers = None, []
    for change in changes:
        progress, chances = routine.step(progress, change)
        answers.append(chances.argmax())
        assert chances.sum() == pytest.approx(1, abs=1e-5)
    assert (answers[20], answers[50]) == (1, 2)
