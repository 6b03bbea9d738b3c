"""The /house commands."""
