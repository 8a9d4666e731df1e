package opening

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/tt"
)

// A madeUp oracle gives every class of contracts a random winner, with a trend
// towards Black as stones are added.
type madeUp struct {
	seed     uint64
	frontier float64 // the stones at which a contract is even
	noise    float64 // in stones
	guess    func(m *madeUp, p game.Position) float64
	before   func(context.Context, game.Position) (answer bool)
	winners  map[game.Set]game.Outcome // if not nil, in place of the random ones
}

func (m *madeUp) random(p game.Position, stream uint64) float64 {
	p, _ = p.Canonical()
	for c := range p.Stones[game.Black].All() {
		stream = stream*1_000_003 + uint64(c)
	}
	return rand.New(rand.NewPCG(m.seed, stream)).NormFloat64()
}

// margin is positive where White is ahead.
func (m *madeUp) margin(p game.Position) float64 {
	return m.frontier - float64(p.Stones[game.Black].Len()) + m.noise*m.random(p, 1)
}

func (m *madeUp) winner(p game.Position) game.Outcome {
	switch margin := m.margin(p); {
	case m.winners != nil:
		return m.winners[p.Stones[game.Black]]
	case p.Board.Rules() == game.NoFoul && math.Abs(margin) < 0.7:
		return game.Draw
	case margin > 0:
		return game.WhiteWins
	}
	return game.BlackWins
}

func (m *madeUp) Guess(p game.Position) float64 { return m.guess(m, p) }

func (m *madeUp) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	started := time.Now()
	r := solver.Result{BestMove: game.NoCell, Nodes: 1}
	if m.before == nil || m.before(ctx, p) {
		r.Winner = m.winner(p)
	}
	r.Elapsed = time.Since(started)
	return r, nil
}

func (m *madeUp) SolveMoves(context.Context, game.Position) (solver.Result, error) {
	return solver.Result{}, errors.New("the contract phase needs only winners")
}

func rightGuess(m *madeUp, p game.Position) float64 { return math.Tanh(2 * m.margin(p)) }

var guesses = []func(*madeUp, game.Position) float64{
	rightGuess,
	func(m *madeUp, p game.Position) float64 { return -rightGuess(m, p) },
	func(m *madeUp, p game.Position) float64 { return math.Tanh(3 * m.random(p, 2)) },
	func(*madeUp, game.Position) float64 { return 0 },
	func(*madeUp, game.Position) float64 { return 1 },
	func(*madeUp, game.Position) float64 { return -1 },
	func(*madeUp, game.Position) float64 { return math.NaN() },
}

// bruteForce returns 1, 0 or -1 for the mover, with no symmetry and no pruning.
func bruteForce(m *madeUp, p game.Position, memo map[game.Position]int) int {
	value, ok := memo[p]
	if ok {
		return value
	}
	value = map[game.Outcome]int{game.BlackWins: 1, game.WhiteWins: -1}[m.winner(p)]
	for c := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
		value = max(value, -bruteForce(m, addStone(p, c), memo))
	}
	memo[p] = value
	return value
}

// checkStrategy plays every legal opposing move against a strategy.
func checkStrategy(t rapid.TB, m *madeUp, s Strategy, draw bool) {
	t.Helper()
	if start, _ := s.Start.Canonical(); start != s.Root.Position {
		t.Fatalf("the strategy starts at %s, not %s", s.Root.Position, start)
	}
	for _, step := range s.Steps() {
		p, colour := step.Position, game.White
		answer := p.Board.ContractMoves(p.Stones[game.Black])
		if want := game.FirstSeat + game.Seat(p.Stones[game.Black].Len()%2); step.Seat != want {
			t.Fatalf("%s has seat %s to move", p, step.Seat)
		}
		switch {
		case step.Seat != s.Seat:
		case step.Move == game.Pass:
			colour, answer = game.Black, game.Set{}
		case answer.Has(step.Move.Cell()):
			answer = game.SetOf(step.Move.Cell())
		default:
			t.Fatalf("%s has the move %s", p, p.Board.MoveName(step.Move))
		}
		if step.Seat != s.Seat || step.Move == game.Pass {
			w := m.winner(p)
			if step.Proved == nil || step.Proved.Winner != w || w != colour.Wins() && (!draw || w != game.Draw) {
				t.Fatalf("seat %s takes %s in %s, whose winner is %s", s.Seat, colour, p, w)
			}
		}
		for c := range answer.All() {
			want, _ := addStone(p, c).Canonical()
			if !slices.ContainsFunc(step.Branches, func(b Branch) bool {
				got, _ := addStone(p, b.Cell).Canonical()
				return got == want && b.Next.Position == want
			}) {
				t.Fatalf("%s has no branch for %s", p, p.Board.Name(c))
			}
		}
	}
}

func checkResult(t rapid.TB, m *madeUp, start game.Position, r Result) {
	t.Helper()
	memo, mover := map[game.Position]int{}, game.FirstSeat+game.Seat(start.Stones[game.Black].Len()%2)
	value := bruteForce(m, start, memo)
	if want := map[int]game.Seat{1: mover, -1: mover.Other()}[value]; r.Winner != want || r.Draw != (value == 0) {
		t.Fatalf("seed %d: winner %s, draw %t; brute force gives the mover %d", m.seed, r.Winner, r.Draw, value)
	}
	if want := map[bool]int{false: 1, true: 2}[r.Draw]; len(r.Strategies) != want {
		t.Fatalf("seed %d: %d strategies, want %d", m.seed, len(r.Strategies), want)
	}
	for _, s := range r.Strategies {
		checkStrategy(t, m, s, r.Draw)
	}
	var winning, best []game.Move
	consider := func(move game.Move, after int) {
		if after == 1 {
			winning = append(winning, move)
		}
		if after == value && value >= 0 {
			best = append(best, move)
		}
	}
	for c := range start.Board.ContractMoves(start.Stones[game.Black]).All() {
		consider(game.Place(c), -bruteForce(m, addStone(start, c), memo))
	}
	consider(game.Pass, map[game.Outcome]int{game.BlackWins: 1, game.WhiteWins: -1}[m.winner(start)])
	if diff := cmp.Diff(winning, r.WinningMoves); diff != "" || len(r.UnknownMoves) > 0 {
		t.Fatalf("seed %d: winning moves differ (%v unknown):\n%s", m.seed, r.UnknownMoves, diff)
	}
	if !slices.Contains(best, r.BestMove) && (value >= 0 || r.BestMove != game.NoMove) {
		t.Fatalf("seed %d: best move %d, want one of %v", m.seed, r.BestMove, best)
	}
}

func TestAgreesWithBruteForceWhateverTheGuess(t *testing.T) {
	boards := []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 2, game.OpenBorder),
		gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 4, game.NoFoul),
	}
	winners := map[game.Seat]int{}
	for _, littleRoom := range []bool{false, true} {
		gametest.Check(t, func(t *rapid.T) {
			b := rapid.SampledFrom(boards).Draw(t, "board")
			start := b.Start()
			if rapid.Bool().Draw(t, "a first stone") {
				start = addStone(start, gametest.DrawCell(t, b.ContractMoves(game.Set{})))
			}
			for b.ContractMoves(start.Stones[game.Black]).Len() > 8 {
				start = addStone(start, gametest.DrawCell(t, b.ContractMoves(start.Stones[game.Black])))
			}
			m := &madeUp{
				seed: rapid.Uint64().Draw(t, "seed"),
				frontier: float64(start.Stones[game.Black].Len()) +
					float64(rapid.IntRange(0, 24).Draw(t, "quarters of a stone to the frontier"))/4,
				noise: float64(rapid.IntRange(1, 8).Draw(t, "eighths of noise")) / 8,
				guess: guesses[rapid.IntRange(0, len(guesses)-1).Draw(t, "guess")],
			}
			threads := rapid.IntRange(1, 3).Draw(t, "threads")
			s := newSearch(m, b, Options{AllMoves: true, Parallel: threads, Progress: func(Progress) {}})
			if littleRoom {
				s.graph.room = 5
			}
			r, err := s.solveFrom(t.Context(), start)
			if err != nil {
				t.Fatal(err)
			}
			checkResult(t, m, start, r)
			winners[r.Winner]++
		})
	}
	if min(winners[game.NoSeat], winners[game.FirstSeat], winners[game.SecondSeat]) < 10 {
		t.Errorf("the cases are one-sided: %v", winners)
	}
}

func TestRightGuessesSolveOnlyTheStrategy(t *testing.T) {
	m := &madeUp{seed: 1, frontier: 2.5, noise: 0.1, guess: func(m *madeUp, p game.Position) float64 {
		return math.Copysign(0.999, m.margin(p))
	}}
	r, err := solve(t.Context(), m, gametest.Unlur(t, 4, game.Standard), Options{Parallel: 1})
	if err != nil || r.Winner != game.SecondSeat {
		t.Fatalf("got seat %s, %v", r.Winner, err)
	}
	checkStrategy(t, m, r.Strategies[0], false)
	needed := 0
	for _, step := range r.Strategies[0].Steps() {
		if step.Proved != nil {
			needed++
		}
	}
	if r.Solved != needed {
		t.Errorf("solved %d contracts for a strategy that rests on %d", r.Solved, needed)
	}
}

func TestUnsolvedContractsAreNeverReliedOn(t *testing.T) {
	b, known := gametest.Unlur(t, 3, game.Standard), 0
	for seed := range uint64(60) {
		m := &madeUp{seed: seed, frontier: 3, noise: 1, guess: guesses[int(seed)%len(guesses)]}
		m.before = func(_ context.Context, p game.Position) bool { return m.random(p, 3) < 0.5 }
		r, err := solve(t.Context(), m, b, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range r.Strategies {
			known++
			checkStrategy(t, m, s, false)
		}
	}
	if known < 10 || known > 50 {
		t.Errorf("%d of 60 games were decided, so the cases are one-sided", known)
	}
}

func TestGoesRoundAContractThatResists(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := gametest.Unlur(t, 3, game.Standard)
		m := &madeUp{frontier: 1.5, guess: rightGuess}
		var stuck atomic.Pointer[game.Position]
		m.before = func(ctx context.Context, p game.Position) bool {
			time.Sleep(time.Second)
			if p.Stones[game.Black].Len() == 1 && (stuck.CompareAndSwap(nil, &p) || *stuck.Load() == p) {
				<-ctx.Done()
			}
			return ctx.Err() == nil
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		r, err := solve(ctx, m, b, Options{Parallel: 1})
		if err != nil || r.Winner != game.FirstSeat || stuck.Load() == nil {
			t.Fatalf("got seat %s, %v; stuck on %v", r.Winner, err, stuck.Load())
		}
		checkStrategy(t, m, r.Strategies[0], false)
	})
}

func TestOutOfTimeIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &madeUp{guess: guesses[3], before: func(ctx context.Context, _ game.Position) bool {
			<-ctx.Done()
			return false
		}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		r, err := solve(ctx, m, gametest.Unlur(t, 3, game.Standard), Options{AllMoves: true})
		if err != nil || r.Winner != game.NoSeat || r.Draw || len(r.WinningMoves) > 0 || len(r.UnknownMoves) != 8 {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func TestMoreContractsRunAtOnceAsTheProverGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running, room atomic.Int64
		m := &madeUp{seed: 1, frontier: 3.5, noise: 1, guess: rightGuess}
		m.before = func(ctx context.Context, _ game.Position) bool {
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return false
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		opts := Options{Parallel: 9, Room: func() int { return int(room.Load()) }}
		go func() { _, _ = solve(ctx, m, gametest.Unlur(t, 4, game.Standard), opts) }()
		for _, want := range []int64{1, 4} {
			room.Store(want)
			time.Sleep(patience)
			if synctest.Wait(); running.Load() != want {
				t.Errorf("%d run at once, want %d", running.Load(), want)
			}
		}
	})
}

func TestPlanningStopsWhenTimeIsUp(t *testing.T) {
	asked := 0
	m := &madeUp{guess: func(*madeUp, game.Position) float64 { asked++; return 0 }}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := solve(ctx, m, gametest.Unlur(t, 5, game.Standard), Options{})
	if err != nil || r.Winner != game.NoSeat || asked > 1 {
		t.Errorf("got %+v, %v after %d guesses", r, err, asked)
	}
}

func TestStoredContractsAreNotSolvedAgain(t *testing.T) {
	store, err := tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	b, m := gametest.Unlur(t, 3, game.Standard), &madeUp{seed: 3, frontier: 3, noise: 1, guess: guesses[2]}
	opts := Options{Store: store, Progress: func(p Progress) {
		store.Put(p.Position, tt.Record{Winner: p.Result.Winner, Move: game.NoCell, Basis: basis.Proved})
	}}
	first, _ := solve(t.Context(), m, b, opts)
	m.guess = guesses[1]
	second, _ := solve(t.Context(), m, b, opts)
	if first.Solved == 0 || second.Solved != 0 || second.Winner != first.Winner {
		t.Errorf("seat %s after %d contracts, then seat %s after %d",
			first.Winner, first.Solved, second.Winner, second.Solved)
	}
}

func TestSideThreeAgreesWithBruteForceOnIndependentWinners(t *testing.T) {
	b, m := gametest.Unlur(t, 3, game.Standard), &madeUp{winners: map[game.Set]game.Outcome{}}
	for _, row := range gametest.Truth(t, "unlur-contracts-3.tsv") {
		m.winners[gametest.Cells(t, b, row["contract"])], _ = game.ParseOutcome(row["winner"])
	}
	s, err := solver.New(solver.Config{Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	r, err := Solve(t.Context(), s, b, Options{AllMoves: true})
	if err != nil {
		t.Fatal(err)
	}
	checkResult(t, m, b.Start(), r)
}

func TestPlanningLooksAtEveryFirstMoveOfALargeBoard(t *testing.T) {
	b, err := game.NewUnlur(5, game.Standard)
	if err != nil {
		t.Fatal(err)
	}
	s := newSearch(&madeUp{seed: 1, frontier: 5.5, noise: 1, guess: rightGuess}, b, Options{Parallel: 1})
	s.graph.room = 3000
	root := s.graph.node(game.Set{})
	s.lookAhead(root, game.FirstSeat)
	for _, e := range root.edges {
		if !e.to.expanded {
			t.Errorf("the replies to %s are not in the graph", b.FormatCells(e.to.stones))
		}
	}
	if len(root.edges) == 0 || s.graph.hasRoom() {
		t.Errorf("%d first moves and %d classes, want the room filled", len(root.edges), len(s.graph.nodes))
	}
}
