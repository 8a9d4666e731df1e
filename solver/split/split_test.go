package split_test

import (
	"bytes"
	"context"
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

func newSolver(t testing.TB, config solver.Config) *solver.Solver {
	t.Helper()
	config.Threads, config.Memory, config.Disable = 1, smallTable, withoutModel
	s, err := solver.New(config)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func winnerOf(t testing.TB, s *solver.Solver, p game.Position) game.Outcome {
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
	list := []kind{
		{gametest.Hex(t, 5, 5), 16},
		{gametest.Unlur(t, 4, game.Standard), 14},
		{gametest.Unlur(t, 6, game.Standard), 13},
	}
	for rules := range game.FirstShape + 1 {
		list = append(list, kind{gametest.Unlur(t, 3, rules), 13})
	}
	return list
}

func TestASplitAgreesWithThePlainSearch(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(4))
	plain, judge := newSolver(t, solver.Config{Algorithm: solver.Plain}), newSolver(t, solver.Config{})
	rng, winners := solvertest.Rand(), map[game.Outcome]int{}
	for _, certified := range []bool{false, true} {
		for _, k := range kinds(t) {
			var config split.Config
			if certified {
				config.Parts = t.TempDir()
			}
			s, linked := newSimulation(t, config, 3, smallTable), 0
			// Positions are drawn until enough of them were split.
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
			stone := gametest.Pick(rng, gametest.Cells(t, b, near))
			position.Stones[game.White] = position.Stones[game.White].With(stone)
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
	needsMove := want != p.ToMove.Other().Wins()
	if needsMove && (r.BestMove == game.NoCell || winnerOf(t, plain, p.Play(r.BestMove)) != want) {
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

// White wins this contract of side 3 in some hundred nodes.
const easy = "b2,b3,c3"

// What a task has proved needs no task after a restart, though the workers are new too.
func TestARestartGoesOnFromTheStoreOrTheParts(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(100))
	position := gametest.Contract(t, 3, easy)
	for _, certified := range []bool{false, true} {
		dir := t.TempDir()
		store, err := tt.Open(dir)
		must(t, err)
		config := split.Config{Store: store}
		if certified {
			config.Parts = filepath.Join(dir, "proofs")
		}
		first := newSimulation(t, config, 1, smallTable)
		proved := provePart(first, position, store.LeastNodes())
		first.close()
		must(t, store.Close())

		config.Store, err = tt.Open(dir)
		must(t, err)
		second := newSimulation(t, config, 1, smallTable)
		if r, _ := second.prove(proved, split.Limits{}, noEnd).Result(); r.Winner == game.Unknown || second.tasks > 0 {
			t.Errorf("certified %t: %s is won by %s, after %d tasks", certified, proved, r.Winner, second.tasks)
		}
		p := second.prove(position, split.Limits{}, noEnd)
		if r, _ := p.Result(); r.Winner != game.WhiteWins || second.tasks == 0 {
			t.Errorf("certified %t: got %s after %d tasks", certified, r.Winner, second.tasks)
		}
		if certified {
			second.certificate(position, p)
		}
		second.close()
		must(t, config.Store.Close())
	}
}

// provePart runs a proof until a task has proved its position at the given cost or more, and returns that position.
func provePart(s *simulation, root game.Position, leastNodes uint64) game.Position {
	_, err := s.coordinator.Start(root, split.Limits{})
	must(s, err)
	for {
		s.employ()
		s.receive()
		task, taskErr := wire.DecodeTask(s.task)
		a, err := wire.DecodeAnswer(s.message)
		if must(s, errors.Join(taskErr, err)); a.Proved && a.Nodes >= leastNodes {
			return task.Position
		}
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
		must(t, store.Sync())
		s := newSimulation(t, split.Config{Store: store}, 2, smallTable)
		opened, err := s.coordinator.Start(k.board.Start(), split.Limits{})
		must(t, err)
		if s.coordinator.Stop(opened); s.coordinator.Progress().Lemmas == 0 {
			t.Errorf("%s: no stored lemma goes to the workers before the first task", k.board)
		}
		for range 40 {
			position := gametest.Random(rng, k.board, k.empties)
			r, _ := s.prove(position, split.Limits{}, noEnd).Result()
			checkResult(t, plain, position, r)
		}
		if s.close(); s.tasks == 0 {
			t.Errorf("%s: there was no task", k.board)
		}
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
	s, position := newSimulation(t, split.Config{Parts: t.TempDir()}, 1, smallTable), gametest.Contract(t, 3, "c3")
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
	p := s.prove(gametest.Contract(t, 4, "b2,c4,e2"), split.Limits{Depth: 1, Time: time.Nanosecond}, 200)
	if r, done := p.Result(); !done || r.Winner != game.Unknown || s.tasks < 10 {
		t.Errorf("after %d tasks: got %s, done %t", s.tasks, r.Winner, done)
	}
}

// Each task is answered or cancelled, and one that a proof makes needless is cancelled while the root is still open.
func TestTasksThatCannotMatterAreCancelled(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(8))
	c, err := split.New(split.Config{Memory: smallTable}.WithoutModel())
	must(t, err)
	defer c.Close()
	p, err := c.Start(gametest.Contract(t, 3, easy), split.Limits{})
	must(t, err)
	w, running, cancelledEarly := newSolver(t, solver.Config{}), []split.Task(nil), false
	for done := false; !done; {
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
		_, done = p.Result()
		needless, before := c.Needless(), len(running)
		running = slices.DeleteFunc(running, func(task split.Task) bool { return slices.Contains(needless, task.ID) })
		cancelledEarly = cancelledEarly || !done && len(running) < before
	}
	if r, _ := p.Result(); r.Winner != game.WhiteWins || !cancelledEarly || len(running) > 0 {
		t.Errorf("got %s, with %d tasks left; cancelled before the end: %t", r.Winner, len(running), cancelledEarly)
	}
}

func TestARootStepAnswersAsTheSolverDoes(t *testing.T) {
	c, err := split.New(split.Config{})
	must(t, err)
	defer c.Close()
	plain, w := newSolver(t, solver.Config{Algorithm: solver.Plain}), newSolver(t, solver.Config{})
	rng, b := solvertest.Rand(), gametest.Unlur(t, 3, game.NoFoul)
	for winners := map[game.Outcome]bool{}; len(winners) < 3; {
		p := gametest.Random(rng, b, 8)
		task := split.RootStep(p, time.Hour)
		a := answer(t, c, w, task)
		r, _ := a.Root()
		if a.Task() != task.ID || r.Position != p || r.Time != time.Hour || r.Basis != basis.Proved {
			t.Fatalf("task %s of %s: got %s and %+v", task.ID, p, a.Task(), r)
		}
		checkResult(t, plain, p, solver.Result{Winner: r.Winner, BestMove: r.Move})
		winners[r.Winner] = true
	}
	hard := gametest.Contract(t, 5, "e5")
	r, ok := answer(t, c, w, split.RootStep(hard, time.Nanosecond)).Root()
	if !ok || r.Winner != game.Unknown || r.Basis != basis.Unknown {
		t.Errorf("out of time: got %+v", r)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if message, err := w.Step(stopped, split.RootStep(hard, time.Hour).Message, nil); message != nil || err != nil {
		t.Errorf("a step that was stopped gives %x, %v", message, err)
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

// A worker changes its answers at random.
// Whatever the coordinator accepts, its result must be true and have a certificate.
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
	defer split.SetFinestGrain(split.SetFinestGrain(40))
	first := newSimulation(t, split.Config{Parts: t.TempDir()}, 1, smallTable)
	defer first.close()
	var late []byte
	first.observe = func() {
		a, err := wire.DecodeAnswer(first.message)
		if must(t, err); len(a.Parts) > 0 {
			section, err := proof.CheckSection(t.Context(), a.Board, a.Parts[0].Section)
			if must(t, err); len(section.Assumed()) > 0 {
				late = first.message
			}
		}
	}
	if first.prove(gametest.Contract(t, 3, easy), split.Limits{}, noEnd); late == nil {
		t.Fatal("no answer cites another")
	}

	dir := t.TempDir()
	second := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
	defer second.close()
	a, err := second.coordinator.Check(t.Context(), late)
	must(t, errors.Join(err, second.coordinator.Accept(a)))
	if p := second.coordinator.Progress(); p.Lemmas != 0 {
		t.Errorf("the coordinator has taken %d lemmas from a late answer of another run", p.Lemmas)
	}
}

func TestTheFileOfParts(t *testing.T) {
	dir, position := t.TempDir(), gametest.Contract(t, 3, "c3")
	s := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
	s.prove(position, split.Limits{}, noEnd)
	s.close()
	path := filepath.Join(dir, "unlur-3-standard.parts")
	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := func(i int) []byte { return slices.Concat(whole[:i], []byte{whole[i] ^ 4}, whole[i+1:]) }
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
		"another file":  {[]byte("black\twhite\tto_move\n"), "not a file of parts"},
	} {
		must(t, os.WriteFile(path, c.content, 0o666))
		s := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
		_, err := s.coordinator.Start(position, split.Limits{})
		left, _ := os.ReadFile(path)
		if c.want == "" {
			must(t, err)
			s.certificate(position, s.prove(position, split.Limits{}, noEnd))
		} else if err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(left, c.content) {
			t.Errorf("%s: got %v, want %q and the file as it was", name, err, c.want)
		}
		s.close()
	}
}

func TestAnImportedResultMarksTheProof(t *testing.T) {
	s, position := newSimulation(t, split.Config{}, 1, smallTable), gametest.Contract(t, 4, "b2,c4,e2")
	defer s.close()
	claim := tt.Record{Winner: game.WhiteWins, Move: game.NoCell, Zone: position.Board.Cells(), Basis: basis.Imported}
	for m := range position.Empty().All() {
		must(t, s.coordinator.Teach(position.Play(m), claim))
	}
	if r, _ := s.prove(position, split.Limits{}, 100).Result(); r.Winner != game.WhiteWins || !r.Basis.IsImported() {
		t.Errorf("got %+v", r)
	}
}
