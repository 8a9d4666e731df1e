package cli

import (
	"slices"

	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/tt"
)

// Imported is the source of an answer that may rest on a result that was not proved here.
const Imported = "imported"

// WithSource returns the columns, followed by source if a row may be imported.
func WithSource(mayImport bool, columns ...string) []string {
	if !mayImport {
		return columns
	}
	return append(slices.Clip(columns), "source")
}

// MarkImported fills in the source of an imported answer, and leaves any other blank.
func MarkImported(values table.Values, b basis.Basis) {
	if b.IsImported() {
		values["source"] = table.Source(b)
	}
}

// MayImport reports whether the database that is open for --db may hold imported records.
func (f *SearchFlags) MayImport() bool { return f.store != nil && f.store.MayHoldImported() }

// Store returns the database that is open for --db, or nil.
func (f *EngineFlags) Store() *tt.Store { return f.Search.store }

// MayImport is [SearchFlags.MayImport].
func (f *EngineFlags) MayImport() bool { return f.Search.MayImport() }
