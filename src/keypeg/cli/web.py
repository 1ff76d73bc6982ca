"""The command that serves the game to browsers: web."""

import sys
from contextlib import suppress

import click

from keypeg.cli.options import always_plain_option, option
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, warn


@click.command("web")
@option("--share", is_flag=True, help="Let others on your network play, as guests.")
@option("--no-open", is_flag=True, help="Do not open the browser.")
@option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port. 0 takes any free one."
)
@option("--host", metavar="ADDRESS", help="With --share, listen on this address only.")
@option("--url", metavar="URL", help="The public address, behind a reverse proxy.")
@always_plain_option
def web_command(
    share: bool, no_open: bool, port: int | None, host: str | None, url: str | None
) -> None:
    """Play in a browser, on a phone, or with a friend.

    \b
    Examples:
      keypeg web            on this computer, with the history of your terminal
      keypeg web --share    for everyone on your network, each with their own
    """
    from keypeg.ui.web import server
    from keypeg.ui.web.site import Site, read_address
    from keypeg.ui.web.tokens import Ownership

    if host is not None and not (share or url):
        raise click.UsageError("--host goes with --share or --url.")
    public = None if url is None else read_address(url)
    listener = server.listen(host or (server.EVERY_NETWORK if share else server.LOOPBACK), port)
    own = server.address_of(listener)
    site, ownership = Site(public or own, is_shared=share or public is not None), Ownership()
    # Without HTTPS, the token is best kept off the network.
    for_owner = f"{public or server.address_of(listener, is_for_others=False)}/?token="
    STATUS.end()
    if site.is_shared:
        echo(f"keypeg is at {site.address}/")
        if public:
            echo(f"The proxy must pass its requests to {own}/")
        echo(f"Your own games, which guests cannot see, are at {for_owner}{ownership.token}")
        _print_qr_code(f"{site.address}/")
    else:
        echo(f"keypeg is at {for_owner}{ownership.token}")
    warn("Press Ctrl-C to stop.")
    to_open = None if no_open else for_owner + ownership.single_use_token()
    server.serve(site, ownership, listener, to_open)


def _print_qr_code(address: str) -> None:
    """The colours are set, since a camera needs dark on light whatever the terminal's theme is."""
    from keypeg.ui.web.site import qr_text

    with suppress(UnicodeEncodeError):
        (drawn := qr_text(address)).encode(sys.stdout.encoding)
        for line in drawn.splitlines():
            click.secho(line, fg="bright_white", bg="black")
