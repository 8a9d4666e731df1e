package split_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/wire"
	"unlur/solver/proof"
	"unlur/solver/proof/strategy"
	"unlur/solver/split"
	"unlur/tt"
)

const (
	smallTable = 8 << 20
	noEnd      = math.MaxInt32
)

func newSolver(t *testing.T, config solver.Config) *solver.Solver {
	t.Helper()
	config.Threads, config.Memory = 1, 64<<20
	s, err := solver.New(config)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func winnerOf(t *testing.T, s *solver.Solver, p game.Position) game.Outcome {
	t.Helper()
	r, err := s.Solve(t.Context(), p)
	must(t, err)
	return r.Winner
}

// A kind of position is small enough for the plain search, and large enough to be split.
type kind struct {
	board   *game.Board
	empties int
}

func kinds(t *testing.T) []kind {
	list := []kind{{gametest.Hex(t, 5, 5), 16}, {gametest.Unlur(t, 4, game.Standard), 14}, {gametest.Unlur(t, 6, game.Standard), 13}}
	for rules := range game.FirstShape + 1 {
		list = append(list, kind{gametest.Unlur(t, 3, rules), 13})
	}
	return list
}

func TestASplitAgreesWithThePlainSearch(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(4))
	plain, rng, winners := newSolver(t, solver.Config{Algorithm: solver.Plain}), solvertest.Rand(), map[game.Outcome]int{}
	judge := newSolver(t, solver.Config{})
	for _, certified := range []bool{false, true} {
		for _, k := range kinds(t) {
			var config split.Config
			if certified {
				config.Parts = t.TempDir()
			}
			s, linked := newSimulation(t, config, 3, smallTable), 0
			// How a proof is split depends on timing, so more positions are drawn until enough of them were.
			tooFew := func() bool { return s.tasks < 15 || certified && linked < 3 }
			for i := 0; i < 8 || i < 64 && tooFew(); i++ {
				position := solvertest.Select(t, rng, k.board, k.empties, func(p game.Position) bool {
					r, err := judge.Solve(t.Context(), p)
					must(t, err)
					return r.Nodes > 6 && (r.Winner == game.Draw || k.board.Rules() != game.NoFoul || i > 1)
				})
				p := s.prove(position, split.Limits{}, noEnd)
				r, _ := p.Result()
				checkResult(t, plain, position, r)
				winners[r.Winner]++
				if certified {
					file, report := s.certificate(position, p)
					playOut(t, rng, file, position, r.Winner)
					linked += report.Sections - 1
				}
			}
			if tooFew() {
				t.Errorf("%s: there were only %d tasks and %d parts", k.board, s.tasks, linked)
			}
			s.close()
		}
	}
	if min(winners[game.BlackWins], winners[game.WhiteWins]) < 20 || winners[game.Draw] == 0 {
		t.Errorf("the cases are one-sided: %v", winners)
	}
}

// A worker searches a cut position by its halves, and the coordinator by its moves.
func TestASplitCertifiesRegionsAndHalves(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(4))
	rng, b := solvertest.Rand(), gametest.Hex(t, 9, 7)
	s := newSimulation(t, split.Config{Parts: t.TempDir()}, 3, smallTable)
	defer s.close()
	const positions = 150
	for range positions {
		position := game.Position{Board: b, ToMove: game.White}
		position.Stones = [2]game.Set{gametest.Cells(t, b, "d4,e4,f4"), gametest.Cells(t, b, "a4,b4,c4,g4,h4,i4")}
		for _, near := range []string{"d3,e3,f3,g3,e2,f2,g2", "c5,d5,e5,f5,c6,d6,e6"} {
			position.Stones[game.White] = position.Stones[game.White].With(gametest.Pick(rng, gametest.Cells(t, b, near)))
		}
		for range 2 {
			position.Stones[game.Black] = position.Stones[game.Black].With(gametest.Pick(rng, position.Empty()))
		}
		p := s.prove(position, split.Limits{}, noEnd)
		r, _ := p.Result()
		file, _ := s.certificate(position, p)
		playOut(t, rng, file, position, r.Winner)
	}
	if s.tasks <= positions {
		t.Errorf("there were only %d tasks", s.tasks)
	}
}

func checkResult(t *testing.T, plain *solver.Solver, p game.Position, r solver.Result) {
	t.Helper()
	want := winnerOf(t, plain, p)
	if r.Winner != want {
		t.Fatalf("%s: got %s, want %s", p, r.Winner, want)
	}
	if want != p.ToMove.Other().Wins() && (r.BestMove == game.NoCell || winnerOf(t, plain, p.Play(r.BestMove)) != want) {
		t.Fatalf("%s: the move %s does not keep the value", p, p.Board.Name(r.BestMove))
	}
}

// playOut has a certificate play some games against random moves.
func playOut(t *testing.T, rng *rand.Rand, file []byte, start game.Position, winner game.Outcome) {
	t.Helper()
	strategy, err := strategy.Read(t.Context(), bytes.NewReader(file))
	must(t, err)
	for games := 0; games < 5 && winner != game.Draw; games++ {
		played := []game.Position{start}
		for p := start; !p.Ending().Over(); played = append(played, p) {
			_, move := strategy.Answer(played)
			if p.ToMove.Wins() != winner {
				move = gametest.Pick(rng, p.Empty())
			} else if move == game.NoCell {
				t.Fatalf("from %s, the certificate has no move in %s", start, p)
			}
			p = p.Play(move)
		}
		if end := played[len(played)-1]; end.Ending().Outcome != winner {
			t.Fatalf("from %s, the certificate has not won %s", start, end)
		}
	}
}

func contract(t testing.TB, side int, stones string) game.Position {
	b := gametest.Unlur(t, side, game.Standard)
	p, err := b.Contract(gametest.Cells(t, b, stones))
	must(t, err)
	return p
}

// White wins this contract of side 4 in some thousand nodes.
const easy = "b2,d4"

func TestARestartGoesOnFromTheStoreOrTheParts(t *testing.T) {
	position := contract(t, 4, easy)
	for _, certified := range []bool{false, true} {
		run := func(dir string, tasks int) (*simulation, *split.Proof, func()) {
			store, err := tt.Open(dir)
			must(t, err)
			config := split.Config{Store: store}
			if certified {
				config.Parts = filepath.Join(dir, "proofs")
			}
			s := newSimulation(t, config, 1, smallTable)
			return s, s.prove(position, split.Limits{}, tasks), func() { s.close(); must(t, store.Close()) }
		}
		whole, p, end := run(t.TempDir(), noEnd)
		fresh, _ := p.Result()
		end()

		dir := t.TempDir()
		_, _, end = run(dir, whole.tasks-3)
		end()
		s, p, end := run(dir, noEnd)
		if r, _ := p.Result(); r.Winner != game.WhiteWins || r.Nodes > fresh.Nodes*2/3 {
			t.Errorf("certified %t: got %s in %d nodes, where a whole run takes %d", certified, r.Winner, r.Nodes, fresh.Nodes)
		}
		if certified {
			s.certificate(position, p)
		}
		end()
	}
}

func TestWhatOneMachineHasStoredServesACluster(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(4))
	plain, rng := newSolver(t, solver.Config{Algorithm: solver.Plain}), solvertest.Rand()
	for _, k := range []kind{{gametest.Hex(t, 5, 5), 16}, {gametest.Unlur(t, 3, game.NoFoul), 11}} {
		store, err := tt.Open(t.TempDir())
		must(t, err)
		alone, draws := newSolver(t, solver.Config{Store: store}), 0
		for i := 0; i < 20 || draws == 0 && k.board.Rules() == game.NoFoul; i++ {
			if winnerOf(t, alone, gametest.Random(rng, k.board, k.empties)) == game.Draw {
				draws++
			}
		}
		s := newSimulation(t, split.Config{Store: store}, 2, smallTable)
		tooLittleWork := func() bool { return s.tasks == 0 || s.coordinator.Progress().Lemmas < 10 }
		for i := 0; i < 12 || i < 60 && tooLittleWork(); i++ {
			position := gametest.Random(rng, k.board, k.empties)
			r, _ := s.prove(position, split.Limits{}, noEnd).Result()
			checkResult(t, plain, position, r)
		}
		if tooLittleWork() {
			t.Errorf("%s: %d tasks, and %+v", k.board, s.tasks, s.coordinator.Progress())
		}
		s.close()
		must(t, store.Close())
	}
}

func TestAWorkerMayUseAnyAlgorithm(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(8))
	plain, rng := newSolver(t, solver.Config{Algorithm: solver.Plain}), solvertest.Rand()
	for _, algorithm := range []solver.Algorithm{solver.AlphaBeta, solver.Plain} {
		for _, parts := range []string{"", t.TempDir()} {
			s := newSimulation(t, split.Config{Parts: parts}, 0, smallTable)
			s.workers = []*simulatedWorker{{Solver: newSolver(t, solver.Config{Algorithm: algorithm})}}
			for range 12 {
				position := gametest.Random(rng, gametest.Hex(t, 5, 5), 15)
				p := s.prove(position, split.Limits{}, noEnd)
				r, _ := p.Result()
				if checkResult(t, plain, position, r); parts != "" {
					s.certificate(position, p)
				}
			}
			if must(t, s.coordinator.Close()); s.tasks == 0 {
				t.Error("there was no task")
			}
		}
	}
}

func TestACertificateOfAFalseClaimIsNotWritten(t *testing.T) {
	s, position := newSimulation(t, split.Config{Parts: t.TempDir()}, 1, smallTable), contract(t, 4, "d4")
	defer s.close()
	claim := proof.Claim{Start: position, Winner: game.BlackWins}
	err := s.coordinator.WriteCertificate(t.Context(), io.Discard, claim, s.prove(position, split.Limits{}, noEnd))
	if err == nil || !strings.Contains(err.Error(), "the checker rejects") {
		t.Errorf("got %v", err)
	}
}

func TestLimitsGiveUp(t *testing.T) {
	s := newSimulation(t, split.Config{}, 2, smallTable)
	defer s.close()
	p := s.prove(contract(t, 4, "b2,c4,e2"), split.Limits{Depth: 1, Time: time.Nanosecond}, 200)
	if r, done := p.Result(); !done || r.Winner != game.Unknown || s.tasks < 10 {
		t.Errorf("after %d tasks: got %s, done %t", s.tasks, r.Winner, done)
	}
}

func TestTasksThatCannotMatterAreCancelled(t *testing.T) {
	c, err := split.New(split.Config{Memory: smallTable})
	must(t, err)
	defer c.Close()
	p, err := c.Start(contract(t, 4, easy), split.Limits{})
	must(t, err)
	w, running, cancelled := newSolver(t, solver.Config{}), []split.Task(nil), 0
	for _, done := p.Result(); !done; _, done = p.Result() {
		for found := true; found && len(running) < 8; {
			var task split.Task
			task, found, err = c.Next(8)
			if must(t, err); found {
				running = append(running, task)
			}
		}
		if len(running) > 0 {
			must(t, c.Accept(answer(t, c, w, running[0])))
			running = running[1:]
		}
		for _, id := range c.Needless() {
			running = slices.DeleteFunc(running, func(task split.Task) bool { return task.ID == id })
			cancelled++
		}
	}
	if r, _ := p.Result(); r.Winner != game.WhiteWins || cancelled <= 8 || len(running) > 0 {
		t.Errorf("got %s, with %d tasks cancelled and %d left", r.Winner, cancelled, len(running))
	}
}

func answer(t *testing.T, c *split.Coordinator, w *solver.Solver, task split.Task) *split.Answer {
	t.Helper()
	message, err := w.Step(t.Context(), task.Message, c.News(200))
	must(t, err)
	a, err := c.Check(t.Context(), message)
	must(t, err)
	return a
}

// A worker changes its answers at random. Whatever the coordinator accepts, its result must be true and have a certificate.
func TestNoChangedAnswerIsBelieved(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(8))
	rng, plain, rejected := solvertest.Rand(), newSolver(t, solver.Config{Algorithm: solver.Plain}), 0
	b := gametest.Unlur(t, 3, game.Standard)
	s := newSimulation(t, split.Config{Parts: t.TempDir()}, 1, smallTable)
	defer s.close()
	c := s.coordinator
	for range 30 {
		position := gametest.Random(rng, b, 14)
		p, err := c.Start(position, split.Limits{})
		must(t, err)
		for task, found, err := c.Next(1); found || err != nil; task, found, err = c.Next(1) {
			must(t, err)
			message, err := s.workers[0].Step(t.Context(), task.Message, c.News(1<<20))
			must(t, err)
			for range 10 {
				a, err := c.Check(t.Context(), forge(t, rng, message, position))
				if err != nil || c.Accept(a) != nil {
					rejected++
				}
			}
			a, err := c.Check(t.Context(), message)
			must(t, errors.Join(err, c.Accept(a)))
		}
		r, _ := p.Result()
		checkResult(t, plain, position, r)
		s.certificate(position, p)
	}
	if rejected < 100 {
		t.Errorf("only %d answers were rejected", rejected)
	}
}

func forge(t *testing.T, rng *rand.Rand, message []byte, root game.Position) []byte {
	a, err := wire.DecodeAnswer(bytes.Clone(message))
	must(t, err)
	if len(a.Parts) == 0 || rng.IntN(4) == 0 { // A bare claim that the mover loses.
		a.Proved, a.Parts = true, nil
		a.Lemmas = []core.Lemma{{Origin: root, Verdict: core.Verdict{Move: game.NoCell}, Certified: true}}
		return a.Encode()
	}
	part := &a.Parts[rng.IntN(len(a.Parts))]
	o, cell := &part.Offers[rng.IntN(len(part.Offers))], gametest.Pick(rng, root.Board.Cells())
	switch rng.IntN(3) {
	case 0:
		part.Section[rng.IntN(len(part.Section))] ^= 1 << rng.IntN(8)
	case 1:
		o.Move = cell
	default:
		o.Loser = o.Loser.With(cell)
	}
	return a.Encode()
}

func TestAnAnswerThatCitesAnUnknownLemmaIsRefused(t *testing.T) {
	first := newSimulation(t, split.Config{Parts: t.TempDir()}, 1, smallTable)
	defer first.close()
	var late []byte
	first.observe = func() { late = first.message }
	first.prove(contract(t, 4, easy), split.Limits{}, noEnd)

	dir := t.TempDir()
	second := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
	defer second.close()
	a, err := second.coordinator.Check(t.Context(), late)
	must(t, errors.Join(err, second.coordinator.Accept(a)))
	if p := second.coordinator.Progress(); p.Lemmas != 0 {
		t.Errorf("the coordinator has taken %d lemmas from the last answer of another run", p.Lemmas)
	}
}

func TestTheFileOfParts(t *testing.T) {
	dir, position := t.TempDir(), contract(t, 4, "d4")
	s := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
	s.prove(position, split.Limits{}, noEnd)
	s.close()
	path := filepath.Join(dir, "unlur-4-standard.parts")
	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := func(i int) []byte { return append(append(bytes.Clone(whole[:i]), whole[i]^4), whole[i+1:]...) }
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"whole":         {whole, ""},
		"cut by a kill": {whole[:len(whole)-5], ""},
		"empty":         {nil, ""},
		"a bad size":    {flipped(16), "damaged at byte 14"},
		"a bad part":    {flipped(len(whole) / 2), "damaged at byte"},
		"newer":         {flipped(12), "newer version"},
		"another file":  {[]byte("black\twhite\tto_move\n"), "no file of parts"},
	} {
		must(t, os.WriteFile(path, c.content, 0o666))
		s := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
		_, err := s.coordinator.Start(position, split.Limits{})
		if c.want == "" {
			must(t, err)
			s.certificate(position, s.prove(position, split.Limits{}, noEnd))
		} else if left, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(left, c.content) {
			t.Errorf("%s: got %v, want %q and the file as it was", name, err, c.want)
		}
		s.close()
	}
}

func TestAnImportedResultMarksTheProof(t *testing.T) {
	s, position := newSimulation(t, split.Config{}, 1, smallTable), contract(t, 4, "b2,c4,e2")
	defer s.close()
	claim := tt.Record{Winner: game.WhiteWins, Move: game.NoCell, Zone: position.Board.Cells(), Basis: basis.Imported}
	for m := range position.Empty().All() {
		must(t, s.coordinator.Teach(position.Play(m), claim))
	}
	if r, _ := s.prove(position, split.Limits{}, 100).Result(); r.Winner != game.WhiteWins || !r.Basis.IsImported() {
		t.Errorf("got %+v", r)
	}
}
