PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --editable

.PHONY: demo install test test-slow test-lowest lint check-extras benchmark

demo: install
	$(BIN)/rinkhouse demo

install: .venv/.installed

test: .venv/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadgroup

test-slow: .venv/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -m slow -n 2 --dist loadgroup

test-lowest: .venv/lowest/.installed
	OMP_NUM_THREADS=1 .venv/lowest/bin/pytest -n 2 --dist loadgroup

# A lock resolves every extra together, for every supported platform and Python.
check-extras: .venv/.installed
	$(BIN)/uv lock --quiet --dry-run --python $(BIN)/python

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 2 .

benchmark: install .venv/peer
	$(BIN)/python benchmarks/run.py $(ARGS)

# The peer needs an older pandas than ours, so it has an environment of its own.
.venv/peer: benchmarks/requirements.txt | .venv/.installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $@
	$(BIN)/uv pip install --quiet --compile-bytecode --python $@ --requirements $<

# The lowest versions have wheels only for the older Pythons.
.venv/lowest/.installed: .venv/.installed
	$(BIN)/uv venv --quiet --clear --python 3.11 $(@D)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(@D) \
		--resolution lowest-direct --editable '.[dev]'
	touch $@

.venv/.installed: pyproject.toml
	$(PYTHON) scripts/create_venv.py .venv
	$(INSTALL) .
	$(BIN)/python -m compileall -q ml
	touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) '.[dev]'
	touch $@
