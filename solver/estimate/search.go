package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"unlur/game"
	"unlur/game/basis"
)

// An Analysis is what a search thinks of a position.
type Analysis struct {
	// Best is the move to play. It is [game.NoCell] only if the game is over.
	Best game.Cell
	// WinRate is the mover's chance after Best, in a network's opinion. Without a
	// network it is the mover's share of the playouts, with a draw as a half, which
	// ranks moves well but is no probability: [SelfPlay] gives one.
	WinRate float64
	// Proved is the winner with best play, or [game.Unknown] if that is not proved.
	Proved game.Outcome
	// Moves has every empty cell, the best first.
	Moves    []MoveValue
	Playouts int
	// Engine is as [Config.Engine] names it.
	Engine string
	// Basis is exact if the winner is proved. It is imported if it may rest on an imported result.
	Basis basis.Basis
}

// A MoveValue is what a search thinks of one move.
type MoveValue struct {
	Cell   game.Cell
	Visits int
	// WinRate is for the mover. With few visits it is rough.
	WinRate float64
	// Proved is the winner after the move, or [game.Unknown] if that is not proved.
	Proved game.Outcome
}

const reportEvery = 200 * time.Millisecond

// Search rates every move of a position. It returns when the playouts are
// spent, the position is proved, the timeout passes or ctx ends, and in each
// case has a legal move. An invalid position is an error.
func Search(ctx context.Context, p game.Position, config Config) (Analysis, error) {
	if err := config.Check(p); err != nil {
		return Analysis{}, err
	}
	if e := p.Ending(); e.Over() {
		rate := scoreOf(e.Outcome, p.ToMove)
		return Analysis{Best: game.NoCell, WinRate: rate, Proved: e.Outcome, Basis: basis.Proved}, nil
	}
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()

	tree := config.rememberedTree(p)
	budget := config.searchPlayouts()
	solved, err := solveMoves(ctx, p, config)
	if err != nil {
		return Analysis{}, err
	}
	if len(solved) == p.Empty().Len() {
		budget = min(budget, DefaultGamePlayouts) // only to choose among equals
	}
	spent, reported := tree.round(budget), time.Now()
	current := func() Analysis {
		a := analyse(tree, solved, spent)
		a.Engine = config.Engine(p.Board)
		a.Basis = config.basisOf(a.Proved, true)
		for _, o := range solved {
			a.Basis = a.Basis.Inherit(o.Basis)
		}
		return a
	}
	for ctx.Err() == nil {
		n := tree.round(budget - spent)
		if n == 0 {
			break
		}
		spent += n
		if config.OnAnalysis != nil && time.Since(reported) >= reportEvery {
			config.OnAnalysis(current())
			reported = time.Now()
		}
	}
	return current(), nil
}

// solveMoves returns the moves that [Config.Known] decides, and in an endgame the others too.
// It asks the solver for winners only, because its choice of move depends on its table.
func solveMoves(ctx context.Context, p game.Position, config Config) (map[game.Move]Option, error) {
	solved := map[game.Move]Option{}
	for c := range p.Empty().All() {
		o := config.known(p, game.Place(c))
		if !o.Basis.IsExact() && config.isEndgame(p) {
			winner, err := config.solveEndgame(ctx, p.Play(c))
			if err != nil {
				return solved, err
			}
			o = ExactOption(winner, p.ToMove, config.basisOf(winner, false))
		}
		if o.Basis.IsExact() {
			solved[game.Place(c)] = o
		}
	}
	return solved, nil
}

func analyse(tree *tree, solved map[game.Move]Option, playouts int) Analysis {
	p := tree.position
	a := Analysis{Playouts: playouts}
	allProved := true
	for _, m := range tree.moves() {
		if o, ok := solved[game.Place(m.Cell)]; ok {
			m.Proved, m.WinRate = o.Winner(p.ToMove), o.Chance
		}
		allProved = allProved && m.Proved != game.Unknown
		a.Moves = append(a.Moves, m)
	}
	leader := game.NoCell
	if tree.proved() == game.Unknown {
		leader, _, _ = tree.leader()
	}
	sortMoves(p, a.Moves, leader)
	best := a.Moves[0]
	a.Best, a.WinRate = best.Cell, best.WinRate
	if allProved || best.Proved == p.ToMove.Wins() {
		a.Proved = best.Proved
	}
	return a
}

// sortMoves puts wins first, those that end the game foremost, and losses last,
// with fouls hindmost. Among equals the search's leader comes first, and then visits decide.
func sortMoves(p game.Position, moves []MoveValue, leader game.Cell) {
	wins, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	class := func(m MoveValue) float64 {
		switch {
		case wins.Has(m.Cell):
			return 2
		case fouls.Has(m.Cell):
			return -2
		case !threats.IsEmpty() && !threats.Has(m.Cell):
			return -1
		}
		return scoreOf(m.Proved, p.ToMove)
	}
	standing := func(m MoveValue) int {
		if m.Cell == leader {
			return math.MaxInt
		}
		return m.Visits
	}
	slices.SortStableFunc(moves, func(a, b MoveValue) int {
		return cmp.Or(cmp.Compare(class(b), class(a)), cmp.Compare(standing(b), standing(a)),
			cmp.Compare(b.WinRate, a.WinRate))
	})
}
