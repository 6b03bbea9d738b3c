"""Awards, for skill and for memorable hands. None is for betting more or playing longer."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.screens import awards as text
from bot.screens.awards import AwardText
from bot.store.records import Account
from engine import Card, Game, Hand, Outcome, Player


@dataclass(frozen=True)
class Award:
    """It is earned by a `hand` of a round, by its whole `round`, by a `run` of best moves, or else
    where it is granted. `bit` is its place in Account.awards, and never changes."""

    bit: int
    text: AwardText
    hand: Callable[[Hand, Game], bool] | None = None
    round: Callable[[Player], bool] | None = None
    run: int = 0

    def is_in(self, awards: int) -> bool:
        return bool(awards >> self.bit & 1)


def _won(hand: Hand) -> bool:
    return hand.outcome is not None and hand.outcome.result == "win"


def _ranks(cards: list[Card]) -> list[str]:
    return sorted(card.value for card in cards)


def _won_split(player: Player, hands: int) -> bool:
    return len(player.hands) >= hands and all(map(_won, player.hands))


def _suited_blackjack(hand: Hand, _: Game) -> bool:
    return hand.outcome is Outcome.BLACKJACK and hand.cards[0].suit == hand.cards[1].suit


def _beat_twenty(hand: Hand, game: Game) -> bool:
    return hand.outcome is Outcome.HIGHER and game.dealer.hand.sum() == 20


PERFECT_PUZZLE = Award(0, text.PERFECT_PUZZLE)
TRAINER_RUN = Award(1, text.TRAINER_RUN)
PODIUM = Award(2, text.PODIUM)
CHAMPION = Award(3, text.CHAMPION)
AWARDS = [
    Award(4, text.TEN_BEST_MOVES, run=10),
    Award(5, text.FIFTY_BEST_MOVES, run=50),
    Award(6, text.SUITED_BLACKJACK, hand=_suited_blackjack),
    Award(7, text.BEAT_TWENTY, hand=_beat_twenty),
    Award(8, text.DOUBLED_TO_21, hand=lambda hand, _: hand.doubled and hand.sum() == 21),
    Award(9, text.BOTH_SPLIT_HANDS, round=lambda player: _won_split(player, 2)),
    Award(10, text.FIVE_CARD_WIN, hand=lambda hand, _: len(hand) >= 5 and _won(hand)),
    TRAINER_RUN,
    PERFECT_PUZZLE,
    Award(11, text.SIX_SEVEN_EIGHT, hand=lambda hand, _: _ranks(hand.cards) == ["6", "7", "8"]),
    Award(12, text.THREE_SEVENS, hand=lambda hand, _: _ranks(hand.cards) == ["7"] * 3),
    Award(13, text.SIX_CARD_21, hand=lambda hand, _: len(hand) >= 6 and hand.sum() == 21),
    Award(14, text.FOUR_SPLIT_HANDS, round=lambda player: _won_split(player, 4)),
    PODIUM,
    CHAMPION,
]
_FOR_RUNS = [award for award in AWARDS if award.run]


def grant(account: Account, award: Award) -> bool:
    """Says whether it is new to them."""
    new = not award.is_in(account.awards)
    account.awards |= 1 << award.bit
    return new


def grant_for_round(account: Account, player: Player, game: Game, run: int = 0) -> int:
    """Returns the new awards, as bits. `run` is of best moves in a row."""
    before = account.awards
    for award in AWARDS:
        if award.hand:
            earned = any(award.hand(hand, game) for hand in player.hands)
        else:
            earned = bool(award.round and award.round(player))
        if earned:
            grant(account, award)
    grant_for_run(account, run)
    return account.awards ^ before


def grant_for_run(account: Account, run: int) -> None:
    for award in _FOR_RUNS:
        if award.run <= run:
            grant(account, award)


def named(awards: int) -> list[AwardText]:
    return [award.text for award in AWARDS if award.is_in(awards)] if awards else []
