# Needs Python 3.11 or later, and Rust. All else is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find rust -type f -not -path '*/tests/*' -not -path '*/examples/*' -not -path 'rust/trainer/*')

# PyO3 builds against this interpreter, so cargo and maturin share their work.
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python

# All tests of a file go to one worker, so that the file's fixtures are made only once.
# The tests start many interpreters, which may keep their bytecode whatever the environment says.
# None of them needs numpy's threads, which spin for a while when they start.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 \
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile
CARGO_TEST := cargo test --locked --workspace --exclude meeplesim-bindings
RULE_TESTS := tests/games tests/conformance

.PHONY: test test-rust test-python lint lint-rust lint-python
.PHONY: docs pictures
.PHONY: demo bench peers studies ladder suite adapting verdicts edits weights golden promises dist installs wheels arm windows minimums referee fuzz full-counts fuzz-generated checked build

demo: build
	mkdir -p demo
	$(BIN)/meeplesim study cave-vs-cave --quick --seed 1 --out demo/report.html --force

test: test-python test-rust

test-rust: .venv/.created
	$(CARGO_TEST)

test-python: build .venv/.test
	$(PYTEST) -m "not slow"

lint: lint-python lint-rust

lint-rust: .venv/.created
	cargo fmt --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps

lint-python: build .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest meeplesim._core

bench: build .venv/.test
	$(BIN)/pytest -q benches

# It needs micromamba. The engine that `make build` leaves in `python/` runs on any later Python.
peers: build target/peers
	PYTHONPATH=python target/peers/bin/python -m benches.fastcatan_batches

target/peers:
	micromamba create -q -y -p $@ -c conda-forge python=3.12 pip
	$@/bin/pip install -q fastcatan==2.0.0 msgspec

# Full studies against those of release 0.2.0, and how well a quick one uses two cores.
studies: build .venv/.test target/0.2.0
	$(BIN)/python -m benches.idle_cores
	$(BIN)/python -m benches.studies target/0.2.0

target/0.2.0: | .venv/.created
	$(BIN)/pip install -q --no-deps --target $@ "git+file://$(CURDIR)@2a37ed5"

ladder: build
	$(BIN)/python -m benches.ladder

# Rates the rungs of `meeplesim rate` against each other, and solves its puzzles.
suite: build .venv/.test
	$(BIN)/python -m benches.rating_suite

# It trains a member from nothing on each of 37 edited packs, which takes some hours.
adapting: build .venv/.test
	$(BIN)/python -m benches.adapting
	$(BIN)/python -m benches.adapting --kind expansion

# Quick studies of broken and of harmless expansions, and the commands that they advise.
verdicts: build .venv/.test
	$(BIN)/python -m benches.verdicts --advice

# Checks that the agents see each of many edits, in studies of their full size.
edits: build .venv/.test
	MEEPLESIM_FULL_COUNTS=1 $(BIN)/pytest -q tests/edits

# Trains the shipped weights anew, in about two hours of one core. It goes on where it was stopped.
weights:
	cargo run --locked --release -p meeplesim-trainer

# The API reference. Open docs/api/index.html in a browser.
docs: build .venv/.test
	rm -rf docs/api
	$(BIN)/python -m docs.tools.api_pages docs/api

# Rewrites the manual's pictures. That of a report needs Chromium.
pictures: build .venv/.test
	$(BIN)/python -m docs.tools.pictures

# Rewrites the golden games. A difference there breaks stored games: read it before you commit it.
golden: build .venv/.test
	$(BIN)/python -m tests.support.golden

# Adds to the snapshot of the interface, and stores this version's samples.
promises: build .venv/.test
	$(BIN)/python -m tests.promises

# The long run of each game's referee, and the tests of the rules with their full counts.
# Rust's tests are optimised here, since at these counts that saves more time than it takes.
REFEREES := $(subst /,.,$(wildcard tests/games/*/referee))
referee: build .venv/.test
	for referee in $(REFEREES); do $(BIN)/python -m $$referee || exit; done
	$(BIN)/python -m tests.support.greedy
	MEEPLESIM_FULL_COUNTS=1 $(PYTEST) $(RULE_TESTS)
	MEEPLESIM_FULL_COUNTS=1 $(CARGO_TEST) --profile checked

# Against a copy of the package whose engine checks for overflows.
FUZZ := PYTHONPATH=target/fuzz $(BIN)/python -m tests.fuzz
PARSERS := pack position record weights protocol flags run workbook playtests web cache
fuzz: full-counts fuzz-generated $(PARSERS:%=fuzz-%)

# The tests that `make referee` and `make edits` leave, with their full counts.
full-counts: build .venv/.test
	MEEPLESIM_FULL_COUNTS=1 $(PYTEST) $(RULE_TESTS:%=--ignore %) --ignore tests/edits

fuzz-generated: checked
	$(FUZZ) generated_packs --taken 10000

fuzz-%: checked
	$(FUZZ) $* --seconds 600

checked: build .venv/.test
	cargo build --locked --profile checked -p meeplesim-bindings
	rm -rf target/fuzz && mkdir -p target/fuzz && cp -r python/meeplesim target/fuzz
	cp target/checked/libmeeplesim_bindings.so target/fuzz/meeplesim/_core.abi3.so

# An sdist, and from it a wheel. zig links against an old glibc, so the wheel runs on any Linux.
dist: .venv/.dist
	rm -rf dist
	PATH="$(CURDIR)/$(BIN):$$PATH" maturin build --release --sdist --zig --compatibility manylinux2014 --out dist

installs: dist
	tests/installs.sh

# The checks of the wheel workflow.
wheels: dist
	PYTHON=$(PYTHON) tests/wheel.sh dist/*.whl
	PYTHON=$(PYTHON) tests/wheel.sh dist/*.tar.gz

arm:
	tests/arm.sh

windows:
	tests/windows.sh

minimums:
	tests/minimums.sh

build: .venv/.built

.venv/.created:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q 'pip>=25.1' 'maturin>=1.10,<2'
	touch $@

.venv/.built: .venv/.created pyproject.toml $(RUST_SOURCES)
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pip install -q --no-build-isolation --editable .
	touch $@

.venv/.test .venv/.lint .venv/.dist: .venv/.%: .venv/.created pyproject.toml
	$(BIN)/pip install -q --no-compile --group $*
	touch $@

# One pip at a time.
.venv/.test: | .venv/.built
.venv/.lint: | .venv/.test
