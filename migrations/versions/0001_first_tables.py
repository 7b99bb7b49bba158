"""The first tables."""

from alembic import op

revision = "0001"
down_revision = None

SCHEMA = """
CREATE TABLE entries (
    game TEXT NOT NULL, n INTEGER NOT NULL, kind TEXT NOT NULL, audience INTEGER, roll INTEGER, mail INTEGER,
    salt BLOB NOT NULL, seal BLOB NOT NULL, body TEXT NOT NULL, PRIMARY KEY (game, n)
);
CREATE INDEX entries_by_kind ON entries (game, kind, n);
CREATE INDEX entries_by_mail ON entries (mail);
CREATE INDEX entries_by_roll ON entries (game, roll, n);

CREATE TABLE state (
    game TEXT NOT NULL, shelf TEXT NOT NULL, "key" TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (game, shelf,
    "key")
);

CREATE TABLE rolls (
    game TEXT NOT NULL, number INTEGER NOT NULL, audience INTEGER, at INTEGER NOT NULL, person INTEGER NOT NULL,
    owner INTEGER NOT NULL, character TEXT NOT NULL, kind TEXT NOT NULL, outcome TEXT, void BOOLEAN NOT NULL,
    again INTEGER, raised INTEGER, above INTEGER, easy INTEGER, dice INTEGER, origin TEXT NOT NULL,
    traits TEXT NOT NULL, words TEXT NOT NULL, withheld TEXT, thread TEXT, uses TEXT, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE INDEX rolls_that_use ON rolls (game, number) WHERE uses IS NOT NULL;

CREATE TABLE totals (
    game TEXT NOT NULL, owner INTEGER NOT NULL, name TEXT NOT NULL, audience INTEGER NOT NULL,
    rolls INTEGER NOT NULL, pools INTEGER NOT NULL, success INTEGER NOT NULL, botch INTEGER NOT NULL,
    success_due FLOAT NOT NULL, botch_due FLOAT NOT NULL, face_1 INTEGER NOT NULL, face_2 INTEGER NOT NULL,
    face_3 INTEGER NOT NULL, face_4 INTEGER NOT NULL, face_5 INTEGER NOT NULL, face_6 INTEGER NOT NULL,
    face_7 INTEGER NOT NULL, face_8 INTEGER NOT NULL, face_9 INTEGER NOT NULL, face_10 INTEGER NOT NULL,
    PRIMARY KEY (game, owner, name, audience)
) WITHOUT ROWID;

CREATE TABLE raises (
    game TEXT NOT NULL, character TEXT NOT NULL, trait TEXT NOT NULL, at INTEGER NOT NULL,
    entry INTEGER NOT NULL, PRIMARY KEY (game, character, trait)
) WITHOUT ROWID;

CREATE TABLE mails (
    id INTEGER NOT NULL, digest BLOB NOT NULL, arrived INTEGER NOT NULL, stamped BOOLEAN NOT NULL, skipped TEXT,
    state TEXT NOT NULL, due INTEGER, handled INTEGER, action TEXT, reason TEXT, game TEXT, person INTEGER,
    sender TEXT, via TEXT, subject TEXT, message_id TEXT, identity TEXT, claims BOOLEAN, asked TEXT, prose TEXT,
    token TEXT, corrections TEXT, released TEXT, PRIMARY KEY (id), UNIQUE (digest)
);
CREATE INDEX mails_by_identity ON mails (identity);
CREATE INDEX mails_by_message_id ON mails (message_id);
CREATE INDEX mails_by_sender ON mails (sender, handled, action, token);
CREATE INDEX mails_by_prose ON mails (prose) WHERE prose IS NOT NULL;
CREATE INDEX mails_by_state ON mails (state, id);
CREATE INDEX mails_by_token ON mails (token) WHERE token IS NOT NULL;
CREATE UNIQUE INDEX mails_claimed_once ON mails (identity) WHERE claims = 1;
CREATE INDEX mails_unrolled ON mails (id, game, person, arrived, sender, subject) WHERE reason IS NOT NULL
    AND (state != 'done' OR action NOT IN ('roll', 'command') AND reason != '["mailroom.automatic",{"kind":"own"}]');

CREATE TABLE mail_bytes (
    mail INTEGER NOT NULL, raw BLOB NOT NULL, PRIMARY KEY (mail)
);

CREATE TABLE outbox (
    id INTEGER NOT NULL, game TEXT NOT NULL, mail INTEGER, entry INTEGER, kind TEXT NOT NULL, cause TEXT,
    recipient TEXT NOT NULL, subject TEXT NOT NULL, message_id TEXT NOT NULL, echo_id TEXT,
    written INTEGER NOT NULL, state TEXT NOT NULL, due FLOAT NOT NULL, attempts INTEGER NOT NULL, sent FLOAT,
    error TEXT, raw BLOB, PRIMARY KEY (id)
);
CREATE INDEX outbox_by_cause ON outbox (game, cause) WHERE cause IS NOT NULL;
CREATE INDEX outbox_by_echo_id ON outbox (echo_id) WHERE echo_id IS NOT NULL;
CREATE INDEX outbox_by_entry ON outbox (game, entry);
CREATE INDEX outbox_by_message_id ON outbox (message_id);
CREATE INDEX outbox_by_sent ON outbox (sent);
CREATE INDEX outbox_by_state ON outbox (state, id);

CREATE TABLE cursors (
    account TEXT NOT NULL, folder TEXT NOT NULL, validity INTEGER NOT NULL, uid INTEGER NOT NULL,
    cutoff FLOAT NOT NULL, PRIMARY KEY (account, folder)
);

CREATE TABLE pulses (
    part TEXT NOT NULL, at FLOAT NOT NULL, error TEXT, PRIMARY KEY (part)
);
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";")[:-1]:
        op.execute(statement)
    for change in ("update", "delete"):
        op.execute(
            f"CREATE TRIGGER entries_refuse_{change} BEFORE {change} ON entries "
            "BEGIN SELECT RAISE(ABORT, 'The ledger only grows.'); END"
        )
