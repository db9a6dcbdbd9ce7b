SIMULATOR_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/targets/s3800/simulator/*_test.c))

$(SIMULATOR_TESTS): $(BUILD)/tests/targets/s3800/simulator/harness.o

# The harness is linked after the library, and needs it too.
$(SIMULATOR_TESTS): private LIBRARIES := $(BUILD)/libvpc.a $(LIBRARIES)
