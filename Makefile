# Builds $(BUILD)/vpc. A folder that needs more than "compile every .c file" has a build.mk.
# The other goals are described in docs/install.md, docs/testing.md and docs/benchmarks.md.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
# Here constants are enumerators, and a field that an initializer leaves out is meant to be zero.
ifneq ($(findstring clang,$(CC)),)
WARNINGS += -Wno-enum-float-conversion -Wno-missing-field-initializers
endif
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -fsigned-char \
            -I. -I$(BUILD)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LIBRARIES := -lm -pthread

# A cross compiler knows its own linker.
ifeq ($(origin LD),default)
LD = $(shell $(CC) -print-prog-name=ld)
endif

ifneq ($(filter -Ofast -ffast-math -funsafe-math-optimizations -ffp-contract=fast,$(CFLAGS)),)
$(error vpc computes with a program's reals, so CFLAGS must not change how they round)
endif

FOLDERS := support ir phase1 analyses phase2 phase3 targets runtime driver
SOURCES := $(sort $(shell find $(wildcard $(FOLDERS)) -name '*.c'))

# A build.mk adds generated objects to EXTRA_OBJECTS, generated headers to GENERATED, and the
# sources that are no part of the compiler itself to FOREIGN_SOURCES.
.DEFAULT_GOAL := all
include $(sort $(shell find $(wildcard $(FOLDERS) tests benchmarks packaging) -name build.mk))

OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out driver/main.c $(FOREIGN_SOURCES),$(SOURCES))) \
           $(EXTRA_OBJECTS)

.PHONY: all deps demo clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/vpc

# From the objects themselves: an archive would hide a name that two of them define.
$(BUILD)/vpc: $(BUILD)/driver/main.o $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/libvpc.a: $(OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# Link-time optimization would part an embedded file from the code that names it.
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l EMBED_FILE $(SOURCES))): COMPILE += -fno-lto

# Debian's packages: to build, to test, to lint, to fuzz, and the compilers that `bench` measures.
PACKAGES := gcc libc6-dev binutils make flex bison libisl-dev \
            libjson-c-dev libxxhash-dev diffutils gnuplot-nox \
            binutils-s390x-linux-gnu qemu-user libopenmpi-dev openmpi-bin \
            check pkg-config python3 chromium groff-base \
            clang-format clang-tidy mypy black \
            clang-19 libclang-rt-19-dev fp-compiler libopenblas-dev
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

deps:
	@$(call install-packages,$(PACKAGES))

# Installs the packages $(1), unless all of them are there already.
install-packages = dpkg-query -W -f '$${Status}\n' $(1) 2>&1 | grep -qv 'ok installed$$' || exit 0; \
    set -x; $(AS_ROOT) apt-get update -q && $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends $(1)

# In `make deps test`, nothing may start before the packages are there.
ifneq ($(filter deps deps-%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

demo: $(BUILD)/vpc
	$< report examples/heat.pas
	$< -o $(BUILD)/heat examples/heat.pas
	$(BUILD)/heat

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
