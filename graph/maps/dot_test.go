package maps

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const square = `graph {
	a [side="north,west"]; b [side="north,east"]
	c [side="south,west"]; d [side="south,east"]
	a -- b -- d -- c -- a
}`

func TestSpellingsOfOneGraph(t *testing.T) {
	want := &Graph{
		names: []string{"a", "b", "c", "d"}, around: [MaxVertices]mask{0b0110, 0b1001, 0b1001, 0b0110},
		ends: [2][2]mask{{0b0011, 0b1100}, {0b0101, 0b1010}},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(square)
	for _, text := range []string{
		square, utf16,
		"\ufeff" + strings.ReplaceAll(square, "\n", "\r\n"),
		"// caf\xe9\r" + strings.ReplaceAll(square, "\n", "\r") + "// the end",
		`strict graph "x" { Top -- {a, b}; BOTTOM -- {c; d}; {a c} -- left; right -- b; "right" -- "d"; ` +
			`top -- left; {a d} -- {b c}; a -- a; b:n -- a }`,
		`graph { node [shape=box, Side=North]; a [side="left top"]; b [side="top; east"]; ` +
			`{ node [side="south,west"]; c } d [side="south east"]; subgraph s {a d}; subgraph s {} -- {b c} }`,
		// Angle brackets and + spell the same names, in every place.
		`graph "x" + "y" { <north> -- {a <b>}; "so" + "uth" -- {c d}; west -- {<a> c}; east -- {b d}; ` +
			`<a> -- b -- "" + <d> -- c -- a [label=<<b><i>a -- d</i></b>>] }`,
		"graph { a [\"si\" + \"de\"=\"nor\" + \"th,we\\\nst\"]; b [side=<north,east>]; c, d [side=south]; " +
			"c [side=\"south west\"] d [side=\"south east\"] a, d -- b, c }",
		// Lists of nodes stand wherever a node does, and keywords have any case.
		`gRaPh { north -- a, b; c:s, d:s:w -- south; { rank=same; a, c } -- west; b, d -- east; ` +
			`SUBgraph { a, d -- b, c } }`,
		// A subgraph that is opened again keeps its own default, and otherwise has that of its parent.
		`graph { subgraph s { node [side="north,east"]; a [side="north,west"] } subgraph t {} subgraph <s> { b }
			node [side="south,west"]; subgraph t { c } node [side="south,east"]; { subgraph s { d } } {a d} -- {b c} }`,
		// One name in two parents is two subgraphs.
		`graph { subgraph s { a } north -- {a b}; south -- {c d}; west -- {a c}; east -- {b d}; ` +
			`{ subgraph s { b c } -- {a d} } }`,
		"graph {\u2003" + strings.Repeat("{", MaxNesting) + strings.Repeat("}", MaxNesting) + square[len("graph {"):] +
			"\x1a",
	} {
		if got, err := Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadFilesNameTheLine(t *testing.T) {
	var long strings.Builder
	for i := range 65 {
		fmt.Fprintf(&long, "v%d [label=v64] // v64\n", i)
	}
	for _, test := range []struct{ text, want string }{
		{"", "line 1: the file is empty"},
		{"graph {\n a -- b\n a @ b\n}", "line 3: not valid DOT"},
		{"graph {\n a -- b", "not valid DOT"},
		{"graph {\n north -- a -- south\n west -- a\n}\n", "line 4: the graph ends with no vertex on the east side"},
		{"graph {\n up\n a [side=up]\n}", `line 3: unknown side "up"`},
		{"// a digraph\nDigraph { a -> b }", "line 2: the graph is directed"},
		{"graph {\n a -- b\n a->b }", "line 3: the edge is directed"},
		{square + "\n" + square, "line 5: a second graph"},
		{"graph {\n a [side=north]\n West -- a }", "line 3: the node West is named like a side"},
		{"graph {\n \"a,b\" }", `line 2: the name "a,b" cannot stand in a list`},
		{"graph {\n \"caf\xe9\" }", "line 2: the name \"caf?\" is not UTF-8"},
		{"graph {\n" + long.String() + "}", `line 66: the vertex "v64" is past the limit of 64`},
		{"graph {\n a – b }", "line 2: DOT would take '–' (U+2013) for a name"},
		{"graph {\n a—b }", "line 2: DOT would take '—'"},
		{"graph {\n a −− b }", "line 2: DOT would take '−'"},
		{"graph {\n a → b }", "line 2: DOT would take '→'"},
		{"graph {\n a -- “New York” }", "line 2: DOT would take '“'"},
		{"graph {\n a -- b； }", "line 2: DOT would take '；'"},
		{"graph {\n a -- b\u00ad }", "line 2: DOT would take '\\u00ad'"},
		{"graph {\n 1a -- b }", `line 2: DOT reads "1a" as more than one name`},
		{"graph {\n v-1 -- b }", `line 2: DOT reads "v-1" as more than one name`},
		{"graph {\n {a b} [side=north] }", "line 2: attributes after a subgraph"},
		{"graph {\n \"a\" + b }", "line 2: not valid DOT: expected a string"},
		{"graph {\n \"a\n }", "line 2: not valid DOT: the string that starts here"},
		{"graph {\n <a\n }", "line 2: not valid DOT: the < here"},
		{"graph {\n /* a\n }", "line 2: not valid DOT: the comment"},
		{square + "\n a -- d", "line 6: not valid DOT: expected the end of the file"},
		{"graph {\n" + strings.Repeat("{", MaxNesting+1),
			"line 2: the subgraphs are nested deeper than the limit of 1000"},
		{strings.Repeat(" ", 2*MaxFileBytes), "line 1: the file passes the limit"},
	} {
		if _, err := Read(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60q: got %v, want %s", test.text, err, test.want)
		}
	}
}

func TestNamesBeyondASCII(t *testing.T) {
	g, err := Read(strings.NewReader(
		`graph { north -- Hawai‘i -- south; west -- "A–B" -- 東京 -- -1.5 -- east [label=a–b] }`))
	if err != nil || strings.Join(g.Vertices(), " ") != "Hawai‘i A–B 東京 -1.5" {
		t.Errorf("got %v, %v", g, err)
	}
}

func TestVertexLists(t *testing.T) {
	g := &Graph{names: []string{"New York", "Ohio", "a", "A"}}
	for list, want := range map[string]string{"": "", " - ": "", "new york, OHIO": "New York,Ohio", "ohio;A": "Ohio,A",
		"a Ohio,": "Ohio,a"} {
		if got, err := g.ParseVertices(list); err != nil || strings.Join(got, ",") != want {
			t.Errorf("%q: got %q, %v", list, got, err)
		}
	}
	for _, list := range []string{"York", "ohio,Ohio"} {
		if _, err := g.ParseVertices(list); err == nil {
			t.Errorf("%q is accepted", list)
		}
	}
}

func TestTheShippedMapIsTheEmbeddedOne(t *testing.T) {
	if shipped, err := os.ReadFile("../../docs/us.dot"); err != nil || string(shipped) != unitedStatesDOT {
		t.Errorf("docs/us.dot differs from us.dot (%v)", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(square)
	f.Add("graph { north -- {a, b} -- south; west -- a:n -- <b> -- east }")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Read(strings.NewReader(text)); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("the error names no line: %v", err)
		}
	})
}
