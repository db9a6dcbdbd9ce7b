# json-c reads back what vpc has saved, and xxHash tells one text of IR from another.
LIBRARIES += -ljson-c -lxxhash
