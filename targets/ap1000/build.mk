# vpc holds the AP-1000's library and the run-time part of its programs as one object, built as the
# host's is. Only transport.c needs MPI, and that is compiled with each program.

AP1000_LIBRARY_SOURCES := $(sort $(wildcard targets/ap1000/library/*.c targets/ap1000/runtime/*.c))
AP1000_HEADERS := $(wildcard targets/ap1000/library/*.c7.h)
AP1000_LIBRARY := $(BUILD)/targets/ap1000/library.o
AP1000_PARTS := $(filter-out %/transport.c %/main.c,$(AP1000_LIBRARY_SOURCES) phase3/detect.c \
                    $(sort $(wildcard targets/host/runtime/*.c runtime/*.c)))
FOREIGN_SOURCES += $(AP1000_LIBRARY_SOURCES)

$(AP1000_LIBRARY): $(AP1000_PARTS:%.c=$(BUILD)/host-runtime/%.o)
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@

$(BUILD)/targets/ap1000/ap1000.o: $(AP1000_LIBRARY) $(AP1000_HEADERS) \
    $(wildcard targets/ap1000/program/*.inc targets/ap1000/library/transport.[ch])
$(BUILD)/targets/ap1000/ap1000.o: COMPILE += -Wa,-I$(BUILD)

$(BUILD)/lint/targets/ap1000/library/transport.tidy: \
    CPPFLAGS += $(addprefix -isystem ,$(shell mpicc --showme:incdirs))
