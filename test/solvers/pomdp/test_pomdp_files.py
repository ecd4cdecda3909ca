import numpy as np
import pytest

from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.cassandra.reader import read_pomdp
from benchmarks.pomdps.models import DATA, load
from test.support.pomdps import TIGER_FILE, tiger, transition_array

HEAD = "discount: .9 states: a b c actions: R T observations: 2\n"
PLAIN = "T: * identity O: * uniform\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "m.POMDP").write_bytes(text.encode())
        return read_pomdp(tmp_path / "m.POMDP")

    return read


@pytest.mark.parametrize(
    "text",
    [
        TIGER_FILE,
        "\ufeff" + TIGER_FILE.replace("\n", " # a: note\r\n\r\n"),
        TIGER_FILE.replace("\n", "\r").replace(" ", "\t"),
        TIGER_FILE.replace(" : ", ":").replace("discount", "Discount").replace("unif", "UNIF"),
        TIGER_FILE.replace("open-left : right", "1 : 01").replace("0.85", "+8.5e-1"),
    ],
)
def test_spellings_of_one_model(read, text):
    assert read(text).fingerprint == tiger().fingerprint


@pytest.mark.parametrize(
    ("start", "weights"),
    [
        ("", [1, 1, 1]),
        ("start: b", [0, 1, 0]),
        ("start: 2", [0, 0, 1]),
        ("start: 0 1 0", [0, 1, 0]),
        ("start: .333 .333 .333", [1, 1, 1]),
        ("start include: a 2", [1, 0, 1]),
        ("start exclude: a", [0, 1, 1]),
    ],
)
def test_starts(read, start, weights):
    assert read(f"{HEAD}{start}\n{PLAIN}").start == pytest.approx(np.divide(weights, sum(weights)))


def test_later_statements_override_earlier_ones(read):
    model = read(
        f"{HEAD}start: c\nT: R : a : a 1 T: * uniform T: R : b reset T: R : c 0 .5 .5\n"
        "T: T : * : * 0 T: T : * : a 1 T: T : c : a 0 T: T : c : b 1\n"
        "O: * : * 1 0 O: T : b : 0 .25 O: T : b : 1 .75"
    )
    expected = [[[1 / 3] * 3, [0, 0, 1], [0, 0.5, 0.5]], [[1, 0, 0], [1, 0, 0], [0, 1, 0]]]
    assert transition_array(model) == pytest.approx(np.array(expected))
    assert model.emission[1].tolist() == [[1, 0], [0.25, 0.75], [1, 0]]


def test_rewards_are_averaged_over_outcomes_and_costs_negated(read):
    model = read(
        f"values: cost {HEAD}{PLAIN}R: R : a : a : 0 99 R: * : * : * : * 1 R: R : b : b 2 4\n"
        "R: T : c 0 0 0 0 10 20 R: * : a : * : 1 5"
    )
    assert model.reward.tolist() == [[-3, -3, -1], [-3, -1, -15]]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("0.95", "1.5", ":2: '1.5' is not from 0 to 1"),
        ("0.95", "0,95", ":2: .* Use a point"),
        ("discount: 0.95", "", ":8: `discount:` is missing"),
        ("values: reward", "values: rewards", ":3: `values:` is reward or cost"),
        ("left right", "left left", ":4: two states"),
        ("left right", "left, right", ":4: 'left,' is not a name"),
        ("left right", "9" * 5000, ":4: a model has from 1 to 100,000 states"),
        ("left right", "90000", ":11: .* over the limit"),
        ("start: uniform", "start: .5 .6", ":7: the start sums to 1.1"),
        ("start: uniform", "start: .5 .25 .25", ":7: the start needs 2 numbers"),
        ("T: listen\nidentity", "\n", ":23: the file ends with no row `T: listen : left`"),
        ("0.15 0.85", "0.15 0.8", ":18: the row `O: listen : right` sums to 0.95"),
        ("0.15 0.85", "0.15", ":16: this needs 4 numbers, but has 3"),
        ("0.15 0.85", "0.15 0.85 0", ":18: .* too many numbers"),
        ("0.15 0.85", "-0.15 1.15", ":18: '-0.15' is not from 0 to 1"),
        ("* -1\n", "* nan\n", ":19: 'nan' is not from"),
        ("* -1\n", "*\n", ":19: a number is missing"),
        ("* -1\n", "* : * -1\n", ":19: this has a colon too many"),
        ("R: listen", "R: wait", ":19: 'wait' is not one of the actions"),
        ("R: listen", "R: 3", ":19: '3' is not one of the actions"),
        ("R: listen", "R listen", ":19: a colon is missing"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_its_line(read, old, new, fault):
    with pytest.raises(InputError, match=fault):
        read(TIGER_FILE.replace(old, new, 1))


def test_a_file_cut_anywhere_is_read_or_refused_with_a_line(read):
    for end in range(len(TIGER_FILE)):
        try:
            assert read(TIGER_FILE[:end]).states == ("left", "right")
        except InputError as error:
            assert ".POMDP:" in str(error)


@pytest.mark.skipif(not DATA.is_dir(), reason="the public models are absent; set ASSIST_DATA")
def test_the_classic_files():
    assert load("TagAvoid").emission.shape == (5, 870, 30)
    assert load("4x4.95").start.sum() == pytest.approx(1, abs=1e-12)
    with pytest.raises(InputError, match="no row `T: 0 : 12`"):
        load("mini-hall2")
