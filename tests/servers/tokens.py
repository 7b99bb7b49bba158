"""An OAuth2 server: signs anyone in at once, checks PKCE, and tells Dovecot whose a token is."""

import json
import secrets
import threading
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode

from tests.servers.network import Service, free_port
from tests.servers.sample import BOT


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        tokens, asked = self.server.tokens, dict(parse_qsl(query))
        if path == "/authorize":
            self._answer(302, {}, Location=tokens.authorize(asked))
        elif tokens.accepts(asked["access_token"]):
            self._answer(200, {"email": BOT})
        else:
            self._answer(401, {"error": "invalid_token"})

    def do_POST(self):
        granted = self.server.tokens.grant(
            dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        )
        self._answer(400 if "error" in granted else 200, granted)

    def _answer(self, status, content, **headers):
        body = json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class TokenServer(Service):
    """Each refresh token works once, unless `rotates` is false; then, like Google, it sends no new one."""

    def __init__(self):
        self.port, self.rotates, self.lifetime, self.consents, self.client_secret = free_port(), True, 3600, True, None
        self.access_tokens, self.refresh_tokens, self.grants, self._codes = set(), set(), [], {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.tokeninfo_url = f"{self.url}/info?access_token="

    def table(self, **changes):
        urls = {"authorize_url": f"{self.url}/authorize", "token_url": f"{self.url}/token"}
        return {"client_id": "dice-app", "scope": "mail"} | urls | changes

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.tokens = self
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def accepts(self, token):
        return token in self.access_tokens

    def authorize(self, asked):
        code = secrets.token_hex()
        self._codes[code] = asked["code_challenge"], asked["redirect_uri"]
        answer = {"code": code} if self.consents else {"error": "access_denied"}
        return f"{asked['redirect_uri']}/?{urlencode(answer | {'state': asked['state']})}"

    def grant(self, form):
        self.grants.append(form["grant_type"])
        if (form["client_id"], form.get("client_secret")) != ("dice-app", self.client_secret):
            return {"error": "invalid_client"}
        if form["grant_type"] == "authorization_code":
            challenge = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
            valid = self._codes.pop(form["code"], None) == (challenge, form["redirect_uri"])
        else:
            valid = form["refresh_token"] in self.refresh_tokens
        if not valid:
            return {"error": "invalid_grant"}
        granted = {"access_token": secrets.token_hex(), "token_type": "Bearer", "expires_in": self.lifetime}
        self.access_tokens.add(granted["access_token"])
        if self.rotates or form["grant_type"] == "authorization_code":
            granted["refresh_token"] = secrets.token_hex()
            self.refresh_tokens = {granted["refresh_token"]}
        return granted
