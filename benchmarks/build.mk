# Measurements. docs/benchmarks.md describes each of these goals.

.PHONY: blas bench bench-compile bench-threads coverage gains gate gate-accept study

bench: $(BUILD)/vpc
	@python3 -m benchmarks.bench --vpc $< $(or $(BENCHFLAGS),--chart docs/speed.svg)

bench-compile: $(BUILD)/vpc
	@python3 -m benchmarks.compile_time --vpc $< $(COMPILEFLAGS)

bench-threads: $(BUILD)/vpc
	@python3 -m benchmarks.threads --vpc $< $(BENCHFLAGS)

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
