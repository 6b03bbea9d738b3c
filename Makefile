PYTHON ?= python3
BIN := .venv/bin

.PHONY: play run test lint bench requirements

play: .venv/installed
	@$(BIN)/python -m bot play

run: .venv/installed
	@$(BIN)/python -m bot

test: .venv/installed-dev
	$(BIN)/pytest -q -n 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Some parts only: make bench PARTS="capacity solver"
bench: .venv/installed-dev .venv-floor/installed
	$(BIN)/python -m benchmarks $(PARTS)

requirements: .venv/installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml -o requirements.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet -r requirements.txt -e ".[dev]"
	@touch $@

# The floor runs on stock discord.py, without the orjson that the bot installs.
.venv-floor/installed: requirements.txt
	$(PYTHON) -m venv .venv-floor
	.venv-floor/bin/pip install --quiet -c requirements.txt discord.py
	@touch $@
