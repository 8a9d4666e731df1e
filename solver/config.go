package solver

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"

	"unlur/internal/enum"
	"unlur/solver/internal/core"
	"unlur/tt"
)

// An Algorithm is a way to search. All of them are complete and give the same winners.
type Algorithm uint8

const (
	// DFPN is depth-first proof-number search, the fastest and the default.
	DFPN Algorithm = iota
	// AlphaBeta is depth-first search with the same knowledge as DFPN.
	AlphaBeta
	// Plain has the rules and a table, and no other pruning. It checks the others.
	Plain
)

var algorithmNames = []string{"dfpn", "alphabeta", "plain"}

func (a Algorithm) String() string { return algorithmNames[a] }

// ParseAlgorithm reads "dfpn", "alphabeta" or "plain", in either letter case.
func ParseAlgorithm(s string) (Algorithm, error) {
	return enum.Parse[Algorithm]("algorithm", s, algorithmNames)
}

// Config sets up a [Solver]. The zero value is ready to use.
type Config struct {
	Algorithm Algorithm
	// Threads is the most threads that search at once, over all calls. Zero means every core.
	Threads int
	// Memory is the size of the table in bytes. Zero means [DefaultMemory]. Pages are touched only as needed.
	// What the threads need beyond 48 MiB comes out of it, up to half, and no more threads search than fit.
	Memory int64
	// Timeout is the time for each call. Zero means no limit.
	Timeout time.Duration
	// Store, if not nil, keeps proved results on disk. The caller opens and closes it.
	Store *tt.Store
	// Guide, if not nil, takes the place of the built-in one on the boards of its game.
	Guide *Guide
	// Disable switches techniques off, to measure what they are worth.
	Disable []Technique
	// ProvedOnly makes the solver ignore the store's imported records, so that no result is imported.
	ProvedOnly bool

	forProofs bool
}

// ThreadMemory returns the most bytes of [Config.Memory] that go to the threads, which are on Go's heap.
func (c Config) ThreadMemory() int64 {
	const widestWorker = 10 << 20
	threads := int64(cmp.Or(c.Threads, runtime.GOMAXPROCS(0)))
	return max(0, min(threads*widestWorker-spareMemory, cmp.Or(c.Memory, DefaultMemory)/2))
}

// DefaultMemory is the size of the table when [Config] gives none.
const DefaultMemory = 1 << 30

// A Technique is a part of the search that can be switched off. That changes
// the work, and never a winner.
type Technique string

var techniques = []struct {
	name Technique
	flag core.Techniques
}{
	{"zones", core.Zones}, {"lemmas", core.Lemmas}, {"connections", core.Connections}, {"control", core.Control},
	{"symmetry", core.Symmetry}, {"model", core.Model}, {"policy", core.Policy}, {"focus", core.Focus},
	{"fill-in", core.FillIn}, {"regions", core.Regions}, {"halves", core.Halves}, {"blocks", core.Blocks},
	{"pairs", core.Pairs}, {"spares", core.Spares}, {"mending", core.Mending}, {"own-threats", core.OwnThreats},
}

// Techniques lists every technique.
func Techniques() []Technique {
	names := make([]Technique, len(techniques))
	for i, t := range techniques {
		names[i] = t.name
	}
	return names
}

func flagsOf(disabled []Technique) (core.Techniques, error) {
	var s core.Techniques
	for _, name := range disabled {
		i := slices.Index(Techniques(), name)
		if i < 0 {
			return s, fmt.Errorf("unknown technique %q: use one of %s", name, Techniques())
		}
		s |= techniques[i].flag
	}
	return s, nil
}
