"""What runs with no one asking. Nothing here polls the database."""
