package opening

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
)

var errNoSwap = errors.New("only Hex has the option of a swap: in Unlur the rules set a pie")

// solveEmptyBoard solves a game with no contract and no swap, in which the first seat is Black.
func solveEmptyBoard(ctx context.Context, o oracle, b *game.Board, opts Options) (Result, error) {
	search := o.Solve
	if opts.AllMoves {
		search = o.SolveMoves
	}
	proved, err := search(ctx, b.Start())
	r := Result{
		BestMove: game.Place(proved.BestMove), Nodes: proved.Nodes, Basis: proved.Basis,
		WinningMoves: moves(proved.WinningMoves), UnknownMoves: moves(proved.UnknownMoves),
	}
	if err != nil || proved.Winner == game.Unknown {
		return r, err
	}
	root := &Step{Position: b.Start(), Seat: game.FirstSeat, Move: r.BestMove, Proved: &proved}
	r.Solved = 1
	r.conclude(proved.Winner, root, root)
	return r, nil
}

// conclude sets the result of a game in which seat 1 counts as Black, from each seat's strategy.
func (r *Result) conclude(outcome game.Outcome, first, second *Step) {
	start := first.Position.Board.Start()
	strategies := []Strategy{{game.FirstSeat, start, first}, {game.SecondSeat, start, second}}
	switch outcome {
	case game.BlackWins:
		r.Winner, r.Strategies = game.FirstSeat, strategies[:1]
	case game.WhiteWins:
		r.Winner, r.Strategies = game.SecondSeat, strategies[1:]
	default:
		r.Draw, r.Strategies = true, strategies
	}
}

// maxOpenings bounds the ways to lay the stones of a pie or a handicap.
const maxOpenings = 3_000_000

// laidPositions returns one of each class of the positions after seat 1 has laid its stones.
func laidPositions(b *game.Board) (all []game.Position, err error) {
	stones := b.Settings().Stones
	if ways := combin.GeneralizedBinomial(float64(b.Cells().Len()), float64(stones)); ways > maxOpenings {
		return nil, fmt.Errorf("%s has %.2g ways to lay its stones, and the limit is %d", b, ways, maxOpenings)
	}
	for class := range contracts.Laid(b) {
		all = append(all, class.Position)
	}
	return all, nil
}

// solveLaid solves a game in which seat 1 lays black stones, and has Black unless seat 2 may swap and does.
// With a swap, seat 2 takes the colour that wins, so seat 1 can at best find a draw.
func solveLaid(ctx context.Context, o oracle, b *game.Board, swap bool, opts Options) (Result, error) {
	r := Result{BestMove: game.NoMove}
	positions, err := laidPositions(b)
	if err != nil {
		return r, err
	}
	if !swap { // One win settles it.
		guesses := map[game.Position]float64{}
		for _, p := range positions {
			guesses[p] = o.Guess(p)
		}
		slices.SortStableFunc(positions, func(p, q game.Position) int { return cmp.Compare(guesses[p], guesses[q]) })
	}
	answers := &Step{Position: b.Start(), Seat: game.FirstSeat, Move: game.NoMove}
	best, offer, winning := game.WhiteWins, answers, game.Set{}
	for i, p := range positions {
		proved, err := r.solveOpening(ctx, o, p, len(positions)-i-1, opts)
		if err != nil || proved.Winner == game.Unknown && best != game.BlackWins {
			r.Basis = basis.Unknown.Inherit(r.Basis)
			return r, err
		}
		if proved.Winner == game.Unknown {
			r.UnknownMoves = moves(b.Cells().Minus(winning))
			break
		}
		step := &Step{Position: p, Seat: game.SecondSeat, Move: game.Place(proved.BestMove), Proved: &proved}
		outcome := proved.Winner
		if swap && outcome == game.BlackWins {
			step.Move, outcome = game.SwapSides, game.WhiteWins
		}
		branch := Branch{p.Stones[game.Black].First(), step}
		answers.Branches = append(answers.Branches, branch)
		if outcome == game.BlackWins && best != outcome || outcome == game.Draw && best == game.WhiteWins {
			r.BestMove, best = game.Place(branch.Cell), outcome
			offer = &Step{Position: b.Start(), Seat: game.FirstSeat, Move: r.BestMove, Branches: []Branch{branch}}
		}
		if outcome == game.BlackWins && !opts.AllMoves {
			break
		}
		if outcome == game.BlackWins {
			winning = winning.Union(allImages(p))
		}
	}
	r.WinningMoves, r.Basis = moves(winning), basis.Proved.Inherit(r.Basis)
	r.conclude(best, offer, answers)
	return r, nil
}

// solveOpening returns the result of one position, after which some are left, and adds its cost.
func (r *Result) solveOpening(
	ctx context.Context, o oracle, p game.Position, left int, opts Options,
) (proved solver.Result, err error) {
	proved, known := opts.known(p)
	if !known {
		proved, err = o.Solve(ctx, p)
		r.Nodes += proved.Nodes
		if err != nil || proved.Winner == game.Unknown {
			return proved, err
		}
		r.Solved++
		opts.Progress(Progress{Position: p, Result: proved, Solved: r.Solved, Seat: game.SecondSeat, Left: left})
	}
	r.Basis = r.Basis.Inherit(proved.Basis)
	return proved, nil
}

// allImages returns the cells of Black's stones under every symmetry.
func allImages(p game.Position) (cells game.Set) {
	for _, s := range p.Board.Symmetries() {
		cells = cells.Union(s.Set(p.Stones[game.Black]))
	}
	return cells
}

func moves(cells game.Set) []game.Move {
	var list []game.Move
	for c := range cells.All() {
		list = append(list, game.Place(c))
	}
	return list
}
