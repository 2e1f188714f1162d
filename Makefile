# `make demo` and `make test` set up all they need in .venv. Choose a Python with PYTHON=.
VENV := .venv
BIN := $(VENV)/bin
NATIVE := $(shell find native -name '*.h' -o -name '*.cpp' -o -name '*.cu')
BUILD_INPUTS := pyproject.toml CMakeLists.txt native/shared/describe_records.py $(NATIVE)

.PHONY: demo docs test quick lint format

demo: $(VENV)/.installed
	$(BIN)/hyperray fly house-v2:1 --quality baked -o demo.mp4

# The theme would print a notice about its successor, which is no fault of the manual.
docs: $(VENV)/.installed-docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build
	@echo "Open build/site/index.html in a browser."

# PyTorch's and NumPy's threads spin while they wait, which starves the other workers.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
    $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

test: $(VENV)/.installed-dev
	$(PYTEST) $(TESTS)

quick: $(VENV)/.installed-dev
	$(PYTEST) -p tests.quick

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE)

format: $(VENV)/.installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(NATIVE)

$(VENV)/.installed: $(BUILD_INPUTS)
	@PYTHON="$(PYTHON)" sh tools/create_venv.sh $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: $(BUILD_INPUTS)
	@PYTHON="$(PYTHON)" sh tools/create_venv.sh $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[docs,lint,test]"
	@touch $@ $(VENV)/.installed $(VENV)/.installed-docs

# Asking pip for ".[docs]" would compile hyperray again, so it gets only that extra's packages.
$(VENV)/.installed-docs: pyproject.toml
	@$(BIN)/python -I -c 'import hyperray.cli.main' 2>/dev/null || $(MAKE) $(VENV)/.installed
	@$(BIN)/python -c 'import sys, tomllib; project = tomllib.load(sys.stdin.buffer)["project"]; '\
	'print(*project["optional-dependencies"]["docs"], sep="\n")' <$< >$(VENV)/docs.txt
	$(BIN)/python -m pip install --quiet --requirement $(VENV)/docs.txt
	@touch $@
