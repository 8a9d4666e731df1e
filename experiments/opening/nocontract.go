package opening

import (
	"context"
	"errors"

	"unlur/game"
	"unlur/game/basis"
)

var errNoSwap = errors.New("only Hex has a swap")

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
	colour, ok := proved.Winner.Winner()
	if err != nil || !ok {
		return r, err
	}
	r.Winner, r.Solved = game.FirstSeat, 1
	if colour == game.White {
		r.Winner = game.SecondSeat
	}
	root := &Step{Position: b.Start(), Seat: game.FirstSeat, Move: r.BestMove, Proved: &proved}
	r.Strategies = []Strategy{{Seat: r.Winner, Start: b.Start(), Root: root}}
	return r, nil
}

// solveWithSwap solves Hex with the swap. Unless one stone ends the game, the second
// seat wins: it takes Black after a winning first stone, and keeps White after any other.
func solveWithSwap(ctx context.Context, o oracle, b *game.Board, opts Options) (Result, error) {
	start := b.Start()
	if wins, _ := start.Immediate(game.Black); !wins.IsEmpty() {
		return solveEmptyBoard(ctx, o, b, opts)
	}
	r := Result{BestMove: game.NoMove}
	root := &Step{Position: start, Seat: game.FirstSeat, Move: game.NoMove}
	for c := range b.Cells().All() {
		p := start.Play(c)
		if canonical, _ := p.Canonical(); canonical != p {
			continue
		}
		proved, known := opts.known(p)
		if !known {
			var err error
			proved, err = o.Solve(ctx, p)
			r.Nodes += proved.Nodes
			if err != nil || proved.Winner == game.Unknown {
				return r, err
			}
			r.Solved++
			left := (b.Cells().Len()+1)/2 - len(root.Branches) - 1
			opts.Progress(Progress{Position: p, Result: proved, Solved: r.Solved, Seat: game.SecondSeat, Left: left})
		}
		r.Basis = r.Basis.Inherit(proved.Basis)
		reply := game.Place(proved.BestMove)
		if proved.Winner == game.BlackWins {
			reply = game.SwapSides
		}
		step := &Step{Position: p, Seat: game.SecondSeat, Move: reply, Proved: &proved}
		root.Branches = append(root.Branches, Branch{c, step})
	}
	r.Basis = basis.Proved.Inherit(r.Basis)
	r.Winner, r.Strategies = game.SecondSeat, []Strategy{{Seat: game.SecondSeat, Start: b.Start(), Root: root}}
	return r, nil
}

func moves(cells game.Set) []game.Move {
	var list []game.Move
	for c := range cells.All() {
		list = append(list, game.Place(c))
	}
	return list
}
