package strategy_test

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
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/solvertest"
	"unlur/solver/proof"
	"unlur/solver/proof/strategy"
)

func ExampleStrategy() {
	file, err := os.Open("../../../results/contract-4-d4.proof")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	s, err := strategy.Read(context.Background(), file)
	if err != nil {
		log.Fatal(err)
	}
	start := s.Report().Start
	winner, move := s.Answer([]game.Position{start})
	fmt.Println(winner, start.Board.Name(move))
	// Output: white c3
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readStrategy(t *testing.T, path string) *strategy.Strategy {
	t.Helper()
	return must(strategy.Read(t.Context(), bytes.NewReader(must(os.ReadFile(path)))))
}

func TestStrategyWinsFromEveryImageOfItsPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, path := range []string{
		"../testdata/position.proof", "../testdata/side-5.proof", // format 1
		"../testdata/pairs.proof", "../testdata/fill-in.proof", // format 2
		"../testdata/mended.proof", // format 4
		"../../../results/contract-4-d4.proof", "../../../results/side-5-six-stones.proof",
	} {
		s := readStrategy(t, path)
		claim := s.Report()
		for range 10 {
			for _, by := range claim.Start.Board.Symmetries() {
				prooftest.PlayOut(t, s, by.Position(claim.Start), claim.Winner, rng)
			}
		}
	}
}

func TestStrategyWinsTheOpening(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{
		"../testdata/opening.proof", "../testdata/linked.proof", // formats 1 and 3
		"../../../results/opening-3-standard.proof", "../../../results/opening-3-open-border.proof",
	} {
		s := readStrategy(t, name)
		b, seat := s.Report().Start.Board, s.Report().Seat
		for range 100 {
			g := game.NewGame(b)
			for g.InContract() {
				stones := g.Position().Stones[game.Black]
				move := s.ContractMove(stones)
				if g.SeatToMove() != seat {
					if move != game.NoMove {
						t.Fatalf("%s: the loser is given the winning move %s after %s",
							name, b.MoveName(move), b.FormatCells(stones))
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
			prooftest.PlayOut(t, s, g.Position(), winner, rng)
		}
	}
}

// The winner strays too, and whatever the strategy then says must still be true.
func TestStrategyAgreesWithThePlainSearch(t *testing.T) {
	plain := must(solver.New(solver.Config{Algorithm: solver.Plain, Threads: 1, Memory: 32 << 20}))
	defer plain.Close()
	rng := rand.New(rand.NewPCG(5, 6))
	known, unknown := 0, 0
	for _, path := range []string{"../testdata/opening.proof", "../testdata/swap.proof", "../testdata/draw.proof"} {
		s := readStrategy(t, path)
		for range 60 {
			p := s.Report().Start
			if p.Board.Kind() == game.Hex {
				p = p.Play(prooftest.Resist(p, rng))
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
					move = prooftest.Resist(p, rng)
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
	file := must(os.ReadFile("../testdata/opening.proof"))
	claim, sections := prooftest.Sections(file)
	gap := prooftest.Assemble(claim, slices.Delete(sections, 0, 1)...)
	if _, err := strategy.Read(t.Context(), bytes.NewReader(gap)); err == nil {
		t.Error("a certificate with a gap was accepted")
	}
	s := readStrategy(t, "../testdata/opening.proof")
	if want := must(proof.Verify(t.Context(), bytes.NewReader(file))); s.Report() != want {
		t.Errorf("the report is %+v, want %+v", s.Report(), want)
	}
	other := gametest.Unlur(t, 3, game.NoFoul)
	centre := must(other.Contract(game.SetOf(other.Centre())))
	if winner, _ := s.Answer([]game.Position{centre}); winner != game.Unknown {
		t.Errorf("under other rules the winner is %s", winner)
	}
}

func TestStrategyPlaysPairsAndFillIn(t *testing.T) {
	s, rng := must(solver.New(solver.Config{Threads: 1, Memory: 64 << 20})), rand.New(rand.NewPCG(9, 9))
	defer s.Close()
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 5, 5), gametest.Hex(t, 6, 6)} {
		for range 12 {
			var file bytes.Buffer
			p := gametest.Random(rng, b, 23)
			winner := must(s.Prove(t.Context(), p, &file)).Winner
			played := must(strategy.Read(t.Context(), &file))
			for _, by := range b.Symmetries()[:2] {
				for range 3 {
					prooftest.PlayOut(t, played, by.Position(p), winner, rng)
				}
			}
		}
	}
}

func TestStrategyPlaysRegionsAndHalves(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, off := range [][]solver.Technique{nil, {"regions"}, {"pairs", "halves"}} {
		s := must(solver.New(solver.Config{Threads: 1, Memory: 16 << 20, Disable: off}))
		for _, b := range []*game.Board{gametest.Hex(t, 7, 6), gametest.Hex(t, 11, 6)} {
			for range 25 {
				var file bytes.Buffer
				p := solvertest.Walled(rng, b, 28+rng.IntN(10))
				winner := must(s.Prove(t.Context(), p, &file)).Winner
				played := must(strategy.Read(t.Context(), &file))
				for _, by := range b.Symmetries() {
					for range 2 {
						prooftest.PlayOut(t, played, by.Position(p), winner, rng)
					}
				}
			}
		}
		must(0, s.Close())
	}
}

// White's wall leaves one door, from which Black has an edge template to each side.
func TestHalvesShortenTheSearchAndArePlayedOut(t *testing.T) {
	b, rng := gametest.Hex(t, 8, 5), rand.New(rand.NewPCG(6, 6))
	p := must(b.ParsePosition("d3,e3", "a3,b3,c3,f3,g3,h3", game.White))
	prove := func(off ...solver.Technique) (nodes uint64) {
		off = append(off, "regions", "connections", "pairs")
		s := must(solver.New(solver.Config{Threads: 1, Memory: 16 << 20, Disable: off}))
		var file bytes.Buffer
		nodes = must(s.Solve(t.Context(), p)).Nodes
		must(s.Prove(t.Context(), p, &file))
		must(0, s.Close())
		played := must(strategy.Read(t.Context(), &file))
		for range 40 {
			prooftest.PlayOut(t, played, p, game.BlackWins, rng)
		}
		return nodes
	}
	if with, without := prove(), prove("halves"); 2*with > without {
		t.Errorf("%d nodes with halves, and %d without", with, without)
	}
}

// Without connections, every bridge that the winner needs is proved by lemmas with spare stones and mended pairs.
func TestStrategyPlaysSpareStonesAndMendedPairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, off := range [][]solver.Technique{{"model"}, {"model", "connections"}} {
		s := must(solver.New(solver.Config{Threads: 1, Memory: 16 << 20, Disable: off}))
		for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 7, 7)} {
			for range 25 {
				var file bytes.Buffer
				p := solvertest.Bridged(rng, b, 19)
				winner := must(s.Prove(t.Context(), p, &file)).Winner
				played := must(strategy.Read(t.Context(), &file))
				for range 12 {
					prooftest.PlayOut(t, played, p, winner, rng)
				}
			}
		}
		must(0, s.Close())
	}
}
