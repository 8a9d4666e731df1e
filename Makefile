# `make` lists the targets. Each file in mk/ adds those that rebuild its part of results/.

GO            ?= go
GOLANGCI_LINT ?= golangci-lint
BIOME         ?= biome
UNLUR         := bin/unlur
QUICK_RESULTS :=

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
GOOS    ?= $(shell $(GO) env GOOS)
GOARCH  ?= $(shell $(GO) env GOARCH)
DIST     = unlur-$(VERSION)-$(GOOS)-$(GOARCH)

# $(call write,FILE,COMMANDS) writes FILE whole from the output of COMMANDS. If any of them fails, in a
# pipe or a loop too, the old file stays. Every target writes its files this way, but for those that
# the program itself writes whole (--archive, --proof, --out). Write a comma in COMMANDS as $(comma).
write = bash mk/write.sh $(1) '$(subst ','\'',$(2))'
comma := ,
# one_heading joins several tables into one.
one_heading = awk 'NR == 1 || $$1 != "game"'

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help build side3 lint dist results clean FORCE

help: ## list the targets
	@awk -F ':.*## ' '/^[^ \t#]+:.*## / { printf "  %-28s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: $(UNLUR) ## build bin/unlur

# The go command knows best whether the binary is stale.
$(UNLUR): FORCE
	@$(GO) build -o $@ ./cmd/unlur

side3: $(UNLUR) ## print the complete solution of side 3: who wins the game and how, then each contract
	@$(UNLUR) opening --size 3 --all-moves
	@echo
	@$(UNLUR) contracts --size 3 --all-moves

# golangci-lint keeps absolute paths in its cache, so a cache that two checkouts share reports the other one's files.
lint_cache = $(CURDIR)/bin/lint-cache

lint: ## check the formatting, and run go vet, golangci-lint and Biome
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(GO) vet ./...
	GOLANGCI_LINT_CACHE=$(lint_cache) $(GOLANGCI_LINT) run ./...
	$(BIOME) lint --error-on-warnings

dist: ## build a release archive in dist/ (set GOOS and GOARCH for another system)
	rm -rf dist/$(DIST)
	bash mk/dist-files.sh dist/$(DIST)
	CGO_ENABLED=0 GOOS=$(GOOS) GOARCH=$(GOARCH) $(GO) build -trimpath \
		-ldflags '-s -w -X unlur/cmd/unlur/internal/cli.version=$(VERSION)' -o dist/$(DIST)/ ./cmd/unlur
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)
	rm -rf dist/$(DIST)

clean: ## remove bin/ and dist/
	rm -rf bin dist

-include mk/*.mk

results: $(QUICK_RESULTS) ## rebuild the quick results, within five minutes
