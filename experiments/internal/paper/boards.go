package paper

import (
	"fmt"
	"math"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/draw"
)

// withBoard returns the figure with a board as its picture.
func (f Figure) withBoard(picture draw.Figure) Figure {
	if f.Basis.IsImported() {
		picture.Caption = capital(importedLabel) + "."
	}
	f.SVG, f.TikZ = picture.SVG(), picture.TikZ()
	return f
}

// examples are the most telling contracts of a board. Each may be nil.
type examples struct{ shortestBlack, longestWhite, firstHurt *fairness.Class }

// findExamples takes, of contracts with equally many stones, the one that is hardest to win.
func findExamples(m *fairness.Measures) (e examples) {
	// The classes come in order of their stones.
	for c := range m.Classes(contracts.All()) {
		n := c.Stones().Len()
		shortest, longest := e.shortestBlack, e.longestWhite
		if c.Winner == game.BlackWins && (shortest == nil || n == shortest.Stones().Len() && c.Lemmas > shortest.Lemmas) {
			e.shortestBlack = c
		}
		if c.Winner == game.WhiteWins && (longest == nil || n > longest.Stones().Len() || c.Lemmas > longest.Lemmas) {
			e.longestWhite = c
		}
		if cells, _ := c.Hurts(); e.firstHurt == nil && !cells.IsEmpty() {
			e.firstHurt = c
		}
	}
	return e
}

// contractFigure draws a contract, with some cells marked.
func contractFigure(m *fairness.Measures, file, caption string, c *fairness.Class, marked game.Set, note draw.Note) Figure {
	picture := draw.Figure{Position: c.Position}
	picture.Annotate(marked, note)
	f := Figure{Name: file + "-" + slug(m.Board), Caption: caption, Basis: basis.Proved.Inherit(m.Basis)}
	return f.withBoard(picture)
}

// extremes draws Black's shortest win and White's longest.
func (e examples) extremes(m *fairness.Measures) (figures []Figure) {
	known := when(m.Tally(contracts.All()).UnknownClasses > 0, "known ")
	if c := e.shortestBlack; c != nil {
		caption := fmt.Sprintf("A %swin of Black with the fewest stones: %s.", known, c.Class)
		figures = append(figures, contractFigure(m, "shortest-black", caption, c, game.Set{}, draw.Note{}))
	}
	if c := e.longestWhite; c != nil {
		moves := c.WinningMoves
		if !c.MovesListed() && c.BestMove != game.NoCell {
			moves = moves.With(c.BestMove)
		}
		caption := fmt.Sprintf("A %swin of White against the most stones: %s.%s", known, c.Class, when(!moves.IsEmpty(), " A ring marks a winning move."))
		figures = append(figures, contractFigure(m, "longest-white", caption, c, moves, draw.Note{Mark: draw.Ring, Fill: draw.Green}))
	}
	return figures
}

// hurt draws a contract that a further stone hurts, if there is one.
func (e examples) hurt(m *fairness.Measures) []Figure {
	c := e.firstHurt
	if c == nil {
		return nil
	}
	cells, _ := c.Hurts()
	caption := fmt.Sprintf("A shortest contract that one more stone, on a cross, makes worse for Black: %s.", c.Class)
	return []Figure{contractFigure(m, "hurt", caption, c, cells, draw.Note{Mark: draw.Cross, Fill: draw.Orange})}
}

// labelStatus returns the status of an exact label, which is bold only if it was proved here.
func labelStatus(b basis.Basis) draw.Status {
	if b.IsImported() {
		return draw.Plain
	}
	return draw.Proved
}

func firstMoves(m *fairness.Measures) Figure {
	fills := map[fairness.Value]draw.RGB{fairness.Win: draw.Blue, fairness.Draw: draw.Grey, fairness.Loss: draw.Orange}
	f := Figure{Name: "opening-" + slug(m.Board), Basis: basis.Proved.Inherit(m.Basis)}
	picture := draw.Figure{Position: m.Board.Start()}
	for _, o := range m.Options(game.Set{}) {
		note := draw.Note{Label: o.Value.String(), Status: labelStatus(o.Basis), Fill: fills[o.Value]}
		if o.Value == fairness.Unknown {
			note, f.Basis = draw.Note{Label: "?"}, f.Basis.Join(basis.Bounded)
		}
		if o.Move == game.Pass {
			f.Caption = fmt.Sprintf("The value of each first stone to the first seat. The pass: %s.", o.Value)
		} else {
			picture.Annotate(game.SetOf(o.Move.Cell()), note)
		}
	}
	return f.withBoard(picture)
}

// answers draws the first seat's winning answers to a second stone.
func answers(m *fairness.Measures, first, reply game.Cell) Figure {
	b, contract := m.Board, game.SetOf(first, reply)
	f := Figure{Name: fmt.Sprintf("answers-%s-%s", slug(b), b.Name(reply)), Basis: basis.Proved.Inherit(m.Basis)}
	picture, passWins := draw.Figure{Position: m.Find(contract).Position, Latest: game.SetOf(reply)}, false
	for _, o := range m.Options(contract) {
		switch {
		case o.Move == game.Pass:
			passWins = o.Value == fairness.Win
		case o.Value == fairness.Win:
			picture.Annotate(game.SetOf(o.Move.Cell()), draw.Note{Mark: draw.Dot, Fill: draw.Blue})
		case o.Value == fairness.Unknown:
			picture.Annotate(game.SetOf(o.Move.Cell()), draw.Note{Label: "?"})
			f.Basis = f.Basis.Join(basis.Bounded)
		}
	}
	f.Caption = fmt.Sprintf("After %s and %s the first seat wins on a dot%s.", b.Name(first), b.Name(reply), when(passWins, ", or by a pass"))
	return f.withBoard(picture)
}

// heatStones is the number of stones that a board's heat map is for.
func heatStones(m *fairness.Measures) int { return max(groups.Fairest(m).Stones, 1) }

func heatMap(m *fairness.Measures) Figure {
	n := heatStones(m)
	f := Figure{
		Name:    "heat-" + slug(m.Board),
		Caption: fmt.Sprintf("Black's share, in per cent, of the contracts of %s that hold each cell.", stones(n)),
		Basis:   basis.Proved.Inherit(m.Basis),
	}
	scale, picture := draw.Scale{Max: 1}, draw.Figure{Position: m.Board.Start()}
	for c, r := range groups.ByCell(m, contracts.Range{Min: n, Max: n}) {
		note := draw.Note{Label: fmt.Sprintf("%.0f", 100*r.Low()), Status: labelStatus(m.Basis), Fill: scale.Fill(r.Low())}
		if r.Unknown > 0 {
			note.Label = fmt.Sprintf("%.0f-%.0f", math.Floor(100*r.Low()), math.Ceil(100*r.High()))
			note.Status, f.Basis = draw.Plain, f.Basis.Join(basis.Bounded)
		}
		picture.Annotate(game.SetOf(c), note)
	}
	if !f.Basis.IsExact() {
		f.Caption += " A range allows for the unknown contracts."
	}
	return f.withBoard(picture)
}

func candidateBoard(c recorded.Contract, rank int) Figure {
	b := c.Position.Board
	return Figure{
		Name:    fmt.Sprintf("candidate-%s-%d", slug(b), rank),
		Caption: fmt.Sprintf("On %s Black wins %s of %d games.", b.FormatCells(c.Position.Stones[game.Black]), within(c.BlackWins, c.Low, c.High), c.Games),
		Basis:   basis.Estimated,
	}.withBoard(draw.Figure{Position: c.Position})
}

// cellValues draws Black's mean chance over the contracts of the even length that hold each cell. One cell of each class has the figure.
func (s survey) cellValues() Figure {
	b, n := s.board, s.even().stones
	classOf := map[game.Cell]game.Position{}
	for c := range b.ContractCells().All() {
		one := b.Start()
		one.Stones[game.Black] = game.SetOf(c)
		classOf[c], _ = one.Canonical()
	}
	sums, weights := map[game.Position]float64{}, map[game.Position]float64{}
	for _, r := range s.withStones(n) {
		for c := range r.Stones().All() {
			sums[classOf[c]] += float64(r.Orbit) * r.BlackWins
			weights[classOf[c]] += float64(r.Orbit)
		}
	}
	scale, picture := draw.Scale{Min: 2*atlas.EvenLow - 0.5, Max: 2*atlas.EvenHigh - 0.5, Diverging: true}, draw.Figure{Position: b.Start()}
	for c, class := range classOf {
		mean := sums[class] / weights[class]
		note := draw.Note{Fill: scale.Fill(mean)}
		if class.Stones[game.Black].Has(c) && !math.IsNaN(mean) {
			note.Label, note.Status = fmt.Sprintf("%.0f", 100*mean), draw.Estimated
		}
		picture.Annotate(game.SetOf(c), note)
	}
	return Figure{
		Name: "cells-" + slug(b), Basis: basis.Estimated,
		Caption: fmt.Sprintf("Black's mean score by the atlas, in per cent, with %s of which one is on this cell. The rest follow by symmetry.", stones(n)),
	}.withBoard(picture)
}
