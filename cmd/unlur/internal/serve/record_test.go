package serve

import (
	"encoding/xml"
	"net/url"
	"strings"
	"testing"

	"unlur/internal/draw"
)

func TestRecordsBecomeLinks(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		text string
		want link
		note string
	}{
		{"\ufeff1. C3\r\n2. pass\r\n3. b2\r\n", link{Game: "unlur", Size: "3", Moves: "c3,pass,b2"}, ""},
		{
			"https://hexworld.org/board/#5c1,b1:sc3,d2",
			link{Game: "hex", Size: "5", Swap: true, Moves: "b1,swap-pieces,c3,d2", Ply: "3"}, "",
		},
		{
			"(;GM[11]SZ[4:3]PB[Ann];AB[a1]PL[W];W[b2])",
			link{Game: "hex", Size: "4x3", Black: "a1", ToMove: "white", Moves: "b2", Seat2: "Ann"}, "Ann",
		},
		{
			"(;GM[11]SZ[4];B[a1];B[b2];W[c3])",
			link{Game: "hex", Size: "4", Black: "a1", ToMove: "black", Moves: "b2,c3"}, "after its move 1",
		},
		{
			"(;GM[11]SZ[4];B[a1];W[b2];AB[c3]PL[W])",
			link{Game: "hex", Size: "4", Black: "a1,c3", White: "b2", ToMove: "white"}, "after its move 2",
		},
		{
			"https://hexworld.org/board/#5c1,b1c3,d2:pe4a1", link{Game: "hex", Size: "5", Moves: "b1,c3,d2", Ply: "2"},
			"left out, since it edits the board or skips a turn there: pass e4 a1",
		},
		{
			"(;GM[11]SZ[4]PB[one]PW[two];B[a1];W[b2];B[pass];W[c3])", link{Game: "hex", Size: "4", Black: "a1",
				White: "b2", ToMove: "white", Moves: "c3", Seat1: "two", Seat2: "one"}, "Seat 1 is two",
		},
		{
			"(;GM[11]SZ[4];B[a1](;W[b2])(;W[c3]))",
			link{Game: "hex", Size: "4", Moves: "a1,b2"}, "1 side variation left out",
		},
		{"(;GM[11]SZ[4];B[a1];B[resign])", link{Game: "hex", Size: "4", Moves: "a1", Resigned: 1}, ""},
		{"(;GM[11]SZ[4]RE[B+];B[a1];W[resign])", link{Game: "hex", Size: "4", Moves: "a1,resign"}, ""},
		{"(;GM[11]SZ[4]RE[W];B[a1];W[b2])", link{Game: "hex", Size: "4", Moves: "a1,b2", Winner: 2}, ""},
		{
			"(;GM[11]SZ[4]RE[W+];B[a1];B[b2])",
			link{Game: "hex", Size: "4", Black: "a1", ToMove: "black", Moves: "b2", Winner: 2}, "",
		},
		{
			"(;GM[11]SZ[4]RE[W+];B[a1];W[b2];W[c3])",
			link{Game: "hex", Size: "4", Black: "a1", White: "b2", ToMove: "white", Moves: "c3", Winner: 1}, "",
		},
		{"(;GM[11]SZ[2];B[a1];W[b1];B[a2];W[resign])", link{Game: "hex", Size: "2", Moves: "a1,b1,a2"}, ""},
		{"(;GM[11]SZ[2]RE[W+];B[a1];W[b1];B[a2])", link{Game: "hex", Size: "2", Moves: "a1,b1,a2"}, "another winner"},
		{"c3 b2 resign-out-of-turn", link{Game: "unlur", Size: "3", Moves: "c3,b2", Resigned: 2}, ""},
		{"(;GM[11]SZ[4];B[a1])(;GM[11]SZ[5])", link{Game: "hex", Size: "4", Moves: "a1"}, ""},
	} {
		c.want.Rules = "standard"
		if got := answer[openedRecords](s, "POST", "/api/record?", c.text); got.Link != c.want ||
			!strings.Contains(got.Note, c.note) {
			t.Errorf("%q: got %+v, want %+v with %q", c.text, got, c.want, c.note)
		}
	}
}

func TestEveryGameOfADownloadIsListed(t *testing.T) {
	const text = `[{"header": {"game": {"name": "Unlur"}}, "moves": [["z9"]]},
		{"header": {"game": {"name": "Amazons"}}, "moves": []},
		{"header": {"game": {"name": "Unlur"}, "players": [{"name": "Ann", "result": 0}, {"name": "Bo", "result": 1}]},
		 "moves": [["c3"]]},
		{"header": {"game": {"name": "Hex"}}, "moves": []}]`
	got := answer[openedRecords](start(t), "POST", "/api/record?", text)
	if len(got.Games) != 3 || !strings.Contains(got.Games[0].Error, "z9") || got.Link != got.Games[1].Link {
		t.Fatalf("got %+v", got)
	}
	if g := got.Games[1]; g.Number != 3 || !strings.HasPrefix(g.Title, "Ann v Bo") ||
		!strings.HasSuffix(g.Title, "won by Bo") {
		t.Errorf("got %+v", g)
	}
	for _, want := range []string{"choose from: 2", "Bad records: 1", "skipped: 1"} {
		if !strings.Contains(got.Summary, want) {
			t.Errorf("no %q in %q", want, got.Summary)
		}
	}
}

func TestPlayersKeepTheirColoursWhenSeatsAreRenumbered(t *testing.T) {
	s := start(t)
	k := answer[openedRecords](s, "POST", "/api/record?",
		"(;FF[4]GM[11]SZ[3]PB[one]PW[two];B[b1];W[a1];B[pass];W[a2];B[b2];W[c1];B[b3])").Link
	q := url.Values{
		"game": {k.Game}, "size": {k.Size}, "black": {k.Black}, "white": {k.White}, "to_move": {k.ToMove},
		"moves": {k.Moves}, "seat_1": {k.Seat1}, "seat_2": {k.Seat2},
	}
	got, want := get[view](s, "/api/position?"+q.Encode()).Status, "Black (seat 2, one) wins with a line"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExportHasBarsTheLastMoveAndCaveats(t *testing.T) {
	s := start(t)
	export := func(query string) string {
		_, svg := s.text("POST", "/api/picture?seconds=300&"+query, "")
		return svg
	}
	plain, bonded := export("moves=c3,c2"), export("moves=c3,c2&chains=true")
	shapes := func(svg string) int { return strings.Count(svg, "<poly") + strings.Count(svg, "<path") }
	if shapes(bonded) <= shapes(plain) {
		t.Errorf("no bar between the stones of a chain in %s", bonded)
	}
	setUp, played := export("black=c3"), export("moves=c3,pass,c2&ply=1")
	if strings.Count(played, "<circle") != strings.Count(setUp, "<circle")+2 {
		t.Errorf("no ring on the last move, and in the legend, in %s", played)
	}
	if svg := export("moves=c3&colour=black"); !strings.Contains(svg, "ends now.") ||
		strings.Contains(svg, draw.Blue.String()) {
		t.Errorf("want the caveat, and no fill that the page lacks, in %s", svg)
	}
	if svg := export("white=a2,b2,c3,d3,e2"); strings.Count(svg, draw.Yellow.String()) != 5+1 {
		t.Errorf("want the five cells of the line marked, and a key, in %s", svg)
	}
}

func TestExportShowsWhatThePageShows(t *testing.T) {
	s := start(t)
	const path = "/api/picture?black=c1,c2,c3,c4&to_move=white&moves=a1&chains=true&numbers=true"
	const values = `[{"move": "e1", "result": "win"}, {"move": "e2", "result": "<b>", "estimate": {"chance": 1}}]`
	_, svg := s.text("POST", path, values)
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(svg), &picture); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"|Black (seat 2) to move|", "B|1|", "|foul|", "|win|", "|~99%|", "|proved win for the mover|",
		"|A|the chain that a stone belongs to|", "|1|the move that placed a stone|",
	} {
		if texts := strings.Join(picture.Texts, "|"); !strings.Contains(texts, want) {
			t.Errorf("no %s in %s", want, texts)
		}
	}
	if _, tikz := s.text("POST", path+"&format=tikz", values); !strings.Contains(tikz, `{$\sim$99\%}`) {
		t.Errorf("no estimate in %s", tikz)
	}
}
