package paper

import (
	"fmt"
	"math"
	"strings"

	"unlur/experiments/atlas"
	"unlur/experiments/claims"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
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

// The cells of side 4 that illustrate the two goals.
const (
	lineCells = "a2,b3,c3,d4,e4,f3,g3"
	yCells    = "a2,b3,c3,d4,d3,e2,e1,d5,e5,e6"
)

func linePicture() (Figure, error) { return chainPicture("line", game.White, lineCells) }
func yPicture() (Figure, error)    { return chainPicture("y", game.Black, yCells) }

func chainPicture(file string, colour game.Colour, cells string) (Figure, error) {
	b, err := game.NewUnlur(4, game.Standard)
	if err != nil {
		return Figure{}, err
	}
	chain, err := b.ParseCells(cells)
	picture := draw.Figure{Position: b.Start(), Bonded: chain, Edges: b.Touched(chain)}
	picture.Position.Stones[colour] = chain
	return Figure{Name: file, Illustration: true}.withBoard(picture), err
}

// claimPicture draws the example of a claim that has one.
func claimPicture(f claims.Finding) Figure {
	return Figure{Name: "claim-" + strings.ToLower(f.ID), Basis: f.Basis, SVG: f.Example.SVG(), TikZ: f.Example.TikZ()}
}

// figure returns one of the board's exact results, with no picture yet.
func (b *board) figure(file string) Figure {
	return Figure{Name: file + "-" + slug(b.Board), Basis: basis.Proved.Inherit(b.Basis)}
}

// An example is a drawn contract.
type example struct {
	Figure
	Contract contracts.Class
	HasMarks bool
}

func (b *board) example(file string, c *fairness.Class, marks game.Set, note draw.Note) *example {
	picture := draw.Figure{Position: c.Position}
	picture.Annotate(marks, note)
	return &example{b.figure(file).withBoard(picture), c.Class, !marks.IsEmpty()}
}

// hardestWin returns the class with the largest certificate of those with some stones and some winner.
func (b *board) hardestWin(stones int, winner game.Outcome) (hardest *fairness.Class) {
	for c := range b.measures.Classes(contracts.Range{Min: stones, Max: stones}) {
		if c.Winner == winner && (hardest == nil || c.Lemmas > hardest.Lemmas) {
			hardest = c
		}
	}
	return hardest
}

// ShortestBlackWin returns the hardest of them, or nil.
func (b *board) ShortestBlackWin() *example {
	if b.BlackFrom < 0 {
		return nil
	}
	return b.example("shortest-black", b.hardestWin(b.BlackFrom, game.BlackWins), game.Set{}, draw.Note{})
}

// LongestWhiteWin returns the hardest of them, with rings on its known winning moves, or nil.
func (b *board) LongestWhiteWin() *example {
	if b.WhiteTo < 0 {
		return nil
	}
	c := b.hardestWin(b.WhiteTo, game.WhiteWins)
	moves := c.WinningMoves
	if !c.MovesListed() && c.BestMove != game.NoCell {
		moves = moves.With(c.BestMove)
	}
	return b.example("longest-white", c, moves, draw.Note{Mark: draw.Ring, Fill: draw.Green})
}

// FirstHurt returns a shortest contract that a further stone hurts, with crosses on such stones, or nil.
func (b *board) FirstHurt() *example {
	for c := range b.measures.Classes(contracts.All()) {
		if cells, _ := c.Hurts(); !cells.IsEmpty() {
			return b.example("hurt", c, cells, draw.Note{Mark: draw.Cross, Fill: draw.Orange})
		}
	}
	return nil
}

// labelStatus returns the status of an exact label, which is bold only if it was proved here.
func labelStatus(b basis.Basis) draw.Status {
	if b.IsImported() {
		return draw.Plain
	}
	return draw.Proved
}

// OpeningFigure draws the value of each first stone.
func (b *board) OpeningFigure() Figure {
	fills := map[fairness.Value]draw.RGB{fairness.Win: draw.Blue, fairness.Draw: draw.Grey, fairness.Loss: draw.Orange}
	f, picture := b.figure("opening"), draw.Figure{Position: b.Board.Start()}
	for _, o := range b.measures.Options(game.Set{}) {
		note := draw.Note{Label: o.Value.String(), Status: labelStatus(o.Basis), Fill: fills[o.Value]}
		if o.Value == fairness.Unknown {
			note, f.Basis = draw.Note{Label: "?"}, f.Basis.Join(basis.Bounded)
		}
		if o.Move != game.Pass {
			picture.Annotate(game.SetOf(o.Move.Cell()), note)
		}
	}
	return f.withBoard(picture)
}

// A reply is a second stone, drawn with dots on the first seat's winning answers.
type reply struct {
	Figure
	Stone    string
	PassWins bool
}

func (b *board) reply(first, second game.Cell) reply {
	r, contract := reply{Figure: b.figure("answers"), Stone: b.Board.Name(second)}, game.SetOf(first, second)
	r.Name += "-" + r.Stone
	picture := draw.Figure{Position: b.measures.Find(contract).Position, Latest: game.SetOf(second)}
	for _, o := range b.measures.Options(contract) {
		switch {
		case o.Move == game.Pass:
			r.PassWins = o.Value == fairness.Win
		case o.Value == fairness.Win:
			picture.Annotate(game.SetOf(o.Move.Cell()), draw.Note{Mark: draw.Dot, Fill: draw.Blue})
		case o.Value == fairness.Unknown:
			picture.Annotate(game.SetOf(o.Move.Cell()), draw.Note{Label: "?"})
			r.Basis = r.Basis.Join(basis.Bounded)
		}
	}
	r.Figure = r.withBoard(picture)
	return r
}

// A heatMap shows Black's share of the contracts of some stones that hold each cell.
type heatMap struct {
	Figure
	Stones int
	// WorstCell does least for Black. It is empty if that is the centre, or some share is not known.
	WorstCell     string
	Centre, Worst fairness.Rate
}

// HeatMap returns that of the fairest number of stones.
func (b *board) HeatMap() heatMap {
	h := heatMap{Figure: b.figure("heat"), Stones: max(groups.Fairest(b.measures).Stones, 1)}
	shares, worst := groups.ByCell(b.measures, contracts.Range{Min: h.Stones, Max: h.Stones}), b.Board.Centre()
	scale, picture := draw.Scale{Max: 1}, draw.Figure{Position: b.Board.Start()}
	for c := range b.Board.ContractCells().All() {
		r, measured := shares[c]
		if !measured {
			continue
		}
		note := draw.Note{Label: points(r.Low()), Status: labelStatus(b.Basis), Fill: scale.Fill(r.Low())}
		if r.Unknown > 0 {
			note.Label = fmt.Sprintf("%.0f-%.0f", math.Floor(100*r.Low()), math.Ceil(100*r.High()))
			note.Status, h.Basis = draw.Plain, h.Basis.Join(basis.Bounded)
		}
		picture.Annotate(game.SetOf(c), note)
		if r.Low() < shares[worst].Low() {
			worst = c
		}
	}
	if h.Basis.IsExact() && worst != b.Board.Centre() {
		h.WorstCell, h.Centre, h.Worst = b.Board.Name(worst), shares[b.Board.Centre()], shares[worst]
	}
	h.Figure = h.withBoard(picture)
	return h
}

// Figure draws the contract.
func (c candidate) Figure() Figure {
	f := Figure{Name: fmt.Sprintf("candidate-%s-%d", slug(c.Board), c.Rank), Basis: basis.Estimated}
	return f.withBoard(draw.Figure{Position: c.Position})
}

// CellValues draws Black's mean chance over the contracts of the even length that hold each cell.
// One cell of each class has the number.
func (s survey) CellValues() Figure {
	b, stones := s.Board, s.Even().Stones
	classOf := map[game.Cell]game.Position{}
	for c := range b.ContractCells().All() {
		one := b.Start()
		one.Stones[game.Black] = game.SetOf(c)
		classOf[c], _ = one.Canonical()
	}
	sums, weights := map[game.Position]float64{}, map[game.Position]float64{}
	for _, r := range filter(s.rows, func(r atlas.Row) bool { return r.Stones().Len() == stones }) {
		for c := range r.Stones().All() {
			sums[classOf[c]] += float64(r.Orbit) * r.BlackWins
			weights[classOf[c]] += float64(r.Orbit)
		}
	}
	scale := draw.Scale{Min: 2*atlas.EvenLow - 0.5, Max: 2*atlas.EvenHigh - 0.5, Diverging: true}
	picture := draw.Figure{Position: b.Start()}
	for c, class := range classOf {
		mean := sums[class] / weights[class]
		note := draw.Note{Fill: scale.Fill(mean)}
		if class.Stones[game.Black].Has(c) && !math.IsNaN(mean) {
			note.Label, note.Status = points(mean), draw.Estimated
		}
		picture.Annotate(game.SetOf(c), note)
	}
	return Figure{Name: "cells-" + slug(b), Basis: basis.Estimated}.withBoard(picture)
}
