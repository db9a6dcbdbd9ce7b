.PHONY: blas bench bench-compile coverage gains gate gate-accept study

bench: $(BUILD)/vpc
	@python3 -m benchmarks.bench --vpc $< $(or $(BENCHFLAGS),--chart docs/speed.svg)

bench-compile: $(BUILD)/vpc
	@python3 -m benchmarks.compile_time --vpc $< $(COMPILEFLAGS)

gate gate-accept: $(BUILD)/vpc
	$< bench benchmarks --baseline benchmarks/baseline.json --jobs=$(JOBS) \
	    $(if $(filter gate-accept,$@),--accept) $(GATEFLAGS)

coverage: $(BUILD)/vpc
	@python3 -m benchmarks.coverage --vpc $< $(COVERAGEFLAGS)

gains: $(BUILD)/vpc
	@python3 -m benchmarks.gains --vpc $< $(GAINSFLAGS)

blas: $(BUILD)/vpc
	@python3 -m benchmarks.blas --vpc $<

study: $(BUILD)/vpc
	@python3 -m benchmarks.study --vpc $< --work $(BUILD)/study $(STUDYFLAGS)
