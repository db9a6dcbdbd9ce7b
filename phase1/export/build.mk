$(BUILD)/phase1/export/wrapper.o: phase1/export/wrapper.inc
