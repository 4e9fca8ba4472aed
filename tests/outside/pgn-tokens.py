#!/usr/bin/env python3
"""Checks that `pgn --out` writes every token that it reads, in order: pgn-tokens.py [PGN...]

The tokeniser shares nothing with the product, and knows no chess.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
# A sign comes before any that it begins with.
PAIRS = "!!3 ??4 !?5 ?!6 !1 ?2 □7 =∞44 +=14 =+15 =10 ∞13 ±16 ∓17 +-18 -+19 ⨀22 ↑36 →40 ⊕138 ⌓142"
NAGS: dict[str, str] = dict(re.findall(r"([^\d ]+)(\d+)", PAIRS))
TOKEN = re.compile(
    r"""(?P<tag>\[\w+\s+"(?:[^"\\]|\\.)*"\s*\])
    | \{(?P<comment>[^}]*)\} | ;(?P<line_comment>.*) | (?P<remark>^%.*|\(=\)|\[%[^\]]*\])
    | (?P<result>1-0|0-1|1/2-1/2|\*|\+/-|-/-)
    | (?P<castling>[O0]-[O0](?:-[O0])?)
    | (?P<move>[KQRBN]?)[a-h]?[1-8]?x?(?P<to>[a-h][1-8])=?(?P<promotion>[QRBN]?)
    | \$(?P<nag>\d+) | (?P<sign>SIGNS) | (?P<bracket>[()]) | (?P<null>--|Z0)
    | (?P<spelling>\d+\.+|[+\#\s\x1a])
    | (?P<unknown>.)""".replace("SIGNS", "|".join(map(re.escape, NAGS))),
    re.MULTILINE | re.VERBOSE,
)
ANNOTATED = """; From the club's bulletin
% typed in March
[Event "One"]
[Result "0-1"]

{Before} 1. f3?! =∞ e5 ⨀ (=) 2. g4??±→ ($142 2. e4 {or} d5 (⌓2... d6 1-0)) 2... Qh4#0-1 {Quick}

{Board
two}
[Event "Two"]
[Result "+/-"]

1. e4 ⊕ [%clk 1:30:00] +/- ; No show
"""


def tokens(pgn: bytes) -> Iterator[tuple[str, str]]:
    try:
        text = pgn.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = pgn.decode("cp1252")
    depth = 0
    for token in TOKEN.finditer(text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        match kind := token.lastgroup or "":
            case "spelling":
                pass
            case "comment" | "line_comment" | "remark":
                yield from [("comment", token[kind].strip())] if token[kind].strip() else []
            case "result" if depth:
                yield "comment", token[kind]
            case "promotion":
                yield "move", token["move"] + token["to"] + token["promotion"]
            case "castling":
                yield "move", token[kind].replace("0", "O")
            case "null":
                yield "move", "--"
            case "sign":
                yield "nag", NAGS[token[kind]]
            case _:
                assert kind != "unknown", text[max(0, token.start() - 40) : token.end() + 40]
                yield kind, token[kind]


files = [ROOT / "examples/games.pgn", *map(Path, sys.argv[1:])]
for name, pgn in [
    ("the annotated games", ANNOTATED.encode()),
    *((it.name, it.read_bytes()) for it in files),
]:
    written = subprocess.check_output(
        [CHECKMATE, "pgn", "--out", "-"], input=pgn, stderr=subprocess.DEVNULL
    )
    before, after = list(tokens(pgn)), list(tokens(written))
    for at, (old, new) in enumerate(zip(before, after, strict=True)):
        assert old == new, (name, before[max(0, at - 3) : at + 4], after[max(0, at - 3) : at + 4])
    assert before, name
    print(f"{len(before)} tokens of {name} are written as they were read")
