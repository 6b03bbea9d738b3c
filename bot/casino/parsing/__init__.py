"""Amounts, lengths of time and choices, as people type them in any language.

Whatever cannot be read, or can be read in two ways, raises a Refusal.
"""

from bot.casino.parsing.amounts import amount_words, bet, tenths, whole_chips
from bot.casino.parsing.lengths import seconds
from bot.casino.parsing.words import means, one_of, switch

__all__ = ["amount_words", "bet", "means", "one_of", "seconds", "switch", "tenths", "whole_chips"]
