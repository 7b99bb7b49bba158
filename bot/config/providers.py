"""How to reach each mail provider, and how much it lets an account send."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Authority:
    """An OAuth2 server. `{tenant}` in a URL stands for `oauth.tenant`."""

    authorize_url: str
    token_url: str
    scope: str
    asks: Mapping[str, str] = field(default_factory=dict)  # further parameters of the sign-in page
    tenant: str = ""
    needs_secret: bool = False


@dataclass(frozen=True, slots=True)
class Provider:
    title: str
    imap: Mapping[str, object] = field(default_factory=dict)  # defaults for that table of the config
    smtp: Mapping[str, object] = field(default_factory=dict)
    domains: tuple[str, ...] = ()  # by which `init` guesses the provider
    password: str | None = "the mailbox's password"  # what to log in with; None if only OAuth2 will do
    authority: Authority | None = None


def _microsoft(tenant: str) -> Authority:
    base, mail = "https://login.microsoftonline.com/{tenant}/oauth2/v2.0", "https://outlook.office.com"
    scope = f"offline_access {mail}/IMAP.AccessAsUser.All {mail}/SMTP.Send"
    return Authority(f"{base}/authorize", f"{base}/token", scope, tenant=tenant)


PROVIDERS = {
    "generic": Provider("another mail server"),
    "gmail": Provider(
        "Gmail",
        imap={"host": "imap.gmail.com"},
        smtp={"host": "smtp.gmail.com", "per_day": 500},
        domains=("gmail.com", "googlemail.com"),
        password="an app password from https://myaccount.google.com/apppasswords",
        authority=Authority(
            "https://accounts.google.com/o/oauth2/v2/auth",
            "https://oauth2.googleapis.com/token",
            "https://mail.google.com/",
            # Without both, Google gives a refresh token only at the very first sign-in.
            asks={"access_type": "offline", "prompt": "consent"},
            needs_secret=True,
        ),
    ),
    "outlook": Provider(
        "Outlook.com",
        imap={"host": "outlook.office365.com"},
        smtp={"host": "smtp-mail.outlook.com", "security": "starttls", "per_minute": 30, "per_day": 300},
        domains=("outlook.com", "hotmail.com", "live.com", "msn.com"),
        password=None,
        authority=_microsoft("consumers"),
    ),
    "microsoft365": Provider(
        "Microsoft 365",
        imap={"host": "outlook.office365.com"},
        smtp={"host": "smtp.office365.com", "security": "starttls", "per_minute": 30, "per_day": 10_000},
        password=None,
        authority=_microsoft("organizations"),
    ),
    "fastmail": Provider(
        "Fastmail",
        imap={"host": "imap.fastmail.com"},
        smtp={"host": "smtp.fastmail.com", "per_day": 4_000},
        domains=("fastmail.com", "fastmail.fm"),
        password="an app password from Settings, Privacy & Security",
    ),
}
