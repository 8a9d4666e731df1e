package prooftest

import (
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/solver/proof"
	"unlur/solver/proof/strategy"
)

// maxEmpty is the most empty cells that brute force takes on.
const maxEmpty = 13

// BruteForce decides small games by minimax, with nothing but the rules. It remembers positions between calls.
type BruteForce map[game.Position]game.Outcome

func (known BruteForce) outcome(p game.Position) game.Outcome {
	if e := p.Ending(); e.Over() {
		return e.Outcome
	}
	if o, ok := known[p]; ok {
		return o
	}
	best := p.ToMove.Other().Wins()
	for m := range p.Empty().All() {
		if o := known.outcome(p.Play(m)); o != p.ToMove.Other().Wins() {
			if best = o; o != game.Draw {
				break
			}
		}
	}
	known[p] = best
	return best
}

// forBlack is 1 for a win of Black, and -1 for one of White.
var forBlack = map[game.Outcome]int{game.BlackWins: 1, game.WhiteWins: -1}

// contract returns 1, 0 or -1 for the seat to move at a contract, who passes to take Black, or adds a stone.
func (known BruteForce) contract(p game.Position) int {
	best := forBlack[known.outcome(p)]
	for m := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
		if next := p; best < 1 {
			next.Stones[game.Black] = p.Stones[game.Black].With(m)
			best = max(best, -known.contract(next))
		}
	}
	return best
}

// forFirstSeat returns 1, 0 or -1 for the opening that a claim is about.
func (known BruteForce) forFirstSeat(c proof.Claim) int {
	switch p := c.Start; {
	case c.Subject == proof.OpeningWithSwap || p.Board.Settings().Stones > 1:
		best := -1
		for p.Stones[game.Black] = range p.Empty().Subsets(p.Board.Settings().Stones) {
			p.ToMove = game.White
			value := forBlack[known.outcome(p)]
			if c.Subject == proof.OpeningWithSwap && !p.Ending().Over() {
				value = min(value, -value)
			}
			best = max(best, value)
		}
		return best
	case !p.Board.HasContract():
		return forBlack[known.outcome(p)]
	case p.Stones[game.Black].Len()%2 == 0:
		return known.contract(p)
	default:
		return -known.contract(p)
	}
}

// CheckClaim fails the test if a claim is false. It reports whether the game was small enough to tell.
func (known BruteForce) CheckClaim(t testing.TB, c proof.Claim) bool {
	t.Helper()
	if c.Start.Empty().Len() > maxEmpty {
		return false
	}
	if len(known) > 1<<20 {
		clear(known)
	}
	if c.Subject == proof.Position {
		if want := known.outcome(c.Start); c.Winner != want {
			t.Fatalf("%s is accepted as %s, and is %s", c.Start, c.Winner, want)
		}
		return true
	}
	want := [...]game.Seat{game.SecondSeat, game.NoSeat, game.FirstSeat}[known.forFirstSeat(c)+1]
	if c.Seat != want {
		t.Fatalf("the opening from %s is accepted for seat %s, and is won by seat %s", c.Start, c.Seat, want)
	}
	return true
}

// Resist returns a random move, but one that wins at once if there is any, and a foul only if it must.
func Resist(p game.Position, rng *rand.Rand) game.Cell {
	wins, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	for _, choice := range []game.Set{wins, threats.Minus(fouls), p.Empty().Minus(fouls), fouls} {
		if cells := choice.Cells(); len(cells) > 0 {
			return cells[rng.IntN(len(cells))]
		}
	}
	return game.NoCell
}

// PlayOut fails the test unless the strategy names the winner at every turn, and wins.
func PlayOut(t testing.TB, s *strategy.Strategy, start game.Position, winner game.Outcome, rng *rand.Rand) {
	t.Helper()
	positions, p := []game.Position{start}, start
	for !p.Ending().Over() {
		got, move := s.Answer(positions)
		isWinners := p.ToMove.Wins() == winner
		if got != winner || isWinners != (move != game.NoCell) || isWinners && !p.Empty().Has(move) {
			t.Fatalf("got %s and %s, want %s, after %v", got, p.Board.Name(move), winner, positions)
		}
		if !isWinners {
			move = Resist(p, rng)
		}
		p = p.Play(move)
		positions = append(positions, p)
	}
	if p.Ending().Outcome != winner {
		t.Fatalf("the strategy of %s lost: %v", winner, positions)
	}
}
