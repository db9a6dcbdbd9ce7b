.PHONY: bench

bench: $(BUILD)/vpc
	python3 -m benchmarks.bench --vpc $< $(BENCHFLAGS)
