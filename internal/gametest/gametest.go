// Package gametest gives tests their boards, positions and reference values.
package gametest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"unlur/game"
)

// Unlur returns the Unlur board of the given side.
func Unlur(t testing.TB, side int, rules game.Rules) *game.Board {
	t.Helper()
	b, err := game.NewUnlur(side, rules)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// Rules reads a rule set.
func Rules(t testing.TB, text string) game.Rules {
	t.Helper()
	rules, err := game.ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// EveryGoal returns one rule set for each combination of goals and fouls.
func EveryGoal() (all []game.Rules) {
	for black := game.Line; black <= game.Either; black++ {
		for white := game.Line; white <= game.Either; white++ {
			for _, fouls := range []bool{true, false} {
				rules, _ := game.Settings{Goal: [2]game.Shapes{black, white}, Fouls: fouls}.Rules() // They are valid.
				all = append(all, rules.Shared())
			}
		}
	}
	return slices.Compact(all)
}

// Hex returns the Hex board of the given size.
func Hex(t testing.TB, columns, rows int) *game.Board {
	t.Helper()
	b, err := game.NewHex(columns, rows)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// Cells reads a cell list.
func Cells(t testing.TB, b *game.Board, list string) game.Set {
	t.Helper()
	s, err := b.ParseCells(list)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Contract returns the position after a pass on some stones, in standard Unlur.
func Contract(t testing.TB, side int, stones string) game.Position {
	t.Helper()
	b := Unlur(t, side, game.Standard)
	p, err := b.Contract(Cells(t, b, stones))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Diagram reads a board drawn with X, O and dots, top row first and without labels.
func Diagram(t testing.TB, b *game.Board, toMove game.Colour, diagram string) game.Position {
	t.Helper()
	rows := strings.Split(strings.TrimSpace(diagram), "\n")
	if b.Kind() == game.Unlur {
		slices.Reverse(rows)
	}
	symbols, cells := strings.Fields(strings.Join(rows, " ")), b.Cells().Cells()
	if len(symbols) != len(cells) {
		t.Fatalf("the diagram has %d cells, and %s has %d", len(symbols), b, len(cells))
	}
	p := game.Position{Board: b, ToMove: toMove}
	for i, symbol := range symbols {
		if c := strings.Index("XO", symbol); c >= 0 {
			p.Stones[c] = p.Stones[c].With(cells[i])
		} else if symbol != "." {
			t.Fatalf("the diagram has %q at %s", symbol, b.Name(cells[i]))
		}
	}
	return p
}

// Pick returns a random cell of a set that is not empty.
func Pick(rng *rand.Rand, s game.Set) game.Cell { return s.Cells()[rng.IntN(s.Len())] }

// Random returns an unfinished position with the given number of empty cells, in
// which neither colour can win at once. Where there is a contract Black gets a
// random head start, so that both colours win a fair share of the positions.
// The board must have such positions.
func Random(rng *rand.Rand, b *game.Board, empties int) game.Position {
	for {
		p := b.Start()
		if side, _ := b.Dimensions(); b.HasContract() {
			for range min(rng.IntN(2*side), b.Cells().Len()-empties) {
				p.Stones[game.Black] = p.Stones[game.Black].With(Pick(rng, b.Interior()))
			}
		}
		for {
			wins, fouls := p.Immediate(p.ToMove)
			quiet := p.Empty().Minus(wins).Minus(fouls)
			if p.Empty().Len() <= empties {
				if threats, _ := p.Immediate(p.ToMove.Other()); wins.IsEmpty() && threats.IsEmpty() {
					return p
				}
				break
			}
			if quiet.IsEmpty() {
				break
			}
			p = p.Play(Pick(rng, quiet))
		}
	}
}
