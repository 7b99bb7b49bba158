"""Two real IMAP servers: Dovecot, and pymap, which pip installs."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError

from tests.servers.network import Service, free_port, wait_for
from tests.servers.sample import BOT, PASSWORD

DOVECOT = shutil.which("dovecot") or shutil.which("/usr/sbin/dovecot")
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
listen = 127.0.0.1
protocols = imap
disable_plaintext_auth = no
auth_failure_delay = 0
mail_location = maildir:{home}/mail/%n
mail_fsync = never
mail_max_userip_connections = 100
ssl = no
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
  }}
}}
passdb {{
  driver = static
  mechanisms = plain
  args = password={password}
}}
userdb {{
  driver = static
  args = uid=nobody gid=nogroup home={home}/mail/%n allow_all_users=yes
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""
TLS = """
ssl = yes
ssl_cert = <{pem}
ssl_key = <{pem}
"""
OAUTH = """
auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {home}/oauth2.conf
}}
"""


class ImapServer(Service):
    junk = "Junk"  # the folder that the bot should take for junk, once something is delivered there
    password = PASSWORD
    process = None

    def table(self, **changes):
        return {"host": "127.0.0.1", "port": self.port, "security": "none", "user": BOT} | changes

    def start(self):
        self.process = subprocess.Popen(self.command(), start_new_session=True, stdout=subprocess.DEVNULL)
        wait_for(self._ready)

    def stop(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            wait_for(self._port_is_free)

    def client(self):
        client = IMAPClient("127.0.0.1", self.port, ssl=False, timeout=30)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.plain_login(BOT, self.password)
        return client

    def deliver(self, *mails, folder="INBOX", seen=False, arrived=None):
        moment = datetime.fromtimestamp(arrived, UTC) if arrived else None
        with self.client() as client:
            if folder != "INBOX" and not client.folder_exists(folder):
                client.create_folder(folder)
            for raw in mails:
                client.append(folder, raw, [SEEN] if seen else [], moment)

    def _ready(self):
        assert self.process.poll() is None, "the IMAP server ended as it started"
        with suppress(OSError, IMAPClientError), self.client():
            return True
        return False

    def _port_is_free(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0


class Pymap(ImapServer):
    def __init__(self):
        self.port = free_port()

    def command(self):
        # Python's collector can destroy pymap's task in the middle of a connection.
        launch = "import gc; gc.disable(); from pymap.main import main; main()"
        return [
            *(sys.executable, "-c", launch, "--host", "127.0.0.1", "--port", str(self.port), "--no-tls"),
            *("--no-service", "managesieve", "dict", "--demo-user", BOT, "--demo-password", PASSWORD),
        ]

    def empty(self):
        """Quicker than starting another."""
        if not self.process:
            self.start()
        with self.client() as client:
            for *_, name in client.list_folders():
                if name != "INBOX":
                    client.delete_folder(name)
            client.select_folder("INBOX")
            client.delete_messages(client.search())
            client.expunge()


class Dovecot(ImapServer):
    """With an `authority` it offers STARTTLS on `.port` and TLS on `.tls_port`; with a `tokeninfo_url`, XOAUTH2."""

    junk = "Unwanted"  # known only by its \Junk flag

    def __init__(self, authority=None, tokeninfo_url=None, password=PASSWORD):
        self.port, self.tls_port, self.password = free_port(), free_port() if authority else 0, password
        # Not under pytest's tmp_path, which the user `nobody` cannot enter.
        self.home = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self.home.chmod(0o755)
        (self.home / "mail").mkdir()
        shutil.chown(self.home / "mail", "nobody")
        config = CONFIG.format(home=self.home, port=self.port, tls_port=self.tls_port, password=password)
        if authority:
            config += TLS.format(pem=authority.pem_file)
        if tokeninfo_url:
            (self.home / "oauth2.conf").write_text(f"tokeninfo_url = {tokeninfo_url}\nusername_attribute = email\n")
            config += OAUTH.format(home=self.home)
        (self.home / "dovecot.conf").write_text(config, "utf-8")

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.home, ignore_errors=True)

    @staticmethod
    def missing():
        """Why it cannot be started here, if it cannot."""
        if not DOVECOT:
            return "Dovecot is not installed (Debian: dovecot-imapd)"
        return "only root can start Dovecot" if os.geteuid() else None

    def command(self):
        (self.home / "run" / "master.pid").unlink(missing_ok=True)
        return [DOVECOT, "-F", "-c", self.home / "dovecot.conf"]

    def change_uidvalidity(self):
        """As when a provider rebuilds a mailbox: connections drop, and the same mail has new numbers."""
        with self.client() as client:
            validity = client.select_folder("INBOX", readonly=True)[b"UIDVALIDITY"]
        self.stop()
        maildir = self.home / "mail" / BOT.partition("@")[0]
        for index in [*maildir.glob("dovecot.index*"), *maildir.glob("dovecot.list.index*")]:
            index.unlink()
        (maildir / "dovecot-uidlist").write_text(f"3 V{validity + 100} N1\n")
        self.start()
