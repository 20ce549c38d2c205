PREFIX ?= /usr/local
PROGRAM := .build/release/richtext
SWIFT_FILES := Package.swift Sources Tests Examples/Package.swift Examples/Sources Examples/Tests \
	Benchmarks Fuzzing/Sources

# On Linux the program is one static file: it starts fastest that way, and needs nothing beside it.
# Optimising across modules gains about 7%, and takes two more minutes. `make build TUNING=` does without.
ifeq ($(shell uname),Linux)
TUNING ?= --experimental-lto-mode=full -Xcc -fomit-frame-pointer
RELEASE_FLAGS := --static-swift-stdlib -Xswiftc -static-executable -Xswiftc -use-ld=lld $(TUNING)
endif

LINT_FLAGS := --scratch-path .build/lint -Xswiftc -warnings-as-errors

# After `make lint`, `make test AFTER_LINT=1` adds the tests to that build, which saves compiling the sources again.
TEST_FLAGS := $(if $(AFTER_LINT),$(LINT_FLAGS))

.PHONY: build demo test test-threads lint lint-clients lint-scripts format goldens bench fuzz install \
	uninstall dist clean packages client-packages test-packages

build: packages
	swift build -c release --product richtext $(RELEASE_FLAGS)

# One article needs no optimised program, and the debug build takes a fraction of the time.
demo: packages
	swift build --product richtext
	@echo
	@.build/debug/richtext Fixtures/article/input.json --assets Fixtures/article/assets

# The command-line tests run the program that ships: optimised, and linked as `make build` links it.
test: test-packages build
	RICHTEXT_PROGRAM="$(CURDIR)/$(PROGRAM)" swift test $(TEST_FLAGS)
	swift test --package-path Examples --disable-build-manifest-caching
	Scripts/test-clients $(PROGRAM)

test-threads: test-packages
	swift test --sanitize=thread --scratch-path .build/test-threads \
		--filter 'RendererTests|RichTextSystemTests|PipelineTests'

lint: test-packages
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	swift build $(LINT_FLAGS)
	Scripts/build-reference .build/lint/debug
	Scripts/compile-docs .build/lint/debug
	Scripts/check-availability

lint-clients: test-packages
	Scripts/lint-clients

lint-scripts: test-packages
	Scripts/lint-scripts

format:
	swift format --in-place --recursive --parallel $(SWIFT_FILES)

goldens: test-packages
	REFRESH_GOLDENS=1 swift test --filter 'GoldenTests|ConventionTests'

bench: build client-packages
	swift build -c release --product bench $(RELEASE_FLAGS)
	.build/release/bench $(PROGRAM)
	Scripts/bench-clients $(PROGRAM)

fuzz: packages
	Scripts/fuzz

# Under sudo, Swift is often not on the path. The program that `make build` made is installed then.
install: $(if $(shell command -v swift 2>/dev/null),build)
	Scripts/stage $(PROGRAM) "$(DESTDIR)$(PREFIX)"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/richtext share/doc/richtext share/man/man1/richtext.1 \
		share/bash-completion/completions/richtext share/zsh/site-functions/_richtext \
		share/fish/vendor_completions.d/richtext.fish

dist: build client-packages
	Scripts/dist $(PROGRAM)

clean:
	rm -rf .build dist Examples/.build Benchmarks/.build Fuzzing/.build

packages:
	@Scripts/install-packages

client-packages:
	@Scripts/install-packages --for-clients

test-packages:
	@Scripts/install-packages --for-tests
