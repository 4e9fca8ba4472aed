"""Prints a backup of made-up writers or games.

backup.py CHECKMATE writers COUNT
backup.py CHECKMATE games FIRST END PLIES
"""

import datetime
import json
import random
import subprocess
import sys
import zlib
from collections.abc import Iterator

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
SIDES = ("white", "black")
Line = dict[str, dict[str, object]]


def writers(count: int) -> Iterator[Line]:
    """Spread over 2025."""
    for number in range(count):
        day = datetime.date(2025, 1, 1) + datetime.timedelta(number % 365)
        counts = {"white": 1, "no_checkmate": 9, "queen": 1, "invalid_boards": 1, "missing_king": 1}
        yield {"writer": {"id": f"{number:032x}", "day": str(day), "counts": counts}}


def random_moves(checkmate: str, plies: int) -> list[str]:
    chance = random.Random(1)
    moves: list[str] = []
    while len(moves) < plies:
        position = json.loads(subprocess.check_output([checkmate, "position", "--json", *moves]))
        moves.append(chance.choice(position["legal_moves"])["uci"])
    return moves


def games(numbers: range, moves: list[str]) -> Iterator[Line]:
    """One a second, all listed and with the same moves. Only the first 100 are still in play."""
    for number in numbers:
        chance, at_ms = random.Random(number), 1_700_000_000_000 + 1000 * number
        events: list[dict[str, object]] = [{"kind": "created"}]
        for ply, uci in enumerate(moves):
            events.append({"kind": "moved", "seat": SIDES[ply % 2], "uci": uci, "detail": "quiet"})
        if number >= 100:
            events.append({"kind": "resigned", "seat": "white", "result": "0-1"})
        for event in events:
            event.update(at_ms=at_ms, token=chance.getrandbits(63))
        game: dict[str, object] = {
            side: {"name": f"player{chance.randrange(20)}", "token_hash": "0" * 64}
            for side in SIDES
        }
        game.update(id=f"{chance.getrandbits(64):016x}", variant="standard", fen=START)
        game.update(rules="fide", listed=True, events=events)
        yield {"game": game | {"tags": [["Event", f"event{chance.randrange(5)}"]]}}


def main() -> None:
    checkmate, kind, *rest = sys.argv[1:]
    sizes = [int(size) for size in rest]
    if kind == "writers":
        lines = writers(sizes[0])
    else:
        lines = games(range(sizes[0], sizes[1]), random_moves(checkmate, sizes[2]))
    print(json.dumps({"format": "checkmate-backup", "version": 1}))
    count = checksum = 0
    for text in map(json.dumps, lines):
        count, checksum = count + 1, zlib.crc32(text.encode(), checksum)
        print(text)
    print(json.dumps({"end": {"writers": 0, "games": 0, kind: count, "crc32": f"{checksum:08x}"}}))


if __name__ == "__main__":
    main()
