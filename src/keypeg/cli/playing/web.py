"""`keypeg web`."""

import sys
from contextlib import suppress

import click

from keypeg.cli.options import always_plain_option


@click.command("web")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port. 0 takes any free one."
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option("--share", is_flag=True, help="Serve the network. Every browser is then a guest.")
@click.option("--host", metavar="ADDRESS", help="With --share, listen on this address only.")
@click.option("--url", metavar="URL", help="The public address, behind a reverse proxy.")
@always_plain_option
def command(
    port: int | None, no_open: bool, share: bool, host: str | None, url: str | None
) -> None:
    """Play in a browser, on a phone, or with a friend.

    \b
    Examples:
      keypeg web            on this computer, with the history of your terminal
      keypeg web --share    for everyone on your network, each with their own
    """
    from keypeg.ui.web import server
    from keypeg.ui.web.site import Site, read_address

    if host is not None and not (share or url):
        raise click.UsageError("--host goes with --share, which keeps your own history private.")
    public = None if url is None else read_address(url)
    listener = server.listen(host or (server.EVERY_NETWORK if share else server.LOOPBACK), port)
    own = server.address_of(listener)
    # A proxy's requests come from this computer, so they must never be taken for its owner's.
    site = Site(public or own, is_shared=share or public is not None)
    click.echo(f"keypeg is at {site.address}/")
    if public:
        click.echo(f"The proxy must pass its requests to {own}/")
    if site.is_shared:
        _print_qr_code(f"{site.address}/")
    click.echo("Press Ctrl-C to stop.", err=True)
    server.serve(site, listener, opens_browser=not no_open)


def _print_qr_code(address: str) -> None:
    """The colours are set, since a camera needs dark on light whatever the terminal's theme is."""
    from keypeg.ui.web.qr_code import qr_text

    with suppress(UnicodeEncodeError):
        (drawn := qr_text(address)).encode(sys.stdout.encoding)
        for line in drawn.splitlines():
            click.secho(line, fg="bright_white", bg="black")
