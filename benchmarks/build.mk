.PHONY: bench coverage

bench: $(BUILD)/vpc
	python3 -m benchmarks.bench --vpc $< $(BENCHFLAGS)

coverage: $(BUILD)/vpc
	@python3 -m benchmarks.coverage --vpc $< $(COVERAGEFLAGS)
