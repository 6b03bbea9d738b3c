"""What commands share: who is asking, the round in play, the modes and the bank."""
