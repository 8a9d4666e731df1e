package connections_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"unlur/game"
	"unlur/graph/connections"
	"unlur/graph/internal/shannon"
	"unlur/internal/gametest"
	"unlur/solver"
)

func analyse(t testing.TB, p game.Position) connections.Analysis {
	t.Helper()
	a, err := connections.Analyse(t.Context(), p, connections.Options{Indirect: true})
	if err != nil || !a.Complete {
		t.Fatalf("%s: complete %t, error %v", p, a.Complete, err)
	}
	return a
}

func bestPath(t *testing.T, p game.Position, colour game.Colour) *connections.Path {
	t.Helper()
	path, err := connections.BestPath(t.Context(), p, colour)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBridgesAndWeakestLink(t *testing.T) {
	b := gametest.Hex(t, 7, 7)
	p := gametest.Diagram(t, b, game.White, `
		. . . . . . .
		 . . . . X . .
		  . . . . . . .
		   O O . X . O O
		    O O . O O O O
		     . X . . . . .
		      . . . . . . .`)
	black := analyse(t, p).Views[game.Black]
	var duals []string
	for _, bridge := range black.Bridges {
		duals = append(duals, b.FormatCells(bridge.Duals))
	}
	if want := []string{"d3,e3", "e1,f1", "a7,b7"}; !slices.Equal(duals, want) {
		t.Errorf("dual points %q, want %q", duals, want)
	}
	path := black.Path
	if weakest := path.Links[path.Weakest]; weakest.Name(b) != "d4 to b6" || b.FormatCells(path.Moves) != "c5" ||
		!path.Least || path.Wins {
		t.Errorf("weakest link %s, path %+v", weakest.Name(b), path)
	}
	if want := (connections.Forcing{Intrusion: b.At(3, 2), Reply: b.At(4, 2), Link: 1}); len(path.Forcing) != 6 ||
		!slices.Contains(path.Forcing, want) {
		t.Errorf("forcing moves %v, want six with %v", path.Forcing, want)
	}
}

func TestEdgeTemplatesCountAsSafe(t *testing.T) {
	b := gametest.Hex(t, 19, 19)
	p := game.Position{
		Board: b, Stones: [2]game.Set{gametest.Cells(t, b, "j4,i6,h8,g10,f12,e14,f15,f16")}, ToMove: game.White,
	}
	if path := bestPath(t, p, game.Black); !path.Moves.IsEmpty() || !path.Wins {
		t.Errorf("the path needs %s", b.FormatCells(path.Moves))
	}
}

func TestSideIsNoSteppingStone(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	p := gametest.Diagram(t, b, game.White, `
		    . . .
		   . . . .
		  . . . . .
		   O O O .
		    X O X`)
	for _, l := range analyse(t, p).Views[game.Black].Links {
		if l.Name(b) == "a1 to a3" {
			t.Error("a1 and a3 are joined along the bottom")
		}
	}
}

// cellsOf returns what a chain must meet to touch a node.
func cellsOf(b *game.Board, nodes []connections.Node) []game.Set {
	var ends []game.Set
	for _, node := range nodes {
		if side, ok := node.Side(); ok {
			ends = append(ends, b.Side(side))
		} else {
			ends = append(ends, game.SetOf(node.Cell()))
		}
	}
	return ends
}

func randomPositions(t testing.TB, count int, boards []*game.Board, empties func(*game.Board) int) []game.Position {
	t.Helper()
	rng := rand.New(rand.NewPCG(5, 6))
	var positions []game.Position
	for i := range count {
		b := boards[i%len(boards)]
		positions = append(positions, gametest.Random(rng, b, empties(b)+rng.IntN(3)))
	}
	return positions
}

func TestEveryLinkPathAndReplyHolds(t *testing.T) {
	boards := []*game.Board{
		gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 6, 5), gametest.Unlur(t, 3, game.FirstShape),
		gametest.Unlur(t, 6, game.Standard),
	}
	var s shannon.Solver
	checked := 0
	for _, p := range randomPositions(t, 40, boards, func(b *game.Board) int { return b.Cells().Len() * 3 / 5 }) {
		b := p.Board
		for colour, view := range analyse(t, p).Views {
			holds := func(what string, ends []game.Set, moves, carrier game.Set) {
				checked++
				g := shannon.Game{Board: b, Stones: p.Stones[colour].Union(moves), Empty: carrier, Ends: ends}
				if moves.Meets(carrier) || !moves.Union(carrier).SubsetOf(p.Empty()) ||
					s.Solve(t.Context(), g, shannon.Opponent).Winner != shannon.Owner {
					t.Fatalf("%s: the %s %v of %s does not hold", p, what, ends, view.Colour)
				}
			}
			for _, l := range view.Links {
				holds("link", cellsOf(b, l.Ends), l.Moves, l.Carrier)
			}
			if view.Path == nil {
				continue
			}
			var sides []game.Set
			for i := range b.NumSides() {
				if view.Path.Sides>>i&1 != 0 {
					sides = append(sides, b.Side(i))
				}
			}
			holds("path", sides, view.Path.Moves, view.Path.Carrier)
			for _, f := range view.Path.Forcing {
				l := view.Path.Links[f.Link]
				holds("reply in", cellsOf(b, l.Ends), game.SetOf(f.Reply),
					l.Carrier.Without(f.Intrusion).Without(f.Reply))
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d connections were checked", checked)
	}
}

func TestPathThatWinsWins(t *testing.T) {
	s, err := solver.New(solver.Config{Algorithm: solver.Plain, Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	boards := []*game.Board{
		gametest.Hex(t, 4, 4), gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape),
	}
	for range 3 {
		boards = append(boards, gametest.Unlur(t, 3, game.Standard))
	}
	wins, lostByFoul := 0, 0
	for _, p := range randomPositions(t, 900, boards, func(*game.Board) int { return 7 }) {
		r, err := s.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for colour := game.Black; colour <= game.White; colour++ {
			switch path := bestPath(t, p, colour); {
			case path == nil:
			case path.Wins && r.Winner != colour.Wins():
				t.Fatalf("%s: the path of %s is said to win, but the winner is %s", p, colour, r.Winner)
			case path.Wins:
				wins++
			case path.CanFoul && path.Moves.IsEmpty() && r.Winner != colour.Wins():
				lostByFoul++
			case p.Board.Kind() == game.Hex && r.Winner == colour.Wins():
				t.Fatalf("%s: %s wins, but has no path that does", p, colour)
			}
		}
	}
	if wins < 300 || lostByFoul == 0 {
		t.Errorf("%d paths won and %d safe ones lost: the sample is too weak", wins, lostByFoul)
	}
}

func TestAnalysisRepeatsAndSurvivesATimeout(t *testing.T) {
	p := gametest.Random(rand.New(rand.NewPCG(7, 8)), gametest.Unlur(t, 6, game.Standard), 70)
	if !reflect.DeepEqual(analyse(t, p), analyse(t, p)) {
		t.Error("two runs differ")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if a, err := connections.Analyse(ctx, p, connections.Options{}); err != nil || a.Complete ||
		a.Views[game.White].Path == nil {
		t.Errorf("after the timeout: complete %t, error %v", a.Complete, err)
	}
}

func BenchmarkAnalyse(b *testing.B) {
	for _, board := range []*game.Board{gametest.Unlur(b, 6, game.Standard), gametest.Hex(b, 11, 11),
		gametest.Unlur(b, 11, game.Standard), gametest.Hex(b, 19, 19)} {
		p := gametest.Random(rand.New(rand.NewPCG(1, 1)), board, board.Cells().Len()*3/4)
		b.Run(board.String(), func(b *testing.B) {
			for b.Loop() {
				analyse(b, p)
			}
		})
	}
}
