"""Who is at the door: the names that the pages answer to, and signing in."""

import secrets
from urllib.parse import urlsplit

from flask import Request, Response

from bot.config.model import Web
from bot.ledger.entry import EVERYONE, STORYTELLERS, Audience

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Door:
    """Both secrets are new at each start, so stopping the pages signs everyone out."""

    def __init__(self, web: Web) -> None:
        self.token = secrets.token_urlsafe(24)  # in the link
        self._pass = secrets.token_urlsafe(24)  # in the cookie
        self._cookie = f"rollbot-{secrets.token_hex(4)}"  # browsers share cookies between the ports of a host
        self._names = {name.rstrip(".") for name in (*_LOOPBACK, web.host, *web.hostnames)}

    def is_ours(self, request: Request) -> bool:
        """Any site can point a name of its own at this computer, and then read what is served under that name."""
        try:
            name = urlsplit(f"//{request.headers.get('Host', '')}").hostname
        except ValueError:
            return False
        return name is not None and name.rstrip(".") in self._names

    def viewer(self, request: Request) -> Audience:
        return STORYTELLERS if _same(request.cookies.get(self._cookie, ""), self._pass) else EVERYONE

    def opens_to(self, token: str) -> bool:
        return _same(token, self.token)

    def sign_in(self, response: Response) -> None:
        # Under Strict, a link that is followed from another site would lose the cookie at the redirect.
        response.set_cookie(self._cookie, self._pass, httponly=True, samesite="Lax")

    def sign_out(self, response: Response) -> None:
        response.delete_cookie(self._cookie)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
