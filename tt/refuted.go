package tt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"unlur/game"
)

// maxNamed is the most false records that one error names.
const maxNamed = 100

// refutations are the records, imported as a rule, that a proof has contradicted. They are no
// failure of the store, so the run goes on, and hears of them when it closes the store.
type refutations struct {
	named   map[key]string
	unnamed int
}

func (r *refutations) add(claim entry, proved game.Outcome) {
	if r.named == nil {
		r.named = map[key]string{}
	}
	if len(r.named) == maxNamed {
		r.unnamed++
		return
	}
	kind := "record"
	if claim.Basis.IsImported() {
		kind = "imported record"
	}
	r.named[claim.key] = fmt.Sprintf("false %s: %s: the winner was given as %s, and is proved to be %s",
		kind, claim.key.position(), claim.Winner, proved)
}

func (r *refutations) err() error {
	if len(r.named) == 0 {
		return nil
	}
	lines := slices.Sorted(maps.Values(r.named))
	if r.unnamed > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", r.unnamed))
	}
	return fmt.Errorf("%w, and the proved one is kept\n%s\nwhat was derived from an imported record stays marked as "+
		"imported, and `unlur db drop-imported` removes all such records",
		ErrConflict, strings.Join(lines, "\n"))
}
