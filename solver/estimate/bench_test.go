package estimate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate/internal/selfplay"
)

// BenchmarkSearch counts whole iterations of the search, tree included, on one thread.
func BenchmarkSearch(b *testing.B) {
	for _, side := range []int{4, 6, 8, 11} {
		b.Run(fmt.Sprint("side", side), func(b *testing.B) {
			p := gametest.Unlur(b, side, game.Standard).Start()
			playouts, start := 0, cputime.Used()
			for b.Loop() {
				a, err := Search(b.Context(), p, Config{Threads: 1})
				if err != nil {
					b.Fatal(err)
				}
				playouts += a.Playouts
			}
			b.ReportMetric(float64(playouts)/(cputime.Used()-start).Seconds(), "playouts/cpu-s")
		})
	}
}

// BenchmarkAgreement analyses near-even contracts, and the positions after their passes, with two seeds
// each and for the command's default time. It reports the widest gaps, in points.
func BenchmarkAgreement(b *testing.B) {
	for _, sample := range []struct {
		side      int
		contracts string
	}{
		{6, "b3,c5,d2,f6 b2,b3,c6,e4 b2,b3,e3,g4 b2,b5,d5,e5 b2,c4,d6,h7 b2,c4,e7,h3 b3,h4,h8,i5"},
		{8, "b4,d5,f2,h7,k11,m3 b4,f6,f9,g12,m7 b4,d8,e11,g11,j4,l10 b4,g8,h7"},
	} {
		b.Run(fmt.Sprint("side", sample.side), func(b *testing.B) {
			board := gametest.Unlur(b, sample.side, game.Standard)
			var passGaps, bestGaps, moveGaps []float64
			analyse := func(moves string) (bySeed [2][]Option) {
				for i := range bySeed {
					config := Config{Timeout: 5 * time.Second, Threads: runtime.NumCPU(), Seed: uint64(i + 1)}
					bySeed[i] = analyseMoves(b, board, moves, config)
				}
				if gap := math.Abs(bySeed[0][0].Chance - bySeed[1][0].Chance); !math.IsNaN(gap) {
					bestGaps = append(bestGaps, gap)
				}
				for _, o := range bySeed[0] {
					if gap := math.Abs(o.Chance - optionOf(bySeed[1], o.Move).Chance); !math.IsNaN(gap) {
						moveGaps = append(moveGaps, gap)
					}
				}
				return bySeed
			}
			for b.Loop() {
				for contract := range strings.FieldsSeq(sample.contracts) {
					stones := strings.ReplaceAll(contract, ",", " ")
					before, after := analyse(stones), analyse(stones+" pass")
					for i := range before {
						pass := optionOf(before[i], game.Pass)
						passGaps = append(passGaps, math.Abs(1-after[i][0].Chance-pass.Chance))
					}
				}
			}
			b.ReportMetric(100*slices.Max(passGaps), "pass-gap")
			b.ReportMetric(100*slices.Max(bestGaps), "best-gap")
			b.ReportMetric(100*slices.Max(moveGaps), "any-gap")
			b.ReportMetric(float64(len(moveGaps)), "moves")
			wide := slices.DeleteFunc(moveGaps, func(gap float64) bool { return gap <= 0.05 })
			b.ReportMetric(float64(len(wide)), "moves-over-5")
		})
	}
}

func BenchmarkSelfPlay(b *testing.B) {
	board := gametest.Unlur(b, 6, game.Standard)
	p, _ := board.Contract(gametest.Cells(b, board, "b2 c6 e7 g3"))
	s, err := solver.New(solver.Config{Memory: 64 << 20})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	for number := 0; b.Loop(); number++ {
		if _, err := (Config{Playouts: 1000, Solver: s}).Setup(p, number).Play(b.Context(), s); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkBudget plays searchMove against a search that takes the same budget at every move, unless its leader cannot
// be overtaken. Each round is a fairly even start with both colours. It reports searchMove's score, and how many times
// fewer evaluations it took.
func BenchmarkBudget(b *testing.B) {
	const playouts = 1000
	searches := [2]func(*tree){
		func(t *tree) { searchMove(b.Context(), t, playouts) },
		func(t *tree) {
			for lead := 0; lead <= playouts-t.playouts &&
				t.round(min(playouts-t.playouts, playoutsPerEvaluation)) > 0; {
				_, _, lead = t.leader()
			}
		},
	}
	for _, side := range []int{6, 8} {
		b.Run(fmt.Sprint("side", side), func(b *testing.B) {
			rng, board := rand.New(rand.NewPCG(7, 8)), gametest.Unlur(b, side, game.Standard)
			var points float64
			var evaluations [2]int
			for b.Loop() {
				start := selfplay.Start(rng, BuiltIn(game.Unlur).net, board)
				for ours := game.Black; ours <= game.White; ours++ {
					trees := [2]*tree{
						Config{}.newTree(start, rng.Uint64(), 1), Config{}.newTree(start, rng.Uint64(), 1),
					}
					for p, winner := start, game.Unknown; winner == game.Unknown; {
						t := trees[p.ToMove^ours]
						t.setRoot(p)
						searches[p.ToMove^ours](t)
						move, _, _ := t.leader()
						if p, winner = p.Play(move), t.proved(); winner == ours.Wins() {
							points++
						}
					}
					evaluations[0], evaluations[1] = evaluations[0]+trees[0].visits(), evaluations[1]+trees[1].visits()
				}
			}
			b.ReportMetric(points/float64(2*b.N), "score")
			b.ReportMetric(float64(evaluations[1])/float64(evaluations[0]), "times-fewer")
		})
	}
}
