package proof

import (
	"context"
	"errors"
	"fmt"

	"unlur/game"
)

// maxResults bounds what the checker keeps until the end of a file.
const maxResults = 1 << 18

// A result is what a section proves of its position.
type result struct {
	position   game.Position
	winner     game.Colour
	allowsDraw bool
}

// Results holds what the sections of a certificate prove. Each result counts for all images of its position.
type Results struct{ canonical map[result]bool }

func (r Results) add(proved result) error {
	proved.position, _ = proved.position.Canonical()
	r.canonical[proved] = true
	if len(r.canonical) > maxResults {
		return fmt.Errorf("the limit is %d sections that prove a position", maxResults)
	}
	return nil
}

// proves reports whether c is proved to win p, or if a draw is allowed, not to lose it.
func (r Results) proves(p game.Position, c game.Colour, allowsDraw bool) bool {
	if e := p.Ending(); e.Over() {
		return e.Outcome == c.Wins() || allowsDraw && e.Outcome == game.Draw
	}
	p, _ = p.Canonical()
	return r.canonical[result{p, c, false}] || r.canonical[result{p, c, allowsDraw}]
}

// checkClaim checks that the claim follows from the results.
func (r Results) checkClaim(ctx context.Context, c Claim) error {
	b := c.Start.Board
	switch {
	case c.Subject == Position:
		return r.checkOutcome(c.Start, c.Winner)
	case c.Subject == Opening && b.HasContract():
		return r.checkContractPhase(ctx, c)
	case c.Start != b.Start():
		return errors.New("an opening without a contract starts on the empty board")
	case b.Kind() == game.Unlur && (c.Subject == OpeningWithSwap) != (b.Settings().Opening == game.ByPie):
		return errors.New("a swap is claimed in Unlur if and only if the rules have a pie")
	case c.Subject == OpeningWithSwap || b.Settings().Stones > 1:
		return r.checkLaid(c)
	}
	return r.checkOutcome(c.Start, [...]game.Outcome{game.Draw, game.BlackWins, game.WhiteWins}[c.Seat])
}

// checkOutcome needs a result for the winner. A position is a draw if neither colour loses it.
func (r Results) checkOutcome(p game.Position, o game.Outcome) error {
	winner, decisive := o.Winner()
	switch {
	case o == game.Unknown:
		return errors.New("the claim names no winner")
	case decisive && !r.proves(p, winner, false):
		return fmt.Errorf("no section proves the claim that %s wins", winner)
	case !decisive && (!r.proves(p, game.Black, true) || !r.proves(p, game.White, true)):
		return errors.New("the claim of a draw needs a section for each colour")
	}
	return nil
}

// checkLaid checks an opening in which seat 1 lays black stones, and then has Black unless seat 2 may swap and does.
// Seat 2 needs a good colour after every way to lay them. Seat 1 needs one way after which its colours are all good.
func (r Results) checkLaid(c Claim) error {
	b, swap, allowsDraw := c.Start.Board, c.Subject == OpeningWithSwap, c.Seat == game.NoSeat
	stones := b.Settings().Stones
	holds := func(p game.Position, colour game.Colour) bool {
		return !p.Ending().Over() && r.proves(p, colour, allowsDraw)
	}
	if c.Seat != game.FirstSeat {
		// The loop ends at the first gap, so the number of results bounds its work.
		for laid := range b.Cells().Subsets(stones) {
			p := game.Position{Board: b, Stones: [2]game.Set{game.Black: laid}, ToMove: game.White}
			if !holds(p, game.White) && (!swap || !holds(p, game.Black)) {
				return fmt.Errorf("seat 1's opening %s has no answer", b.FormatCells(laid))
			}
		}
	}
	if c.Seat == game.SecondSeat {
		return nil
	}
	for proved := range r.canonical {
		p := proved.position
		isLaid := p.Stones[game.Black].Len() == stones && p.Stones[game.White].IsEmpty() && p.ToMove == game.White
		if isLaid && holds(p, game.Black) && (!swap || holds(p, game.White)) {
			return nil
		}
	}
	return errors.New("no opening of seat 1 is proved good")
}

// checkContractPhase looks for a strategy for the winning seat, or in a draw for each seat.
func (r Results) checkContractPhase(ctx context.Context, c Claim) error {
	p, err := c.Start.Board.Contract(c.Start.Stones[game.Black])
	if err != nil {
		return err
	}
	if p != c.Start {
		return errors.New("a contract has no white stones, and White to move")
	}
	mover := game.FirstSeat + game.Seat(p.Stones[game.Black].Len()%2)
	for _, seat := range []game.Seat{game.FirstSeat, game.SecondSeat} {
		if c.Seat == seat.Other() {
			continue
		}
		search := contractSearch{r, c.Seat == game.NoSeat, map[game.Set]error{}}
		if seat == mover {
			_, err = search.ownTurn(ctx, p)
		} else {
			err = search.opposingTurn(ctx, p)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("the strategy of seat %s has a gap: %w", seat, err)
		}
	}
	return nil
}

// ContractMove returns a pass or a stone with which the seat to move at a legal contract is proved to win, or else
// [game.NoMove].
func (r Results) ContractMove(contract game.Position) game.Move {
	move, _ := contractSearch{r, false, map[game.Set]error{}}.ownTurn(context.Background(), contract)
	return move
}

// A contractSearch finds one seat's strategy in the contract phase. It goes on only from contracts that have a
// result, so their number bounds its work and its memory.
type contractSearch struct {
	results    Results
	allowsDraw bool
	seen       map[game.Set]error // the outcome of opposingTurn, by canonical contract
}

// ownTurn looks for a pass that wins as Black, or for a stone after which the opponent has no good move.
func (s contractSearch) ownTurn(ctx context.Context, p game.Position) (game.Move, error) {
	if s.results.proves(p, game.Black, s.allowsDraw) {
		return game.Pass, nil
	}
	contract := p.Stones[game.Black]
	gap := fmt.Errorf("no move is proved good after the contract %s", p.Board.FormatCells(contract))
	for m := range p.Board.ContractMoves(contract).All() {
		if next := withBlackStone(p, m); s.results.proves(next, game.White, s.allowsDraw) {
			if gap = s.opposingTurn(ctx, next); gap == nil {
				return game.Place(m), nil
			}
		}
	}
	return game.NoMove, gap
}

// opposingTurn checks that the seat wins as White after a pass, and has a good move after every stone.
func (s contractSearch) opposingTurn(ctx context.Context, p game.Position) error {
	if !s.results.proves(p, game.White, s.allowsDraw) {
		return fmt.Errorf("a pass after the contract %s has no answer", p.Board.FormatCells(p.Stones[game.Black]))
	}
	p, _ = p.Canonical()
	contract := p.Stones[game.Black]
	gap, seen := s.seen[contract]
	if seen || ctx.Err() != nil {
		return errors.Join(gap, ctx.Err())
	}
	for m := range p.Board.ContractMoves(contract).All() {
		if _, gap = s.ownTurn(ctx, withBlackStone(p, m)); gap != nil {
			break
		}
	}
	s.seen[contract] = gap
	return gap
}

func withBlackStone(p game.Position, m game.Cell) game.Position {
	p.Stones[game.Black] = p.Stones[game.Black].With(m)
	return p
}
