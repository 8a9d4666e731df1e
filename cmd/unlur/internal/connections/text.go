package connections

import (
	"fmt"
	"strings"

	"unlur/cmd/unlur/internal/pathview"
	"unlur/game"
	"unlur/graph/connections"
	"unlur/internal/sidename"
)

// text returns the analysis for people.
func text(a connections.Analysis, colours []game.Colour) string {
	r := report{board: a.Position.Board}
	r.line("%s, %s to move", r.board, a.Position.ToMove)
	for _, colour := range colours {
		view := a.Views[colour]
		r.line("\nBest path of %s: %s\n\n%s",
			colour, pathview.Summary(a, colour), strings.TrimSuffix(pathview.Diagram(a, colour), "\n"))
		if view.Path != nil {
			r.path(view.Path)
		}
		r.view(view)
	}
	if !a.Complete {
		r.line("\nThe time ran out: it is unknown whether there are more links, or better ones.")
	}
	return r.String()
}

type report struct {
	strings.Builder
	board *game.Board
}

func (r *report) line(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (r *report) heading(title string, items int) {
	if items > 0 {
		r.line("\n%s", title)
	}
}

func (r *report) path(p *connections.Path) {
	b := r.board
	r.heading("Links of the path", len(p.Links))
	for i, l := range p.Links {
		note := ""
		if i == p.Weakest {
			note = " (the weakest link)"
		}
		r.line("  %s%s", describe(b, l), note)
	}
	r.heading("Forcing moves against it, each with a reply", len(p.Forcing))
	for i, l := range p.Links {
		var exchanges []string
		for _, f := range p.Forcing {
			if f.Link != i {
				continue
			}
			exchange := b.Name(f.Intrusion) + " " + b.Name(f.Reply)
			if f.Fouls {
				exchange += " (a foul)"
			}
			exchanges = append(exchanges, exchange)
		}
		if exchanges != nil {
			r.line("  %s: %s", l.Name(b), strings.Join(exchanges, ", "))
		}
	}
}

func (r *report) view(v connections.View) {
	b := r.board
	r.heading("Chains", len(v.Chains))
	for _, chain := range v.Chains {
		if chain.Sides == 0 {
			r.line("  %s", b.FormatCells(chain.Cells))
		} else {
			r.line("  %s: touches %s", b.FormatCells(chain.Cells), strings.Join(sidename.All(b, chain.Sides), ", "))
		}
	}
	r.heading("Bridges", len(v.Bridges))
	for _, bridge := range v.Bridges {
		r.line("  %s to %s: dual points %s", bridge.From.Name(b), bridge.To.Name(b), b.FormatCells(bridge.Duals))
	}
	r.heading("Links", len(v.Links))
	for _, l := range v.Links {
		r.line("  %s", describe(b, l))
	}
}

func describe(b *game.Board, l connections.Link) string {
	text := fmt.Sprintf("%s: %d-connected", l.Name(b), l.Moves.Len())
	if !l.Moves.IsEmpty() {
		text += " by " + b.FormatCells(l.Moves)
	}
	if !l.Carrier.IsEmpty() {
		text += ", carrier " + b.FormatCells(l.Carrier)
	}
	return text
}
