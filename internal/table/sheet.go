package table

import (
	"fmt"
	"io"

	"unlur/game/basis"
)

// Basis returns the field basis, which every sheet has. It says proved of an imported value too: see [Source].
func Basis(b basis.Basis) Value { return Verbatim(b.Unmarked().String()) }

// Source returns the field source, which is blank unless the value is imported.
func Source(b basis.Basis) Value {
	if b.IsImported() {
		return Verbatim(b.Source())
	}
	return Value{}
}

// BasisOf returns the basis of a row, from its fields basis and source.
func BasisOf(r Row) basis.Basis {
	var b basis.Basis
	_ = b.UnmarshalText([]byte(r.Values["basis"].String())) // A row without one is unknown.
	return b.ImportedIf(r.Values["source"].String() == basis.Imported.Source())
}

// A Sheet is a table with its caption. Its rows also have the columns game, size and rules.
type Sheet struct {
	Name, Title, Note string
	Columns           []string
	Rows              []Row
}

// Write prints the rows in a format.
func (s Sheet) Write(w io.Writer, format Format) error {
	return NewWriter(w, format, s.Columns...).WriteAll(s.Rows...)
}

// Head returns the sheet's first n rows, and says in the note if there are more.
func (s Sheet) Head(n int) Sheet {
	if len(s.Rows) > n {
		s.Note += fmt.Sprintf(" These are the first %d of %d rows.", n, len(s.Rows))
		s.Rows = s.Rows[:n]
	}
	return s
}
