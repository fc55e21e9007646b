# Each target makes the virtual environment, and installs what it needs, by itself.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check wheel-check bench endurance bundle screenshots libraries

run: libraries .venv/.has-app
	$(BIN)/logreg-app $(if $(FILE),"$(FILE)")

test: libraries .venv/.has-dev
	$(BIN)/python -m pytest -q

check: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: libraries
	$(PYTHON) .ci/check_install.py

bench: libraries .venv/.has-dev .venv/.has-bench .peers/.has-orange
	$(BIN)/python -m benchmarks

endurance: libraries .venv/.has-dev
	$(BIN)/python -m benchmarks.endurance

bundle: libraries .venv/.has-bundle
	$(BIN)/pyinstaller --noconfirm --log-level WARN resources/bundle.spec

screenshots: libraries .venv/.has-dev
	$(BIN)/python -m docs.screenshots

libraries:
	@sh .ci/system-libraries

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".$(if $(filter-out app,$*),[$*])"
	@touch $@

.peers/.has-orange:
	$(PYTHON) -m venv .peers
	.peers/bin/pip install --quiet Orange3 Orange3-Educational PyQt5 PyQtWebEngine
	@touch $@
