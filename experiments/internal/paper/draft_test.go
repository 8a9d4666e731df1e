package paper

import (
	"strings"
	"testing"
	"testing/fstest"

	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/game/basis"
)

func writeFrom(source string, e *evidence) (*Paper, error) {
	return write(e, fstest.MapFS{"paper.tmpl": {Data: []byte(source)}})
}

func TestATemplateMakesParagraphsRowsAndReferences(t *testing.T) {
	const source = `{{section}} One

See {{ref "a"}},
{{if false}}
  never
{{end}}
{{ref "b"}} and {{ref "t"}}.

{{perRow 2}}
{{figure "a" yPicture}} First.
{{figure "a" yPicture}} Second.
{{figure "a" yPicture}} Third.

{{section}} Two

{{figure "b" yPicture}} {{figure "a" yPicture}} {{figure "b" yPicture}}
{{table "t"}} Unlike {{ref "a"}}.`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		p, err := writeFrom(strings.ReplaceAll(source, "\n", lineEnd), &evidence{})
		if err != nil {
			t.Fatal(err)
		}
		one, two := p.Sections[0].Parts, p.Sections[1].Parts
		if got := one[0].Text; got != "See Figures 1 to 3, Figures 4 and 6 and Table 1." {
			t.Errorf("the paragraph is %q", got)
		}
		if len(one) != 3 || len(one[1].Figures) != 2 || one[2].Figures[0].Caption != "Third." ||
			len(two[0].Figures) != 3 {
			t.Errorf("the parts are %v and %v", one, two)
		}
		if got := two[1].Table.Caption(); got != "Unlike Figure 5." {
			t.Errorf("the caption is %q", got)
		}
	}
}

func TestAMistakeInATemplateIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		"{{section}}\n\n{{.Mian}}":                    "paper.tmpl:3:2",
		"{{section}} {{.Main.Side}}":                  "nil pointer",
		"{{sectoin}}":                                 `"sectoin" not defined`,
		`{{section}} {{ref "lost"}}`:                  `ref "lost"`,
		"Hello":                                       "before the first section",
		`{{section}} {{row proved "1"}}`:              "before the first table",
		`{{section}} {{table "../t"}}`:                "names a file",
		`{{section}} {{table "t"}} {{table "t"}}`:     "already has a table",
		`{{section}} {{table "t"}}{{row proved ""}}`:  "the row has 1 cell, and the table 0 columns",
		`{{section}} {{table "t"}}{{dropColumn "X"}}`: `no column "X"`,
	} {
		if _, err := writeFrom(source, &evidence{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestDataStayTextInAParagraph(t *testing.T) {
	claim := claims.Claim{ID: "U1", Text: "<i>a</i>\n\n{{section}} \\input{x} 5%"}
	text := filesOf(t, exactEvidence(nil, []claims.Finding{{Claim: claim, Verdict: claims.Refuted}}))
	for file, want := range map[string]string{
		"index.html": `<p>U1. &lt;i&gt;a&lt;/i&gt; {{section}} \input{x} 5%.</p>`,
		"report.tex": `\{\{section\}\} \textbackslash{}input\{x\} 5\%.`,
	} {
		if !strings.Contains(text[file], want) {
			t.Errorf("%s lacks %s", file, want)
		}
	}
}

// The compiler does not check a template's fields, so this runs the branches that complete results never take.
func TestTheTextSaysWhatIsUnknownOrImported(t *testing.T) {
	e := exactEvidence([]*fairness.Measures{sideThree(t)}, nil)
	b := e.Main
	b.Basis, b.Opening, b.UnknownClasses, b.Certified = basis.Imported, "draw", 2, 3
	b.Frontier[fairness.Undecided], b.Seat.Draws, b.Seat.Unknown = 1, 4, 5
	b.Hardest = game.SetOf(b.Board.Centre())
	page := filesOf(t, e)["index.html"]
	for _, want := range []string{
		"Side 3 (source: imported), known for 24 of 26 classes: White",
		"Of the 26 classes of contracts on side 3, 3 have been checked",
		"The whole game is a draw, which the first seat holds by c3,",
		"The known frontier has", "wins, and the place of 1 class is unknown.",
		"A known win of Black", "is that of c3, with", "The winner is unknown in 2 classes of it",
		"26 classes, 2 of them unknown.", "; it draws 4; the value of 5 is unknown.",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
