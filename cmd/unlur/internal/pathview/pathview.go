// Package pathview shows a colour's best path in words, as a diagram and as a figure,
// for the connections command and the explorer.
package pathview

import (
	"fmt"
	"strings"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/connections"
	"unlur/internal/draw"
	"unlur/internal/sidename"
)

// Summary describes a colour's best path in one line.
func Summary(a connections.Analysis, colour game.Colour) string {
	p, b := a.Views[colour].Path, a.Position.Board
	if p == nil {
		return "no spanning path is left"
	}
	text := fmt.Sprintf("%d-connected", p.Moves.Len())
	if !p.Least {
		text = "at most " + text
	}
	text = fmt.Sprintf("%s: %s", strings.Join(sidename.All(b, p.Sides), " to "), text)
	switch {
	case p.Wins:
		text += ", which wins"
	case p.CanFoul:
		text += ", with a risk of a foul"
	}
	return text
}

// Diagram draws a colour's best path as text: + is a move that it needs, and * a cell of its carrier.
func Diagram(a connections.Analysis, colour game.Colour) string {
	marks := cli.Marks{}
	if p := a.Views[colour].Path; p != nil {
		marks.Add(p.Carrier, '*').Add(p.Moves, '+')
	}
	return a.Position.Diagram(marks)
}

// Figure draws a colour's bridges and best path, and the forcing moves against it.
func Figure(a connections.Analysis, colour game.Colour) draw.Figure {
	f := figure{Figure: draw.Figure{Position: a.Position, Title: fmt.Sprintf("Best path of %s: %s",
		colour, Summary(a, colour))}}
	view := a.Views[colour]
	for _, bridge := range view.Bridges {
		f.note(bridge.Duals, draw.Note{Mark: draw.Ring}, "dual point of a bridge off the path")
		for dual := range bridge.Duals.All() {
			f.line(connections.CellNode(dual), bridge.From, draw.Dotted, "bridge")
			f.line(connections.CellNode(dual), bridge.To, draw.Dotted, "bridge")
		}
	}
	if p := view.Path; p != nil {
		f.Edges = p.Sides
		f.path(p)
	}
	if f.Position.Board.Kind() == game.Hex {
		f.Edges = 0 // a Hex board always shows its sides
	}
	f.pruneLegend()
	return f.Figure
}

type figure struct{ draw.Figure }

func (f *figure) path(p *connections.Path) {
	f.note(p.Carrier, draw.Note{Mark: draw.Dot, Fill: draw.Blue}, "carrier")
	f.note(p.Moves, draw.Note{Mark: draw.Square, Fill: draw.Orange}, "move that the path needs")
	for _, forcing := range p.Forcing {
		f.note(game.SetOf(forcing.Intrusion), draw.Note{Mark: draw.Triangle, Fill: draw.Blue},
			"forcing move, in a safe link's carrier")
	}
	for i, l := range p.Links {
		stroke, meaning := draw.Solid, "safe link"
		if !l.Moves.IsEmpty() {
			stroke, meaning = draw.Dashed, "link that needs moves"
		}
		if i == p.Weakest {
			stroke, meaning = draw.Thick, "weakest link"
		}
		for _, s := range l.Steps {
			f.line(s.From, s.To, stroke, meaning)
		}
	}
}

func (f *figure) note(cells game.Set, note draw.Note, meaning string) {
	f.Annotate(cells, note)
	f.Legend = append(f.Legend, draw.Key{Note: note, Text: meaning})
}

// line joins the nearest cells of two nodes.
func (f *figure) line(from, to connections.Node, stroke draw.Stroke, meaning string) {
	// A link is drawn from the lower cell, and never from a side.
	_, fromSide := from.Side()
	_, toSide := to.Side()
	if fromSide || (!toSide && to.Cell() < from.Cell()) {
		from, to = to, from
	}
	link := draw.Link{Stroke: stroke}
	if side, ok := to.Side(); ok {
		link.Side, link.ToSide = side, true
	}
	nearest := game.CellLimit
	for c := range f.cells(from).All() {
		for d := range f.cells(to).All() {
			if distance := f.Position.Board.Distance(c, d); distance < nearest {
				link.From, link.To = c, d
				nearest = distance
			}
		}
	}
	f.Links = append(f.Links, link)
	f.Legend = append(f.Legend, draw.Key{Stroke: stroke, Text: meaning})
}

// cells returns the side, the whole chain or the empty cell that a node stands for.
func (f *figure) cells(node connections.Node) game.Set {
	p := f.Position
	if side, ok := node.Side(); ok {
		return p.Board.Side(side)
	}
	if colour, taken := p.At(node.Cell()); taken {
		return p.Board.Flood(game.SetOf(node.Cell()), p.Stones[colour])
	}
	return game.SetOf(node.Cell())
}

// pruneLegend keeps each key once, and no key for a note that others have covered.
func (f *figure) pruneLegend() {
	shown := map[draw.Note]bool{{}: true}
	for _, note := range f.Notes {
		shown[note] = true
	}
	var keys []draw.Key
	listed := map[draw.Key]bool{}
	for _, key := range f.Legend {
		if shown[key.Note] && !listed[key] {
			keys = append(keys, key)
			listed[key] = true
		}
	}
	f.Legend = keys
}
