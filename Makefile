# Builds $(BUILD)/vpc. A folder that needs more than "compile every .c file" has a build.mk.

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -I. -I$(BUILD)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LIBRARIES := -lm

FOLDERS := support ir phase1 analyses phase2 phase3 targets runtime driver
SOURCES := $(sort $(shell find $(wildcard $(FOLDERS)) -name '*.c'))

# A build.mk adds generated objects to EXTRA_OBJECTS, generated headers to GENERATED, and the
# sources that are no part of the compiler itself to FOREIGN_SOURCES.
.DEFAULT_GOAL := all
include $(sort $(shell find $(wildcard $(FOLDERS) tests benchmarks) -name build.mk))

OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out driver/main.c $(FOREIGN_SOURCES),$(SOURCES))) \
           $(EXTRA_OBJECTS)

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/vpc

$(BUILD)/vpc: $(BUILD)/driver/main.o $(BUILD)/libvpc.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/libvpc.a: $(OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
