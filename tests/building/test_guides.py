"""The committed guides are those of today's models, and the code that draws them works."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor
from reportlab.graphics.shapes import Circle, Rect
from reportlab.lib.units import mm

import build_instructions
from build_instructions import __main__ as command
from build_instructions import loose
from build_instructions.designs import EV3, MODELS
from build_instructions.designs.placing import beam, bush
from build_instructions.guides import booklet, checkpoints, ink, paper, steps
from build_instructions.guides.camera import HALO, Camera
from build_instructions.mechanism import CARRIER, Mechanism
from build_instructions.model import FAR, NEAR, RIGHT, UP, View, at
from build_instructions.parts import MOTORS
from mindsnake.cube import DIRECTIONS
from mindsnake.steering import classify

ROOT = Path(build_instructions.__file__).parent
each_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)


@pytest.fixture
def leocad(ldraw):
    if not (shutil.which("leocad") and shutil.which("xvfb-run")):
        pytest.skip("needs leocad and xvfb-run")


def pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf.read_bytes()))


@each_model
def test_the_committed_guide_is_up_to_date(model):
    folder = ROOT / model.name.lower()
    assert (folder / f"mindsnake-{folder.name}.mpd").read_text("utf-8") == model.mpd()
    assert (folder / "README.md").read_text("utf-8") == booklet.markdown(model)
    pictures = {path.name for path in (folder / "pictures").iterdir()}
    assert pictures == {section.picture for section in booklet.sections(model)}


@each_model
def test_a_guide_opens_with_its_steps_pieces_and_time(model):
    opening, caveat = booklet.sections(model)[0].paragraphs
    steps, pieces, minutes = map(int, re.findall(r"(\d+) (?:steps|pieces|minutes)", opening))
    assert (steps, pieces) == (len(model.steps), sum(model.bill().values()))
    assert steps < minutes < 2 * steps
    assert "estimate" in caveat


@each_model
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_loose_motors_are_drawn_as_the_game_reads_them(model, direction):
    counts_deg = []
    for lying in loose.poses(model)[direction].values():
        motor, *_, pointer = lying.pieces
        # In the motor's own frame, where it turns about X.
        rest, now = motor.own(np.array([motor.position + RIGHT, pointer.position]))
        turned = np.arctan2(np.cross(rest, now)[0], rest[1:] @ now[1:])
        counts_deg.append(round(MOTORS[motor.part].sign * np.degrees(turned)))
    assert classify("gimbal", *counts_deg) == direction


@each_model
def test_the_first_try_says_each_direction_in_a_sentence(model):
    assert booklet.sections(model)[1].bullets == (
        "Right: point A's beam to the right, and B's beam to the right.",
        "Left: point A's beam to the right, and B's beam to the left.",
        "Upward: point A's beam to the right, and B's beam away from you.",
        "Down: point A's beam to the right, and B's beam towards you.",
        "Away: point A's beam towards you, and B's beam away from you.",
        "Closer: point A's beam towards you, and B's beam towards you.",
    )


def test_a_checkpoint_follows_its_step_and_counts_the_steps_again():
    def first_checkpoint(model):
        sections = booklet.sections(model)
        index = next(i for i, section in enumerate(sections) if section.title.startswith("Check"))
        return sections[index - 1].title, re.findall(r"\d+", sections[index].bullets[-1])

    assert first_checkpoint(EV3) == ("Step 24", ["15", "24", "6", "8", "14"])
    shorter = replace(EV3, steps=[EV3.steps[0], *EV3.steps[2:]])
    assert first_checkpoint(shorter) == ("Step 23", ["14", "23", "5", "7", "13"])


@pytest.mark.usefixtures("ldraw")
@each_model
def test_a_checkpoint_is_drawn_tipped_the_way_that_its_caption_says(model):
    for way, expected in (("towards you", NEAR), ("away from you", FAR)):
        motion = Mechanism(model).pose(checkpoints.TIPS_DEG[way], 0)[CARRIER]
        assert np.allclose(motion[:3, :3] @ UP, expected)


def test_a_link_is_printed_as_its_words_and_its_file():
    text = paper.printed("See [Plug in a brick](../../docs/plug.md) (first).")
    assert text == "See “Plug in a brick” (docs/plug.md in MindSnake's folder) (first)."


@each_model
def test_nothing_runs_out_of_a_steps_parts_panel(model):
    for path in (ROOT / model.name.lower() / "pictures").glob("step-*.png"):
        panel = np.asarray(Image.open(path).convert("RGB"))[:, : steps.LIST_PX]
        edges = np.vstack([panel[:, :3].reshape(-1, 3), panel[:, -3:].reshape(-1, 3), *panel[-3:]])
        assert (edges == edges[0]).all(), path.name


def test_a_piece_keeps_its_own_colour_when_it_moves():
    fang = replace(EV3.nose, colour=15).moved(np.eye(4))
    assert [piece.lines(EV3.colours)[0].split()[1] for piece in (EV3.nose, fang)] == ["4", "15"]


def test_pictures_and_pdfs_stay_under_8_mb():
    files = [*ROOT.rglob("*.png"), *ROOT.rglob("*.pdf")]
    assert 0 < sum(file.stat().st_size for file in files) < 8_000_000


def test_the_pdf_sets_three_steps_to_a_page(tmp_path):
    cover, _, parts, *rest = booklet.sections(EV3)
    paper.guide(tmp_path / "guide.pdf", [cover, parts, *rest[:6]], ROOT / "ev3" / "pictures")
    assert pages(tmp_path / "guide.pdf") == 4


def test_the_rulers_holes_are_8_mm_apart():
    holes_mm = [shape.cx / mm for shape in paper.ruler().contents if isinstance(shape, Circle)]
    assert np.diff(holes_mm) == pytest.approx([8] * 14)


def test_the_ruler_has_a_beam_15_and_every_axle_at_true_size():
    lengths_mm = [shape.width / mm for shape in paper.ruler().contents if isinstance(shape, Rect)]
    assert lengths_mm == pytest.approx([120, 16, 24, 40, 48])


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (View(20, 30), View(35, 50), ""),
        (View(20, -170), View(20, 170), ""),
        (View(20, 30), View(20, 150), "from behind"),
        (View(20, 50), View(20, -52), "from the left"),
        (View(20, 30, upside_down=True), View(20, 30), "turn it over"),
    ],
)
def test_a_sign_shows_where_the_view_turns(before, after, words):
    model = replace(EV3, steps=[replace(EV3.steps[0], view=view) for view in (before, after)])
    assert steps.turn_sign(model, 2) == words


@pytest.mark.usefixtures("ldraw")
@each_model
def test_every_arrow_points_the_way_that_its_piece_is_pushed(model):
    mechanism = Mechanism(model)
    for number, step in enumerate(model.steps, 1):
        _, arrows = steps.explode(mechanism, number)
        assert arrows
        for start, tip in arrows:
            assert np.allclose((tip - start) / np.linalg.norm(tip - start), step.push)


@pytest.mark.usefixtures("leocad")
@pytest.mark.parametrize("view", [View(20, 40), View(40, 200, upside_down=True)])
@pytest.mark.slow
def test_arrows_and_leocad_agree_on_where_a_piece_is(view):
    old, new = beam(15, at(0, 0, 0), RIGHT, FAR), bush(at(250, 120, 60), FAR)
    camera = Camera.framing(steps.extent([old, new]), view, (300, 200))
    picture = np.asarray(camera.photograph(old.lines(EV3.colours), new.lines({new.part: 4})))
    rows, columns = np.nonzero((picture == ImageColor.getrgb(HALO)).all(axis=2))
    assert [columns.mean(), rows.mean()] == pytest.approx(camera.project(new.position), abs=2)


@pytest.mark.usefixtures("leocad")
@pytest.mark.slow
def test_a_step_drawn_now_is_the_committed_picture(tmp_path):
    icons = {part: steps.icon(EV3, part) for part in EV3.steps[5].bill()}
    ink.save(steps.step_picture(Mechanism(EV3), 6, icons), tmp_path / "new.png")
    new, same, other = (
        np.asarray(Image.open(path).convert("RGB"), dtype=float)
        for path in (tmp_path / "new.png", *(ROOT / f"ev3/pictures/step-0{n}.png" for n in (6, 7)))
    )
    # Graphics drivers differ in the last pixel, so compare with a neighbouring step as well.
    assert np.abs(new - same).mean() < np.abs(new - other).mean() / 4


@pytest.mark.usefixtures("ldraw")
@pytest.mark.slow
def test_the_robots_have_no_faults_and_the_manual_has_their_figures():
    result = CliRunner().invoke(command.main, ["--check"])
    assert result.exit_code == 0, result.output
    assert result.output.count("\n") > 5
    assert result.output in (ROOT.parent / "docs/figures.md").read_text("utf-8")


@pytest.mark.usefixtures("ldraw")
def test_a_faulty_model_gets_no_guide(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "MODELS", [replace(EV3, sets=("9797",))])
    result = CliRunner().invoke(command.main, ["--out", str(tmp_path / "out")])
    assert result.exit_code == 1
    assert "set 9797 has 0 of part 95646" in result.output
    assert not (tmp_path / "out").exists()
