import click

from mindsnake_host.cli import brick_options, common
from mindsnake_host.doctor import ev3
from mindsnake_host.doctor.computer import check_computer
from mindsnake_host.doctor.nxt import check_route
from mindsnake_host.doctor.report import Finding, faults, report
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.nxt import routes
from mindsnake_host.nxt.clock import Clock


@click.command()
@brick_options.hosts_argument
@common.link_options
@brick_options.new_key_option
def doctor(
    hosts: tuple[str, ...], usb: bool, bluetooth: str | None, serial: str | None, new_key: bool
) -> None:
    """Check this computer, or bricks, and say what to do.

    A HOST is an EV3, and "@FILE" stands for the hosts in a file. Several get one row each. For a
    bug report, check the one brick and paste the output.
    """

    links = sum(map(bool, (hosts, usb, bluetooth, serial)))
    if links > 1:
        raise click.UsageError("Check either EV3s or one NXT.")
    if hosts:
        bricks = _check_ev3s(brick_options.parse_hosts(hosts), new_key)
        if len(bricks) > 1:
            _print_class(bricks)
            return
        (findings,) = bricks.values()
    elif links:
        findings = check_route(routes.choose(bluetooth, serial), Clock())
    else:
        findings = check_computer()
    click.echo("\n".join(report(findings)))
    if faults(findings):
        raise MindSnakeError(f"Needs attention: {', '.join(it.topic for it in faults(findings))}.")


def _check_ev3s(hosts: list[Host], new_key: bool) -> dict[Host, list[Finding]]:
    status = brick_options.StatusLines(hosts)
    results = brick_options.visit(status, new_key, lambda host, ssh: ev3.examine(ssh))
    return {
        host: [Finding("Connection", "failed", str(it))] if isinstance(it, MindSnakeError) else it
        for host, it in results.items()
    }


def _print_class(bricks: dict[Host, list[Finding]]) -> None:
    labels = {host: host.label(ev3.group(findings)) for host, findings in bricks.items()}
    rows = [[labels[host], *ev3.at_a_glance(findings)] for host, findings in bricks.items()]
    click.echo(brick_options.table([["Brick", *ev3.GLANCE], *rows]))
    ailing = {host: faults(findings) for host, findings in bricks.items() if faults(findings)}
    for host, found in ailing.items():
        click.echo(f"\n{labels[host]}")
        for fault in found:
            click.echo(f"  {fault.topic}: {fault.detail}. {fault.next_step}")
    if ailing:
        raise MindSnakeError(f"Needs attention: {', '.join(map(str, ailing))}.")
