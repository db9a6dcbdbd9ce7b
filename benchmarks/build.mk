.PHONY: blas bench coverage gains

bench: $(BUILD)/vpc
	python3 -m benchmarks.bench --vpc $< $(BENCHFLAGS)

coverage: $(BUILD)/vpc
	@python3 -m benchmarks.coverage --vpc $< $(COVERAGEFLAGS)

gains: $(BUILD)/vpc
	@python3 -m benchmarks.gains --vpc $< $(GAINSFLAGS)

blas: $(BUILD)/vpc
	@python3 -m benchmarks.blas --vpc $<
