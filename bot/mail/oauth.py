"""OAuth2 tokens: kept in a private file, and refreshed when they run out.

The libraries are imported late, since they are slow to load and a bot with a password never needs them.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.config import Config
from bot.config.servers import OAuth, Server
from bot.errors import BadInput, Failure
from bot.files import write_privately
from bot.wording import one_line

MARGIN_SECONDS = 120
TIMEOUT_SECONDS = 30

Token = dict[str, Any]


def secret(config: Config, server: Server) -> str | None:
    """What to log in to this server with: an access token, a password or nothing."""
    return access_token(config.oauth) if server.oauth and config.oauth else server.password()


def xoauth2(user: str, token: str) -> Callable[..., str]:
    """The SASL exchange. A challenge holds the reason for a refusal, and is answered with an empty line."""
    return lambda challenge=None: "" if challenge else f"user={user}\1auth=Bearer {token}\1\1"


def rejected(config: Config, server: Server) -> None:
    """A login failed. If it was with an access token, the next one is made with a new token."""
    if server.oauth and config.oauth:
        with _locked(config.oauth):
            _write(config.oauth, _read(config.oauth) | {"expires_at": 0})


def access_token(oauth: OAuth) -> str:
    with _locked(oauth):
        token = _read(oauth)
        if token["expires_at"] < time.time() + MARGIN_SECONDS:
            with session(oauth) as client:
                # Microsoft sends a new refresh token each time, and Google none.
                token |= _kept(client.refresh_token(oauth.token_url, refresh_token=token["refresh_token"]))
            _write(oauth, token)
        return str(token["access_token"])


def save(oauth: OAuth, granted: Token) -> None:
    if not granted.get("refresh_token"):
        raise Failure("The provider gave no refresh token, so the bot could not stay logged in; check oauth.scope.")
    with _locked(oauth):
        _write(oauth, _kept(granted))


@contextmanager
def session(oauth: OAuth, redirect_uri: str | None = None) -> Iterator[Any]:
    """Authlib's client, whose errors become sentences."""
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.requests_client import OAuth2Session
    from requests import RequestException

    client_secret = oauth.client_secret()
    try:
        with OAuth2Session(
            oauth.client_id,
            client_secret,
            token_endpoint_auth_method="client_secret_post" if client_secret else "none",
            scope=oauth.scope,
            redirect_uri=redirect_uri,
            code_challenge_method="S256",
            default_timeout=TIMEOUT_SECONDS,
        ) as client:
            yield client
    except AuthlibBaseError as error:
        cure = (
            "check oauth.client_id and the client secret"
            if "client" in str(error.error)
            else "run `rollbot login` again"
        )
        raise Failure(one_line(f"The provider refused the sign-in ({error}); {cure}.")) from None
    except (RequestException, ValueError) as error:
        raise Failure(
            f"No token came from {oauth.token_url} ({type(error).__name__}); check the network and oauth.token_url."
        ) from None


def _kept(granted: Token) -> Token:
    if not granted.get("access_token"):
        raise Failure("The provider's answer held no access token; check oauth.token_url.")
    tokens = {key: granted[key] for key in ("access_token", "refresh_token") if granted.get(key)}
    return tokens | {"expires_at": granted.get("expires_at") or 0}


@contextmanager
def _locked(oauth: OAuth) -> Iterator[None]:
    """Keeps two threads, or `run` and `check`, from spending one refresh token twice."""
    from filelock import FileLock

    try:
        with FileLock(f"{oauth.token_file}.lock"):
            yield
    except OSError as error:
        raise Failure(f"Cannot use {oauth.token_file} ({error.strerror}); check oauth.token_file.") from None


def _read(oauth: OAuth) -> Token:
    try:
        token = json.loads(oauth.token_file.read_bytes())
        return {key: token[key] for key in ("access_token", "refresh_token", "expires_at")}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise BadInput(f"There is no OAuth2 token in {oauth.token_file}; run `rollbot login`.") from None


def _write(oauth: OAuth, token: Token) -> None:
    write_privately(oauth.token_file, json.dumps(token).encode())
