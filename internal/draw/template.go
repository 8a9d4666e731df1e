package draw

import "unlur/game"

// A Template is a stone, the sides that it connects to, and the empty cells that it needs.
type Template struct {
	Board   *game.Board
	Stone   game.Cell
	Sides   game.Sides
	Carrier game.Set
	// Corner and ThirdSide are the intrusions that force the connection there.
	Corner, ThirdSide game.Set
}

// Figure draws the template on its board.
func (t Template) Figure(title string) Figure {
	p := game.Position{Board: t.Board, Stones: [2]game.Set{game.Black: game.SetOf(t.Stone)}, ToMove: game.White}
	f := Figure{Position: p, Title: title, Edges: t.Sides}
	show := func(cells game.Set, mark Mark, meaning string) {
		if cells.IsEmpty() {
			return
		}
		note := Note{Mark: mark, Fill: Blue}
		f.Annotate(cells, note)
		f.Legend = append(f.Legend, Key{Note: note, Text: meaning})
	}
	show(t.Carrier, Dot, "carrier")
	both, markOfBoth := t.Corner.Intersect(t.ThirdSide), Triangle
	if both != t.Corner {
		markOfBoth = Diamond
	}
	show(t.Corner.Minus(both), Triangle, "this intrusion forces a corner")
	show(both, markOfBoth, "this intrusion forces a corner and a third side")
	show(t.ThirdSide.Minus(both), Square, "this intrusion forces a third side")
	return f
}
