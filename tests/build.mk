# Each tests/FOLDER/NAME_test.c is one Check program, linked to the whole compiler.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(shell find tests -name '*_test.c')))

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/unit.o $(BUILD)/libvpc.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $$(pkg-config --libs check) -o $@

.PHONY: unit-tests
unit-tests: $(UNIT_TESTS)
	@for test in $^; do $$test || exit 1; done
