package template_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"unlur/game"
	"unlur/graph/template"
	"unlur/internal/gametest"
)

const (
	ziggurat = "--X./-.../...."
	row4a    = "----X.-/--...../-....../......."
	row4b    = "----.X.-/--....../-...-.../........"
	row5a    = "-----.X.--/----.....-/--......../-........./.........."
)

func check(t testing.TB, shape string, options template.Options) (template.Template, template.Report) {
	t.Helper()
	parsed, err := template.Parse(shape)
	if err != nil {
		t.Fatal(err)
	}
	report, err := template.Check(t.Context(), parsed, options)
	if err != nil {
		t.Fatal(err)
	}
	return parsed, report
}

func TestCheck(t *testing.T) {
	const yes, no = template.Yes, template.No
	for _, c := range []struct {
		name, shape    string
		allStones      bool
		valid, minimal template.Answer
		spare          string
	}{
		{"on the edge", "X", false, yes, yes, "-"},
		{"on the edge, with a cell", "X.", false, yes, no, "b1"},
		{"cut off", "X/-", false, no, no, "-"},
		{"the bridge, leaning the wrong way", "X-/..", false, no, no, "-"},
		{"ziggurat", ziggurat, false, yes, yes, "-"},
		{"ziggurat with a cell more", "-.X./-.../....", false, yes, no, "b1"},
		{"ziggurat with a cell less", "--X./-.../-...", false, no, no, "-"},
		{"row 4", row4b, false, yes, yes, "-"},
		{"two stones side by side", "--XX/-.../....", false, yes, no, "c2,a3,d3"},
		{"two bridges", "--X/-../-X-/..-", false, yes, yes, "-"},
		{"a helper need not connect", "---X/X-..", false, yes, yes, "-"},
		{"a lower stone may be lost", "--X--/-..-X/-X--.", false, yes, no, "e3"},
		{"unless all must connect", "--X--/-..-X/-X--.", true, no, no, "-"},
		{"the edge joins two top stones", "-X-X/....", false, yes, yes, "-"},
		{"and each of them must connect", "-X-X/..-.", false, no, no, "-"},
		{"unless one is named", "-!-X/..--", false, yes, yes, "-"},
		{"and it is the right one", "-X-!/..--", false, no, no, "-"},
		{"all stones override the names", "-!-X/..--", true, no, no, "-"},
		{"a named stone may be a lower one", "X--/--!/-..", false, yes, yes, "-"},
		{"either of two connects", "~-~/.-.", false, yes, yes, "-"},
		{"although neither alone does", "!-X/.-.", false, no, no, "-"},
		{"either of two needs a cell each", "~-~/.--", false, no, no, "-"},
		{"one of two is on the edge", "~--/--~", false, yes, yes, "-"},
		{"both kinds at once", "~-~--!/.-.-..", false, yes, yes, "-"},
		{"and both must hold", "~-~--!/.-.-.-", false, no, no, "-"},
	} {
		parsed, r := check(t, c.shape, template.Options{AllStones: c.allStones})
		if spare := parsed.Board().FormatCells(r.Spare); r.Valid != c.valid || r.Minimal != c.minimal ||
			spare != c.spare {
			t.Errorf("%s: valid %s, minimal %s, spare %s", c.name, r.Valid, r.Minimal, spare)
		}
		if r.Replay.Coverage != template.Complete ||
			(r.MinimalReplay.Coverage == template.Complete) != (c.valid == yes) {
			t.Errorf("%s: the replays are %+v and %+v", c.name, r.Replay, r.MinimalReplay)
		}
	}
}

// played returns a shape with one cell changed.
func played(t template.Template, name string, symbol byte, shape string) string {
	c, _ := t.Board().ParseCell(name)
	x, y := t.Board().XY(c)
	columns, _ := t.Board().Dimensions()
	cells := []byte(shape)
	cells[y*(columns+1)+x] = symbol
	return string(cells)
}

func TestEachReplyKeepsTheConnection(t *testing.T) {
	parsed, r := check(t, row4a, template.Options{})
	if len(r.Replies) != 19 {
		t.Fatalf("%d replies", len(r.Replies))
	}
	b := parsed.Board()
	for _, e := range r.Replies {
		after := played(parsed, b.Name(e.Reply), 'X', played(parsed, b.Name(e.Intrusion), '-', row4a))
		if _, next := check(t, after, template.Options{}); next.Valid != template.Yes {
			t.Errorf("%s does not answer %s", b.Name(e.Reply), b.Name(e.Intrusion))
		}
	}
}

func TestBreakHasNoReply(t *testing.T) {
	const shape = "--X./-.../...-"
	parsed, r := check(t, shape, template.Options{})
	b := parsed.Board()
	for reply := range parsed.Carrier().Without(r.Break).All() {
		after := played(parsed, b.Name(reply), 'X', played(parsed, b.Name(r.Break), '-', shape))
		if _, next := check(t, after, template.Options{}); next.Valid != template.No {
			t.Errorf("%s answers %s", b.Name(reply), b.Name(r.Break))
		}
	}
}

func TestPublishedTemplates(t *testing.T) {
	for _, row := range gametest.Truth(t, "hex-templates.tsv") {
		parsed, r := check(t, row["shape"], template.Options{})
		if r.Valid != template.Yes || r.Minimal != template.Yes || r.Replay.Coverage != template.Complete ||
			strconv.Itoa(parsed.Carrier().Len()) != row["empty_cells"] {
			t.Errorf("%s: valid %s, minimal %s, %d cells", row["name"], r.Valid, r.Minimal, parsed.Carrier().Len())
		}
	}
}

func TestUnknownWhenCutShort(t *testing.T) {
	parsed, _ := template.Parse(row5a)
	ctx, cancel := context.WithCancel(t.Context())
	options := template.Options{Progress: func(uint64) { cancel() }}
	if r, err := template.Check(ctx, parsed, options); err != nil || r.Valid != template.Unknown ||
		r.Minimal != template.Unknown {
		t.Errorf("valid %s, minimal %s, error %v", r.Valid, r.Minimal, err)
	}
	if _, complete, err := template.Find(ctx, template.DefaultRegion(4), options); complete || err != nil {
		t.Errorf("complete %t, error %v", complete, err)
	}
}

func TestFind(t *testing.T) {
	for region, want := range map[template.Region][]string{
		template.DefaultRegion(2):   {"-X/.."},
		template.DefaultRegion(3):   {ziggurat, "--.X./-..../..-.."},
		{Row: 3}:                    nil,
		{Row: 4, Left: 2, Right: 2}: {row4a, row4b},
	} {
		found, complete, err := template.Find(t.Context(), region, template.Options{})
		var shapes []string
		for _, f := range found {
			shapes = append(shapes, f.String())
		}
		if err != nil || !complete || !slices.Equal(shapes, want) {
			t.Errorf("%+v: %q, complete %t, error %v", region, shapes, complete, err)
		}
	}
}

// Finding the two large templates of row 4 takes too long for a test, but they must hold and fit.
func TestDefaultRegionHoldsTheLargeTemplates(t *testing.T) {
	region, err := template.DefaultRegion(4).Template()
	if err != nil {
		t.Fatal(err)
	}
	for _, shape := range []string{
		"------...--/-----X....-/----......./---......../--.........",
		"------...--/----.X....-/--........./-........../..-........",
	} {
		large, err := template.Parse(shape)
		if err != nil {
			t.Fatal(err)
		}
		valid := large.Connection().Holds(t.Context())
		if valid != template.Yes || large.Stones() != region.Stones() || !large.Carrier().SubsetOf(region.Carrier()) {
			t.Errorf("%s: valid %s, in the region %s", shape, valid, region)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"rows":        "--X.\n-...\n....\n",
		"Windows":     "\ufeff--X.\r\n-...\r\n....\r\n",
		"old Mac":     "--X.\r-...\r....",
		"UTF-16":      "\xff\xfe" + strings.Join(strings.Split(ziggurat, ""), "\x00") + "\x00",
		"drawn":       "- - x .\n\n - . . .\n\n  . . . .  # the edge\n",
		"title":       "The ziggurat, 25/12/2026\n--X.\n-...\n....\n",
		"short title": "IIIa\n" + ziggurat,
		"spreadsheet": "-;-;X;.\n-;.;.;.\n;;;\n.;.;.;.\n",
		"HexWiki": "== The ziggurat ==\n<hexboard size=\"3x4\"\r\n coords=\"none\" edges=\"bottom\" " +
			"visible=\"area(c1,a3,d3,d1)\"\n contents=\"R c1 E *:b2\" />\nIt has 8 cells.",
		"blue stones":      `<hexboard size="3x4" contents="B a1 b1 a2 R c1"/>`,
		"old HexWiki":      "<hex>R3 C4 Q0 Sa1 Sb1 Sa2 Vc1</hex>",
		"tag in a comment": ziggurat + " # from a <hexboard> tag",
		"mixed":            "--X./-.../\n....",
	} {
		if parsed, err := template.Parse(text); err != nil || parsed.String() != ziggurat {
			t.Errorf("%s: %q, error %v", name, parsed, err)
		}
	}
}

func TestMarkupGivesATemplateForEachTag(t *testing.T) {
	templates, err := template.Read(strings.NewReader(
		`<hexboard size="2x4" visible="b1 d1 a2 b2" contents="R ↑:b1 d1"/> and
		<hexboard size="2x2" visible="-a1" contents="R arrow(12):b1"/>`))
	if got := fmt.Sprint(templates); err != nil || got != "[-!-X/..-- -!/..]" {
		t.Errorf("got %s, error %v", got, err)
	}
}

func TestTargetsMustBeStones(t *testing.T) {
	parsed, _ := template.Parse("-X-X/..--")
	cells := func(list string) game.Set { return gametest.Cells(t, parsed.Board(), list) }
	for targets, want := range map[template.Targets]string{
		{Each: cells("a2")}:                         "the target a2 is no stone",
		{Either: game.SetOf(99)}:                    "off the template's board",
		{Each: cells("b1"), Either: cells("b1,d1")}: "b1 must connect",
	} {
		if _, err := parsed.WithTargets(targets); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func TestReplayRefusesAConnectionThatFails(t *testing.T) {
	parsed, _ := template.Parse("-X/-.")
	if r, err := parsed.Connection().Replay(t.Context(), 1); err == nil {
		t.Errorf("got %+v", r)
	}
}

func TestBadInputNamesTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                  "line 1: there is no template",
		"# note\n\n-X\n...": "line 4: the template is ragged: row 2 has 3 cells, and row 1 has 2",
		"-X/..\n-X//..":     "line 2: the template is ragged",
		"\n-./..":           "line 2: the template has no stone",
		"-X\n.O":            "line 2: unknown character 'O' at cell 2 of row 2",
		"OO\n-X\n..":        "line 1: unknown character 'O'",
		"Prose\n<hexboard size=\"2x2\" contents=\"R c1\"/>":  "line 2: contents: cell c1 is off the board",
		`<hexboard size="2x2" edges="top" contents="R b1"/>`: "line 1: the picture has no bottom edge",
		"<hex>R2 C2\nRb1</hex>\n<hex>R2 C2 Bb1</hex>":        "line 3: the template has no stone",
		"<hex>R2 C2 Rb1</hex>\n\n-X/..":                      "line 3: a template in rows stands beside",
		"X....................":                              "line 1: row 1 has 21 cells, and the limit is 19",
		"X" +
			strings.Repeat("\n.", 18): "line 19: the template has more than the limit of 18 rows",
		"X......." +
			strings.Repeat("\n........", 7): "line 8: the template has more than the limit of 60 empty cells",
		strings.Repeat("-X/..\n", template.MaxFileBytes/5): "passes the limit",
	} {
		if _, err := template.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: error %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ziggurat)
	f.Add("~-~-!/.-...")
	f.Add(`<hexboard size="2x2" contents="R b1"/>`)
	f.Add("title\n-X\n..\n")
	f.Fuzz(func(t *testing.T, text string) {
		templates, _ := template.Read(strings.NewReader(text))
		for _, read := range templates {
			if again, err := template.Parse(read.String()); err != nil || again != read {
				t.Errorf("%s reads back as %s, error %v", read, again, err)
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, c := range [][2]string{{"IVa", row4a}, {"IVb", row4b}, {"Va", row5a}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				check(b, c[1], template.Options{})
			}
		})
	}
}
