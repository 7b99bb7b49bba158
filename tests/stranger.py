"""A verifier written from docs/proofs.md alone. It imports nothing from the bot: `python tests/stranger.py EXPORT`."""

import json
import sys
from base64 import b64decode
from hashlib import sha256, shake_256
from itertools import count
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_der_public_key

SHA256_INFO = bytes.fromhex("3031300d060960864801650304020105000420")  # RFC 8017, section 9.2


class Rejected(Exception):
    pass


def require(condition, what):
    if not condition:
        raise Rejected(what)


def short(digest):
    return "-".join(digest.hex()[start : start + 4] for start in range(0, 20, 4))


def modulus_of(key):
    numbers = load_der_public_key(b64decode(key)).public_numbers()
    require(numbers.e == 65537 and numbers.n.bit_length() == 2048, "key")
    return numbers.n


def ticket_of(entry, ordinal):
    return f'["rollbot ticket",1,"{entry["game"]}",{entry["by"]},"{entry["origin"]}",{ordinal}]'.encode()


def is_signature(modulus, ticket, proof):
    block = b"\0\1" + b"\xff" * 202 + b"\0" + SHA256_INFO + sha256(ticket).digest()
    value = int.from_bytes(proof)
    return len(proof) == 256 and value < modulus and pow(value, 65537, modulus) == int.from_bytes(block)


def dice_of(proof, sides):
    for end in count(4, 4):
        word = int.from_bytes(shake_256(proof).digest(end)[-4:])
        if word < 2**32 - 2**32 % sides:
            yield word % sides + 1


def score(action, settings, dice):
    """The faces, successes and outcome of a plain pool."""
    tens, specialty, willpower = settings["tens"], action.get("specialty"), action.get("willpower")
    faces = [next(dice) for _ in range(action["dice"])]
    if tens == "explode" or (tens == "specialty-explodes" and specialty):
        while len(faces) < action["dice"] + faces.count(10):
            faces.append(next(dice))
    hits = sum(face >= action["difficulty"] for face in faces)
    if tens == "specialty-doubles" and specialty:
        hits += faces.count(10)
    net = hits - (faces if settings["extra_ones_cancel"] else faces[: action["dice"]]).count(1)
    if willpower == "before":
        net = (net if settings["willpower_cancellable"] else max(net, 0)) + 1
    botch = net < 0 and (settings["botch"] == "ones-outnumber" or (not hits and willpower != "before"))
    botch = botch and willpower not in ("if-botch", "after")
    return faces, max(net, 0), "success" if net > 0 else "botch" if botch else "failure"


def verify(text):
    """Raises Rejected, or gives the last seal, in short, and how many plain pools were scored."""
    n, seal, roll, hidden, scored = 0, bytes(32), 0, 0, 0
    game, modulus, rules, rolls, tickets = None, None, {}, {}, set()
    for line in map(json.loads, text.splitlines()):
        entry = json.loads(line["body"]) if "body" in line else None
        if entry and entry["kind"] == "restored" and (lost := entry["lost"]):
            require(lost["entries"][0] == n + 1 and roll < lost["rolls"][0] <= roll + hidden + 1, "restore")
            n, roll, hidden = max(n, lost["entries"][1]), max(lost["rolls"][0] - 1, lost["rolls"][1]), 0
        n += 1
        require(line["n"] == n, f"number of entry {n}")
        digest = sha256(bytes.fromhex(line["salt"]) + line["body"].encode()).hexdigest() if entry else line["digest"]
        seal = sha256(seal + bytes.fromhex(digest)).digest()
        require(line["seal"] == seal.hex(), f"seal of entry {n}")
        if not entry:
            hidden += 1
            continue
        game = game or entry["game"]
        require((entry["v"], entry["game"], entry["n"]) == (1, game, n), f"frame of entry {n}")
        if entry["kind"] == "key":
            modulus = modulus_of(entry["changes"][0][2])
        elif entry["kind"] == "rules":
            require(entry["version"] == len(rules) + 1, f"version in entry {n}")
            path = ["rules", str(entry["version"])]
            rules[entry["version"]] = next(value for _, at, value in entry["changes"] if at == path)["settings"]
        elif entry["kind"] == "roll":
            require(roll < entry["roll"] <= roll + hidden + 1, f"roll number of entry {n}")
            roll, hidden, rolls[entry["roll"]] = entry["roll"], 0, entry
            for pool in entry["pools"]:
                ticket, proof = ticket_of(entry, pool["ordinal"]), b64decode(pool["proof"])
                require(ticket not in tickets and is_signature(modulus, ticket, proof), f"proof of entry {n}")
                tickets.add(ticket)
                dice = dice_of(proof, entry["action"]["sides"] if entry["action"]["kind"] == "sum" else 10)
                require([next(dice) for _ in pool["faces"]] == pool["faces"], f"faces of entry {n}")
        if entry["kind"] in ("roll", "negate", "rescore"):
            action, result, first = entry["action"], entry["result"], rolls[entry["roll"]]
            if action["kind"] == "pool" and "extended" not in action:
                pool = first["pools"][0]
                due = score(action, rules[first["rules"]], dice_of(b64decode(pool["proof"]), 10))
                require(due == (pool["faces"], result["successes"], result["outcome"]), f"score of entry {n}")
                scored += 1
    return short(seal), scored


if __name__ == "__main__":
    print(*verify(Path(sys.argv[1]).read_text("utf-8-sig")))
