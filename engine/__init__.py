"""Blackjack as a small library: no I/O, no clock and no chat platform."""

from engine.cards import Card, Deck, StackedDeck
from engine.fair import FairDeck
from engine.game import Game
from engine.hand import Hand
from engine.outcomes import Outcome
from engine.people import Dealer, Player
from engine.rules import PRESETS, Move, RuleError, Rules

__all__ = [
    "PRESETS",
    "Card",
    "Dealer",
    "Deck",
    "FairDeck",
    "Game",
    "Hand",
    "Move",
    "Outcome",
    "Player",
    "RuleError",
    "Rules",
    "StackedDeck",
]
