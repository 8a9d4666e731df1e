// Package opening solves a whole game from the empty board, contract phase
// included, and gives the winning seat's strategy.
package opening

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/proof"
	"unlur/tt"
)

// Options tune [Solve]. The zero value is ready to use.
type Options struct {
	// Contract holds the contract stones already placed, if the game is not to
	// start on the empty board. Their number decides the seat to move.
	Contract game.Set
	// Swap lets the second seat of Hex change sides after the first stone.
	Swap bool
	// AllMoves finds every winning first move.
	AllMoves bool
	// Parallel is the number of contracts solved at once, best set to the
	// solver's threads. Zero means one for each core.
	Parallel int
	// Room, if not nil, takes the place of Parallel for a prover that grows and shrinks.
	Room func() int
	// Store is the solver's store, if it has one. The search plans with the contracts that it holds.
	Store *tt.Store
	// ProvedOnly ignores imported results, on which no certificate can rest.
	ProvedOnly bool
	// Earlier, if not nil, returns the result that an earlier run has passed to Solved.
	// Its winner is unknown if there is none.
	Earlier func(game.Position) solver.Result
	// Solved, if not nil, gets each position as soon as it is solved. Several goroutines may call it at once.
	Solved func(game.Position, solver.Result)
	// Progress, if not nil, is called after each position that the search solves.
	Progress func(Progress)
	// Prover, if not nil, solves the positions, and the solver only guesses. [WriteProof] needs one.
	Prover Prover
}

// Swaps reports whether a game on the board comes to a swap. In Hex it does not if one stone can end the game.
func (o *Options) Swaps(b *game.Board) bool {
	wins, _ := b.Start().Immediate(game.Black)
	return b.Settings().Opening == game.ByPie || o.Swap && wins.IsEmpty()
}

func (o *Options) parallel() int {
	if o.Room != nil {
		return max(o.Room(), 1)
	}
	return cmp.Or(max(o.Parallel, 0), runtime.GOMAXPROCS(0))
}

// A Prover solves positions, and can keep the parts of their certificates.
// [unlur/solver/split.Local] does that in this process, and [unlur/experiments/batch.Cluster] on many workers.
type Prover interface {
	Solve(context.Context, game.Position) (solver.Result, error)
	SolveMoves(context.Context, game.Position) (solver.Result, error)
	// WriteProof writes the certificate of a claim that follows from the winners of the positions.
	WriteProof(ctx context.Context, w io.Writer, claim proof.Claim, positions []game.Position) error
}

// A guided prover has a solver's guesses.
type guided struct {
	Prover
	guide *solver.Solver
}

func (g guided) Guess(p game.Position) float64 { return g.guide.Guess(p) }

// A reporting oracle reports each position that it solves.
type reporting struct {
	oracle
	solved func(game.Position, solver.Result)
}

func (o reporting) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	r, err := o.oracle.Solve(ctx, p)
	if err == nil && r.Winner != game.Unknown {
		o.solved(p, r)
	}
	return r, err
}

// known returns the result of a position by an earlier run or the store.
func (o *Options) known(p game.Position) (solver.Result, bool) {
	var r solver.Result
	if o.Earlier != nil {
		r = o.Earlier(p)
	}
	if r.Winner == game.Unknown && o.Store != nil {
		stored, _ := o.Store.Get(p)
		r = solver.Result{Winner: stored.Winner, BestMove: stored.Move, Nodes: stored.Nodes, Basis: stored.Basis}
	}
	return r, r.Winner != game.Unknown && (r.Basis == basis.Proved || r.Basis == basis.Imported && !o.ProvedOnly)
}

// Progress is the state of a search after it has solved a position.
type Progress struct {
	Position game.Position
	Result   solver.Result
	// Solved counts the positions so far.
	Solved int
	// Seat is the seat whose strategy the search is trying to prove, and Left
	// counts the positions that this strategy still needs.
	Seat game.Seat
	Left int
}

// A Result is the value of a game. With no winner and no draw, it is unknown.
type Result struct {
	Winner game.Seat
	Draw   bool
	// BestMove wins or holds the draw for the seat to move, or is [game.NoMove].
	BestMove game.Move
	// WinningMoves and UnknownMoves are set by [Options.AllMoves]. They name every
	// cell, not one of each class, and then [game.Pass].
	WinningMoves, UnknownMoves []game.Move
	// Strategies holds the winner's strategy, or in a draw one for each seat.
	Strategies []Strategy
	// Solved counts the positions that the search solved, and Nodes is their cost.
	Solved int
	Nodes  uint64
	// Basis is Unknown without a winner or a draw. It is imported if any position that the search used is.
	Basis basis.Basis
}

// An oracle is the part of a solver that the search uses.
type oracle interface {
	Guess(game.Position) float64
	Solve(context.Context, game.Position) (solver.Result, error)
	SolveMoves(context.Context, game.Position) (solver.Result, error)
}

// Solve finds which seat wins on a board. When ctx ends first, or the solver's
// timeout leaves a needed position open, the result is unknown and the error is nil.
func Solve(ctx context.Context, s *solver.Solver, b *game.Board, opts Options) (Result, error) {
	var o oracle = s
	if opts.Prover != nil {
		o = guided{opts.Prover, s}
	}
	if opts.Solved != nil {
		o = reporting{o, opts.Solved}
	}
	return solve(ctx, withEngine{o}, b, opts)
}

func solve(ctx context.Context, o oracle, b *game.Board, opts Options) (Result, error) {
	if opts.Progress == nil {
		opts.Progress = func(Progress) {}
	}
	switch {
	case opts.Swap && b.Kind() != game.Hex:
		return Result{}, errNoSwap
	case b.HasContract() || !opts.Contract.IsEmpty():
	case opts.Swaps(b) || b.Settings().Stones > 1:
		return solveLaid(ctx, o, b, opts.Swaps(b), opts)
	default:
		return solveEmptyBoard(ctx, o, b, opts)
	}
	start, err := b.Contract(opts.Contract)
	if err != nil {
		return Result{}, err
	}
	s := newSearch(o, b, opts)
	r, err := s.solveFrom(ctx, start)
	r.Solved, r.Nodes = s.solved, s.nodes
	used := basis.JoinAll(s.graph.solved, func(n *node) basis.Basis { return n.result.Basis })
	r.Basis = basis.ProvedIf(r.Winner != game.NoSeat || r.Draw).Inherit(used)
	return r, err
}

// solveFrom asks whether the mover wins and, where there are draws and it does not, whether it loses.
func (s *search) solveFrom(ctx context.Context, start game.Position) (Result, error) {
	canonical, toRoot := start.Canonical()
	root := s.graph.node(canonical.Stones[game.Black])
	mover := root.seat
	r := Result{BestMove: game.NoMove}

	first, err := s.decide(ctx, root, mover)
	switch {
	case err != nil:
		return r, err
	case first == nil:
	case first.Seat == mover || !start.Board.Goals().AllowsDraws():
		r.Winner, r.Strategies = first.Seat, []Strategy{*first}
	default:
		second, err := s.decide(ctx, root, mover.Other())
		switch {
		case err != nil:
			return r, err
		case second == nil:
		case second.Seat == mover:
			r.Draw, r.Strategies = true, []Strategy{*second, *first}
		default:
			r.Winner, r.Strategies = second.Seat, []Strategy{*second}
		}
	}
	for i := range r.Strategies {
		r.Strategies[i].Start = start
	}
	if len(r.Strategies) > 0 && r.Strategies[0].Seat == mover {
		r.BestMove = image(toRoot.Inverse(), r.Strategies[0].Root.Move)
	}
	if s.opts.AllMoves && (first == nil || first.Seat == mover) {
		err = s.judgeMoves(ctx, start, root, &r)
	}
	return r, err
}

func (s *search) judgeMoves(ctx context.Context, start game.Position, root *node, r *Result) error {
	stones := start.Stones[game.Black]
	for c := range start.Board.ContractMoves(stones).All() {
		strategy, err := s.decide(ctx, s.graph.classOf(stones.With(c)), root.seat)
		switch {
		case err != nil:
			return err
		case strategy == nil:
			r.UnknownMoves = append(r.UnknownMoves, game.Place(c))
		case strategy.Seat == root.seat:
			r.WinningMoves = append(r.WinningMoves, game.Place(c))
		}
	}
	if root.open() {
		s.start(ctx, root)
		if err := s.finish(<-s.reports); err != nil {
			return err
		}
	}
	switch root.result.Winner {
	case game.BlackWins:
		r.WinningMoves = append(r.WinningMoves, game.Pass)
	case game.Unknown:
		r.UnknownMoves = append(r.UnknownMoves, game.Pass)
	default:
	}
	return nil
}
