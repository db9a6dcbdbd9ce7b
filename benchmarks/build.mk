.PHONY: blas bench coverage gains study

bench: $(BUILD)/vpc
	python3 -m benchmarks.bench --vpc $< $(BENCHFLAGS)

coverage: $(BUILD)/vpc
	@python3 -m benchmarks.coverage --vpc $< $(COVERAGEFLAGS)

gains: $(BUILD)/vpc
	@python3 -m benchmarks.gains --vpc $< $(GAINSFLAGS)

blas: $(BUILD)/vpc
	@python3 -m benchmarks.blas --vpc $<

study: $(BUILD)/vpc
	@python3 -m benchmarks.study --vpc $< --work $(BUILD)/study $(STUDYFLAGS)
