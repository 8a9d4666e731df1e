package table_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/internal/table"
)

func written(t *testing.T, format table.Format, columns []string, rows ...table.Row) string {
	t.Helper()
	var out strings.Builder
	w := table.NewWriter(&out, format, columns...)
	for _, row := range rows {
		if err := w.Write(row); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	b := gametest.Unlur(t, 2, game.NoFoul)
	rows := []table.Row{
		{Board: b, Values: table.Values{
			"cells": table.Cells(b, gametest.Cells(t, b, "b2 a1")), "best_move": table.Move(b, game.Pass),
			"count": table.Big(new(big.Int).Lsh(big.NewInt(1), 60)), "share": table.Float(0.126, 2),
		}},
		{Board: gametest.Hex(t, 5, 3), Values: table.Values{
			"cells": table.List(nil), "best_move": table.Cell(b, game.NoCell), "count": table.Int(7),
			"share": table.Float(math.NaN(), 2),
		}},
	}
	for format, want := range map[table.Format]string{
		table.FormatText: `
game   size  rules     cells  best_move                count  share
unlur  2     no-foul   a1,b2  pass       1152921504606846976   0.13
hex    5x3   standard  -      -                            7      -
`,
		table.FormatJSON: `
{"game":"unlur","size":"2","rules":"no-foul","cells":["a1","b2"],"best_move":"pass",` +
			`"count":"1152921504606846976","share":0.13}
{"game":"hex","size":"5x3","rules":"standard","cells":[],"best_move":null,"count":7,"share":null}
`,
		table.FormatCSV: `
game,size,rules,cells,best_move,count,share,error
unlur,2,no-foul,"a1,b2",pass,1152921504606846976,0.13,
hex,5x3,standard,-,,7,,
`,
		table.FormatTSV: "\ngame\tsize\trules\tcells\tbest_move\tcount\tshare\terror\n" +
			"unlur\t2\tno-foul\ta1,b2\tpass\t1152921504606846976\t0.13\t\nhex\t5x3\tstandard\t-\t\t7\t\t\n",
		table.FormatLaTeX: `
\begin{tabular}{lllllrrl}
\toprule
Game & Size & Rules & Cells & Best move & Count & Share & Error \\
\midrule
unlur & 2 & no-foul & a1,b2 & pass & 1152921504606846976 & 0.13 &  \\
hex & 5x3 & standard & - & - & 7 & - &  \\
\bottomrule
\end{tabular}
`,
	} {
		got := written(t, format, []string{"cells", "best_move", "count", "share", "error"}, rows...)
		if diff := cmp.Diff(want[1:], got); diff != "" {
			t.Errorf("%s:\n%s", format, diff)
		}
	}
}

func TestTextDrawsTheDiagramBesideTheFields(t *testing.T) {
	b := gametest.Unlur(t, 2, game.Standard)
	got := written(t, table.FormatText, []string{"best_move", "seat", "error"},
		table.Row{
			Board: b, Diagram: b.Start().Diagram(nil),
			Values: table.Values{"best_move": table.Cell(b, b.Centre()), "seat": table.Seat(game.SecondSeat)},
		},
		table.Row{Values: table.Values{"error": table.Text("no \x1b[2Jboard")}})
	want := `
 c . .     unlur, size 2, rules standard
b . . .    best move  b2
 a . .     seat       2

game  size  rules  error
-     -     -      no  [2Jboard
`
	if diff := cmp.Diff(want[1:], got); diff != "" {
		t.Error(diff)
	}
}

func TestAnEmptyTableKeepsItsHeader(t *testing.T) {
	if got := written(t, table.FormatCSV, []string{"winner"}); got != "game,size,rules,winner\n" {
		t.Errorf("got %q", got)
	}
}

func TestRowsAreStreamed(t *testing.T) {
	for format := table.FormatText; format <= table.FormatLaTeX; format++ {
		var out strings.Builder
		err := table.NewWriter(&out, format, "winner").Write(table.Row{
			Diagram: "X", Values: table.Values{"winner": table.Text("black")},
		})
		if err != nil || !strings.Contains(out.String(), "black") {
			t.Errorf("%s: before Close the output is %q, %v", format, out.String(), err)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for _, c := range []struct {
		format table.Format
		value  table.Value
		want   string
	}{
		{table.FormatCSV, table.Text("=1+2"), "'=1+2"},
		{table.FormatCSV, table.Text("\t@SUM(A1)"), "' @SUM(A1)"},
		{table.FormatCSV, table.Text("a;=b"), `"a;=b"`},
		{table.FormatCSV, table.Text("say \"hi\"\n"), `"say ""hi"" "`},
		{table.FormatTSV, table.Text("-1+2\tx"), "'-1+2 x"},
		{table.FormatTSV, table.Text(`"a`), `"""a"`},
		{table.FormatTSV, table.Verbatim("-X/.."), "-X/.."},
		{table.FormatTSV, table.Float(-1, 1), "-1.0"},
		{table.FormatLaTeX, table.Text(`[\input{x} 5% a--b`), `{[}\textbackslash{}input\{x\} 5\% a-{}-b \\`},
	} {
		var out strings.Builder
		err := table.NewBareWriter(&out, c.format, "name").Write(table.Row{Values: table.Values{"name": c.value}})
		if err != nil || !strings.HasSuffix(out.String(), "\n"+c.want+"\n") {
			t.Errorf("%s of %q: got %q, %v, want %q", c.format, c.value, out.String(), err, c.want)
		}
	}
}

func TestJSONKeepsTextUnchanged(t *testing.T) {
	const text = "=\"a\"\n\t<é>\\"
	var row struct{ Name string }
	line := written(t, table.FormatJSON, []string{"name"}, table.Row{Values: table.Values{"name": table.Text(text)}})
	if err := json.Unmarshal([]byte(line), &row); err != nil || row.Name != text {
		t.Errorf("got %q, %v", row.Name, err)
	}
}

func TestLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	if exec.CommandContext(t.Context(), "kpsewhich", "booktabs.sty").Run() != nil {
		t.Skip("booktabs is not installed")
	}
	hostile := table.Text(`[*] \end{document} & $ # _ ^ ~ % } { < > | éÿ×÷ð ČčĆćŁłŐőŒœŘřŠšŽž±°·–—‘’“”… 换 😀`)
	row := table.Row{Values: table.Values{"game": hostile, "error": hostile}}
	document := `\documentclass{article}\usepackage{booktabs}\begin{document}` +
		written(t, table.FormatLaTeX, []string{"error"}, row, row) + `\end{document}`
	latex := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "table.tex")
	latex.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(latex.Dir, "table.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := latex.CombinedOutput(); err != nil {
		t.Errorf("pdflatex: %v\n%s", err, log)
	}
}

func TestCloseReportsAnEarlierError(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	w := table.NewWriter(closed, table.FormatJSON)
	if first, last := w.Write(table.Row{}), w.Close(); !errors.Is(first, io.ErrClosedPipe) || !errors.Is(last, first) {
		t.Errorf("got %v, then %v", first, last)
	}
	w = table.NewWriter(io.Discard, table.FormatJSON, "winner")
	if err := w.Write(table.Row{Values: table.Values{"loser": table.Bool(true)}}); err == nil || w.Close() == nil {
		t.Error("a value for a column that the table lacks was dropped in silence")
	}
}
