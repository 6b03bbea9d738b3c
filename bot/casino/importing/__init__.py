"""Importing a file of balances, for both /house import and `twentyone import`.

A file is previewed, staged in the database, and once confirmed is applied by a stored job.
"""
