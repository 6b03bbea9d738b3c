"""One round of any variant, for one to seven seats, driven a move at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.cards import Deck
from engine.hand import Hand
from engine.outcomes import Outcome, after_peek, showdown
from engine.payouts import COSTS, INSURANCE_COST, TENTHS, hand_net, insurance_net
from engine.people import Dealer, Player
from engine.rules import PRESETS, Move, RuleError, Rules
from engine.undo import undone_on_error

MAX_SEATS = 7
Chooser = Callable[["Game", int], Move | str]

# Looking a member up on its enum is slow enough to show in a simulation.
_HIT, _STAND, _DOUBLE, _SURRENDER = Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER


class Game:
    """Making a Game takes the stakes and deals. Seats count from 0 and may move in any order.

    A deal, a move or a dealer's turn that raises RuleError changes nothing.
    """

    __slots__ = ("dealer", "finished", "insuring", "moves", "players", "rules")

    def __init__(
        self,
        players: Player | Sequence[Player] | None = None,
        rules: Rules = PRESETS["casino"],
        deck: Deck | None = None,
    ) -> None:
        if players is None:
            players = Player()
        self.players = [players] if isinstance(players, Player) else _seated(players)
        if deck is None:
            deck = Deck(rules.decks)
            deck.shuffle()
        self.rules = rules
        self.dealer = Dealer(deck)
        self.moves: list[tuple[int, Move]] = []
        self.finished = self.insuring = False
        self._all_or_nothing(self._deal)()

    def run(self, choose: Chooser) -> None:
        """Play to the end, asking `choose(game, seat)` for each move."""
        self.player_turn(choose)
        self.dealer_turn()

    def player_turn(self, choose: Chooser) -> None:
        """Play every seat's hands, and stop before the dealer turns the hidden card."""
        move = self._all_or_nothing(self._move)
        while (seat := self.next_seat()) is not None:
            move(choose(self, seat), seat)

    def dealer_turn(self) -> None:
        """Turn the hidden card, draw if a hand is waiting, and settle."""
        if self.next_seat() is not None:
            raise RuleError("The dealer plays after every seat has.")
        if not self.finished:
            self._all_or_nothing(self._finish)()

    def apply(self, move: Move | str, seat: int = 0) -> None:
        """Make one move. After the last, the dealer plays and the round is settled."""
        self._all_or_nothing(self._move_and_finish)(move, seat)

    def next_seat(self) -> int | None:
        """The first seat with a decision to make."""
        for player in self.players:
            if player.insurance_offered if self.insuring else player.turn < len(player.hands):
                return self.players.index(player)
        return None

    def legal_moves(self, seat: int = 0) -> list[Move]:
        """The moves that the rules allow and the player can afford."""
        moves = self.allowed_moves(seat)
        return self._affordable(self.players[seat], moves) if self.rules.betting else moves

    def allowed_moves(self, seat: int = 0) -> list[Move]:
        """The moves that the rules allow, whatever they cost."""
        if not 0 <= seat < len(self.players):
            raise RuleError(f"There is no seat {seat}: the seats are 0 to {len(self.players) - 1}.")
        player, rules = self.players[seat], self.rules
        if self.insuring:
            return [Move.INSURE, Move.DECLINE] if player.insurance_offered else []
        hands = len(player.hands)
        if player.turn == hands:
            return []
        hand = player.hands[player.turn]
        moves = [_HIT, _STAND]
        if len(hand.cards) == 2:
            first, second = hand.cards
            total, soft = hand.count()
            if rules.may_double(total, soft, hands > 1):
                moves.append(_DOUBLE)
            if rules.may_split(first.numeric_value, second.numeric_value, hands):
                moves.append(Move.SPLIT)
            if rules.may_surrender(hands > 1):
                moves.append(_SURRENDER)
        return moves

    def _all_or_nothing(self, step: Callable[..., None]) -> Callable[..., None]:
        # A step checks before it changes anything, so only a lack of cards can stop it halfway.
        return step if self.dealer.deck.can_refill else partial(self._try_step, step)

    def _try_step(self, step: Callable[..., None], *arguments: object) -> None:
        own, hands = self.dealer.hand, [hand for player in self.players for hand in player.hands]
        with undone_on_error([self, self.dealer.deck, own, *own.cards, *self.players, *hands]):
            step(*arguments)

    def _affords(self, player: Player, tenths_of_bet: int) -> bool:
        return not self.rules.betting or player.tenths >= player.bet * tenths_of_bet

    def _affordable(self, player: Player, moves: list[Move]) -> list[Move]:
        if self._affords(player, TENTHS):
            return moves
        return [move for move in moves if self._affords(player, COSTS.get(move, 0))]

    def _stake(self, player: Player, tenths_of_bet: int) -> None:
        if self.rules.betting:
            player.tenths -= player.bet * tenths_of_bet

    def _take_bets(self) -> None:
        least = self.rules.min_bet if self.rules.betting else 1
        for player in self.players:
            bet = player.bet or least
            if not isinstance(bet, int) or bet < 1:
                raise RuleError("A bet is a whole number of chips, 1 or more.")
            if self.rules.betting:
                self.rules.check_bet(bet)
                if player.tenths < bet * TENTHS:
                    raise RuleError(f"{player.name} cannot afford a bet of {bet:,}.")
        for player in self.players:
            player.bet = player.bet or least
            player.clear()
            self._stake(player, TENTHS)

    def _deal(self) -> None:
        self._take_bets()
        dealer = self.dealer
        for face_up in (True, False):
            for player in self.players:
                player.hands[0].cards.append(dealer.deal())
            dealer.hand.cards.append(dealer.deal(face_up))
        if self.rules.offers_insurance(dealer.hand.cards[0].numeric_value):
            for seat, player in enumerate(self.players):
                player.insurance_offered = self._affords(player, INSURANCE_COST)
                if not player.insurance_offered:
                    # Recorded, so that the moves replay for a player who can afford anything.
                    self.moves.append((seat, Move.DECLINE))
        self._peek()
        if self.next_seat() is None:
            self._finish()

    def _peek(self) -> None:
        """Once no one is left to answer about insurance, peek and settle the naturals."""
        for player in self.players:
            self.insuring = player.insurance_offered
            if self.insuring:
                return
        dealer_natural = self.dealer.hand.is_natural(self.rules)
        for player in self.players:
            hand = player.hands[0]
            hand.outcome = after_peek(hand.is_natural(self.rules), dealer_natural)
            self._advance(player)

    def _move_and_finish(self, choice: Move | str, seat: int) -> None:
        self._move(choice, seat)
        if self.next_seat() is None:
            self._finish()

    def _checked(self, choice: Move | str, seat: int) -> Move:
        # Any hand in play may hit or stand. Listing the other moves would slow a simulation.
        if (choice is _HIT or choice is _STAND) and not self.insuring and seat == self.next_seat():
            return choice
        legal = self.legal_moves(seat)
        if choice not in legal:
            why = f"choose from {', '.join(legal)}" if legal else "this seat has no move to make"
            raise RuleError(f"{str(choice)!r} is not a legal move here: {why}.")
        return legal[legal.index(choice)]  # type: ignore[arg-type]

    def _move(self, choice: Move | str, seat: int) -> None:
        move = self._checked(choice, seat)
        player = self.players[seat]
        self.moves.append((seat, move))
        if move in COSTS:
            self._stake(player, COSTS[move])
        if self.insuring:
            player.insurance_offered, player.insured = False, move is Move.INSURE
            self._peek()
            return
        hand = player.hands[player.turn]
        if move is _STAND:
            player.turn += 1
        elif move is _HIT or move is _DOUBLE:
            hand.doubled = move is not _HIT
            hand.cards.append(self.dealer.deal())
        elif move is Move.SPLIT:
            player.hands.insert(player.turn + 1, Hand([hand.cards.pop()]))
        else:
            hand.outcome = Outcome.SURRENDER
        self._advance(player)

    def _advance(self, player: Player) -> None:
        """Move on to the first hand that needs a decision."""
        rules, hands = self.rules, player.hands
        while player.turn < len(hands):
            hand = hands[player.turn]
            if hand.outcome is None:
                if len(hand.cards) == 1:
                    hand.cards.append(self.dealer.deal())
                total, soft = hand.count()
                one_card = len(hands) > 1 and rules.split_gets_one_card(hand.cards[0].numeric_value)
                if total > 21:
                    hand.outcome = None if rules.both_bust_push else Outcome.BUST
                elif rules.wins_at_once(total, len(hand.cards)):
                    charlie = len(hand.cards) == rules.charlie
                    hand.outcome = Outcome.CHARLIE if charlie else Outcome.TWENTY_ONE
                elif not (hand.doubled or one_card or rules.must_stand(total, soft)):
                    return
            player.turn += 1

    def _finish(self) -> None:
        own = self.dealer.hand
        own.cards[1].face_up = True
        waiting = [hand for p in self.players for hand in p.hands if hand.outcome is None]
        if waiting:
            total, soft = own.count()
            while self.rules.dealer_draws(total, soft, len(own.cards)):
                own.cards.append(self.dealer.deal())
                total, soft = own.count()
            for hand in waiting:
                hand.outcome = showdown(self.rules, hand.count()[0], total, len(own.cards))
        for player in self.players:
            self._pay(player)
        self.finished = True

    def _pay(self, player: Player) -> None:
        won = 0  # In tenths of the bet.
        for hand in player.hands:
            assert hand.outcome is not None
            won += hand_net(self.rules, hand.outcome) * (1 + hand.doubled)
        if player.insured:
            won += insurance_net(self.dealer.hand.is_natural(self.rules))
        player.net_tenths = won * player.bet
        if self.rules.betting:
            player.tenths += player.staked_tenths + player.net_tenths


def _seated(players: Sequence[Player]) -> list[Player]:
    seated = list(players)
    if not 1 <= len(seated) <= MAX_SEATS:
        raise RuleError(f"A table has 1 to {MAX_SEATS} seats.")
    if len(set(seated)) < len(seated):
        raise RuleError("A player can have only one seat.")
    return seated
