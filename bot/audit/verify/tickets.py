"""Each pool has the one ticket that was its due, and the game's key signed it."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from typing import Any

from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey

from bot.audit.verify.verdict import Fault, numbered
from bot.ledger.dice import is_proof, ticket

_ORIGIN = re.compile(r"[0-9a-f]{64}|say:([1-9][0-9]*)")


class Tickets:
    key: RSAPublicKey

    def __init__(self) -> None:
        self._used: set[str] = set()  # origins, since all the rolls of one are made together
        self._origin, self._ordinal = "", 0  # of the last roll; and the ordinal that is next
        self._turn: object = None  # when and by whom: what the entries of one mail or one `say` have in common
        self._shown = self._rolled = 0  # the last entry that was not withheld, and the last roll's
        self._since = 1  # the first entry that can belong to the turn
        self._unseen = False  # whether entries were withheld in the turn, or just before it
        self._skips: list[int] = []

    def note(self, facts: Mapping[str, Any]) -> None:
        """Hear of an entry of any kind."""
        if (turn := (facts["at"], facts["by"])) != self._turn:
            self._turn, self._since, self._origin, self._unseen = turn, self._shown + 1, "", False
        self._unseen |= facts["n"] > self._shown + 1
        self._shown = facts["n"]

    def proofs(self, roll: Mapping[str, Any]) -> list[bytes]:
        if first := roll["origin"] != self._origin:
            self._begin(roll)
        ordinals = [pool["ordinal"] for pool in roll["pools"]]
        self._check_ordinals(roll["roll"], ordinals, first)
        self._ordinal, self._rolled, self._unseen = ordinals[-1] + 1, roll["n"], False
        proofs = [b64decode(pool["proof"], validate=True) for pool in roll["pools"]]
        for ordinal, proof in zip(ordinals, proofs, strict=True):
            if not is_proof(self.key, ticket(roll["game"], roll["by"], roll["origin"], ordinal), proof):
                raise Fault("has a proof that is not the key's signature of its ticket")
        return proofs

    def _begin(self, roll: Mapping[str, Any]) -> None:
        origin = roll["origin"]
        if not (form := _ORIGIN.fullmatch(origin)) or type(roll["by"]) is not int:
            raise Fault("has a ticket of no known form")
        if origin in self._used:
            raise Fault("uses the tickets of a mail that was already rolled")
        if form[1] and not max(self._since, self._rolled + 1) <= int(form[1]) <= roll["n"]:
            raise Fault(f"has the origin {origin}, which does not fit its place")
        self._used.add(origin)
        self._origin, self._ordinal = origin, 0

    def _check_ordinals(self, number: int, ordinals: list[int], first: bool) -> None:
        """A host that was free to choose an ordinal could choose among dice."""
        start = ordinals[0]
        if any(type(each) is not int or each != due for due, each in enumerate(ordinals, start)):
            raise Fault("has pools that are not numbered in order")
        if start < self._ordinal:
            raise Fault("uses a ticket that was already used")
        if start > self._ordinal and not self._unseen:
            if first:
                raise Fault("passes over the first ticket of its mail")
            self._skips.append(number)

    def notes(self) -> Iterator[str]:
        if self._skips:
            yield (
                f"Tickets were passed over before {numbered('roll', self._skips)}. That is right where the same mail "
                "asked for a roll that depended on another and was not made, as its announcement then says."
            )
