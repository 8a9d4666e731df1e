// Package sheets turns the measures of fairness and the findings on claims into tables with captions.
// docs/contracts.md and docs/theorems.md define the columns.
package sheets

import (
	"fmt"
	"iter"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game/basis"
	"unlur/internal/table"
)

// A Name names one of the tables.
type Name string

// The tables.
const (
	Compare Name = "compare"
	// Designed is the comparison with the figures of play. Users know it by the same name.
	Designed Name = "designs"
	Stones   Name = "stones"
	Phase    Name = "phase"
	Frontier Name = "frontier"
	Hurts    Name = "hurts"
	Kind     Name = "kind"
	Distance Name = "distance"
	Spread   Name = "spread"
	Classes  Name = "classes"
)

// OfBoard lists the tables that [Of] makes.
func OfBoard() []Name { return []Name{Stones, Phase, Frontier, Hurts, Kind, Distance, Spread, Classes} }

// IsGrouped reports whether the table divides each number of stones into groups.
func (n Name) IsGrouped() bool { return n == Kind || n == Distance || n == Spread }

// IsList reports whether the table lists some of the classes.
func (n Name) IsList() bool { return n == Phase || n == Frontier || n == Hurts }

// A Stream is a table whose rows are made as they are read, since there may be very many.
type Stream struct {
	Name        Name
	Title, Note string
	Columns     []string
	Rows        iter.Seq[table.Row]
}

// Of returns one table of a board, for a range of stones.
func Of(m *fairness.Measures, name Name, r contracts.Range) Stream {
	var s Stream
	switch name {
	case Stones:
		s = stonesTable(m, r)
	case Phase:
		s = phaseTable(m, r)
	case Frontier:
		s = frontierTable(m, r)
	case Hurts:
		s = hurtsTable(m, r)
	case Classes:
		s = classesTable(m, r)
	case Kind, Distance, Spread:
		s = groupTable(m, name, r)
	case Compare:
		return Comparison(m)
	}
	s.Name, s.Title = name, fmt.Sprintf("%s: side %s, %s", s.Title, m.Board.Size(), m.Board.Rules())
	return s.withSource(m.Basis)
}

func (s Stream) withSource(all basis.Basis) Stream {
	s.Columns = append(s.Columns, "source")
	if all.IsImported() {
		s.Note += " What has the source imported rests on results that were not proved here."
	}
	return s
}

// Known returns the table without its unknown rows, and with at most limit of the
// others. The note says what is left out.
func (s Stream) Known(limit int) Stream {
	var kept []table.Row
	known, unknown := 0, 0
	for row := range s.Rows {
		if table.BasisOf(row).Unmarked() == basis.Unknown {
			unknown++
			continue
		}
		known++
		if known <= limit {
			kept = append(kept, row)
		}
	}
	if unknown > 0 {
		s.Note += fmt.Sprintf(" Not listed: %d rows that are unknown.", unknown)
	}
	if known > limit {
		s.Note += fmt.Sprintf(" These are the first %d of %d rows.", limit, known)
	}
	s.Rows = slices.Values(kept)
	return s
}

// Collect returns the table with all its rows.
func (s Stream) Collect() table.Sheet {
	rows := slices.Collect(s.Rows)
	return table.Sheet{Name: string(s.Name), Title: s.Title, Note: s.Note, Columns: s.Columns, Rows: rows}
}

func provedIf(proved bool) table.Value { return table.Basis(basis.ProvedIf(proved)) }
