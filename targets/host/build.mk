# vpc holds the run-time part of host programs as one object, which has flags of its own: it must
# link into any program, so a sanitizer or link-time optimization in CFLAGS is not for it.

RUNTIME_CFLAGS ?= -O2

HOST_OWN_RUNTIME := $(sort $(wildcard targets/host/runtime/*.c))
HOST_RUNTIME_SOURCES := $(HOST_OWN_RUNTIME) phase3/detect.c $(sort $(wildcard runtime/*.c))
HOST_RUNTIME := $(BUILD)/targets/host/runtime.o
FOREIGN_SOURCES += $(HOST_OWN_RUNTIME)

$(BUILD)/host-runtime/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(RUNTIME_CFLAGS) -fPIE \
	    -fno-tree-vectorize -fno-tree-slp-vectorize -MMD -MP -c $< -o $@

$(HOST_RUNTIME): $(HOST_RUNTIME_SOURCES:%.c=$(BUILD)/host-runtime/%.o)
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@

$(BUILD)/targets/host/embedded.o: $(HOST_RUNTIME) targets/host/runtime/start.h
$(BUILD)/targets/host/embedded.o: COMPILE += -Wa,-I$(BUILD)
