# make demo                   grow, explain, use and draw a tree
# make install                only set up .venv/bin/dtree
# make test                   the suite on bounds-checked kernels, then a part of it uncompiled
# make lint                   ruff and mypy
# make bench                  dtree beside its peers
# make sample_data/play.pdf   from play.csv or play.arff; also .svg .png .html .txt .json; safe under -j
# make clean
#
# OPTIONS="--algo id3" goes to dtree, TESTS="tests/cli -k train" to pytest, BENCH to the benchmark.

PYTHON ?= python3
BIN := .venv/bin
DTREE := $(BIN)/python -m dtree_cli
PYTEST := $(BIN)/pytest -q -n auto
KERNELS := $(wildcard dtree_cli/kernels/*.py dtree_cli/kernels/*.pxd)
export OPTIONS

.PHONY: demo install test test-checked test-uncompiled lint bench clean always
.DELETE_ON_ERROR:

demo: .venv/compiled
	$(DTREE) train sample_data/play.csv --algo id3 --test sample_data/play-test.csv -o play.id3.json
	$(DTREE) explain play.id3.json
	$(DTREE) predict play.id3.json --row Outlook=Rain,Wind=Strong --why
	$(DTREE) render play.id3.json -o play.pdf
	@echo "The picture is play.pdf, and the command is $(BIN)/dtree."

install: .venv/compiled

# Environment. The kernels are compiled in steps of their own, which redo only what has changed.

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

install-extra = DTREE_COMPILE=never $(BIN)/python -m pip install -q --disable-pip-version-check -e '.[$1]'

.venv/with-build: pyproject.toml | .venv/pyvenv.cfg
	$(call install-extra,build)
	@touch $@

# Each waits for the one before, so that two pips never run at once.
.venv/with-test: .venv/with-build
.venv/with-lint: .venv/with-test
.venv/with-bench: .venv/with-build
.venv/with-test .venv/with-lint .venv/with-bench:
	$(call install-extra,$(@:.venv/with-%=%))
	@touch $@

# The compilers' chatter is shown only if the build fails.
build = mkdir -p build && DTREE_COMPILE=$1 $(BIN)/python setup.py $2 > build/$1.log 2>&1 \
	|| { cat build/$1.log; exit 1; }

.venv/compiled: setup.py $(KERNELS) .venv/with-build
	@echo "Compiling the kernels, which takes a minute or two the first time."
	@$(call build,try,build_ext --inplace)
	@$(BIN)/python -m compileall -q dtree_cli
	@$(DTREE) --version
	@touch $@

# Tests. They import a copy of the package, since a binary in the source tree would win over any other.

define test-copy
	@mkdir -p build/$1/lib && find build/$1/lib -type f ! -name '*.so' -delete
	@echo "Building the copy in build/$1/lib."
	@$(call build,$1,build --build-lib build/$1/lib)
	DTREE_COMPILE=$1 PYTHONPATH="$(CURDIR)/build/$1/lib" $(PYTEST) $2
endef

test: test-checked
	@$(if $(TESTS),,$(MAKE) --no-print-directory test-uncompiled)

test-checked: .venv/with-test
	$(call test-copy,checked,$(TESTS))

test-uncompiled: .venv/with-test
	$(call test-copy,never,$(or $(TESTS),tests/test_build.py $(wildcard tests/core tests/kernels)))

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

# Yggdrasil has no build for our Python, so it gets an environment of its own.
build/ydf/ready: | .venv/with-bench
	$(BIN)/uv venv -q --clear --python 3.14 $(@D)
	$(BIN)/uv pip install -q --compile-bytecode --python $(@D) ydf pandas pyarrow
	@touch $@

bench: .venv/compiled .venv/with-bench build/ydf/ready
	YDF_PYTHON="$(CURDIR)/build/ydf/bin/python" $(BIN)/python bench/run.py $(BENCH)

# Batch runs. Each target is made from the table alone, and again when OPTIONS change.

build/options: always
	@mkdir -p build && echo "$$OPTIONS" | cmp -s - $@ || echo "$$OPTIONS" > $@

define batch-rule
%.$1: %.$2 build/options .venv/compiled
	$$(DTREE) $(if $(filter json,$1),train,render) "$$<" $$(OPTIONS) -o "$$@"
endef
$(foreach to,pdf svg png html txt json,$(foreach from,csv arff,$(eval $(call batch-rule,$(to),$(from)))))

clean:
	rm -rf .venv build dist *.egg-info dtree_cli/kernels/*.so play.id3.json play.pdf
