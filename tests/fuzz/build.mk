# `make fuzz` runs libFuzzer on the IR parser and on the Pascal front end, for FUZZ_SECONDS each;
# `make fuzz-ir` and `make fuzz-pascal` run one of them. They start from the tests. What they learn
# stays in $(FUZZ_BUILD) for the next run, and so does an input that fails.

FUZZ_SECONDS ?= 60
FUZZ_CC ?= clang-19
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

$(BUILD)/tests/fuzz/%_fuzzer: $(BUILD)/tests/fuzz/%_fuzzer.o $(BUILD)/tests/fuzz/fuzz.o \
                              $(BUILD)/libvpc.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) -o $@

.PHONY: fuzz fuzzers fuzz-ir fuzz-pascal

fuzz: fuzz-ir fuzz-pascal

fuzzers:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' \
	    $(FUZZ_BUILD)/tests/fuzz/ir_fuzzer $(FUZZ_BUILD)/tests/fuzz/pascal_fuzzer

fuzz-ir: FUZZ_SEEDS := *.vir
fuzz-pascal: FUZZ_SEEDS := *.pas

# The parsers recurse, so they get a stack as large as the one that vpc gives them.
fuzz-ir fuzz-pascal: fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/$*-corpus
	@find tests -name '$(FUZZ_SEEDS)' | paste -sd, | tr -d '\n' >$(FUZZ_BUILD)/$*-seeds
	ulimit -s 262144 && $(FUZZ_BUILD)/tests/fuzz/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) \
	    -max_len=8192 -timeout=10 -seed_inputs=@$(FUZZ_BUILD)/$*-seeds \
	    -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/$*-corpus
