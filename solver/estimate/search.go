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
	// Basis is exact if the winner is proved. It is imported if the solver has used an imported result.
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
	if err := config.check(p); err != nil {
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
	known, knownMove := config.known(p)
	if len(solved) == p.Empty().Len() {
		budget = min(budget, DefaultGamePlayouts) // only to choose among equals
	}
	spent, reported := tree.round(budget), time.Now()
	current := func() Analysis {
		a := analyse(tree, solved, spent)
		if a.Proved == game.Unknown && known != game.Unknown {
			a.Proved, a.WinRate = known, scoreOf(known, p.ToMove)
			if i := slices.IndexFunc(a.Moves, func(m MoveValue) bool { return m.Cell == knownMove }); i >= 0 {
				// It holds a draw, which no other move is known to.
				a.Best, a.Moves[0], a.Moves[i] = knownMove, a.Moves[i], a.Moves[0]
			}
		}
		a.Engine = config.Engine(p.Board)
		a.Basis = config.basisOf(a.Proved, true)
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

// solveMoves returns the winner after each move of an endgame, and after any other move that is known.
// It asks for winners only, because the solver's choice of move depends on its table.
func solveMoves(ctx context.Context, p game.Position, config Config) (map[game.Cell]game.Outcome, error) {
	solved := map[game.Cell]game.Outcome{}
	known, knownMove := config.known(p)
	for c := range p.Empty().All() {
		winner, err := game.Unknown, error(nil)
		switch {
		case config.isEndgame(p):
			winner, err = config.prove(ctx, p.Play(c))
		case known == p.ToMove.Other().Wins() || c == knownMove:
			winner = known
		case config.Known != nil:
			winner, _ = config.known(p.Play(c))
		}
		if err != nil {
			return nil, err
		}
		if winner != game.Unknown {
			solved[c] = winner
		}
	}
	return solved, nil
}

func analyse(tree *tree, solved map[game.Cell]game.Outcome, playouts int) Analysis {
	p := tree.position
	a := Analysis{Playouts: playouts}
	allProved := true
	for _, m := range tree.moves() {
		if winner, ok := solved[m.Cell]; ok {
			m.Proved, m.WinRate = winner, scoreOf(winner, p.ToMove)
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
