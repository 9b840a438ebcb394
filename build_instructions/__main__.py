"""python -m build_instructions: check the models, then draw their guides."""

from pathlib import Path

import click

from build_instructions import checks
from build_instructions.designs import EV3, MODELS
from build_instructions.guides import publish
from build_instructions.ldraw import BuildError

_HERE = Path(__file__).parent


@click.command()
@click.option("--check", is_flag=True, help="Check the models and print their figures only.")
@click.option("--sheets", is_flag=True, help="Write the players' sheets only.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=_HERE,
    help="Write here instead of over the committed guides.",
)
def main(check: bool, sheets: bool, out: Path) -> None:
    """Check the LEGO models and draw their guides. LDRAWDIR names the parts library."""
    try:
        if sheets:
            publish.sheets(_HERE / "poses.png", out)
            return
        for model in MODELS:
            if faults := checks.faults(model):
                raise BuildError("\n  ".join([f"The {model.name} model has faults:", *faults]))
        click.echo(checks.figures(MODELS))
        if not check:
            for model in MODELS:
                click.echo(f"Drawing the {model.name} guide...")
                publish.guide(model, out / model.name.lower())
            publish.pose_strip(EV3, out / "poses.png")
            publish.sheets(out / "poses.png", out)
    except BuildError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
