import click

from mindsnake_host.cli import brick_options
from mindsnake_host.doctor.computer import check_computer
from mindsnake_host.doctor.ev3 import check_ev3
from mindsnake_host.doctor.nxt import check_brick
from mindsnake_host.doctor.report import report
from mindsnake_host.errors import MindSnakeError


@click.command()
@click.argument("host", required=False)
@click.option("--usb", is_flag=True, help="Check an NXT on USB.")
@click.option("--bluetooth", metavar="ADDRESS", help="Check an NXT over Bluetooth.")
@click.option("--serial", metavar="DEVICE", help="Check an NXT on a serial device.")
@brick_options.new_key_option
def doctor(
    host: str | None, usb: bool, bluetooth: str | None, serial: str | None, new_key: bool
) -> None:
    """Check this computer, or a brick, and say what to do.

    HOST is an EV3. Paste the output into a bug report.
    """

    bricks = sum(map(bool, (host, usb, bluetooth, serial)))
    if bricks > 1:
        raise click.UsageError("Check one brick at a time.")
    if host:
        findings = check_ev3(brick_options.classroom(new_key), brick_options.parse_host(host))
    elif bricks:
        findings = check_brick(usb=usb, bluetooth=bluetooth, serial=serial)
    else:
        findings = check_computer()
    click.echo("\n".join(report(findings)))
    if faults := [it.topic for it in findings if it.next_step and not it.is_optional]:
        raise MindSnakeError(f"Needs attention: {', '.join(faults)}.")
