package connections

import (
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/connections"
	"unlur/internal/sidename"
	"unlur/internal/table"
)

// writeRows prints a row for each thing of the analysis. Its kind says which columns it has.
func writeRows(cmd *cobra.Command, a connections.Analysis, colours []game.Colour) error {
	b := a.Position.Board
	out := cli.Output(cmd, "colour", "kind", "ends", "stones", "moves_needed", "moves", "carrier",
		"least", "wins", "can_foul", "weakest", "intrusion", "reply", "fouls", "complete")
	for _, colour := range colours {
		write := func(kind string, values table.Values) {
			values["colour"] = table.Verbatim(colour.String())
			values["kind"] = table.Verbatim(kind)
			values["complete"] = table.Bool(a.Complete)
			_ = out.Write(table.Row{Board: b, Values: values}) // Close returns the error
		}
		view := a.Views[colour]
		pathRows(b, view.Path, write)
		for _, chain := range view.Chains {
			write("chain", table.Values{
				"stones": table.Cells(b, chain.Cells), "ends": table.List(sidename.All(b, chain.Sides)),
			})
		}
		for _, bridge := range view.Bridges {
			write("bridge", table.Values{
				"ends": names(b, bridge.From, bridge.To), "carrier": table.Cells(b, bridge.Duals),
			})
		}
		for _, l := range view.Links {
			write("link", linkValues(b, l))
		}
	}
	return out.Close()
}

func pathRows(b *game.Board, p *connections.Path, write func(kind string, values table.Values)) {
	if p == nil {
		write("path", table.Values{"moves_needed": table.Null(), "wins": table.Bool(false)})
		return
	}
	values := linkValues(b, connections.Link{Moves: p.Moves, Carrier: p.Carrier})
	values["ends"] = table.List(sidename.All(b, p.Sides))
	values["least"] = table.Bool(p.Least)
	values["wins"] = table.Bool(p.Wins)
	values["can_foul"] = table.Bool(p.CanFoul)
	write("path", values)
	for i, l := range p.Links {
		values := linkValues(b, l)
		values["weakest"] = table.Bool(i == p.Weakest)
		write("path-link", values)
	}
	for _, f := range p.Forcing {
		write("forcing", table.Values{
			"ends": names(b, p.Links[f.Link].Ends...), "intrusion": table.Cell(b, f.Intrusion),
			"reply": table.Cell(b, f.Reply), "fouls": table.Bool(f.Fouls),
		})
	}
}

func linkValues(b *game.Board, l connections.Link) table.Values {
	return table.Values{
		"ends": names(b, l.Ends...), "moves_needed": table.Int(l.Moves.Len()),
		"moves": table.Cells(b, l.Moves), "carrier": table.Cells(b, l.Carrier),
	}
}

func names(b *game.Board, nodes ...connections.Node) table.Value {
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name(b))
	}
	return table.List(names)
}
