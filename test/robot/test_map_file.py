import math

import numpy as np
import pytest
from PIL import Image

from assist_nodes.errors import InputError
from assist_nodes.robot.map_file import read_map

YAML = """image: map.pgm
resolution: 0.5
origin: [-1.0, 2.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""
PIXELS = np.array([[0, 205, 254], [254, 254, 128]], np.uint8)
CELLS = [[0, 0, -1], [100, -1, 0]]


@pytest.fixture
def read(tmp_path):
    def read(text=YAML, pixels=PIXELS, image="map.pgm"):
        Image.fromarray(pixels).save(tmp_path / image)
        (tmp_path / "map.yaml").write_bytes(text.replace("map.pgm", image).encode())
        return read_map(tmp_path / "map.yaml")

    return read


def test_the_image_s_bottom_row_is_at_the_origin(read):
    grid = read()
    assert grid.cells.tolist() == CELLS
    assert grid.centres([0, 1], [0, 2]).tolist() == [[-0.75, 2.25], [0.25, 2.75]]


@pytest.mark.parametrize(
    "saved",
    [
        {"image": "map.png"},
        {"image": "map.bmp"},
        {"image": "map.png", "pixels": np.dstack([PIXELS] * 3)},
        {"image": "map.png", "pixels": PIXELS.astype(np.uint16) * 257},
        {"text": YAML.replace("negate: 0", "negate: true"), "pixels": 255 - PIXELS},
        {"text": "\ufeff" + YAML.replace("\n", "\r\n")},
        {"text": YAML.replace("0.5", "5e-1") + "mode: Trinary\nsaved_by: slam\n"},
    ],
)
def test_other_ways_of_saving_give_the_same_map(read, saved):
    assert read(**saved).cells.tolist() == CELLS


def test_a_high_free_thresh_makes_unknown_grey_free_as_in_nav2(read):
    assert read(YAML.replace("0.196", "0.25")).cells[1].tolist() == [100, 0, 0]


def test_scale_and_raw_modes(read):
    assert read(YAML + "mode: scale").cells[0].tolist() == [0, 0, 67]
    raw = np.array([[0, 40, 100, 101]], np.uint8)
    assert read(YAML + "mode: raw", raw).cells.tolist() == [[0, 40, 100, -1]]


def test_transparent_pixels_are_unknown(read):
    pixels = np.array([[[254, 255], [254, 0]]], np.uint8)
    assert read(pixels=pixels, image="map.png").cells.tolist() == [[0, -1]]


def test_the_origin_may_be_turned(read):
    grid = read(YAML.replace("0.0]", f"{math.pi / 2}]"))
    assert grid.centres([0], [2])[0] == pytest.approx([-1.25, 3.25])
    assert grid.in_cells((-1.25, 3.25)) == pytest.approx((0.5, 2.5))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (YAML.replace("0.5", "0"), r"map.yaml:2: `resolution`.*`resolution: 0.05`"),
        (YAML.replace("0.5", "nan"), r"map.yaml:2: `resolution`"),
        (YAML.replace(", 0.0]", "]"), r"map.yaml:3: `origin`"),
        (YAML.replace("0.65", "65"), r"map.yaml:5: `occupied_thresh`"),
        (YAML.replace("0.196", "0.9"), r"map.yaml:6: `free_thresh` must be below"),
        (YAML.replace("negate: 0\n", ""), r"`negate` is missing"),
        (YAML + "mode: fancy", r"map.yaml:7: `mode`"),
        (YAML + "negate: 1", r"map.yaml:7: .*repeated"),
        (YAML.replace("map.pgm", "gone.pgm"), r"gone.pgm cannot be read: No such file"),
        (YAML.replace("map.pgm", "map.yaml"), r"its image .* cannot be read"),
        (YAML + "mode: [raw]", r"map.yaml:7: `mode`"),
        ("just words", r"not a map file"),
        ("", r"map.yaml"),
    ],
)
def test_a_faulty_file_is_explained(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_map_with_no_floor_or_too_much_is_refused(read):
    with pytest.raises(InputError, match="free cells"):
        read(YAML.replace("0.196", "0.25"), np.full((1001, 1000), 205, np.uint8))
    with pytest.raises(InputError, match="no free space"):
        read(pixels=np.zeros((2, 2), np.uint8))


@pytest.mark.parametrize(
    ("content", "message"), [(b"P5 3 2 255 ab", "cannot be read"), (b"P5 9000 9000 255 ", "crop")]
)
def test_a_cut_or_huge_image_is_refused(tmp_path, content, message):
    (tmp_path / "map.yaml").write_text(YAML)
    (tmp_path / "map.pgm").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_map(tmp_path / "map.yaml")


def test_the_image_or_a_missing_file_in_place_of_the_yaml(tmp_path):
    with pytest.raises(InputError, match="name the map's YAML"):
        read_map(tmp_path / "map.pgm")
    with pytest.raises(InputError, match="No such file"):
        read_map(tmp_path / "map.yaml")
