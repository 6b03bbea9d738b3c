"""Programs for developers, which `make` runs. None of them is in the wheel."""
