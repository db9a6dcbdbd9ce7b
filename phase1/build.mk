# The scanner and the parser are generated. Flex's skeleton mixes signed and unsigned sizes, and
# Bison's counts the errors whether or not the grammar asks.

PASCAL_PARSER := $(BUILD)/phase1/parse
GENERATED += $(PASCAL_PARSER)/grammar.h $(PASCAL_PARSER)/scanner.h
EXTRA_OBJECTS += $(PASCAL_PARSER)/grammar.o $(PASCAL_PARSER)/scanner.o

$(PASCAL_PARSER)/grammar.c $(PASCAL_PARSER)/grammar.h &: phase1/parse/grammar.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(PASCAL_PARSER)/grammar.h -o $(PASCAL_PARSER)/grammar.c $<

$(PASCAL_PARSER)/scanner.c $(PASCAL_PARSER)/scanner.h &: phase1/parse/scanner.l
	@mkdir -p $(@D)
	flex --header-file=$(PASCAL_PARSER)/scanner.h -o $(PASCAL_PARSER)/scanner.c $<

$(PASCAL_PARSER)/grammar.o: $(PASCAL_PARSER)/grammar.c $(GENERATED)
	$(COMPILE) -Wno-unused-but-set-variable -c $< -o $@

$(PASCAL_PARSER)/scanner.o: $(PASCAL_PARSER)/scanner.c $(GENERATED)
	$(COMPILE) -Wno-conversion -Wno-sign-conversion -Wno-sign-compare -c $< -o $@

# The units of the library are part of vpc.
$(BUILD)/phase1/search.o: $(wildcard phase1/library/*)
