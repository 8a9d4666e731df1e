# The tests. The race detector needs its own copy of every library and makes a search some ten times slower,
# so it has a target of its own, for the packages where goroutines share memory. .ci/run runs both.

.PHONY: test test-race

# Property tests draw the same cases on every run.
export RAPID_SEED ?= 1

# `make lint` runs go vet. The tests of servers and browsers mostly wait, so more packages run at once than a small machine has cores.
go_test = $(GO) test -vet=off -p 4

test: ## run every test
	$(go_test) ./...

# The packages that start goroutines. In any other package, only the tests with "Threads" in their names run.
RACE_PACKAGES ?= ./internal/ordered ./tt ./tt/table ./graph/fill \
	$(addprefix ./experiments/,batch contracts opening) \
	$(addprefix ./cmd/unlur/internal/,cli contracts gtp listing serve)

threads_tests = $(shell grep -rl --include '*_test.go' '^func Test[[:alnum:]]*Threads' .)

# The libraries compile faster without optimisation. The module keeps it.
race_test = CGO_ENABLED=1 $(go_test) -short -race -gcflags='all=-N -l -dwarf=false' -gcflags='unlur/...=-dwarf=false'

test-race: ## run the tests with concurrency under the race detector, which needs a C compiler
	$(race_test) $(RACE_PACKAGES)
	$(race_test) -run Threads $(filter-out $(RACE_PACKAGES:%=%/),$(sort $(dir $(threads_tests))))
