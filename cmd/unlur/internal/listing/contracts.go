package listing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
)

// Contracts is the [Summary] of a table that has every class of some boards and numbers of stones.
type Contracts struct {
	// Classes is the number of rows of the whole table. A run that ends early has fewer.
	Classes int

	boards                  []*game.Board // in the order of their first rows
	byStones                map[*game.Board]map[int]*share
	rows, checked, imported int
	earlier, checkedEarlier int // of the rows that earlier runs left in the archive
}

// A share is the result of the classes with one board and number of stones.
type share struct {
	classes, contracts int
	won                map[game.Outcome]int // contracts, not classes
}

// AddEarlier counts a row that this run did not solve.
func (c *Contracts) AddEarlier(r contracts.Row) {
	if !r.Basis.IsImported() {
		c.earlier++
		if r.Checked {
			c.checkedEarlier++
		}
	}
	r.Checked = false
	c.Add(r)
}

// Add counts a row.
func (c *Contracts) Add(r contracts.Row) {
	b, stones := r.Position.Board, r.Stones().Len()
	if c.byStones == nil {
		c.byStones = map[*game.Board]map[int]*share{}
	}
	if c.byStones[b] == nil {
		c.boards = append(c.boards, b)
		c.byStones[b] = map[int]*share{}
	}
	if c.byStones[b][stones] == nil {
		c.byStones[b][stones] = &share{won: map[game.Outcome]int{}}
	}
	s := c.byStones[b][stones]
	s.classes++
	s.contracts += r.Orbit
	s.won[r.Winner] += r.Orbit

	c.rows++
	switch {
	case r.Basis.IsImported(): // Whatever its file says of a check, none was seen here.
		c.imported++
	case r.Checked:
		c.checked++
	}
}

// Answer says who wins with each number of stones.
func (c *Contracts) Answer() string {
	var out strings.Builder
	if c.rows < c.Classes {
		fmt.Fprintf(&out, "The run ended after %s of %s.\n", comma(c.rows), english.Plural(c.Classes, "class",
			"classes"))
	} else {
		for _, b := range c.boards {
			out.WriteString(c.answerOn(b))
		}
	}
	if c.checked > 0 {
		fmt.Fprintf(&out, "Certificates checked in this run: %s of %s.\n",
			comma(c.checked), english.Plural(c.rows, "class", "classes"))
	}
	if c.earlier > 0 {
		fmt.Fprintf(&out, "From earlier runs on the archive: %s, %s of them checked.\n",
			english.Plural(c.earlier, "class", "classes"), comma(c.checkedEarlier))
	}
	return out.String() + importedNote(c.imported)
}

// answerOn has a line for each number of stones. Neighbours with one and the same winner share a line.
func (c *Contracts) answerOn(b *game.Board) string {
	shares := c.byStones[b]
	one, many := "contract", "contracts"
	if !b.HasContract() {
		one, many = "opening", "openings"
	}
	var lines strings.Builder
	classes, all := 0, 0
	from := -1 // the fewest stones of the current line
	for _, stones := range slices.Sorted(maps.Keys(shares)) {
		s := shares[stones]
		classes += s.classes
		all += s.contracts
		if from < 0 {
			from = stones
		}
		if next := shares[stones+1]; next != nil && len(s.won) == 1 && next.won[s.onlyOutcome()] == next.contracts {
			continue
		}
		span := english.Plural(stones, "stone", "stones")
		if from < stones {
			span = fmt.Sprintf("%d to %d stones", from, stones)
		}
		fmt.Fprintf(&lines, "  %s: %s.\n", span, s.verdict(one, many))
		from = -1
	}
	return fmt.Sprintf("%s, size %s, rules %s: %s in %s.\n%s", b.Kind(), b.Size(), b.Rules(),
		english.Plural(all, one, many), english.Plural(classes, "class", "classes"), &lines)
}

// onlyOutcome returns the outcome of a share that has only one.
func (s *share) onlyOutcome() game.Outcome { return slices.Collect(maps.Keys(s.won))[0] }

// outcomes are in the order in which they are printed.
var outcomes = []struct {
	game.Outcome
	column, ofSome, ofAll string
}{
	{game.BlackWins, "black_wins", "Black wins %s", "Black wins every %s"},
	{game.WhiteWins, "white_wins", "White wins %s", "White wins every %s"},
	{game.Draw, "draws", "%s drawn", "every %s is a draw"},
	{game.Unknown, "unknown", "%s unknown", "every %s is unknown"},
}

func (s *share) verdict(one, many string) string {
	var parts []string
	for _, o := range outcomes {
		switch n := s.won[o.Outcome]; {
		case n == s.contracts:
			return fmt.Sprintf(o.ofAll, one)
		case n > 0:
			parts = append(parts, fmt.Sprintf(o.ofSome, comma(n)))
		}
	}
	return fmt.Sprintf("of %s, %s", english.Plural(s.contracts, one, many), strings.Join(parts, ", "))
}

// Totals is a table with a line for each board and number of stones.
func (c *Contracts) Totals() string {
	columns := []string{"stones", "classes", "contracts"}
	for _, o := range outcomes {
		columns = append(columns, o.column)
	}
	var text strings.Builder
	text.WriteString("Totals. A class counts as all the contracts in its orbit.\n")
	out := table.NewWriter(&text, table.FormatText, columns...)
	for _, b := range c.boards {
		for _, stones := range slices.Sorted(maps.Keys(c.byStones[b])) {
			s := c.byStones[b][stones]
			values := table.Values{
				"stones": table.Int(stones), "classes": table.Int(s.classes), "contracts": table.Int(s.contracts),
			}
			for _, o := range outcomes {
				values[o.column] = table.Int(s.won[o.Outcome])
			}
			_ = out.Write(table.Row{Board: b, Values: values}) // A Builder takes everything.
		}
	}
	_ = out.Close()
	return text.String()
}
