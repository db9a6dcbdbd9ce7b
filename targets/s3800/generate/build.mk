$(BUILD)/targets/s3800/generate/generate.o: $(wildcard targets/s3800/generate/*.s)
