// Package basis says how well a value is known: proved here, imported, estimated or unknown.
//
// An imported result is exact if it is true, but nobody has checked that here. So whatever uses one is marked
// for good, even if it is only an estimate: [Basis.Join] keeps the mark, and [Basis.IsImported] finds it.
package basis

import (
	"fmt"
	"strings"
)

// A Basis says how well a value is known. The greater of two is the better known.
// Each even number is a level, and the odd number below it is that level with the mark of an import.
type Basis int8

// The bases, from the weakest to the strongest.
const (
	// Unknown is the zero value, so that a forgotten assignment claims nothing.
	Unknown Basis = 0
	// Estimated values come from the engine's games or searches.
	Estimated Basis = 2
	// Bounded values sum up results of which some are unknown. Their counts and bounds are exact.
	Bounded Basis = 4
	// Imported values are exact, but may rest on a result that was not proved here.
	Imported Basis = Proved - mark
	// Proved values rest only on what was proved here.
	Proved Basis = 6

	mark = 1
)

// ProvedIf returns Proved for a result that was decided, and otherwise Unknown.
func ProvedIf(decided bool) Basis {
	if decided {
		return Proved
	}
	return Unknown
}

// IsExact reports whether b is Proved or Imported.
func (b Basis) IsExact() bool { return b == Proved || b == Imported }

// IsImported reports whether the value, exact or not, may rest on a result that was not proved here.
func (b Basis) IsImported() bool { return b&mark != 0 }

// Unmarked returns what b would be if all imported results were proved.
func (b Basis) Unmarked() Basis { return b + b&mark }

// ImportedIf returns b, with the mark of an import if imported is true. It never removes the mark.
func (b Basis) ImportedIf(imported bool) Basis {
	if imported {
		return b.Unmarked() - mark
	}
	return b
}

// Inherit returns b with the mark of other, if that has one. It is for a value that may have used other,
// but stands even if other is unknown, as a win does when some other move is undecided.
func (b Basis) Inherit(other Basis) Basis { return b.ImportedIf(other.IsImported()) }

// Join returns the basis of a value that rests on two others: the weaker, marked if either is imported.
func (b Basis) Join(other Basis) Basis { return min(b, other).Inherit(b).Inherit(other) }

// JoinAll returns the join of the items' bases, which is Proved if there are none.
func JoinAll[T any](items []T, basisOf func(T) Basis) Basis {
	all := Proved
	for _, item := range items {
		all = all.Join(basisOf(item))
	}
	return all
}

// Source returns the output field source, which is "imported" or empty.
func (b Basis) Source() string {
	if b.IsImported() {
		return Imported.String()
	}
	return ""
}

var names = map[Basis]string{
	Unknown: "unknown", Estimated: "estimated", Bounded: "bounded", Imported: "imported", Proved: "proved",
	Unknown - mark: "unknown, imported", Estimated - mark: "estimated, imported", Bounded - mark: "bounded, imported",
}

// String returns the name of b, such as "proved" or "estimated, imported".
func (b Basis) String() string {
	if name, ok := names[b]; ok {
		return name
	}
	return fmt.Sprintf("Basis(%d)", int8(b))
}

// MarshalText returns the name of b.
func (b Basis) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a name, in any case. On an error b is Unknown.
func (b *Basis) UnmarshalText(text []byte) error {
	for named, name := range names {
		if strings.EqualFold(name, string(text)) {
			*b = named
			return nil
		}
	}
	*b = Unknown
	return fmt.Errorf("%.40q is not a basis: want proved, imported, bounded, estimated or unknown", text)
}
