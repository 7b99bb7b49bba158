"""The poller that a storyteller would write in an evening, on the same libraries.

For each mail: one fetch, one roll with `d20`, one commit and one SMTP connection. It checks no sender, reads no story,
and proves nothing. Run as `python -m bench.baseline DATABASE IMAP_PORT SMTP_PORT USER PASSWORD`.
"""

import email
import email.policy
import re
import smtplib
import sys
from email.message import EmailMessage

import d20
from imapclient import IMAPClient
from jinja2 import Template
from sqlalchemy import create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

REQUEST = re.compile(r"(\S+) (\d+)d diff (\d+)")
ANNOUNCEMENT = Template("{{ sender }} rolled {{ traits }}: {{ faces }}, {{ successes }} successes.")


class Base(DeclarativeBase):
    pass


class Roll(Base):
    __tablename__ = "rolls"
    id: Mapped[int] = mapped_column(primary_key=True)
    sender: Mapped[str]
    traits: Mapped[str]
    faces: Mapped[str]
    successes: Mapped[int]


def main(database, imap_port, smtp_port, user, password):
    engine = create_engine(f"sqlite:///{database}")
    Base.metadata.create_all(engine)
    with IMAPClient("127.0.0.1", int(imap_port), ssl=False) as imap, Session(engine) as session:
        imap.login(user, password)
        imap.select_folder("INBOX")
        for uid in imap.search("UNSEEN"):
            mail = email.message_from_bytes(imap.fetch(uid, "RFC822")[uid][b"RFC822"], policy=email.policy.default)
            request = REQUEST.search(mail.get_body(("plain", "html")).get_content())
            if not request:
                continue
            faces = [die.total for die in d20.roll(f"{request[2]}d10e10").expr.roll.keptset]
            successes = sum(face >= int(request[3]) for face in faces) - faces.count(1)
            facts = {"sender": str(mail["From"]), "traits": request[1], "faces": str(faces), "successes": successes}
            session.add(Roll(**facts))
            session.commit()
            reply = EmailMessage()
            reply["From"], reply["To"], reply["Subject"] = user, "ooc@lists.example", f"Roll: {request[1]}"
            reply.set_content(ANNOUNCEMENT.render(facts))
            with smtplib.SMTP("127.0.0.1", int(smtp_port), local_hostname="localhost") as smtp:
                smtp.send_message(reply)


if __name__ == "__main__":
    main(*sys.argv[1:])
