package record_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"unlur/game"
	"unlur/game/record"
	"unlur/internal/gametest"
)

var formats = []record.Format{
	record.MoveList, record.Diagram, record.SGF, record.LittleGolem, record.HexWorld, record.Trmph, record.AbstractPlay,
	record.HexWiki,
}

// roundTrip checks that each format that takes r gives it back, twice over from
// a file that holds it twice. It returns the formats that took it.
func roundTrip(t *testing.T, r *record.Record) (took []record.Format) {
	t.Helper()
	for _, f := range formats {
		text, err := r.Encode(f)
		if err != nil {
			continue
		}
		took = append(took, f)
		want := *r
		switch f {
		case record.HexWorld:
		case record.Diagram, record.HexWiki:
			g, _ := r.Game()
			want = *record.FromPosition(g.Position())
		default:
			want.Ahead = 0
		}
		n := 0
		for back, err := range record.Read(strings.NewReader(text+text), record.Defaults{Kind: game.Hex, Size: "7"}) {
			if got, want := describe(back, err), describe(&want, nil); got != want {
				t.Fatalf("%s:\n%s\n got %s\nwant %s", f, text, got, want)
			}
			n++
		}
		if n != 2 {
			t.Fatalf("%s:\n%s\ntwice over reads as %d records", f, text, n)
		}
	}
	return took
}

func randomGame(rng *rand.Rand, b *game.Board, plies int) *record.Record {
	r, g := record.FromMoves(b), game.NewGame(b)
	for !g.Ending().Over() && g.Plies() < plies {
		m := game.Place(gametest.Pick(rng, g.Position().Empty()))
		if rng.IntN(3) == 0 {
			m = []game.Move{game.Pass, game.SwapPieces, game.SwapSides}[rng.IntN(3)]
		}
		if g.Play(m) == nil {
			r.Steps = append(r.Steps, record.Step{Move: m})
		}
	}
	return r
}

func TestRandomGamesSurviveEveryFormat(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	written := map[record.Format]int{}
	for i := range 400 {
		b := gametest.Hex(t, 1+rng.IntN(19), 1+rng.IntN(19))
		switch side := 2 + rng.IntN(10); i % 3 {
		case 0:
			b = gametest.Unlur(t, side, game.Rules(rng.IntN(4)))
		case 1:
			b = gametest.Hex(t, side, side)
		}
		r := randomGame(rng, b, rng.IntN(b.Cells().Len()+3))
		r.Players = [2]string{`a]PW[\`, "(;FF[4])"}
		if rng.IntN(3) == 0 {
			r.Steps = append(r.Steps, record.Step{Move: game.Resign, OutOfTurn: rng.IntN(2) == 0})
		}
		r.Ahead = rng.IntN(2) * rng.IntN(len(r.Steps)+1)
		for _, f := range roundTrip(t, r) {
			written[f]++
		}
	}
	for _, f := range formats {
		if written[f] < 40 {
			t.Errorf("only %d games were written as %s", written[f], f)
		}
	}
}

func TestEncode(t *testing.T) {
	const hex = "(;GM[11]SZ[5]PB[p]PW[[q]];B[b1];W[swap-pieces];B[c3];W[resign])"
	for _, c := range []struct {
		from string
		to   record.Format
		want string
	}{
		{hex, record.SGF,
			"(;AP[unlur:1]CA[UTF-8]FF[4]GM[11]SZ[5]PB[p]PW[\\[q\\]]RE[B+]\n;B[b1];W[swap-pieces];B[c3];W[resign])\n"},
		{hex, record.LittleGolem, "(;FF[4]EV[null]PB[p]PW[{q}]SZ[5]RE[B];W[ba];B[swap];W[cc];B[resign])\n"},
		{hex, record.HexWorld, "https://hexworld.org/board/#5c1,b1:sc3:rw\n"},
		{hex, record.MoveList, "# hex 5 standard\nb1 swap-pieces c3 resign\n"},
		{"#5c1,c3b4", record.Trmph, "https://trmph.com/hex/board#5,c3b4\n"},
		{"unlur 6: f6 pass a1", record.AbstractPlay, `{"header":{"game":{"name":"Unlur","variants":["Size-6 board"]},` +
			`"players":[{"name":""},{"name":""}]},"moves":[["f6","pass"],["a1"]]}` + "\n"},
		{"#5c1,b1:sc3", record.Trmph, "https://trmph.com/hex/board#5,a2a2c3\n"},
		{"#4x3c1,b1c3", record.HexWiki, "<hexboard size=\"3x4\" contents=\"R b1 B c3\"/>\nRed to move\n"},
		{"#5c1,b1:S", record.Trmph, "no swap of sides"},
		{hex, record.AbstractPlay, "only Unlur"},
		{"#5c1,a1:S", record.LittleGolem, "no swap of sides"},
		{"unlur 3: c3", record.SGF, "only Hex"},
		{"(;GM[11];W[a1])", record.HexWorld, "Black starts"},
		{"unlur 3: c3 c3", record.MoveList, "already taken"},
	} {
		r, err := parse(c.from)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := r.Encode(c.to); got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s as %s:\n got %q, %v\nwant %q", c.from, c.to, got, err, c.want)
		}
	}
}

// fuzz checks that no text makes a parser panic, and that what it accepts survives every format.
func fuzz(f *testing.F, seeds ...record.Format) {
	for _, s := range samples {
		for _, format := range seeds {
			if s.format == format {
				f.Add(s.text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for r, err := range record.Read(strings.NewReader(text), record.Defaults{Size: "3"}) {
			if (r == nil) == (err == nil) {
				t.Fatalf("got the record %v and the error %v", r, err)
			}
			if err == nil {
				roundTrip(t, r)
			}
		}
	})
}

func FuzzSGF(f *testing.F)          { fuzz(f, record.SGF, record.LittleGolem) }
func FuzzLink(f *testing.F)         { fuzz(f, record.HexWorld, record.Trmph) }
func FuzzAbstractPlay(f *testing.F) { fuzz(f, record.AbstractPlay) }
func FuzzMoveList(f *testing.F)     { fuzz(f, record.MoveList) }
func FuzzDiagram(f *testing.F)      { fuzz(f, record.Diagram, record.HexWiki) }

// BenchmarkReplay reads and referees random games that are played to the end:
// Hex on 13x13, and Unlur on side 8. One operation is one game.
func BenchmarkReplay(b *testing.B) {
	for _, f := range []record.Format{record.SGF, record.LittleGolem, record.HexWorld, record.AbstractPlay,
		record.MoveList} {
		b.Run(f.String(), func(b *testing.B) {
			board := gametest.Hex(b, 13, 13)
			if f == record.AbstractPlay || f == record.MoveList {
				board = gametest.Unlur(b, 8, game.Standard)
			}
			rng := rand.New(rand.NewPCG(1, 2))
			var games []string
			for len(games) < 100 {
				if text, err := randomGame(rng, board, game.CellLimit).Encode(f); err == nil {
					games = append(games, text)
				}
			}
			file := strings.Repeat(strings.Join(games, ""), b.N/100) + strings.Join(games[:b.N%100], "")
			b.ResetTimer()
			for r, err := range record.Read(strings.NewReader(file), record.Defaults{}) {
				if err == nil {
					_, err = r.Game()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
