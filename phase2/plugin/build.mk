# Plug-ins call the functions of vpc_meta.h in vpc itself, which also holds the header's text.
LIBRARIES += -Wl,--export-dynamic-symbol='meta_*'

$(BUILD)/phase2/plugin/load.o: phase2/plugin/vpc_meta.h
