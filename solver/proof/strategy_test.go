package proof_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/proof"
)

func ExampleStrategy() {
	file, err := os.Open("../../results/contract-4-d4.proof")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	strategy, err := proof.ReadStrategy(context.Background(), file)
	if err != nil {
		log.Fatal(err)
	}
	start := strategy.Report().Start
	winner, move := strategy.Answer([]game.Position{start})
	fmt.Println(winner, start.Board.Name(move))
	// Output: white c3
}

func readStrategy(t *testing.T, path string) *proof.Strategy {
	t.Helper()
	return must(proof.ReadStrategy(t.Context(), bytes.NewReader(must(os.ReadFile(path)))))
}

// resist returns a random move, but one that wins at once if there is any, and a foul only if it must.
func resist(p game.Position, rng *rand.Rand) game.Cell {
	wins, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	for _, choice := range []game.Set{wins, threats.Minus(fouls), p.Empty().Minus(fouls), fouls} {
		if cells := choice.Cells(); len(cells) > 0 {
			return cells[rng.IntN(len(cells))]
		}
	}
	return game.NoCell
}

// playOut fails unless the strategy names the winner at every turn, and wins.
func playOut(t *testing.T, s *proof.Strategy, start game.Position, winner game.Outcome, rng *rand.Rand) {
	t.Helper()
	positions, p := []game.Position{start}, start
	for !p.Ending().Over() {
		got, move := s.Answer(positions)
		isWinners := p.ToMove.Wins() == winner
		if got != winner || isWinners != (move != game.NoCell) || isWinners && !p.Empty().Has(move) {
			t.Fatalf("got %s and %s, want %s, after %v", got, p.Board.Name(move), winner, positions)
		}
		if !isWinners {
			move = resist(p, rng)
		}
		p = p.Play(move)
		positions = append(positions, p)
	}
	if p.Ending().Outcome != winner {
		t.Fatalf("the strategy of %s lost: %v", winner, positions)
	}
}

func TestStrategyWinsFromEveryImageOfItsPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, path := range []string{"testdata/position.proof", "../../results/contract-4-d4.proof", "testdata/side-5.proof", "../../results/side-5-six-stones.proof"} {
		s := readStrategy(t, path)
		claim := s.Report()
		for range 10 {
			for _, by := range claim.Start.Board.Symmetries() {
				playOut(t, s, by.Position(claim.Start), claim.Winner, rng)
			}
		}
	}
}

func TestStrategyWinsTheOpening(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"opening-3-standard", "opening-3-open-border"} {
		s := readStrategy(t, "../../results/"+name+".proof")
		b, seat := s.Report().Start.Board, s.Report().Seat
		for range 100 {
			g := game.NewGame(b)
			for g.InContract() {
				stones := g.Position().Stones[game.Black]
				move := s.ContractMove(stones)
				if g.SeatToMove() != seat {
					if move != game.NoMove {
						t.Fatalf("%s: the loser is given the winning move %s after %s", name, b.MoveName(move), b.FormatCells(stones))
					}
					cells := b.ContractMoves(stones).Cells()
					move = game.Pass
					if len(cells) > 0 && rng.IntN(3) > 0 {
						move = game.Place(cells[rng.IntN(len(cells))])
					}
				}
				must(0, g.Play(move))
			}
			winner := game.WhiteWins
			if g.SeatOf(game.Black) == seat {
				winner = game.BlackWins
			}
			playOut(t, s, g.Position(), winner, rng)
		}
	}
}

// The winner strays too, and whatever the strategy then says must still be true.
func TestStrategyAgreesWithThePlainSearch(t *testing.T) {
	plain := must(solver.New(solver.Config{Algorithm: solver.Plain, Threads: 1, Memory: 32 << 20}))
	defer plain.Close()
	rng := rand.New(rand.NewPCG(5, 6))
	known, unknown := 0, 0
	for _, path := range []string{"testdata/opening.proof", "testdata/swap.proof", "testdata/draw.proof"} {
		s := readStrategy(t, path)
		for range 60 {
			p := s.Report().Start
			if p.Board.Kind() == game.Hex {
				p = p.Play(resist(p, rng))
			} else {
				p = must(p.Board.Contract(game.SetOf(p.Board.Centre())))
			}
			for positions := []game.Position{p}; !p.Ending().Over(); positions = append(positions, p) {
				winner, move := s.Answer(positions)
				switch {
				case winner == game.Unknown:
					unknown++
				case p.Empty().Len() <= 12:
					known++
					if want := must(plain.Solve(t.Context(), p)).Winner; winner != want {
						t.Fatalf("got %s, want %s, after %v", winner, want, positions)
					}
				}
				if move == game.NoCell || rng.IntN(6) == 0 {
					move = resist(p, rng)
				}
				p = p.Play(move)
			}
		}
	}
	if known == 0 || unknown == 0 {
		t.Errorf("%d positions were known and %d unknown, want some of each", known, unknown)
	}
}

func TestStrategyIsCheckedAndKeepsToItsBoard(t *testing.T) {
	file, claim, sections := fixture(t, "opening")
	if _, err := proof.ReadStrategy(t.Context(), bytes.NewReader(assemble(claim, slices.Delete(sections, 0, 1)...))); err == nil {
		t.Error("a certificate with a gap was accepted")
	}
	s := readStrategy(t, "testdata/opening.proof")
	if want := must(verify(file)); s.Report() != want {
		t.Errorf("the report is %+v, want %+v", s.Report(), want)
	}
	other := gametest.Unlur(t, 3, game.NoFoul)
	if winner, _ := s.Answer([]game.Position{must(other.Contract(game.SetOf(other.Centre())))}); winner != game.Unknown {
		t.Errorf("under other rules the winner is %s", winner)
	}
}
