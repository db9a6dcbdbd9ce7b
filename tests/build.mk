# Tests and lint. docs/testing.md describes them.

# Each tests/FOLDER/NAME_test.c is one Check program, linked to the whole compiler.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(shell find tests -name '*_test.c')))

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/unit.o $(BUILD)/libvpc.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $$(pkg-config --libs check) -o $@

.PHONY: unit-tests test lint lint-format lint-c lint-python

unit-tests: $(UNIT_TESTS)
	@for test in $^; do $$test || exit 1; done

test: $(BUILD)/vpc $(UNIT_TESTS)
	python3 -m tests.runner --build $(BUILD) --jobs $(JOBS) $(TESTFLAGS)

C_FILES = $(sort $(shell find $(FOLDERS) tests -name '*.[ch]'))
PYTHON_FILES = $(sort $(shell find tests benchmarks -name '*.py'))

lint:
	@$(MAKE) --no-print-directory -k -j$(JOBS) -O lint-format lint-python lint-c

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-python:
	@black -q --check --diff --line-length 100 $(PYTHON_FILES)
	@mypy --strict --explicit-package-bases --no-error-summary --cache-dir $(BUILD)/lint/mypy \
	    $(filter-out %_test.py,$(PYTHON_FILES))

# The analyzer's own budget for a function makes it several times slower, to little end.
TIDY_FLAGS := -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000

# A stamp for each file lets clang-tidy run in parallel, and again only on what has changed.
lint-c: $(patsubst %.c,$(BUILD)/lint/%.tidy,$(filter %.c,$(C_FILES)))

$(BUILD)/lint/%.tidy: %.c .clang-tidy | $(GENERATED)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(TIDY_FLAGS)
	@$(CC) $(LANGUAGE) $(CPPFLAGS) -MM -MP -MT $@ -MF $(@:.tidy=.d) $<
	@touch $@
