# Every target sets up what it needs in .venv. Beforehand, only Python 3.11 or later and make are needed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --durations 25
SOURCE := reference_impl proofs toolkit/regelwerk_tools

.PHONY: prove quick test long lowest lint bench mutation try-out refresh confirm docs install lock clean

prove: .venv/core
	$(BIN)/regelwerk prove

quick: .venv/all node_modules/.package-lock.json
	$(PYTEST) -m "not slow and not long"

test: .venv/all .venv/open-spiel-1.6.15/pyspiel.so node_modules/.package-lock.json
	sh scripts/need-program.sh chromium
	$(PYTEST) -m "not long"

long: .venv/all node_modules/.package-lock.json
	sh scripts/need-program.sh chromium
	sh scripts/need-program.sh firefox
	$(PYTEST) -m long

lowest: .venv/lowest/ready
	.venv/lowest/bin/pytest -q -p no:cacheprovider tests/test_libraries.py

lint: .venv/all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/all .venv/open-spiel-1.6.15/pyspiel.so .venv/crosshair/crosshair
	sh scripts/need-program.sh node
	$(BIN)/python -m compileall -q $(SOURCE)
	$(BIN)/python -m dev.benchmarks $(ONLY)

mutation: .venv/core
	$(BIN)/python -m dev.mutation

try-out: .venv/core
	$(BIN)/python -m dev.try_out $(GAME) $(THEOREM)

refresh: .venv/all
	$(BIN)/python -m dev.refresh $(ONLY)

confirm: .venv/all
	$(BIN)/python tests/support/second_solver.py

docs: .venv/docs
	$(BIN)/regelwerk docs $(if $(OUT),--out $(OUT))

install: .venv/core

.venv/core: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "regelwerk needs Python 3.11 or later; try: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --constraint requirements.lock --editable .
	$(BIN)/python -m compileall -q $(SOURCE)
	touch $@

.venv/docs: .venv/core
	$(INSTALL) --constraint requirements.lock --editable '.[docs]'
	touch $@

# pip would compile the libraries on one core, and their own tests too.
.venv/all: .venv/core
	$(INSTALL) --no-compile --requirement requirements.lock
	-$(BIN)/python -m compileall -q -j 0 -x '/tests/' .venv/lib
	touch $@

# Each library at the lower bound that pyproject.toml gives it.
.venv/lowest/ready: pyproject.toml | .venv/core
	$(PYTHON) -m venv --clear --without-pip $(@D)
	sed '/^\[project\]/,/^\[project.scripts\]/!d' pyproject.toml | grep -o '"[a-z][^">]*>=[0-9.]*' \
		| sed 's/"//; s/\[.*\]//; s/>=/==/' > $(@D)/bounds.txt
	$(BIN)/python -m pip --python $(@D)/bin/python install --quiet --disable-pip-version-check --no-compile \
		--constraint $(@D)/bounds.txt --editable '.[docs,cluster]' pytest
	touch $@

# The last release with the fault in Nine Men's Morris that `conform` must find.
.venv/open-spiel-1.6.15/pyspiel.so: | .venv/core
	$(INSTALL) --no-deps --upgrade --target $(@D) open-spiel==1.6.15

# It brings a Z3 of its own.
.venv/crosshair/crosshair: | .venv/core
	$(INSTALL) --upgrade --target $(@D) crosshair-tool==0.0.117

node_modules/.package-lock.json: package-lock.json
	sh scripts/need-program.sh node
	sh scripts/need-program.sh npm
	npm ci --no-audit --no-fund

lock: .venv/core
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

clean:
	rm -rf .venv node_modules build dist site
