"""Serves the pages with waitress."""

import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from waitress.server import create_server

from bot.config import Config
from bot.errors import Failure
from bot.ledger.database import Ledger
from bot.web.app import create_app
from bot.web.site import Site

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@contextmanager
def listening(config: Config, port: int) -> Iterator[tuple[Any, list[str]]]:
    """A server that answers once it is `run`, and the links that sign in to it. Port 0 is any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    with closing(Ledger(config.database)) as ledger, _bound(config.web.host, port) as door:
        site = Site(config, ledger)
        server = create_server(create_app(site), sockets=[door], ident="rollbot", max_request_body_size=1024)
        hosts = _EVERY_ADDRESS.get(config.web.host, config.web.host), *config.web.hostnames
        places = (f"[{host}]" if ":" in host else host for host in hosts)
        try:
            yield server, [f"http://{at}:{door.getsockname()[1]}/sign-in?token={site.door.token}" for at in places]
        finally:
            server.close()


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise Failure(
            f"Cannot serve the pages at {host}, port {port}: {cause}. Give another --port, or check `web.host`."
        ) from None
