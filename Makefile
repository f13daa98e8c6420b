# `make run` and `make test` do all the set-up. The other targets are listed in docs/development.md.

TOOLS ?= $(CURDIR)/.env
BUILD ?= build
JOBS ?= $(shell nproc)
CORPUS ?= ../shared
FUZZ_SECONDS ?= 120
FUZZERS ?=
PREFIX ?= /usr/local

export PATH := $(TOOLS)/bin:$(PATH)
export PKG_CONFIG_PATH := $(TOOLS)/lib/pkgconfig:$(TOOLS)/share/pkgconfig

ENVIRONMENT := $(TOOLS)/.installed
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$(TOOLS)" -DCMAKE_BUILD_TYPE=None \
	-DCMAKE_C_COMPILER="$(TOOLS)/bin/cc" -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/c++" $(CMAKE_OPTIONS)
flags = -DCMAKE_C_FLAGS="$(1)" -DCMAKE_CXX_FLAGS="$(1)"
CTEST = ctest -j $(JOBS) --output-on-failure --no-tests=error
SOURCES = $(shell find art engine editor player packaging tests bench examples templates/arena/code -name '*.c' -o -name '*.h' -o -name '*.cpp' -o -name '*.hpp')

.PHONY: art references build run install package test test-release test-sanitize corpus fuzz bench bench-docs bench-gpu screenshots lint format typecheck clean

build: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target tarn tarn-player

run: build
	@scripts/run_starter.sh $(BUILD)

install: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target installable
	cmake --install $(BUILD) --prefix "$(patsubst ~%,$(HOME)%,$(PREFIX))"

package: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target tarn_package

test: test-release test-sanitize

test-release: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS)
	$(CTEST) --test-dir $(BUILD) --label-exclude corpus

test-sanitize: $(BUILD)/sanitize/build.ninja
	cmake --build $(BUILD)/sanitize -j $(JOBS)
	$(CTEST) --test-dir $(BUILD)/sanitize --label-exclude corpus

corpus: $(BUILD)/build.ninja
	@test -d "$(CORPUS)/kits" || { echo "No test data in $(CORPUS): name its folder with CORPUS=DIR." >&2; exit 1; }
	cmake --build $(BUILD) -j $(JOBS)
	TARN_CORPUS="$$(realpath "$(CORPUS)")" $(CTEST) --test-dir $(BUILD) --label-regex corpus

fuzz: $(BUILD)/build.ninja $(BUILD)/fuzz/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target fuzz_seeds
	cmake --build $(BUILD)/fuzz -j $(JOBS) --target fuzzer
	@scripts/fuzz.sh $(BUILD) $(FUZZ_SECONDS) $(FUZZERS)

bench: $(BUILD)/build.ninja
	@scripts/install_peers.sh $(BUILD)/peers
	cmake --build $(BUILD) -j $(JOBS) --target tarn benchmarks
	$(BUILD)/bench/bench_all $(ONLY) $(if $(SCALE),--scale) --json $(BUILD)/bench/results.json $(BENCH_OPTIONS)

bench-docs: BENCH_OPTIONS += --markdown docs/performance.md
bench-docs: bench

bench-gpu: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target benchmarks
	$(BUILD)/bench/bench_all render/gpu motion/ --frames $(BUILD)/bench/frames --json $(BUILD)/bench/gpu.json

art: $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target tarn-art
	$(BUILD)/art/tarn-art templates

references: build
	@mkdir -p docs/reference
	$(BUILD)/bin/tarn reference commands >docs/reference/commands.md
	$(BUILD)/bin/tarn reference components >docs/reference/components.md
	$(BUILD)/bin/tarn reference scripts >docs/script-api.md

screenshots: build
	@scripts/screenshots.sh $(BUILD) docs/images

lint: $(BUILD)/build.ninja
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter %.c %.cpp,$(SOURCES)) | xargs -P $(JOBS) -n 8 clang-tidy --quiet -p $(BUILD) \
		--extra-arg=-idirafter"$(TOOLS)/include"

format: $(ENVIRONMENT)
	@clang-format -i $(SOURCES)

typecheck: $(ENVIRONMENT)
	$(CONFIGURE) -B $(BUILD)/typecheck -DTARN_WARNINGS_AS_ERRORS=ON -DTARN_BUILD_TESTS=OFF
	cmake --build $(BUILD)/typecheck -j $(JOBS)

clean:
	rm -rf $(BUILD) compile_commands.json

$(BUILD)/build.ninja: | $(ENVIRONMENT)
	$(CONFIGURE) -B $(BUILD) $(call flags,-O2 -g1)
	ln -sf $(BUILD)/compile_commands.json compile_commands.json

$(BUILD)/sanitize/build.ninja: | $(ENVIRONMENT)
	$(CONFIGURE) -B $(BUILD)/sanitize $(call flags,-Og -g1) -DTARN_SANITIZE=ON

# Clang has libFuzzer, and takes the C and C++ libraries from the environment's GCC.
$(BUILD)/fuzz/build.ninja: | $(ENVIRONMENT)
	$(CONFIGURE) -B $(BUILD)/fuzz $(call flags,-O1 -g1) -DTARN_SANITIZE=ON -DTARN_FUZZ=ON \
		-DCMAKE_C_COMPILER="$(TOOLS)/bin/clang-22" -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/clang++-22"

$(ENVIRONMENT): environment.yml
	@scripts/create_environment.sh "$(TOOLS)"
