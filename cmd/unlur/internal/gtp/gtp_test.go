package gtp

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

func TestMain(m *testing.M)    { clitest.Main(m, Command) }
func TestScripts(t *testing.T) { clitest.Run(t) }

func newSolver(t *testing.T, algorithm solver.Algorithm) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Algorithm: algorithm, Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// session starts an engine, and returns a function that gives its reply to a command.
func session(t *testing.T, b *game.Board) func(format string, args ...any) string {
	s := newSolver(t, solver.DFPN)
	player := estimate.Config{Threads: 1, Playouts: 200, Timeout: time.Hour, Solver: s}
	e := &engine{state: start(b), analyst: &analysis.Analyst{Solver: s}, player: player}
	handlers := e.commands()
	return func(format string, args ...any) string {
		t.Helper()
		r, _ := parseRequest(fmt.Sprintf(format, args...))
		r.ctx = t.Context()
		reply, err := r.answer(handlers)
		if err != nil {
			t.Fatalf("%s %s: %v", r.name, r.args, err)
		}
		return reply
	}
}

func TestAnswersMatchThePlainSearchThroughChangesOfSize(t *testing.T) {
	rng, plain := rand.New(rand.NewPCG(5, 6)), newSolver(t, solver.Plain)
	hex, unlur := session(t, gametest.Hex(t, 1, 1)), session(t, gametest.Unlur(t, 2, game.Standard))
	for i := range 60 {
		ask, b := unlur, gametest.Unlur(t, 3+rng.IntN(2), game.Standard)
		size := b.Size()
		if i%2 == 0 {
			columns, rows := 4+rng.IntN(2), 4+rng.IntN(2)
			ask, b, size = hex, gametest.Hex(t, columns, rows), fmt.Sprint(columns, rows)
		}
		p := gametest.Random(rng, b, 9)
		ask("boardsize %s", size)
		for c, stones := range p.Stones {
			for _, name := range b.Names(stones) {
				ask("play %s %s", game.Colour(c), name)
			}
		}
		want, err := plain.SolveMoves(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		winner, moves := ask("dfpn-solve-state %s", p.ToMove), ask("dfpn-solver-find-winning %s", p.ToMove)
		if winner != want.Winner.String() || gametest.Cells(t, b, moves) != want.WinningMoves {
			t.Fatalf("%s: got %s with %q, want %s with %s",
				p, winner, moves, want.Winner, b.FormatCells(want.WinningMoves))
		}
		g, _ := game.Resume(p)
		for name := range strings.FieldsSeq(ask("dfpn-get-pv %s", p.ToMove)) {
			if err := g.Play(game.Place(gametest.Cells(t, b, name).First())); err != nil {
				t.Fatalf("%s: the variation has %s: %v", p, name, err)
			}
		}
		if g.Ending().Outcome != want.Winner {
			t.Fatalf("%s: the variation ends in %v, want a win for %s", p, g.Ending(), want.Winner)
		}
		if move := ask("genmove %s", p.ToMove); !want.WinningMoves.IsEmpty() &&
			!want.WinningMoves.Meets(gametest.Cells(t, b, move)) {
			t.Fatalf("%s: genmove threw the win away with %s", p, move)
		}
	}
}

func TestAWholeGameOfUnlurIsLegal(t *testing.T) {
	b := gametest.Unlur(t, 2, game.Standard)
	ask, g := session(t, b), game.NewGame(b)
	for !g.Ending().Over() {
		c := g.Position().ToMove
		if g.InContract() {
			c = game.Black
		}
		m, err := b.ParseMove(ask("genmove %s", c))
		if err != nil || m == game.Resign || g.Play(m) != nil {
			t.Fatalf("%s: the move %s is not legal (%v)", g.Position(), b.MoveName(m), err)
		}
	}
	if got, want := ask("final_score"), strings.ToUpper(g.Ending().Outcome.String()[:1])+"+"; got != want {
		t.Errorf("the score is %s, want %s", got, want)
	}
}

func TestAnInterruptStopsOnlyTheRunningSearch(t *testing.T) {
	in, send := io.Pipe()
	running := make(chan struct{})
	handlers := map[string]handler{
		"endless": {"", true, func(ctx context.Context, _ []string) (string, error) {
			close(running)
			<-ctx.Done()
			return "stopped", nil
		}},
		"check": {"", true, func(ctx context.Context, _ []string) (string, error) { return "whole", ctx.Err() }},
	}
	go func() {
		fmt.Fprint(send, "# interrupt\ncheck\nendless\n")
		<-running
		fmt.Fprint(send, "# interrupt\r\n# interrupt\n"+strings.Repeat("x", 2*maxLineBytes)+"\n1 check")
		send.Close()
	}()
	var out strings.Builder
	if err := serve(t.Context(), in, &out, func(note string) { t.Error(note) }, handlers); err != nil {
		t.Fatal(err)
	}
	if want := "= whole\n\n= stopped\n\n? " + errLongLine.Error() + "\n\n=1 whole\n\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
