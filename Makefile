# For OpenBench, which builds with `make EXE=path [EVALFILE=network]`. Everything else uses cargo.

# On a branch for an SPSA tune, make this `tune`.
FEATURES ?=

EXE ?= steeplechase
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
# OpenBench runs matches with a program of that name. An engine needs none of the tools.
TOOLS := $(if $(filter fastchess%,$(notdir $(EXE))),server)
export EVALFILE

.PHONY: engine
engine:
	cargo build --release --locked --bin steeplechase --target-dir target \
		--no-default-features --features "$(TOOLS) $(FEATURES)"
	cp target/release/steeplechase$(SUFFIX) "$(EXE:$(SUFFIX)=)$(SUFFIX)"
