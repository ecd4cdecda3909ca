import pickle
from pathlib import Path
from random import Random

import numpy as np
import pytest

from assist_nodes.errors import InputError
from assist_nodes.recognition.changes import Change
from assist_nodes.recognition.model import Memory
from assist_nodes.recognition.store import fingerprint, load_model, save_model


def rewritten(model_file, path, **changes):
    with np.load(model_file) as arrays, path.open("wb") as file:
        np.savez(file, **{k: changes.get(k, lambda a: a)(a) for k, a in arrays.items()})
    return path


def test_a_model_survives_saving(model_file, tmp_path):
    model = load_model(model_file)
    save_model(model, tmp_path / "copy")
    copy = load_model(tmp_path / "copy")
    assert (copy.channels, copy.activities) == (model.channels, model.activities)
    assert fingerprint(copy.core) == fingerprint(model.core)


def test_a_model_of_the_first_format_still_answers_as_it_did():
    """It learnt ten minutes of `kettle` and ten of `sofa` in turn. Never make it anew."""
    model, memory = load_model(Path(__file__).with_name("format-1.model")), Memory()
    changes = [Change(1.8e9 + 60 * n, 8 + n / 60, n // 3, active=True) for n in range(6)]
    guesses = [model.step(memory, change) for change in changes]
    assert [guess.activity for guess in guesses] == ["Tea", "Tea", "Tea", "Rest", "Rest", "Rest"]
    assert [guess.probability for guess in guesses] == pytest.approx(
        [0.9905, 0.9922, 0.9722, 0.9861, 0.9953, 0.9966], abs=1e-3
    )


def test_a_later_format_asks_for_an_update(model_file, tmp_path):
    with pytest.raises(InputError, match="later release"):
        load_model(rewritten(model_file, tmp_path / "m", version=lambda a: a + 1))


@pytest.mark.parametrize(
    "change",
    [
        {"core.weights": lambda a: a * np.nan},
        {"core.weights": lambda a: a.astype(object)},
        {"core.favour": lambda a: a[:-1]},
        {"core.network.inner": lambda a: a[1:]},
        {"core.forest.first_child": lambda a: np.r_[a[:-1], len(a)]},
        {"core.forest.feature": lambda a: np.r_[a[:-1], 10**6]},
        {"header": lambda a: a[:-1]},
    ],
)
def test_arrays_that_do_not_fit_are_refused_at_once(model_file, tmp_path, change):
    with pytest.raises(InputError, match="damaged"):
        load_model(rewritten(model_file, tmp_path / "m", **change))


def test_a_damaged_file_is_refused_or_unharmed(model_file, tmp_path):
    whole, rng, path = model_file.read_bytes(), Random(0), tmp_path / "m"
    for content in (b"", b"time,sensor,value\n", pickle.dumps({}), whole[:-9]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="not a model"):
            load_model(path)
    sound = fingerprint(load_model(model_file).core)
    for _ in range(60):
        place = rng.choice([rng.randrange(len(whole)), len(whole) - 1 - rng.randrange(1500)])
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert fingerprint(load_model(path).core) == sound
        except InputError as error:
            assert str(path) in str(error)
