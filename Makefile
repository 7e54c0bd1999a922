PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test test-all lint bench pictures catalogue harnesses

run: .venv/.has-app  ## Every way for three monks and three monsters to cross
	@$(BIN)/rivercross solve --all

test: .venv/.has-test
	$(BIN)/pytest -q -m "not slow"

test-all: .venv/.has-test node_modules/axe-core  ## With browsers and long random runs
	$(BIN)/pytest -q

lint: .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.has-bench  ## The figures in docs/performance.md
	$(BIN)/python benchmarks/run.py

pictures: .venv/.has-test  ## The pictures in docs/pictures; needs Chromium
	$(BIN)/python scripts/pictures.py

catalogue: .venv/.has-test  ## Collect the messages for translating, and compile the translations
	$(BIN)/python scripts/catalogue.py

harnesses: .venv/.has-harnesses  ## Run examples/harnesses, in an environment of their own
	for example in examples/harnesses/*.py; do .venv/harnesses/bin/python $$example || exit; done

.venv/.has-harnesses: examples/harnesses/requirements.txt pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q --disable-pip-version-check uv
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv/harnesses
	$(BIN)/uv pip install -q --python .venv/harnesses -r $< -e .
	@touch $@

node_modules/axe-core:  ## The accessibility checker; needs npm
	npm install --silent --no-save --no-package-lock --prefix . axe-core@4.14.1

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "rivercross needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.has-app: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.has-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[$*]'
	@touch $@
