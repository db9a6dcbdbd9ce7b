.PHONY: bench-threads

bench-threads: $(BUILD)/vpc
	@python3 -m benchmarks.threads.speedup --vpc $< $(BENCHFLAGS)
