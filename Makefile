PYTHON ?= python3
BIN := .venv/bin
# The tests run on every core, so threads within each would only spin.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1
PYTEST := $(ONE_THREAD) $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-all lint lint-browser test-minimums

run: .venv/has-product
	$(BIN)/puzzlelens app $(ARGS)

test: .venv/has-tools
	$(PYTEST) -m "not full" $(ARGS)

# Adds the tests that need a browser, an install or real data, and the slow ones.
test-all: test
	$(PYTEST) -m full $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Checks the types of the page's JavaScript. It needs Node.js, which running the page does not.
lint-browser:
	npx --yes --package typescript@5.9.3 tsc --project puzzlelens/page/browser

# Runs the samples with the oldest version of each dependency that pyproject.toml allows.
test-minimums: .venv/has-tools
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/minimums
	$(BIN)/uv pip install --quiet --python .venv/minimums --resolution lowest-direct --editable .
	$(ONE_THREAD) .ci/samples .venv/minimums/bin

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' || { \
		echo "Puzzle Lens needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.13" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/has-product
