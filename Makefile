# Each target installs what it needs, into .venv (and uv into .tools, if you have none).
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BYTECODE ?= --compile-bytecode
SYNC := $(UV) sync --quiet --frozen $(BYTECODE) --python $(PYTHON)
BIN := .venv/bin
WORKERS ?= auto

# `make compat` takes the lowest Python and libraries that pyproject.toml allows, and fails if one
# cannot be installed. `make compat PYTHON=python3.15` takes that Python and the newest libraries.
ifeq ($(origin PYTHON),file)
compat: PYTHON := 3.11
COMPAT := .compat/lowest
VERSIONS := --resolution lowest-direct --constraints $(COMPAT)/floors.txt \
	--build-constraints $(COMPAT)/floors.txt
else
COMPAT := .compat/newest
endif
# Between them, these use every dependency, and compile the heuristics and the exact search.
COMPAT_TESTS := tests/library/test_library.py tests/cli/test_main.py tests/cli/test_process.py \
	tests/history tests/test_files.py tests/test_gym.py \
	tests/engine/jit/test_kernel_cache.py tests/engine/test_position.py tests/engine/candidates \
	tests/ui/line/test_console.py tests/ui/tui/test_looks.py tests/ui/tui/test_terminal.py \
	tests/ui/web/test_command.py tests/ui/web/test_guard.py tests/ui/web/test_limits.py

.PHONY: play web large cluster gym test sweep compat lint lint-web bench clean uv

play: .venv/.play
	@$(BIN)/keypeg $(ARGS)

web: .venv/.play
	@$(BIN)/keypeg web $(ARGS)

large cluster gym: .venv/.play
	$(SYNC) --no-dev --inexact --extra $@

test: .venv/.dev
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not sweep" $(ARGS)

sweep: .venv/.dev
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m sweep $(ARGS)

compat: | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(COMPAT)/venv
	grep -oE '"[][a-z-]+>=[0-9.]+' pyproject.toml \
		| sed -E 's/"([a-z-]+).*>=(.*)/\1==\2.*/' > $(COMPAT)/floors.txt
	$(UV) pip install --quiet $(BYTECODE) --python $(COMPAT)/venv $(VERSIONS) \
		--editable . --group test
	$(COMPAT)/venv/bin/pytest -n $(WORKERS) -o cache_dir=$(COMPAT)/cache $(COMPAT_TESTS) $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# This is the only target that needs Node.
lint-web: node_modules/.package-lock.json
	npm run --silent lint

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf .venv .tools .compat node_modules

uv: | $(UV)

.venv/.play: pyproject.toml uv.lock | $(UV)
	@echo "Installing keypeg into .venv, once ..." >&2
	@$(SYNC) --no-dev --inexact
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(SYNC) --all-extras --no-extra large
	@$(BIN)/python -m compileall -q src
	@touch $@ .venv/.play

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts --loglevel=error

# Some systems ship a Python whose venv module has no pip.
.tools/bin/uv:
	@($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv) \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
