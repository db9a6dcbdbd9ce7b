# Builds the same application twice: `plain` by Free Pascal alone, and `fast` with vpc's unit.

VPC ?= vpc
FPC ?= fpc -O3 -v0 -l-

all: out/plain/application out/fast/application

out/plain/application: application.lpr source/numerics.pp
	mkdir -p $(@D)
	$(FPC) -Fusource -FE$(@D) application.lpr

out/fast/application: application.lpr source/numerics.pp
	mkdir -p $(@D)
	$(VPC) --emit=unit -o $(@D) source/numerics.pp
	$(FPC) -Fu$(@D) -FE$(@D) application.lpr
