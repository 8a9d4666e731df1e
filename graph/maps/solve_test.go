package maps

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
)

// hex returns a Hex board as a graph.
func hex(t testing.TB, columns, rows int) *Graph {
	b := gametest.Hex(t, columns, rows)
	cells := b.Cells().Cells()
	maskOf := func(s game.Set) (vertices mask) {
		for c := range s.All() {
			vertices |= vertex(slices.Index(cells, c)).Mask()
		}
		return vertices
	}
	g := &Graph{names: b.Names(b.Cells())}
	g.ends = [2][2]mask{{maskOf(b.Side(0)), maskOf(b.Side(2))}, {maskOf(b.Side(3)), maskOf(b.Side(1))}}
	for v, c := range cells {
		g.around[v] = maskOf(game.SetOf(b.Neighbours(c)...))
	}
	return g
}

func (g *Graph) toggle(u, v vertex) {
	if u != v {
		g.around[u] ^= v.Mask()
		g.around[v] ^= u.Mask()
	}
}

// drawGraph draws a Hex board of 12 cells with a few edges changed, or any graph on its vertices.
func drawGraph(t *rapid.T, board *Graph) *Graph {
	g, changes := *board, rapid.IntRange(0, 5)
	vertices := rapid.Custom(func(t *rapid.T) vertex {
		return vertex(rapid.IntRange(0, 1<<16).Draw(t, "vertex") % len(g.names))
	})
	if rapid.Bool().Draw(t, "any graph") {
		g, changes = Graph{names: board.names[:rapid.IntRange(4, 10).Draw(t, "vertices")]}, rapid.IntRange(3, 25)
		for i := range rapid.IntRange(6, 12).Draw(t, "marks") {
			g.ends[i/2%2][i%2] |= vertices.Draw(t, "on a side").Mask()
		}
	}
	for range changes.Draw(t, "changes") {
		g.toggle(vertices.Draw(t, "from"), vertices.Draw(t, "to"))
	}
	return &g
}

func drawState(t *rapid.T, g *Graph) state {
	p := state{toMove: rapid.SampledFrom([]game.Colour{game.Black, game.White}).Draw(t, "starter")}
	empties := rapid.IntRange(6, 9).Draw(t, "empties")
	for g.empty(p).Len() > empties && g.outcome(p) == game.Unknown {
		p = p.play(rapid.SampledFrom(slices.Collect(g.empty(p).All())).Draw(t, "move"))
	}
	return p
}

func minimax(g *Graph, p state, memo map[state]game.Outcome) game.Outcome {
	best := memo[p]
	if best == game.Unknown {
		best = g.outcome(p)
	}
	if best != game.Unknown {
		return best
	}
	best = p.toMove.Other().Wins()
	for v := range g.empty(p).All() {
		if o := minimax(g, p.play(v), memo); o != p.toMove.Other().Wins() {
			best = o
		}
		if best == p.toMove.Wins() {
			break
		}
	}
	memo[p] = best
	return best
}

// This covers the rules of searchRace: that a half settles the game, and that a threat must be met.
func TestSearchRaceAgreesWithMinimax(t *testing.T) {
	board := hex(t, 4, 3)
	seen, races := map[game.Outcome]int{}, 0
	gametest.Check(t, func(t *rapid.T) {
		for range 10 {
			g := drawGraph(t, board)
			p, memo := drawState(t, g), map[state]game.Outcome{}
			winner := minimax(g, p, memo)
			var good, winning []string
			for v := range g.empty(p).All() {
				if g.outcome(p) == game.Unknown && winner != p.toMove.Other().Wins() &&
					minimax(g, p.play(v), memo) == winner {
					good = append(good, g.names[v])
				}
			}
			if winner != game.Draw {
				winning = good
			}
			s := NewSolver(g, rapid.SampledFrom([]int64{0, 1000}).Draw(t, "memory"))
			got, err := s.SolveMoves(t.Context(), Position{
				g.namesOf(p.stones[game.Black]), g.namesOf(p.stones[game.White]), p.toMove,
			})
			bestIsGood := slices.Contains(good, got.BestMove) || good == nil && got.BestMove == ""
			if err != nil || got.Winner != winner || !bestIsGood || !slices.Equal(got.WinningMoves, winning) ||
				got.UnknownMoves != nil {
				t.Fatalf("got %+v, %v, want %s by %v", got, err, winner, good)
			}
			seen[winner]++
			if len(s.races) > g.empty(p).Len()+2 {
				races++
			}
		}
	})
	if len(seen) != 3 || races < 5 {
		t.Errorf("the cases are too alike: %v, with %d races", seen, races)
	}
}

func isDeadlock(g *Graph, black, white mask) bool {
	return black&white == 0 && !g.connects(game.Black, g.all()&^white) && !g.connects(game.White, g.all()&^black)
}

func showsDeadlock(g *Graph, p Position) bool {
	s, err := g.stateOf(p)
	return err == nil && isDeadlock(g, s.stones[game.Black], s.stones[game.White])
}

func TestHarmlessCutAgreesWithEveryColouring(t *testing.T) {
	board, seen := hex(t, 4, 3), map[bool]int{}
	gametest.Check(t, func(t *rapid.T) {
		for range 5 {
			g, want := drawGraph(t, board), false
			for black := range g.all() + 1 {
				want = want || isDeadlock(g, black, g.all()&^black)
			}
			stones, got, err := NewSolver(g, 0).Deadlock(t.Context())
			if err != nil || got != want || got && !showsDeadlock(g, stones) {
				t.Fatalf("got %v, %v, %v, want %v", stones, got, err, want)
			}
			seen[got]++
		}
	})
	if min(seen[false], seen[true]) < 30 {
		t.Errorf("the cases are too alike: %v", seen)
	}
}

// Black has two rails of 32 vertices, with every rung and diagonal. White has no path.
func TestEveryVertexOfTheLargestGraphCounts(t *testing.T) {
	g := &Graph{ends: [2][2]mask{{0b11, 0b11 << 62}}}
	for v := range vertex(MaxVertices) {
		g.names = append(g.names, strconv.Itoa(int(v)))
		for u := max(v&^1, 2) - 2; u < v; u++ {
			g.toggle(u, v)
		}
	}
	for _, test := range []struct {
		white []string
		want  game.Outcome
	}{{nil, game.BlackWins}, {[]string{"63"}, game.Draw}} {
		r, err := NewSolver(g, 0).Solve(t.Context(), Position{White: test.white, ToMove: game.White})
		if err != nil || r.Winner != test.want {
			t.Errorf("White on %v: got %+v, %v, want %s", test.white, r, err, test.want)
		}
	}
}

func TestHexOpenings(t *testing.T) {
	g := hex(t, 4, 4)
	r, _ := NewSolver(g, 0).SolveMoves(t.Context(), Position{})
	if got := strings.Join(r.WinningMoves, ","); got != "d1,c2,b3,a4" {
		t.Errorf("the winning moves are %s, want the short diagonal", got)
	}
}

func TestUnitedStatesDeadlocksOnlyAtTheFourCorners(t *testing.T) {
	g, err := UnitedStates()
	if err != nil {
		t.Fatal(err)
	}
	borders := 0
	for _, around := range g.around {
		borders += around.Len()
	}
	if len(g.names) != 48 || borders != 2*107 {
		t.Errorf("%d states and %d borders, want 48, and 105 on land and 2 in the lakes", len(g.names), borders/2)
	}
	stones, found, _ := NewSolver(g, 0).Deadlock(t.Context())
	if !found || !showsDeadlock(g, stones) {
		t.Fatalf("got %v, %v", stones, found)
	}
	if r, _ := NewSolver(g, 0).Solve(t.Context(), stones); r.Winner != game.Draw {
		t.Errorf("the deadlock is won by %s", r.Winner)
	}
	g.toggle(g.find("AZ"), g.find("CO"))
	if stones, found, _ := NewSolver(g, 0).Deadlock(t.Context()); found {
		t.Errorf("with a border at the corners: black %v, white %v", stones.Black, stones.White)
	}
}

func TestCancelledSearchSaysUnknownAndStoresNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := hex(t, 4, 4)
	s := NewSolver(g, 0)
	r, err := s.SolveMoves(ctx, Position{})
	if err != nil || r.Winner != game.Unknown || r.BestMove != "" || !slices.Equal(r.UnknownMoves, g.names) ||
		len(s.races) > 0 {
		t.Errorf("got %+v, %v and %d entries", r, err, len(s.races))
	}
	if _, _, err := s.Deadlock(ctx); err == nil {
		t.Error("the search for a deadlock went on")
	}
}

func BenchmarkSolve(b *testing.B) {
	us, _ := UnitedStates()
	for _, g := range []*Graph{us, hex(b, 5, 5), hex(b, 6, 6)} {
		for starter := game.Black; starter <= game.White; starter++ {
			b.Run(strconv.Itoa(len(g.names))+"/"+starter.String(), func(b *testing.B) {
				for b.Loop() {
					s := NewSolver(g, 0)
					if r, err := s.Solve(b.Context(), Position{ToMove: starter}); err != nil ||
						r.Winner == game.Unknown {
						b.Fatal(r, err)
					}
					b.ReportMetric(float64(s.Nodes()), "nodes")
				}
			})
		}
	}
}

func BenchmarkDeadlock(b *testing.B) {
	g := hex(b, 8, 8)
	for b.Loop() {
		if _, found, err := NewSolver(g, 0).Deadlock(b.Context()); found || err != nil {
			b.Fatal(found, err)
		}
	}
}
