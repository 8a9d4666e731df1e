package serve

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/time/rate"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/results"
	"unlur/solver"
	"unlur/tt"
)

func noRateLimit(s *server) { s.requests = rate.NewLimiter(rate.Inf, 0) }

// A worth is what a game brings a seat.
type worth int8

const (
	lost worth = iota - 1
	drawn
	won
)

func (w worth) result() result { return map[worth]result{lost: loss, drawn: tie, won: win}[w] }

// An oracle is minimax over the referee's moves, which asks the solver once the seats have their colours.
type oracle struct {
	*testing.T
	solver *solver.Solver
	memo   map[game.Game]worth
}

// after returns what a move is worth to the seat that makes it. Hex has the swap.
func (o oracle) after(g game.Game, m game.Move) worth {
	seat := g.SeatToMove()
	if err := g.Play(m); err != nil {
		o.Fatal(err)
	}
	if next := (analysis.Line{Start: g, Current: g, Swap: g.Position().Board.Kind() == game.Hex}); !g.Ending().Over() &&
		!next.ColoursAreSettled() {
		return -o.best(next)
	}
	r, err := o.solver.Solve(o.Context(), g.Position())
	if err != nil {
		o.Fatal(err)
	}
	switch winner, decisive := r.Winner.Winner(); {
	case !decisive:
		return drawn
	case g.SeatOf(winner) == seat:
		return won
	}
	return lost
}

func (o oracle) best(l analysis.Line) worth {
	if best, ok := o.memo[l.Current]; ok {
		return best
	}
	best := lost
	for _, m := range l.LegalMoves() {
		if best = max(best, o.after(l.Current, m)); best == won {
			break
		}
	}
	o.memo[l.Current] = best
	return best
}

func TestValuesAndEngineAgreeWithMinimax(t *testing.T) {
	s, rng := start(t, noRateLimit), rand.New(rand.NewPCG(1, 2))
	o := oracle{t, s.analyst.Solver, map[game.Game]worth{}}
	seen := map[result]int{}
	for _, b := range []*game.Board{
		gametest.Unlur(t, 2, game.Standard), gametest.Unlur(t, 2, game.OpenBorder), gametest.Unlur(t, 2, game.NoFoul),
		gametest.Unlur(t, 2, game.FirstShape), gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 3, 3),
		gametest.Hex(t, 4, 2),
	} {
		for range 2 {
			l := line{Line: analysis.LineAt(game.NewGame(b))}
			l.Swap = b.Kind() == game.Hex
			for !l.Current.Ending().Over() {
				k := l.link()
				query := fmt.Sprintf("?game=%s&size=%s&rules=%s&swap=%t&moves=%s",
					k.Game, k.Size, k.Rules, k.Swap, k.Moves)
				// The engine goes first, so that it cannot lean on the analysis.
				chosen, snap := get[value](s, "/api/move"+query), get[snapshot](s, "/api/analysis"+query)
				legal, best := l.LegalMoves(), o.best(l.Line)
				if !snap.Done || snap.Position.Result != best.result() || len(snap.Moves) != len(legal) {
					t.Fatalf("%s: got %+v, want %s with %d moves", query, snap, best.result(), len(legal))
				}
				for _, v := range snap.Moves {
					m, _ := b.ParseMove(v.Move)
					want := o.after(l.Current, m)
					if v.Result != want.result() || v.Estimate != nil || v.Move == chosen.Move && want != best {
						t.Fatalf("%s: got %+v, want %s; the engine chose %s", query, v, want.result(), chosen.Move)
					}
					seen[v.Result]++
				}
				m := legal[rng.IntN(len(legal))]
				_ = l.Current.Play(m)
				l.Moves = append(l.Moves, m)
			}
		}
	}
	if seen[win] == 0 || seen[loss] == 0 {
		t.Errorf("the games had only %v", seen)
	}
}

// withTable gives a server a made-up table of side 4, in which Black wins from two stones on.
func withTable(t *testing.T, stones contracts.Range) func(*server) {
	classes, err := contracts.Classes(gametest.Unlur(t, 4, game.Standard), stones)
	if err != nil {
		t.Fatal(err)
	}
	table := "size\tcontract\twinner\n"
	for class := range classes {
		winner := game.WhiteWins
		if class.Stones().Len() >= 2 {
			winner = game.BlackWins
		}
		table += fmt.Sprintf("4\t%s\t%s\n", class, winner)
	}
	return func(s *server) { s.analyst.Tables = fstest.MapFS{"contracts-4-standard.tsv": {Data: []byte(table)}} }
}

func TestTableDecidesTheContractPhase(t *testing.T) {
	s := start(t, withTable(t, contracts.Range{Max: 2}))
	for moves, want := range map[string][2]result{"": {win, loss}, "c2": {loss, loss}} {
		for _, v := range get[snapshot](s, "/api/analysis?size=4&moves="+moves).Moves {
			if expected := want[strings.Count(v.Move, "pass")]; v.Result != expected {
				t.Errorf("after %q: got %+v, want %s", moves, v, expected)
			}
		}
	}
	if v := get[value](s, "/api/move?size=4&moves=e3,c2"); v.Move != "pass" || v.Result != win {
		t.Errorf("the engine chose %+v, want the winning pass", v)
	}
	if nodes := s.analyst.Solver.Nodes(); nodes != 0 {
		t.Errorf("the solver searched %d nodes for what the table holds", nodes)
	}

	table := get[contractTable](s, "/api/contracts?size=4&stones=3")
	if row := table.Summary[2]; row.Winners["black"] != row.Classes ||
		table.Total != table.Summary[3].Winners["unknown"] {
		t.Errorf("want two stones won by Black and three unknown, got %+v", table.Summary[:4])
	}
	missing := get[contractTable](s, "/api/contracts?size=4&rules=no-foul&winner=unknown")
	if missing.Total != table.Summary[20].Classes {
		t.Errorf("without a table %d classes are unknown, want all", missing.Total)
	}
}

func TestImportedWinnersAreMarked(t *testing.T) {
	// On side 2 the only contracts are the empty one and the centre.
	const text = "size\tcontract\twinner\tsource\n2\t-\twhite\t\n2\tb2\twhite\timported\n"
	s := start(t, func(s *server) { s.analyst.Tables = fstest.MapFS{"contracts-2-standard.tsv": {Data: []byte(text)}} })
	table := get[contractTable](s, "/api/contracts?size=2&rules=standard")
	got := []string{
		table.Source, table.Contracts[0].Source, table.Contracts[1].Source, table.Summary[0].Source,
		table.Summary[1].Source, table.Summary[2].Source,
	}
	if want := []string{imported, "", imported, "", imported, imported}; !slices.Equal(got, want) {
		t.Errorf("the sources of the table, its contracts and its summary are %q, want %q", got, want)
	}
	snap := get[snapshot](s, "/api/analysis?size=2")
	if stone, pass := snap.Moves[0], snap.Moves[1]; snap.Position.Source != imported || stone.Source != imported ||
		pass.Source != "" {
		t.Errorf("got %+v, want all but the pass imported", snap)
	}
	if v := get[value](s, "/api/move?size=2"); v.Move != "b2" || v.Source != imported {
		t.Errorf("the engine chose %+v, want b2, imported", v)
	}
}

func TestValuesFromAnImportedRecordAreMarked(t *testing.T) {
	b := gametest.Unlur(t, 2, game.Standard)
	store, err := tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	centre, _ := b.Contract(game.SetOf(b.Centre()))
	store.Put(centre, tt.Record{Winner: game.BlackWins, Move: game.NoCell, Zone: b.Cells(), Basis: basis.Imported})
	withStore, err := solver.New(solver.Config{Threads: 1, Memory: 1 << 20, Store: store})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = withStore.Close() })
	s := start(t, func(s *server) { s.analyst.Solver = withStore })
	for _, moves := range []string{"b2", "b2,pass"} {
		if snap := get[snapshot](s, "/api/analysis?size=2&moves="+moves); snap.Position.Source != imported {
			t.Errorf("after %s: got %+v, want it imported", moves, snap)
		}
	}
	if table := get[contractTable](s, "/api/contracts?size=2"); table.Source != imported ||
		table.Contracts[1].Source != imported {
		t.Errorf("the source is %q, and that of the centre %q", table.Source, table.Contracts[1].Source)
	}
}

func TestBuiltInTablesLoad(t *testing.T) {
	s := start(t, func(s *server) { s.analyst.Tables = results.Contracts() })
	table := get[contractTable](s, "/api/contracts?size=4&offset=1000000")
	if len(table.Contracts[len(table.Contracts)-1].Contract) != 19 {
		t.Errorf("the last page is %+v", table.listing)
	}
	if names, _ := fs.Glob(results.Contracts(), "*4-standard*"); len(names) > 0 &&
		!strings.Contains(table.Note, "results/") {
		t.Errorf("%s is built in, but the source is %q", names, table.Note)
	}
}

func TestEngineVariesItsFirstStone(t *testing.T) {
	s, openings := start(t), map[string]bool{}
	for try := 0; try < 20 && len(openings) < 2; try++ {
		var v value
		_, text := s.text("GET", "/api/move?size=6&seconds=0.2", "")
		if json.Unmarshal([]byte(text), &v) != nil || v.Move == "" {
			t.Fatal(text)
		}
		openings[v.Move] = true
	}
	if len(openings) < 2 {
		t.Errorf("the engine always opens %v", openings)
	}
}
