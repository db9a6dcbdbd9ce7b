$(BUILD)/driver/report/catalog.o: docs/messages.md
$(BUILD)/driver/report/page.o: driver/report/page.css
