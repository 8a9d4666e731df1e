package record_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"unlur/game"
	"unlur/game/record"
)

// account tells what a text holds, a record at a time: its position and notes, or its error.
func account(text string) []string {
	var all []string
	for r, err := range record.Read(strings.NewReader(text), record.Defaults{Kind: game.Hex, Size: "5"}) {
		told := describe(r, err)
		if err == nil && r.Notes != nil {
			told += "; note: " + strings.Join(r.Notes, "; ")
		}
		all = append(all, told)
	}
	return all
}

// expect checks that each text has as many records as it has wants, and that each
// record's account holds its want. An error or a note must be asked for.
func expect(t *testing.T, cases [][]string) {
	t.Helper()
	for _, c := range cases {
		for _, end := range []string{"\n", "\r\n"} {
			got, want := account(strings.ReplaceAll(c[0], "\n", end)), c[1:]
			good := len(got) == len(want)
			for i := 0; good && i < len(got); i++ {
				for part := range strings.SplitSeq(want[i], " … ") {
					good = good && strings.Contains(got[i], part)
				}
				for _, mark := range []string{"error:", "note:"} {
					good = good && strings.Contains(got[i], mark) == strings.Contains(want[i], mark)
				}
			}
			if !good {
				t.Errorf("%q\n got %q\nwant %q", c[0], got, want)
				break
			}
		}
	}
}

func TestTextAroundRecords(t *testing.T) {
	const one, json = "(;GM[11]SZ[3];B[b2])", apHeader + `"moves":[["c3"]]}`
	expect(t, [][]string{
		{one + ";W[a1];B[b1])", "error: … goes on after a closing )"},
		{one + "\nW[a1])\n" + one, "error: … goes on after", "1 plies"},
		{"(;GM[11]SZ[3];B[b2](;W[a1]);B[b1])", "error: … goes on after"},
		{one + "\n" + one[1:] + "\n", "1 plies", "error: line 2 … part of no record"},
		{one[1:] + "\n" + one, "error: line 1 … part of no record", "1 plies"},
		{one + " " + one[1:] + " " + one, "1 plies", "error: … part of no record", "1 plies"},
		{"b2 a1 c3\n" + one, "error: line 1", "1 plies"},
		{one + "\n#5,c3b4\n", "1 plies", "error: line 2"},
		{json + "\n" + one, "1 plies", "error: line 2"},
		{"```sgf\n" + one + "\n```\n# the end", "1 plies"},
		{"Round [2]\n1. " + one + "\n2. " + one, "1 plies", "1 plies"},
		{one + "\n\nKind regards", `1 plies … note: "Kind regards" on line 3 is left out`},
		{"[\n" + json + ",\n" + json + "\n]\n", "1 plies", "1 plies"},
		{"X . .\n . . .\n  . . .\n1. b2 c3", `black a1 … note: "1. b2 c3" is left out`},
		{"b2 c3\nX . .\n . . .\n  . . .", `black a1 … note: "b2 c3" on line 1`},
	})
}

func TestSGFAccountsForItsProperties(t *testing.T) {
	expect(t, [][]string{
		{"(;GM[11]SZ[3];B[b2](;W[a1](;B[c1])(;B[c2]))(;W[c3]))", "3 plies … note: … 2 side variations"},
		{"(;GM[11];SZ[3];B[b2])", "hex 3"},
		{"(;GM[11]SZ[3];B[b2];SZ[4])", "error: … both SZ[3] and SZ[4]"},
		{"(;GM[11]SZ[3];B[b2][a1])", "error: … more than one value"},
		{"(;GM[11]SZ[3];B[b2]C[good;W[a1];B[b1])", "error: … runs on"},
		{"(;GM[11]PB[one SZ[3];B[b2])", "error: … runs on"},
		{"(;GM[11]SZ[3]PB[one]!;B[b2];W[a1])", `error: … unexpected "!"`},
		{"(;GM[11]SZ[3]RU[misere];B[b2])", "error: … unknown rule set"},
		{"(;GM[11]SZ[3]RU[Swap rule];B[b2])", "1 plies"},
		{"(;GM[11]SZ[3]RU[taxNONE];B[b2])", "1 plies"},

		{"(;FF[4]AP[go:1]SZ[3]KM[6.5];B[bb];W[ba])", "error: … a game of Go"},
		{"(;FF[4]SZ[9];B[bb];W[ba])", "error: … a game of Go"},
		{"(;FF[4]SZ[9]HA[2]AB[cc][gg];W[ba])", "error: … a game of Go"},
		{"(;FF[4]EV[null]SZ[9]KM[6.5]SO[littlegolem.net];B[bb])", "error: … a game of Go"},
		{"(;FF[4]SZ[9])", "error: … a game of Go"},
		{"(;FF[4]SZ[3];B[b2])", "black b2"},
		{"(;FF[4]EV[hex.ch.1]SZ[3];B[ba])", "black b1"},

		// The second byte of each of these characters is a backslash or a bracket.
		{"(;GM[11]CA[Shift_JIS]SZ[3];B[b2]C[\x94\x5c];W[a1];B[b1])", "3 plies"},
		{"(;GM[11]SZ[3]CA[Big5];B[b2]C[\xb3\x5c\xa4\x5d];W[a1];B[b1])", "3 plies"},
		{"(;GM[11]CA[Shift_JIS]SZ[3];B[b2]C[能];W[a1];B[b1])", "3 plies"},
		{"(;GM[11]SZ[3];B[b2]C[\x94\x5c];W[a1];B[b1])", "error: … CA does not name"},
		{"(;GM[11]CA[Klingon]SZ[3];B[b2]C[\x94])", "error: … unknown character set"},
	})
}

func TestPlayAfterTheEndOfHex(t *testing.T) {
	const won = "5 plies … black, seat 1, wins by line; note: the game ends at move 5"
	expect(t, [][]string{
		{"(;GM[11]SZ[3];B[b2];W[a1];B[b1];W[a2];B[b3];W[c3])", won + " … 1 move left out"},
		{"(;GM[11]SZ[3];B[b2];W[a1];B[b1];W[a2];B[b3];B[c3];W[pass])", won + " … 2 moves"},
		{"#3c1,b2a1b1a2b3c3,c2", won},
		{"#3c1,b2a1,b1a2b3c3", "2 plies … note:"},
		{"#3,b2a1b1a2b3b3", "error: … already ended"},
		{"unlur 2: b2 pass a1 b1 a2 b3 c1", "error: … already ended"},
	})
}

func TestLinksInText(t *testing.T) {
	const link, two = "https://hexworld.org/board/#5c1,b1c3", "black b1, white c3"
	for _, form := range []string{"[round 2](%s), with thanks", "[%s](%[1]s)", "**%s**!", "see %s?",
		`<a href="%s">it</a>`, "[url=%s]it[/url]", "“%s”", "|%s|won|", "%s;1", "%s—a win"} {
		expect(t, [][]string{{fmt.Sprintf(form, link), two}})
	}
	expect(t, [][]string{
		{"```txt\n" + link + "\n,,\n```", two},
		{"a1, then " + link, two + " … note:"},
		{link + " d2 e4", "error: … stand outside the link"},
		{link + " and then d2 wins", two + " … note:"},
		{link + " or #5c1,a1 https://trmph.com/hex/board#5,a1", two + " … note: a line holds one link"},
		{link + "\n#5c1;b1c3\n", two, "error: line 2"},
		{"https://hexworld.org/board/#5b1c3", "error: … size belongs"},
		{"https://hexworld.org/board/#c1,k11", "hex 11"},
		{"https://trmph.com/hex/board#5,b1b1c3", "black c3, white b1, white to move; 3 plies"},
		{"https://hexworld.org/board/#5c1,b1b1", "error: … already taken"},
		{"(http://localhost:1/#game=unlur&amp;size=3&amp;swap=1&amp;moves=c3,pass).", "2 plies"},
		{"#game=unlur&size=3&rule=no-foul&moves=c3", `error: … unknown parameter "rule"`},
		{"#game=unlur&size=3&moves=c3&moves=b2", "error: … twice"},
	})
}

func TestAbstractPlayVariants(t *testing.T) {
	const players = `"players":[{"name":"p","result":1},{"name":"q","result":0}]`
	expect(t, [][]string{
		{`{"game":"hex","variants":["size-11"],"stack":[{},{"lastmove":"c3"}]}`, "hex 11 standard: black c3"},
		{`{"header":{"game":{"name":"Hex"},"pied":true,` + players + `},"moves":[["c3","d4"],["e5","resign"]]}`,
			"hex 13 standard: black c3,e5, white d4 … black, seat 2, wins by resign"},
		{`{"header":{"game":{"name":"Unlur","variants":["Large board"]}},"moves":[]}`, "error: … unknown variant"},
		{`{"header":{"game":{"name":"Unlur","variants":["size-6","size-10"]}},"moves":[]}`, "error: … contradicts"},
		{apHeader + `"moves":[["c3",""],["pass"]]}`, "error: … move 2"},
		{apHeader + `"moves":[["c3","draw"]]}`, "1 plies … note:"},
	})
	for _, other := range []string{
		`{"header":{"game":{"name":"Chase"}},"moves":[[1,[2]]]}`, `{"game":"loa","stack":[{}]}`,
		"(;FF[4]EV[twixt.ld]SZ[12];W[aa])",
	} {
		if _, err := parse(other); !errors.Is(err, record.ErrOtherGame) {
			t.Errorf("%s: got %v", other, err)
		}
	}
}

func TestHeadingsNameTheRules(t *testing.T) {
	var cases [][]string
	for want, headings := range map[string][]string{
		"unlur 2 no-foul": {
			"unlur 2 no foul", "Unlur 2, No Foul", "unlur 2 (no_foul)", "unlur 2 nofoul", "# unlur 2 no–foul",
			"unlur-2 no-foul rules", "unlur 2\nRule set: no foul", "No foul\nunlur 2", "Unlur 2 no-foul final",
			"Game: Unlur; SIZE = 2; Variant: no-foul", "A trap under no-foul\nunlur 2 no-foul",
		},
		"unlur 2 standard": {
			"How to play\nunlur 2", "Club night: unlur 2", "unlur 2\n# rules of thumb", "My unlur 2 games\nunlur 2",
		},
		"unlur 2 standard … note: the comment … may name": {
			"unlur 2\n# a standard trap under no-foul", "unlur 2\n# rules: mine", "# unlur 2 misere\nunlur 2",
		},
		"error: line 1: … may name a rule set": {
			"unlur 2 misere", "unlur 2 sudden death", "unlur 2 nofool", "unlur 2, without fouls", "Unlur 2 final",
			"2002 rules\nunlur 2",
		},
		`error: line 2: … write "rules: `:   {"unlur 2\nNo fouls", "unlur 2\nWe played with an open border today"},
		"error: line 2: … unknown rule set": {"unlur 2\nrules: tournament"},
		"error: line 2: … unknown size":     {"unlur\nsize: two"},
		"error: line 2: … unknown game":     {"size: 2\ngame: havannah"},
		"error: line 2: … given as both":    {"unlur 2 standard\nrules: no-foul"},
	} {
		for _, h := range headings {
			cases = append(cases, []string{h + "\nb2 pass", want}, []string{h + "\n . .\n. X .\n . .", want})
		}
	}
	expect(t, append(cases,
		[]string{"unlur 2\nb2 pass # no foul", "unlur 2 standard … note: the comment"},
		[]string{"Hex 4 x 3\nb2", "hex 4x3"},
		[]string{"7×7 Hex\nb2", "hex 7"},
		[]string{"unlur: a message\n\nhex 2\nX .\n . .", "hex 2"},
		[]string{"My unlur 5 game\nb2", "error: line 1: … may name the game"},
		// A heading between two games is the second one's.
		[]string{"unlur 2\n1. b2 pass\nNo foul\nunlur 2\n1. b2", "unlur 2 standard", "unlur 2 no-foul"},
		[]string{"1. b2 a1\nWe played unlur 3\n1. b2", "hex 5", "error: line 2"},
	))
}

func TestCaptionsNameTheMover(t *testing.T) {
	const board = "X O .\n . . .\n  . . ."
	var cases [][]string
	for _, words := range []string{
		"Next player: White", "White's turn", "Turn: W", "O to play", "side to move = white", "Blue to move and win",
		"Problem 3: White to play", "to_move: white", "Next: white (O)",
	} {
		cases = append(cases, []string{words + "\n" + board, "white to move"},
			[]string{board + "\n\n" + words, "white to move"})
	}
	for _, words := range []string{
		"Green to move", "Next player: 2", "to move: ?", "Turn: second", "Next: purple", "White moves next",
		"It is White to go.",
	} {
		cases = append(cases, []string{board + "\n" + words, "error: line 4: … colour to move"})
	}
	kataHex := func(next string) string {
		return "MoveNum: 3 HASH: 00\n  A B C \n 1 X1O2X3\n  2 . . .\n   3 . . .\n\nNext player: " + next + "\n"
	}
	expect(t, append(cases,
		[]string{kataHex("Black") + kataHex("White"), "black a1,c1, white b1, black to move", "white to move"},
		[]string{board + "\nBlack to move\nWhite to move", "error: line 5: … given as both"},
		[]string{"It is Black to go.\n" + board, "black to move … note: … by default"},
		[]string{board + "\nWeiß am Zug", "black to move … note: … by default"},
		[]string{"Player: White\n" + board, "black to move … note: … by default"},
		[]string{"A puzzle\n" + board + "\n   a b c", "black to move"},
		[]string{board + "\n\nWhite to move\n" + board, "black to move", "white to move"},
		[]string{board + "\nWhite to move\n\n" + board, "white to move", "black to move"},
		[]string{" . .\n. X .\n . .\nRed to move", "error: … unknown colour"},
	))
}

func TestDiagramsKeepEveryRow(t *testing.T) {
	expect(t, [][]string{
		{"1 X . .\n2 . . .\n3 R R R", "error: line 3 … shows 'R'"},
		{"R R R\n X . .\n  . . .", "error: line 1 … shows 'R'"},
		{"1 X . 1 . .\n 2 . . 2 . O", "error: … gap"},
		{"X .     . .\n . .     . O", "error: … gap"},
		{"  X . .\n . . .\n. . .", "error: … leans to the left"},
		{"- - -\nX . .\n . . .\n- - -", "hex 3x2"},
		{"  Side 1\n       1 2 3\n      / / / 4\n  A- . X . / 5\nSide 6 B- . X . . /  Side 2\nC- . . O . .\n D- . . " +
			". .\n  E- . . .\n  Side 4",
			"unlur 3 standard: black d2,e2, white c3 … note: pbmserv"},
	})
}

func TestHexWiki(t *testing.T) {
	const tag = `<hexboard size="2x3" contents="R a1 B c2"/>`
	expect(t, [][]string{
		{tag, "hex 3x2 standard: black a1, white c2, black to move"},
		{`<hexboard size="3x3" contents="B 1:a1 R 2:b1"/>`, "white to move"},
		{"== Puzzle ==\nBlue to move:\n" + tag + "\nAnd now:\n<hex>R2 C2 Vb1</hex>", "hex 3x2 … white to move",
			"hex 2 standard: black b1"},
		{tag + "\nBlue to move\n" + tag, "white to move", "black to move"},
		{`<hexboard size="3x4" edges="bottom" contents="R c1"/>`, "error: … template"},
		{`<hexboard size="3x4" visible="-a1" contents="R c1"/>`, "error: … template"},
		{"\n<hexboard size=\"3x3\" contents=\"R d1\"/>\n" + tag, "error: line 2 … off the board", "black a1"},
	})
}

func TestMoveListsPlayOnlyTheGame(t *testing.T) {
	const three = "black b1,b2, white a1, white to move; 3 plies"
	expect(t, [][]string{
		{"1. b2 a1 (2... c1) 2. b1", three + ` … note: "(2... c1)" is left out`},
		{"1. b2 a1\n(1. c1 (1... c2) a1)\n2. b1", three + " … note:"},
		{"b2 {or c1} a1 b1", three + " … note:"},
		{"b2 a1\nBetter: c1 c2\nb1", three + " … note:"},
		{"b2 a1 b1\nand here c1 would have won", three + " … note:"},
		{"b2 a1 b1\nresing", three + " … note:"},
		{"b2 a1 (c1) b1", "error: … brackets"},
		{"b2 a1 (2. c1\nc2) b1", "error: … does not close"},
		{`["b2", "a1", "b1"]`, three},
		{"(1) b2 (2) a1 (3) b1", three},
		{"b2a1b1", three},
		{"b2a1b1\nB2A1B1", three, three},
		{"b2 0:35 a1 1:02 b1 1-0", three},
		{"17 b2 a1 b1", three},
		{"1. b2\n1... a1\n2. b1", three},
		{"Black: b2\nWhite: a1\nBlack: b1\nWhite to move", three},
		{"1. b2 a1 2. b1 c1 4. c2", "error: … has the number 4"},
		{"1. b2 2. b1 c1 3. c2", "error: … has the number 3"},
		{"1... b2 2. a1", "error: … starts with Black"},
		{"White: b2\nBlack: a1", "error: … move 1 is given to white"},
		{"Black: b2 b1\nWhite: a1", "error: … move 2 is given to black"},
		{"b2 a1\nWhite to move", "error: … move 3 is given to white"},
		{"Black: b2\nBlack: resign", "white, seat 2, wins by resign"},
	})
}

func TestNamesEndAtTheirBracket(t *testing.T) {
	for text, want := range map[string][2]string{
		"(;FF[4]PB[one]HA[0]PW[two]KM[0]GM[11]SZ[3];B[b2])":    {"one", "two"},
		"(;FF[4]EV[null]PB[one]OT[5]PW[two]XY[0]SZ[3];W[bb])":  {"one", "two"},
		"(;GM[11]PB[one]PlayerWhite[two] sz [3];B[b2])":        {"one", "two"},
		"(;GM[11];PB[one]PW[two];B[b2])":                       {"one", "two"},
		`(;PB[a\]b]PW[[c]d[e]]GM[11];B[b2])`:                   {"a]b", "[c]d[e]"},
		"(;PB[\x94\x5c]PW[two]GM[11]CA[SJIS];B[b2])":           {"能", "two"},
		"(;GM[11]CA[windows-1251]PB[\xdf\xed]PW[two];B[b2])\n": {"Ян", "two"},
	} {
		r, err := parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if diff := cmp.Diff(want, r.Players); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}
