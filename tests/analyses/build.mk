$(BUILD)/tests/analyses/range_test: $(BUILD)/tests/analyses/random_program.o
