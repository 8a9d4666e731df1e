package record_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"unlur/game"
	"unlur/game/record"
)

// describe tells in one line where a record leads.
func describe(r *record.Record, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	g, err := r.Game()
	if err != nil {
		return "error: " + err.Error()
	}
	text := fmt.Sprintf("%s; %d plies, black is seat %s", g.Position(), g.Plies(), g.SeatOf(game.Black))
	if e := g.Ending(); e.Over() {
		text += fmt.Sprintf("; %s, seat %s, wins by %s", e.Outcome, g.WinnerSeat(), e.Reason)
	}
	return text
}

func parse(text string) (*record.Record, error) { return record.Parse(text, record.Defaults{}) }

const (
	mirrored  = "hex 5 standard: black c3, white a2, white to move; 3 plies, black is seat 1"
	exchanged = "hex 5 standard: black b1, white c3, black to move; 3 plies, black is seat 2"
	opened    = "unlur 3 standard: black c3, white b2, black to move; 3 plies, black is seat 2"
	drawn     = "unlur 2 standard: black b2, white c1, white to move; 0 plies, black is seat 2"
	apHeader  = `{"header":{"game":{"name":"Unlur","variants":["Size-3 board"]},` +
		`"players":[{"name":"p","result":0},{"name":"q","result":1}]},`
)

var samples = []struct {
	name   string
	format record.Format
	text   string
	want   string
}{
	{"oblong", record.SGF, "(;FF[4]GM[11]SZ[4:2];B[d1];W[a2];B[d2])",
		"hex 4x2 standard: black d1,d2, white a2, white to move; 3 plies, black is seat 1; black, seat 1, " +
			"wins by line"},
	{"no size", record.SGF, "(;GM[11];B[k11])",
		"hex 11 standard: black k11, white -, white to move; 1 plies, black is seat 1"},
	{"set-up before the size", record.SGF, "(;AB[a1:b2]AW[c3]GM[11]PL[W]SZ[3])",
		"hex 3 standard: black a1,b1,a2,b2, white c3, white to move; 0 plies, black is seat 2"},
	{"set-up between moves", record.SGF, "(;GM[11]SZ[3];B[a1];W[b1];AE[a1]AB[b1]\n[c1]PL[W];W[b2])",
		"hex 3 standard: black b1,c1, white b2, black to move; 3 plies, black is seat 1"},
	{"any colour order", record.SGF, "(;GM[11]SZ[3];W[a1];W[b1];B[b2])",
		"hex 3 standard: black b2, white a1,b1, white to move; 3 plies, black is seat 2"},
	{"variations", record.SGF, "(;GM[11]SZ[5];B[b1](;W[swap-pieces](;B[c3])(;B[z9]))(;W[e5];AB[d4]))", mirrored},
	{"escapes", record.SGF, `(;GM[11]SZ[5]C[a\];B[a1\] (;FF\[4\]) \\];B[b1]C[)];W[swap-pieces];B[c3])`, mirrored},
	{"old swap under a new tag", record.SGF, "(;AP[HexGui:1.0.]GM[11]SZ[5];B[b1];W[swap-pieces];W[c3])", exchanged},
	{"new swap under an old tag", record.SGF, "(;AP[HexGui:0.9.GIT]GM[11]SZ[5];B[b1];W[swap-pieces];B[c3])", mirrored},
	{"bare swap", record.SGF, "(;GM[11]SZ[5];B[B1];W[SWAP];W[c3])", exchanged},
	{"last swap under an old tag", record.SGF, "(;AP[HexGui:0.9.GIT]GM[11]SZ[5];B[b1];W[swap-pieces])",
		"hex 5 standard: black b1, white -, white to move; 2 plies, black is seat 2"},
	{"last swap under a new tag", record.SGF, "(;AP[HexGui:0.10.GIT]GM[11]SZ[5];B[b1];W[swap-pieces])",
		"hex 5 standard: black -, white a2, black to move; 2 plies, black is seat 1"},
	{"resignation after a swap", record.SGF, "(;GM[11]SZ[5];B[b1];W[swap-sides];W[resign])",
		"hex 5 standard: black b1, white -, white to move; 3 plies, black is seat 2; black, seat 2, wins by resign"},
	{"resignation out of turn", record.SGF, "(;GM[11]SZ[5];B[b1];B[resign])",
		"hex 5 standard: black b1, white -, white to move; 2 plies, black is seat 1; white, seat 2, wins by resign"},
	{"resignation after the end", record.SGF, "(;GM[11]SZ[1];B[a1];W[resign])",
		"hex 1 standard: black a1, white -, white to move; 1 plies, black is seat 1; black, seat 1, wins by line"},
	{"two letters under GM", record.SGF, "(;GM[11]SZ[5];W[ba])",
		"hex 5 standard: black -, white b1, black to move; 1 plies, black is seat 2"},
	{"inverted", record.LittleGolem, "(;FF[4]EV[hex.1]PB[p]PW[q]SZ[5];W[ba];B[swap];W[cc])", mirrored},
	{"brackets in names", record.LittleGolem, `(;FF[4]EV[null]PB[[A]B[p];)\]PW[q;]]SZ[5];W[ba];B[swap];W[cc])`,
		mirrored},
	{"stepped back", record.HexWorld, "#5c1,b1:sc3,d2", mirrored},
	{"sides", record.HexWorld, "see <https://hexworld.org/board/#5r9nc1,b1:Sc3>.", exchanged},
	{"percent signs", record.HexWorld, "https://hexworld.org/board/#5c1%2Cb1%3Asc3", mirrored},
	{"pass and forfeit", record.HexWorld, "4x2c1,:pd2:fw",
		"hex 4x2 standard: black -, white d2, black to move; 3 plies, black is seat 1; black, seat 1, wins by resign"},
	{"empty", record.HexWorld, "#5c1", "hex 5 standard: black -, white -, black to move; 0 plies, black is seat 1"},
	{"bare", record.Trmph, "#5,c3b4d2",
		"hex 5 standard: black d2,c3, white b4, white to move; 3 plies, black is seat 1"},
	{"with a winner", record.Trmph, "http://www.trmph.com/hex/board#13,a13m1 2",
		"hex 13 standard: black a13, white m1, black to move; 2 plies, black is seat 1"},
	{"rounds", record.AbstractPlay, apHeader + `"moves":[["c3","pass"],[{"move":"b2"},null]]}`, opened},
	{"default size", record.AbstractPlay, `[{"header":{"game":{"name":"Unlur"}},"moves":[["h8"]]}]`,
		"unlur 8 standard: black h8, white -, white to move; 1 plies, black is seat 0"},
	{"resignation out of turn", record.AbstractPlay, apHeader + `"moves":[["c3","pass"],["b2","resign"]]}`,
		"unlur 3 standard: black c3, white b2, black to move; 4 plies, black is seat 2; black, seat 2, wins by resign"},
	{"state", record.AbstractPlay,
		`{"game":"unlur","variants":["size-3"],"stack":[{},{"lastmove":"c3"},{"lastmove":"pass"},{"lastmove":"b2"}]}`,
		opened},
	{"plain", record.MoveList, "unlur 3\nc3 pass b2", opened},
	{"rounds", record.MoveList, "Club night\nsize: 3\n1. C3 Pass\n\n2.b2 # a comment\n", opened},
	{"numbered", record.MoveList, "# unlur 3\n1) c3\n2) pass\n3) b2", opened},
	{"explorer", record.MoveList, "http://127.0.0.1:8080/#game=unlur&size=3&rules=standard&moves=c3,pass,b2,a1&ply=3",
		opened},
	{"explorer's set-up", record.MoveList, "#game=unlur&size=2&black=b2&white=c1&to_move=white", drawn},
	{"one line", record.MoveList, "hex 5: b1, swap, c3", mirrored},
	{"bare", record.Diagram, " O .\n. X .\n . .", drawn},
	{"fenced", record.Diagram, "```\n c o .\n\nb . x .\n a . .\n```", drawn},
	{"rules and turn", record.Diagram, "rules: no-foul\n O .\n. X .\n . .\nBlack to move",
		"unlur 2 no-foul: black b2, white c1, black to move; 0 plies, black is seat 1"},
	{"solve's output", record.Diagram, " c O *     unlur, size 2, rules standard\nb . X ?    black      b2\n a . . " +
		"    white      c1\n           to move    white\n           winner     black", drawn},
	{"drawn twice", record.Diagram,
		"unlur 2, white to move\nPath of black\n c O *\nb . X .\n a * .\nPath of white\n c O .\nb + X .\n a . .",
		drawn},
	{"two lines", record.HexWiki, "<hexboard size=\"2x2\"\n contents=\"R 1:a1 S b2\"/>",
		"hex 2 standard: black a1, white -, white to move; 0 plies, black is seat 2"},
	{"Benzene's", record.Diagram, "= \n  5f3a\n  a  b\n 1\\B  .\\1\n  2\\.  .\\2\n     a  b",
		"hex 2 standard: black a1, white -, white to move; 0 plies, black is seat 2"},
}

func TestFormats(t *testing.T) {
	utf16 := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	savedAs := map[string]func(string) string{
		"clean":  func(s string) string { return s },
		"BOM":    func(s string) string { return "\ufeff" + s },
		"UTF-16": utf16,
		"CRLF":   func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r\n") },
		"CR":     func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r") },
		"title":  func(s string) string { return "\nMy best games\n\n" + s + "\n\n" },
	}
	for _, s := range samples {
		for how, save := range savedAs {
			t.Run(fmt.Sprintf("%s/%s/%s", s.format, s.name, how), func(t *testing.T) {
				r, err := parse(save(s.text))
				if got := describe(r, err); got != s.want {
					t.Fatalf("\n got %s\nwant %s", got, s.want)
				}
				if r.Format != s.format {
					t.Errorf("read as %s", r.Format)
				}
			})
		}
	}
}

func TestPlayers(t *testing.T) {
	for text, want := range map[string]string{
		`(;FF[4]EV[null]PB[[x] p\]PW[q;]]SZ[5]RE[W];W[aa])`:               `[x] p\|q;]|2`,
		`(;GM[11]PB[p\]\\]PW[[x] q]RE[B+R];B[a1];W[swap-sides])`:          `p]\|[x] q|1`,
		"(;GM[11]PB[Ren\xe9]PW[a\x1bb]RE[W+];W[a1])":                      "a b|René|1",
		apHeader + `"moves":[["c3","pass"],["timeout"]]}`:                 "p|q|2",
		`(;GM[11]PB[p]SZ[5]PW[q]RE[Void];B[a1];W[swap-pieces];B[resign])`: "p|q|0",
	} {
		r, err := parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := fmt.Sprintf("%s|%s|%s", r.Players[0], r.Players[1], r.Winner); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range [][2]string{
		{" \n", "the input is empty"},
		{"Dear all, see you soon", "there is no record"},
		{"\x00\x01c3", "there is no record"},
		{"size\tmoves\n3\tc3 pass", "this is a table"},
		{"(;GM[1]SZ[9];B[aa])", "GM[1] is not Hex"},
		{"(;FF[4]EV[twixt.ld]SZ[12];W[aa])", "not one of Hex"},
		{"(;FF[4]EV[null]SZ[4]SO[littlegolem.net];W[E1])", "is not Hex"},
		{"(;GM[11]SZ[20])", "out of range"},
		{"(;GM[11]SZ[3]\n;B[a1]\n;W[d1])", "line 3: move 2: cell d1 is off the board"},
		{"(;GM[11]SZ[3];B[a1];W[a1])", "move 2 (a1): cell a1 is already taken"},
		{"(;GM[11]SZ[3]PL[x])", "PL[x] names no colour"},
		{"(;GM[11]SZ[3];B[a1]", "cut short"},
		{"(;GM[11]\r\n;B[a1]\r\n!)", `line 3: unexpected "!"`},
		{"(;GM[11])(;GM[11])", "more than one record"},
		{strings.Repeat("(;", record.MaxDepth+1), "1000 levels"},
		{`{"a":` + strings.Repeat("[", record.MaxDepth), "1000 levels"},
		{"(;GM[11]C[" + strings.Repeat("x", record.MaxBytes) + "])", "4 MiB"},
		{"#5c1," + strings.Repeat(":p", record.MaxSteps+1), "4096 moves"},
		{"#5c1,a1:x", `move 2: ":x" is none of`},
		{"#5c1,a1,b1,c1", "one comma too many"},
		{"#5x4c1,a1:s", "oblong"},
		{"https://hexworld.org/board/", "holds no game"},
		{`{"header":{"game":{"name":"Havannah"}},"moves":[]}`, `AbstractPlay record is of "Havannah"`},
		{`{"header":{"game":{"name":"Unlur","variants":["misere"]}},"moves":[]}`, "unknown variant"},
		{`{"winner":"black"}`, "not an AbstractPlay record"},
		{apHeader + "\n\"moves\":[[c3]]}", "line 2: bad JSON"},
		{"c3 pass", "does not say its size"},
		{"unlur 3\nc3\npas\nb2", `line 3: move 2: "pas" is not a cell`},
		{"unlur 3\ncc3 pass b2", `move 1: "cc3" is not a cell`},
		{"unlur 3\nc3 pass\nresing\nb2", `line 3: "resing" stands between moves`},
		{"unlur 3\nxx c3 yy\npass", `"xx" is not a cell`},
		{"hex 3, white to move\nb2", "starts with Black"},
		{"1 X . O\n2 . . .\n3 . foo .", "line 3: cell b3 shows a word"},
		{"unlur 3\na1", "on the border"},
		{" . .\n. Z .\n . .", "line 2: cell b2 shows 'Z'"},
		{" . .\n. . .\n . . .", "line 3: the row has 3 cells, where 2 belong"},
		{"  . . .\n . . . .\n. . . . .", "has 3 rows"},
		{"1 . .\n3 . .", "numbered 3"},
		{"unlur 3\n . .\n. . .\n . .", "the heading says unlur 3, but the diagram shows unlur 2"},
	} {
		if got := describe(parse(c[0])); !strings.HasPrefix(got, "error") || !strings.Contains(got, c[1]) {
			t.Errorf("%.60q\n got %s\nwant an error with %q", c[0], got, c[1])
		}
	}
}

func TestOneBadRecordLeavesTheRest(t *testing.T) {
	const golem = "(;FF[4]EV[null]PB[p]PW[q]SZ[5];W[ba];B[swap];W[cc])"
	ap := apHeader + `"moves":[["c3","pass"],["b2"]]}`
	type bulk struct{ good, bad string }
	cases := []bulk{
		{golem, "(;FF[4]SZ[5];W[zz])"},
		{golem, "(;FF[4]C[" + strings.Repeat("x", 2*record.MaxBytes) + "])"},
		{golem, strings.Repeat("(;", 2*record.MaxDepth)},
		{golem, golem[1:]},
		{golem, "not a game"},
		{ap, "not a game"},
		{"#5,c3b4", "not a game"},
		{"#5,c3b4", "#5,c3b"},
		{"#5,c3b4", "https://example.org/5"},
		{"1. c3 pass 2. b2", "1. c3 pass 2. z9"},
		{"c3 pass b2", "c3 pass c3"},
		{"unlur 3: c3", "unlur 99: c3"},
		{"1 X .\n2 . .", "1 X .\n2 . . ."},
	}
	for n := 2; n < len(golem); n++ {
		cases = append(cases, bulk{golem, golem[:n]})
	}
	for n := 1; n < len(ap); n++ {
		cases = append(cases, bulk{ap, ap[:n]})
	}
	defaults := record.Defaults{Size: "3"}
	for _, c := range cases {
		good := describe(record.Parse(c.good, defaults))
		var got []string
		for r, err := range record.Read(strings.NewReader(c.good+"\n"+c.bad+"\n"+c.good+"\n"), defaults) {
			text, _, _ := strings.Cut(describe(r, err), "error: ")
			got = append(got, text)
		}
		if diff := cmp.Diff([]string{good, "", good}, got); diff != "" || strings.HasPrefix(good, "error") {
			t.Errorf("with %.200q in the middle:\n%s", c.bad, diff)
		}
	}
}

func TestAFileLongerThanTheWindow(t *testing.T) {
	one := "(;GM[11]SZ[5]C[" + strings.Repeat("x", 50_000) + "]\r\n;B[b1];W[swap-pieces];B[c3])\r\n"
	total, n := 2*record.MaxBytes/len(one), 0
	for r, err := range record.Read(strings.NewReader(strings.Repeat(one, total)), record.Defaults{}) {
		if got := describe(r, err); got != mirrored || r.Line != 2*n+1 {
			t.Fatalf("record %d: %s: %+v", n+1, got, r)
		}
		n++
	}
	if n != total {
		t.Errorf("read %d of %d records", n, total)
	}
}

func TestAFailedReadIsReported(t *testing.T) {
	broken := errors.New("disk on fire")
	var last error
	for _, err := range record.Read(io.MultiReader(strings.NewReader("#5,c3\n"), iotest.ErrReader(broken)),
		record.Defaults{}) {
		last = err
	}
	if !errors.Is(last, broken) {
		t.Errorf("the last error is %v", last)
	}
}

func TestTruncate(t *testing.T) {
	r, err := parse("(;GM[11]SZ[3];AB[a1]PL[W];W[b1];AE[a1];W[c1];B[c1])")
	if err != nil {
		t.Fatal(err)
	}
	for ply, want := range []string{"black a1, white -, white to", "black -, white b1, white to",
		"black -, white b1,c1, black to", "already taken", "no ply 4"} {
		if got := describe(r.Truncate(ply)); !strings.Contains(got, want) {
			t.Errorf("ply %d: got %s, want %s", ply, got, want)
		}
	}
}

func TestIsLink(t *testing.T) {
	for text, want := range map[string]bool{"#5,c3": true, "5c1,b1:s": true, "https://example.org": false,
		"game.sgf": false, "5": false, "-": false, "#notes#": false} {
		if record.IsLink(text) != want {
			t.Errorf("IsLink(%q) is not %v", text, want)
		}
	}
}

func TestExplorerLinkHoldsPlayersAndResult(t *testing.T) {
	const link = "http://127.0.0.1:8080/#game=hex&size=5&moves=a1,b2,c3&seat_2=Ann"
	r, err := record.Parse(link+"&winner=2", record.Defaults{})
	if err != nil || r.Winner != game.SecondSeat || r.Players != [2]string{"", "Ann"} || r.Plies() != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
	for seat, winner := range map[string]game.Seat{"1": game.SecondSeat, "2": game.FirstSeat} {
		r, err := record.Parse(link+"&resigned="+seat, record.Defaults{})
		if err != nil {
			t.Fatal(err)
		}
		if g, err := r.Game(); err != nil || g.WinnerSeat() != winner {
			t.Errorf("seat %s resigned: the winner is seat %s, error %v", seat, g.WinnerSeat(), err)
		}
	}
	if _, err := record.Parse(link+"&winner=white", record.Defaults{}); err == nil {
		t.Error("a colour was taken for a seat")
	}
}
