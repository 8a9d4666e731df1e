// Package connections describes a position in the terms of Browne's "Hex
// Strategy": chains, bridges, n-connections, spanning paths and forcing moves.
//
// A connection is n-connected if n moves make it safe, and safe if its owner
// completes it even with the opponent to move. Every count comes with the moves
// and the carrier that prove it. It is an upper bound unless it is marked as the
// least. Connections ignore Unlur's fouls: see [Path.CanFoul].
//
// [Analyse] finds all of a position's connections, and [BestPath] one colour's spanning path.
package connections

import (
	"context"
	"fmt"
	"strings"

	"unlur/game"
	"unlur/graph"
)

// A Step joins two nodes safely, once the owner has both.
type Step struct {
	From, To Node
	// Carrier is the empty cells that it needs: none between neighbours, and the dual points of a bridge.
	Carrier game.Set
}

// A Bridge joins two chains, or a chain and a side, through any one of its dual points.
type Bridge struct {
	From, To Node
	// Duals has two cells, or more if the chains have more neighbours in common.
	Duals game.Set
}

// A Link joins chains and sides, with no chain on the way.
type Link struct {
	// Ends are two nodes, or three where a Y forks.
	Ends []Node
	// Moves make the link safe. With n of them it is n-connected.
	Moves game.Set
	// Carrier is the other empty cells that it then needs.
	Carrier game.Set
	// Steps is empty for a link that a search of the whole board found.
	Steps []Step
}

// Name returns the ends of a link, as in "c3 to bottom".
func (l Link) Name(b *game.Board) string {
	names := make([]string, len(l.Ends))
	for i, end := range l.Ends {
		names[i] = end.Name(b)
	}
	return strings.Join(names, " to ")
}

// A Forcing move intrudes into a safe link, which breaks unless the owner answers.
type Forcing struct {
	Intrusion, Reply game.Cell
	// Link is the link's index in [Path.Links].
	Link int
	// Fouls reports that every reply that saves the link is a foul.
	Fouls bool
}

// A Path spans the board: it joins the sides of one of its owner's shapes.
type Path struct {
	Sides game.Sides
	// Links have no empty cell in common.
	Links []Link
	// Moves and Carrier are those of all the links.
	Moves, Carrier game.Set
	// Least reports that no path to the sides of any one shape needs fewer moves.
	Least bool
	// Weakest is the index of the link that needs the most moves, or else has the
	// largest carrier. It is -1 if one chain spans the board.
	Weakest int
	Forcing []Forcing
	// CanFoul is false if the owner cannot make the wrong shape first while playing only on the path.
	CanFoul bool
	// Wins reports that the path proves a win for its owner.
	Wins bool
}

// A View is one colour's connections.
type View struct {
	Colour  game.Colour
	Chains  []graph.Chain
	Bridges []Bridge
	// Links are the best connections between pairs of chains and sides that do not touch yet.
	Links []Link
	// Path is the best spanning path, or nil if the opponent has cut them all.
	Path *Path
}

// An Analysis is the connections of a position.
type Analysis struct {
	Position game.Position
	// Views are by colour.
	Views [2]View
	// Complete is false if the context ended first. All that is stated still
	// holds, but counts may be higher, and lists shorter.
	Complete bool
}

// Options choose the links of [View.Links]. The zero value is ready to use.
type Options struct {
	// MaxMoves is the most moves that a listed link needs. Zero means [DefaultMaxMoves].
	MaxMoves int
	// Indirect also lists the connections that pass through other chains, each as one link.
	Indirect bool
}

// DefaultMaxMoves is [Options.MaxMoves] unless one is given.
const DefaultMaxMoves = 2

// Analyse finds the connections of a position on any board. Its searches have
// node limits, so the same position always gives the same result. An invalid position is an error.
func Analyse(ctx context.Context, p game.Position, options Options) (Analysis, error) {
	if err := p.Validate(); err != nil {
		return Analysis{}, err
	}
	if options.MaxMoves < 0 || options.MaxMoves > game.CellLimit {
		return Analysis{}, fmt.Errorf("MaxMoves %d is out of range: use 1 to %d", options.MaxMoves, game.CellLimit)
	}
	if options.MaxMoves == 0 {
		options.MaxMoves = DefaultMaxMoves
	}
	a := Analysis{Position: p}
	for colour := game.Black; colour <= game.White; colour++ {
		n := newNetwork(ctx, p, colour)
		view := View{Colour: colour, Chains: n.chains, Bridges: n.bridges()}
		view.Path = n.bestPath(ctx)
		view.Links = n.links(ctx, options)
		a.Views[colour] = view
	}
	a.Complete = ctx.Err() == nil
	return a, nil
}

// BestPath returns only the [View.Path] of one colour. An invalid position is an error.
func BestPath(ctx context.Context, p game.Position, colour game.Colour) (*Path, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return newNetwork(ctx, p, colour).bestPath(ctx), nil
}
