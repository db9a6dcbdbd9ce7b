# `make test-aarch64` builds vpc for AArch64, and runs test programs with it under qemu-user.
# The runner takes this folder for the build, and so starts the script `vpc` here.

AARCH64_BUILD := $(BUILD)/aarch64
AARCH64_TESTS := '^tests/programs/.*\[--(target=host|cpu=)' '^tests/ir/programs/.*\[run' heat.pas
NEEDS_EXTENDED := tests/programs/fpc/extended.pas

.PHONY: test-aarch64 deps-aarch64

test-aarch64: export EMULATED_VPC := $(abspath $(AARCH64_BUILD))/vpc
test-aarch64:
	@$(MAKE) --no-print-directory BUILD=$(AARCH64_BUILD) CC=aarch64-linux-gnu-gcc EMULATOR=qemu-aarch64
	tests/aarch64/vpc run --cpu=avx2 examples/heat.pas 2>&1 | grep -q 'is for x86-64 processors'
	tests/aarch64/vpc run $(NEEDS_EXTENDED) 2>&1 | grep -q "'extended' on this processor"
	python3 -m tests.runner --build tests/aarch64 --jobs $(JOBS) --skip $(NEEDS_EXTENDED) \
	    $(or $(TESTFLAGS),$(AARCH64_TESTS))

deps-aarch64: deps
	dpkg --print-foreign-architectures | grep -qx arm64 || $(AS_ROOT) dpkg --add-architecture arm64
	@$(call install-packages,gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
	    $(addsuffix :arm64,libgomp1 libisl-dev libjson-c-dev libxxhash-dev))
