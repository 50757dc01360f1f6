"""The table file and the table's plane."""

import numpy as np
import pytest

from referee.errors import BadInputError
from referee.lab.simulation.optics import camera_view
from referee.table.geometry import Pose, project, sides
from referee.table.plane import fit_plane
from referee.table.table_file import TableFile

TABLE = """format = 1
image_size = [1920, 1080]
center = [[370, 290], [1560, 280], [1590, 770], [330, 780]]

[[seats]]
name = "Zoë"
back = "zoe.png"
area = [[30, 770], [960, 770], [960, 1075], [8, 1079]]
nertz = [[48, 780], [460, 780], [450, 940], [36, 940]]
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "table.toml").write_bytes(text.encode(encoding))
    return TableFile.read(tmp_path / "table.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_file_as_people_save_it(tmp_path, encoding):
    typed = TABLE.replace("\n", "\r\n").replace("name", "Name").replace("1920", "1920.0")
    assert read(tmp_path, typed, encoding) == read(tmp_path, TABLE)


def test_a_written_table_file_reads_back(tmp_path):
    table = read(tmp_path, TABLE)
    table.write(tmp_path / "table.toml")
    assert TableFile.read(tmp_path / "table.toml") == table


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("center", "centre", "unknown key 'centre'; did you mean 'center'"),
        ("nertz =", "nerts =", "seats #1 nerts.*did you mean 'nertz'"),
        ('name = "Zoë"', "", "'seats #1 name' is missing"),
        ("format = 1", "format = 2", "newer release"),
        ("[1920, 1080]", "[640, 360]", "outside 'image_size'"),
        ("format = 1", "format = 1\nplane = [[1, 0, 0], [0, 1, 0], [0, -0.002, 1]]", "'plane'"),
        ("[1920, 1080]", "[1920]", "image_size"),
        ("[370, 290]", "[nan, 290]", "center"),
        ("[460, 780], [450, 940], ", "", "nertz"),
        ("[460, 780], [450, 940], [36, 940]", "[49, 780], [50, 780]", "enclose nothing"),
    ],
)
def test_a_wrong_field_is_named(tmp_path, old, new, cause):
    with pytest.raises(BadInputError, match=f"table.toml: .*{cause}"):
        read(tmp_path, TABLE.replace(old, new))


def test_zones_scale_with_the_video_but_not_to_another_shape(tmp_path):
    table = read(tmp_path, TABLE)
    assert project(table.to_picture((960, 540)), table.center[0]) == pytest.approx((185, 145))
    with pytest.raises(BadInputError, match="aspect ratio"):
        table.to_picture((640, 480))


@pytest.mark.parametrize("tilt", [0, 0.3, 0.6])
@pytest.mark.parametrize("width_mm", [57, 63])
def test_the_plane_is_found_from_two_rows_of_parallel_cards(tilt, width_mm):
    rng = np.random.default_rng(0)
    view = camera_view((1920, 1080), 1.2, tilt, 0.1, 1500)
    spots = [Pose(x, y) for x in np.linspace(-550, 550, 10) for y in (-300, 300)]
    cards = [project(view, p.corners(width_mm, 88)) + rng.normal(0, 0.5, (4, 2)) for p in spots]
    metre = project(fit_plane(cards, (1920, 1080)) @ view, Pose(0, 0).corners(1000, 500))
    assert sides(metre) == pytest.approx((1000, 500), rel=0.03)
