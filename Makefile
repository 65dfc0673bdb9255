PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
NODE_READY := node_modules/.package-lock.json
# One worker to a core, so BLAS gets one thread. Many kernels share the bytecode.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest
NO_TOOLS := $(addprefix --ignore=,lecturecode/course lecturecode/grading tests/book tests/course tests/grading tests/support)
LOWEST := _build/lowest
LOWEST_PYTEST := $(subst $(BIN),$(LOWEST)/bin,$(PYTEST)) -q -n auto --dist loadfile --disable-warnings

.PHONY: book quick library chapter test lowest runtime lab refresh lint scripts

book: runtime
	@$(BIN)/lecturecode build

# The library alone: no build, kernel or browser, and not each problem of the bank.
# The linters run beside the tests.
quick: $(READY)
	@$(MAKE) --no-print-directory --jobs=2 library lint scripts

library: $(READY)
	$(PYTEST) -q -n auto --dist loadfile $(NO_TOOLS) --ignore=tests/practice/test_bank.py

# One page, from nbval to the browser: make chapter NAME=ridge
chapter: runtime
	$(PYTEST) -q --chapter="$(NAME)" tests/book $(wildcard tests/*/test_$(subst -,_,$(NAME))_chapter.py)

# A file's tests share its fixtures.
test: runtime scripts
	$(PYTEST) -n auto --dist loadfile

# The library and the assignments again, on the lowest versions that we allow.
lowest: $(READY)
	bash .ci/lowest $(LOWEST)
	$(LOWEST_PYTEST) $(NO_TOOLS) --ignore=tests/test_requirements.py
	$(LOWEST_PYTEST) $(addprefix tests/grading/,test_assignments.py test_handouts.py)

# Without npm or a network the site is still built, and its tasks point to the notebooks.
runtime: $(READY)
	@$(BIN)/lecturecode fetch || true

lab: $(READY)
	$(BIN)/lecturecode notebooks notebooks
	cd notebooks && ../$(BIN)/jupyter-lab

# All the chapters, or some: make refresh NOTEBOOKS=book/ridge.ipynb
refresh: $(READY)
	$(BIN)/lecturecode refresh $(NOTEBOOKS)

lint: $(READY) $(NODE_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

# The unit tests of the JavaScript, which need no browser and no package.
scripts:
	npm test --silent

$(NODE_READY): package-lock.json
	npm ci --no-audit --no-fund

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11 or later: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.txt
	$(BIN)/python -m pip install --no-deps --editable .
	touch $@
