$(BUILD)/driver/help/help.o: VERSION
$(BUILD)/driver/help/manual.o: driver/help/manual.in
