$(BUILD)/phase3/prelude_source.o: $(wildcard phase3/prelude/*.prelude)
