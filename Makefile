PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests that start no bot and need no PostgreSQL.
QUICK := $(wildcard tests/engine tests/casino tests/screens tests/locales)

.PHONY: play run test quick lint locales docs bench requirements

play: $(VENV)/installed
	@$(BIN)/python -m bot play

run: $(VENV)/installed
	@$(BIN)/python -m bot

test: $(VENV)/installed-dev
	$(BIN)/pytest -q -n 4 --dist worksteal

quick: $(VENV)/installed-dev
	TEST_POSTGRES_URL= $(BIN)/pytest -q -n 2 --dist worksteal $(QUICK)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

locales: $(VENV)/installed-dev
	$(BIN)/python -m tools.locales

docs: $(VENV)/installed-dev
	$(BIN)/python -m tools.commands

# Some parts only: make bench PARTS="capacity solver"
# Side by side with another checkout: make bench AGAINST=../older
bench: $(VENV)/installed-dev .venv-floor/installed
	$(BIN)/python -m benchmarks $(if $(AGAINST),--against "$(AGAINST)") $(PARTS)

requirements: $(VENV)/installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml -o requirements.txt

$(VENV)/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements.txt -e .
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install --quiet -r requirements.txt -e ".[dev]"
	@touch $@

# The floor runs on stock discord.py, without the orjson that the bot installs.
.venv-floor/installed: requirements.txt
	$(PYTHON) -m venv .venv-floor
	.venv-floor/bin/pip install --quiet -c requirements.txt discord.py
	@touch $@
