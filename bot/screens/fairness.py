"""Hashes before a round, and receipts after it."""

from bot.screens import words
from bot.screens.model import Block, Bold, Code, Part, Screen
from bot.store.snapshot import Round, Stage
from engine import PRESETS, fair
from engine.rules import nearest_preset


def overview(next_hash: str, phrase: str, open_hash: str | None, last: list[Part]) -> Screen:
    parts: list[Part] = [
        "The cards come from a secret, fixed before you bet, and a phrase that you can change "
        "with /fair. Note the hash now, and check it against the secret afterwards.",
        "",
        (Bold("Hash for your next round"), ": ", Code(next_hash)),
        ("Your phrase: ", Code(phrase)),
    ]
    if open_hash:
        parts.append(("Hash of your unfinished round: ", Code(open_hash)))
    parts += ["", (Bold("Your last round"),), *last] if last else []
    return Screen("Fairness", parts, private=True)


def receipt(round: Round, seat: int, net: int) -> list[Part]:
    assert round.stage is Stage.SETTLED
    where = f"Seat {seat + 1} · " if len(round.seats) > 1 else ""
    return [
        ("Secret: ", Code(round.secret.hex())),
        ("Its hash: ", Code(fair.commitment(round.secret))),
        ("Phrase: ", Code(round.seats[seat].phrase)),
        f"{where}Net {words.signed(net)}. This line plays it again, card for card:",
        Block(replay_line(round)),
    ]


def replay_line(round: Round) -> str:
    """Safe in any shell: it holds only letters, digits, spaces, double quotes and - _ = :"""
    preset = nearest_preset(round.rules)
    changes = round.rules.differences(PRESETS[preset])
    line = ["twentyone replay --preset", preset]
    line += [f"--rule {field}={value}" for field, value in changes.items()]
    line.append(f"--secret {round.secret.hex()}")
    if len(round.seats) == 1:
        (seat,) = round.seats
        # Joined by =, or a phrase that starts with a hyphen would be read as an option.
        line.append(f"--phrase{'=' if seat.phrase[0] == '-' else ' '}{_quoted(seat.phrase)}")
        line.append(f"--bet {seat.bet}")
        moves = [str(step.move) for step in round.steps]
    else:
        line += [f"--seat {seat.bet}:{seat.phrase}" for seat in round.seats]
        moves = [f"{step.seat + 1}:{step.move}" for step in round.steps]
    if moves:
        line.append(f'--moves "{" ".join(moves)}"')
    return " ".join(line)


def _quoted(phrase: str) -> str:
    """PowerShell reads a bare word such as 1kb or 0x10 as a number."""
    return f'"{phrase}"' if phrase[0].isdigit() else phrase
