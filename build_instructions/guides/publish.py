"""Writes every file that is made from the models."""

from pathlib import Path

from build_instructions.guides import (
    booklet,
    checkpoints,
    first_try,
    ink,
    paper,
    scenes,
    sheet,
    steps,
)
from build_instructions.mechanism import Mechanism
from build_instructions.model import Model


def guide(model: Model, folder: Path) -> None:
    mechanism, stem = Mechanism(model), f"mindsnake-{model.name.lower()}"
    pictures = folder / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    icons = {part: steps.icon(model, part) for part in model.bill()}
    ink.save(scenes.portrait(model), pictures / "robot.png")
    ink.save(steps.parts_list(model, icons), pictures / "parts.png")
    for number in range(1, len(model.steps) + 1):
        picture = steps.step_picture(mechanism, number, icons)
        ink.save(picture, pictures / booklet.step_file(number))
    for number in model.checkpoints:
        ink.save(checkpoints.picture(model, number), pictures / booklet.checkpoint_file(number))
    ink.save(scenes.wiring(model), pictures / "wiring.png")
    ink.save(scenes.rest(model), pictures / "rest.png")
    ink.save(scenes.poses(scenes.pose_pictures(mechanism)), pictures / "poses.png")
    ink.save(first_try.picture(model), pictures / "first-try.png")

    sections = booklet.sections(model)
    for left_over in set(pictures.glob("*.png")) - {pictures / s.picture for s in sections}:
        left_over.unlink()
    (folder / f"{stem}.mpd").write_text(model.mpd(), "utf-8", newline="\n")
    (folder / "README.md").write_text(booklet.markdown(model), "utf-8", newline="\n")
    paper.guide(folder / f"{stem}.pdf", sections, pictures)


def pose_strip(model: Model, path: Path) -> None:
    """The poses for the players' sheets."""
    ink.save(scenes.pose_strip(scenes.pose_pictures(Mechanism(model))), path)


def sheets(poses: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for language, file in sheet.FILES.items():
        sheet.write(folder / file, language, poses)
