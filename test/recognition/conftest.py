import pytest

from test.recognition.homes import assist, scripted_rows, write_log


@pytest.fixture(scope="session")
def model_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    done = assist("train", write_log(folder / "log.csv", scripted_rows(4)), "-o", folder / "model")
    assert done.returncode == 0, done.stderr
    return folder / "model"


@pytest.fixture
def new_day(tmp_path):
    return write_log(tmp_path / "day.csv", scripted_rows(1, seed=1))
