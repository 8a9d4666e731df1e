package serve

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"unlur/cmd/unlur/internal/pathview"
	"unlur/game"
	"unlur/graph/connections"
)

type connectionsView struct {
	Summary []string `json:"summary"`
	// Bands are the sides of an Unlur board that the path joins.
	Bands []band `json:"bands"`
	overlay
}

func analyseConnections(
	ctx context.Context, p game.Position, colourName string,
) (connections.Analysis, game.Colour, error) {
	colour, err := game.ParseColour(cmp.Or(colourName, p.ToMove.String()))
	if err != nil {
		return connections.Analysis{}, colour, err
	}
	a, err := connections.Analyse(ctx, p, connections.Options{})
	return a, colour, err
}

func (s *server) connections(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	a, colour, err := analyseConnections(r.Context(), l.Current.Position(), r.URL.Query().Get("colour"))
	if err != nil {
		return err
	}
	f := pathview.Figure(a, colour)
	v := connectionsView{describePath(l, a, colour), pictureOf(f.Position, f.Edges).Bands, overlayOf(f)}
	return reply(w, v)
}

func describePath(l line, a connections.Analysis, colour game.Colour) []string {
	b := a.Position.Board
	lines := []string{fmt.Sprintf("Best path of %s: %s.", capital(colour.String()), pathview.Summary(a, colour))}
	if path := a.Views[colour].Path; path != nil {
		for i, link := range path.Links {
			text := linkName(a.Position, link) + ": safe"
			if !link.Moves.IsEmpty() {
				text += " after " + b.FormatCells(link.Moves)
			}
			if i == path.Weakest {
				text += " (the weakest link)"
			}
			lines = append(lines, text)
		}
	}
	return append(lines, caveats(l, a)...)
}

// caveats are the limits of what an analysis says.
func caveats(l line, a connections.Analysis) []string {
	var lines []string
	if !a.Complete {
		lines = append(lines, "The time ran out: there may be a better path.")
	}
	if l.Current.InContract() {
		lines = append(lines, "This holds if the contract ends now.")
	}
	return lines
}

// linkName names the ends of a link, with each chain by its letter, as in "chain A to bottom".
func linkName(p game.Position, link connections.Link) string {
	chains := chainsOf(p)
	var names []string
	for _, end := range link.Ends {
		name := end.Name(p.Board)
		for _, chain := range chains {
			if end.Cell() != game.NoCell && chain.cells.Has(end.Cell()) {
				name = "chain " + chain.Name
			}
		}
		names = append(names, name)
	}
	return strings.Join(names, " to ")
}
