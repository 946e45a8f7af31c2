# For OpenBench, which builds with `make EXE=path`. Everything else uses cargo directly.

EXE ?= steeplechase
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo build --release --locked --bin steeplechase --target-dir target
	cp target/release/steeplechase$(SUFFIX) "$(EXE:$(SUFFIX)=)$(SUFFIX)"
