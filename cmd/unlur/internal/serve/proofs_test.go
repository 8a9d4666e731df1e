package serve

import (
	"math/rand/v2"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/results"
	"unlur/solver/proof/strategy"
	"unlur/tt"
)

func withCertificate(t *testing.T, name string) func(*server) {
	t.Helper()
	file, err := os.Open("../../../../results/" + name + ".proof")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	certificate, err := strategy.Read(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return func(s *server) { s.analyst.Certificate = certificate }
}

func lineOf(t *testing.T, b *game.Board, moves string) line {
	t.Helper()
	l := line{Line: analysis.LineAt(game.NewGame(b))}
	for _, name := range splitNames(moves) {
		m, err := b.ParseMove(name)
		if err == nil {
			err = l.Current.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
		l.Moves = append(l.Moves, m)
	}
	return l
}

// knownAt returns what the server knows before any search.
func (s site) knownAt(l line) snapshot {
	s.Helper()
	study, err := s.study(l, s.engine(l.board()))
	if err != nil {
		s.Fatal(err)
	}
	report := study.Report()
	return snapshot{Position: l.value(report.Position), Moves: l.values(report.Moves)}
}

func TestTableFeedsTheBoardAlongTheWinnersLine(t *testing.T) {
	b, s := gametest.Unlur(t, 4, game.Standard), start(t, func(s *server) { s.analyst.Tables = results.Contracts() })
	const contract = "d4,b3,f2,pass"
	// The line goes first, so that it cannot lean on what the server remembers.
	if v := s.knownAt(lineOf(t, b, contract+",e3,a1")).Position; v.Result != win {
		t.Errorf("after the table's move and a reply: got %+v, want a win", v)
	}
	snap := s.knownAt(lineOf(t, b, contract))
	if snap.Position.Result != win || snap.Moves[0].Result != win {
		t.Fatalf("got %+v and %+v, want a win and its move", snap.Position, snap.Moves[0])
	}
	won := contract + "," + snap.Moves[0].Move
	moves := s.knownAt(lineOf(t, b, won)).Moves
	if slices.ContainsFunc(moves, func(v value) bool { return v.Result != loss }) {
		t.Errorf("after the winning move Black has %+v", moves)
	}

	if v := s.knownAt(lineOf(t, b, contract+",a1")).Position; v.Result != unknown {
		t.Errorf("after another move than the table's: got %+v, want unknown", v)
	}
}

func TestProvedContractsOfSide5NeedNoSearch(t *testing.T) {
	b, s := gametest.Unlur(t, 5, game.Standard), start(t, func(s *server) { s.analyst.Tables = nil })
	if snap := s.knownAt(lineOf(t, b, "pass")); snap.Position.Result != win || snap.Moves[0].Move != "e5" {
		t.Errorf("on the empty contract White has %+v, by %+v", snap.Position, snap.Moves[0])
	}
}

func TestTableMoveIsTurnedWithTheContract(t *testing.T) {
	b, s := gametest.Unlur(t, 3, game.Standard), start(t, func(s *server) { s.analyst.Tables = results.Contracts() })
	for c := range b.ContractCells().All() {
		l := lineOf(t, b, b.Name(c)+",pass")
		best := s.knownAt(l).Moves[0]
		m, _ := b.ParseMove(best.Move)
		if got := (oracle{T: t, solver: s.analyst.Solver}).after(l.Current, m).result(); best.Result != got {
			t.Errorf("after %s the table gives %+v, which is a %s", b.Name(c), best, got)
		}
	}
}

func TestDatabaseFeedsTheBoardAndTheTable(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	store, err := tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	l := lineOf(t, b, "d4,pass")
	store.Put(l.Current.Position(), tt.Record{
		Winner: game.WhiteWins, Move: gametest.Cells(t, b, "c3").First(), Zone: b.Cells(), Basis: basis.Proved,
	})
	if err := store.Sync(); err != nil {
		t.Fatal(err)
	}
	s := start(t, func(s *server) { s.analyst.Store = store })
	if table := get[contractTable](s, "/api/contracts?size=4&winner=white"); table.Total != 1 {
		t.Errorf("the table has %d white wins, want the database's one", table.Total)
	}
	if v := s.knownAt(lineOf(t, b, "d4,pass,c3,a1")).Position; v.Result != win || v.Source != "" {
		t.Errorf("got %+v, want a proved win", v)
	}
}

func TestProofAfterThePassReachesTheTable(t *testing.T) {
	s := start(t)
	get[value](s, "/api/move?size=4&moves=b2,b3,b4,c2,c3,c5,d2,d4,d6,e2,e4,f2,f3,f4,pass")
	table := get[contractTable](s, "/api/contracts?size=4&stones=14")
	if table.Summary[14].Winners["unknown"] != table.Total-1 {
		t.Errorf("got %+v, want one contract known", table.Summary[14])
	}
}

func TestEngineWinsByTheCertificateWithoutSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, c := range []struct {
		certificate, query string
		seat               game.Seat
	}{
		{"opening-3-standard", "size=3&moves=", 1},
		{"contract-4-b2-d4-e4", "size=4&moves=d4,c3,f4,pass", 1}, // an image of the certificate's position
	} {
		s := start(t, noRateLimit, withCertificate(t, c.certificate))
		for range 4 {
			query := c.query
			v := get[view](s, "/api/position?"+query)
			for ; v.Phase != "over"; v = get[view](s, "/api/position?"+query) {
				move := v.Legal[rng.IntN(len(v.Legal))]
				if v.Seat == c.seat {
					chosen := get[value](s, "/api/move?"+query)
					if chosen.Result != win {
						t.Fatalf("%s: the engine chose %+v", query, chosen)
					}
					move = chosen.Move
				} else if snap := get[snapshot](s, "/api/analysis?"+query); snap.Position.Result != loss {
					t.Fatalf("%s: the loser is shown %+v", query, snap.Position)
				}
				query += "," + move
			}
			if !strings.Contains(v.Status, "(seat "+c.seat.String()+") wins") {
				t.Errorf("%s: %s", query, v.Status)
			}
		}
		if nodes := s.analyst.Solver.Nodes(); nodes != 0 {
			t.Errorf("%s: the solver searched %d nodes", c.certificate, nodes)
		}
	}
}

func TestGraphIsOfSeat1(t *testing.T) {
	s := start(t, withCertificate(t, "opening-3-standard"))
	// Seat 1 wins, until it passes too early, and then resigns.
	var got []result
	for _, v := range get[graphView](s, "/api/chances?moves=pass,c3,resign&ply=1").Points {
		got = append(got, v.Result)
	}
	if got[0] != win || got[3] != loss || slices.Contains(got[1:], win) {
		t.Errorf("got %v", got)
	}
	// Seat 1 takes Black with no stones on side 6, where White is far ahead.
	for ply, v := range get[graphView](s, "/api/chances?size=6&moves=pass,f6,a1").Points[1:] {
		if e := v.Estimate; v.Result != unknown || e == nil || e.Chance > 0.5 {
			t.Errorf("after move %d: got %+v, %+v", ply+1, v, e)
		}
	}
}

func TestEndingNamesTheChainAndItsSides(t *testing.T) {
	s := start(t)
	for query, want := range map[string]string{
		"white=a2,b2,c3,d3,e2,a1&black=b1":          "a1 a2 b2 c3 d3 e2: bottom top",
		"black=a2,b2,c3,d1,d2,d3,d4":                "a2 b2 c3 d1 d2 d3 d4: bottom top-right top-left",
		"white=a2,b2,c3,d1,d2,d3,d4":                "a2 b2 c3 d1 d2 d3 d4: bottom top-right top-left",
		"rules=first-shape&black=a2,b2,c3,d3,e2":    "a2 b2 c3 d3 e2: bottom top",
		"game=hex&size=2&moves=a1,a2,b2,b1":         "b1 a2: right left",
		"rules=no-foul&black=a2,b2,c3,d3,e2&moves=": "",
		"moves=c3,pass,resign":                      "",
	} {
		got := ""
		if e := get[view](s, "/api/position?"+query).Ending; e != nil {
			got = strings.Join(e.Chain, " ") + ": " + strings.Join(e.Sides, " ")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestTemplatesSurviveIntrusions(t *testing.T) {
	s, rng := start(t, noRateLimit), rand.New(rand.NewPCG(7, 8))
	for _, goal := range []string{"one", "either", "both"} {
		all := get[templateList](s, "/api/templates?goal="+goal).Templates
		for _, listed := range []templateView{all[0], all[len(all)-1]} {
			a := listed.Address
			q := url.Values{
				"size": {a.Size}, "stone": {a.Stone}, "goal": {a.Goal}, "sides": {a.Sides}, "carrier": {a.Carrier},
			}
			query := "/api/template?" + q.Encode() + "&intrusions="
			v := get[trialView](s, query)
			if len(v.Replies) != len(listed.Carrier) {
				t.Fatalf("%s has the replies %v", listed.Name, v.Replies)
			}
			for len(v.Replies) > 0 {
				shown := v.Replies[rng.IntN(len(v.Replies))]
				query += "," + shown.Intrusion
				v = get[trialView](s, query)
				if played := v.Played[len(v.Played)-1]; played != shown {
					t.Fatalf("%s: the board showed %v, and then played %v", query, shown, played)
				}
			}
			if !slices.Contains(v.Chain, a.Stone) {
				t.Errorf("%s ends with the chain %v", query, v.Chain)
			}
		}
	}
}
