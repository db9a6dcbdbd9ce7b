# The run-time part of a unit is that of a program, and the code through which it is entered.

UNIT_OWN_RUNTIME := $(sort $(wildcard targets/host/unit/runtime/*.c))
UNIT_RUNTIME := $(BUILD)/targets/host/unit/runtime.o
FOREIGN_SOURCES += $(UNIT_OWN_RUNTIME)

$(UNIT_RUNTIME): $(HOST_RUNTIME) $(UNIT_OWN_RUNTIME:%.c=$(BUILD)/host-runtime/%.o)
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@

$(BUILD)/targets/host/unit/object.o: $(UNIT_RUNTIME)
$(BUILD)/targets/host/unit/object.o: COMPILE += -Wa,-I$(BUILD)
