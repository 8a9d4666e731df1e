package templates

import (
	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/template"
	"unlur/graph/template/catalogue"
	"unlur/internal/draw"
	"unlur/internal/sidename"
	"unlur/internal/table"
)

// A replayedEntry is a template of the catalogue, with the check of its strategy.
type replayedEntry struct {
	catalogue.Entry
	replay template.Replay
}

func (e replayedEntry) row(seed uint64) table.Row {
	b := e.Board
	values := table.Values{
		"stone":             table.Cell(b, e.Stone),
		"goal":              table.Verbatim(e.Goal.String()),
		"sides":             table.List(sidename.All(b, e.Sides)),
		"empty_cells":       table.Int(e.Carrier.Len()),
		"carrier":           table.Cells(b, e.Carrier),
		"forces_corner":     table.Cell(b, e.Corner),
		"forces_third_side": table.Cell(b, e.ThirdSide),
	}
	addReplay(values, "replay", e.replay, seed)
	p := game.Position{Board: b, Stones: [2]game.Set{game.Black: game.SetOf(e.Stone)}, ToMove: game.White}
	return table.Row{Board: b, Values: values, Diagram: p.Diagram(cli.Marks{}.Add(e.Carrier, '*'))}
}

func (e replayedEntry) figure() draw.Figure {
	t := draw.Template{Board: e.Board, Stone: e.Stone, Sides: e.Sides, Carrier: e.Carrier}
	t.Corner, t.ThirdSide = e.ForcingIntrusions()
	return t.Figure(e.String())
}

// summaryRow counts the entries with one goal.
func summaryRow(b *game.Board, goal catalogue.Goal, maxCells int, entries []replayedEntry) table.Row {
	count := func(matches func(replayedEntry) bool) table.Value {
		n := 0
		for _, e := range entries {
			if e.Goal == goal && matches(e) {
				n++
			}
		}
		return table.Int(n)
	}
	return table.Row{Board: b, Values: table.Values{
		"goal":             table.Verbatim(goal.String()),
		"max_cells":        table.Int(maxCells),
		"templates":        count(func(replayedEntry) bool { return true }),
		"cover_corner":     count(replayedEntry.CoversCorner),
		"force_corner":     count(replayedEntry.ForcesCorner),
		"force_third_side": count(replayedEntry.ForcesThirdSide),
		"replay_complete":  count(func(e replayedEntry) bool { return e.replay.Coverage == template.Complete }),
		"replay_sampled":   count(func(e replayedEntry) bool { return e.replay.Coverage == template.Sampled }),
	}}
}
