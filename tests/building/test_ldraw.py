"""The readers, against facts that come from elsewhere."""

import csv
from pathlib import Path

import numpy as np
import pytest

from build_instructions import parts
from build_instructions.checks.balance import mass_g
from build_instructions.checks.solids import hull_centre
from build_instructions.connectors import connectors
from build_instructions.ldraw import BuildError, library, triangles


def test_without_a_library_the_error_says_what_to_set(monkeypatch, tmp_path):
    monkeypatch.setenv("LDRAWDIR", str(tmp_path))
    with pytest.raises(BuildError, match="Set LDRAWDIR"):
        library()


def test_the_two_public_libraries_are_enough(monkeypatch, tmp_path):
    for folder in ("parts", "p", "shadow"):
        (tmp_path / folder).mkdir()
    monkeypatch.setenv("LDRAWDIR", str(tmp_path))
    assert library() == tmp_path
    assert parts.inventory("31313")[parts.EV3_MOTOR.part] == {71: 2}


@pytest.mark.usefixtures("ldraw")
def test_a_missing_file_is_named():
    with pytest.raises(BuildError, match=r"no file 99999\.dat"):
        triangles("99999.dat")


@pytest.mark.usefixtures("ldraw")
@pytest.mark.parametrize("part", [*parts.MOTORS, *parts.BRICKS])
def test_the_shadow_library_has_every_hole_that_was_probed_with_rays(part):
    with (Path(__file__).parent / "data" / "holes.csv").open() as file:
        probed = [row for row in csv.DictReader(file) if row["part"] == part]
    assert probed
    for row in probed:
        holes = [c for c in connectors(f"{part}.dat") if c.cross == (row["kind"] == "axle")]
        mouth = [float(row[axis]) for axis in "xyz"]
        assert np.abs(np.vstack([c.ends for c in holes]) - mouth).sum(axis=1).min() < 0.1, row


@pytest.mark.usefixtures("ldraw")
@pytest.mark.parametrize("holes", parts.BEAMS)
def test_a_beam_has_the_holes_that_its_name_says(holes):
    found = {tuple(c.ends.mean(axis=0)) for c in connectors(f"{parts.BEAMS[holes]}.dat")}
    assert len(found) == holes


@pytest.mark.usefixtures("ldraw")
def test_faces_are_wound_so_that_volume_comes_out_right():
    # An axle 6 is 48 mm long. Its cross is 4.8 mm wide, with rounded arms 1.4 to 1.9 mm thick.
    thin_g, thick_g = (48 * (2 * 4.8 * arm - arm**2) * 1.05e-3 for arm in (1.4, 1.9))
    assert thin_g < mass_g(parts.AXLES[6]) < thick_g


@pytest.mark.usefixtures("ldraw")
def test_a_motors_centre_is_in_its_thick_end():
    assert hull_centre("95658.dat") == pytest.approx([0, -38, -120], abs=1)
