package paper

import (
	"bytes"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"unlur/experiments/atlas"
	"unlur/experiments/claims"
	"unlur/experiments/compare"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/recorded"
	"unlur/experiments/panel"
	"unlur/experiments/trials"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

func unlur(t *testing.T, side int) *game.Board {
	t.Helper()
	b, err := game.NewUnlur(side, game.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func sideThree(t *testing.T) *fairness.Measures {
	t.Helper()
	// The built-in table is complete.
	m, err := new(fairness.Library).Measure(t.Context(), unlur(t, 3), contracts.All())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// invented returns side 3, and made-up estimates that the paper can only have from here.
func invented(t *testing.T) *evidence {
	t.Helper()
	m, b := sideThree(t), unlur(t, 6)
	p, _ := b.Contract(game.SetOf(b.Centre()))
	class := contracts.Class{Position: p, Orbit: 1}
	players := func(text string) panel.Players {
		p, err := panel.ParsePlayers(text)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	even := players("10/20 10/20 10/20")
	games := panel.Score{Mean: 0.5, Low: 0.4, High: 0.6, Games: 60, Players: even}
	tested := func(heldOut string) trials.Trial {
		return trials.Trial{
			Class: class, Set: trials.NearEven, Rating: 0.5,
			Panel: even, Alone: even.Total(), HeldOut: players(heldOut),
		}
	}
	claim := claims.Finding{Claim: claims.Claim{ID: "U1"}, Verdict: claims.Supported, Evidence: `<b>~5% & \more</b>`}
	e := exactEvidence([]*fairness.Measures{m}, []claims.Finding{claim})
	e.Surveys = []survey{newSurvey(
		[]atlas.Entrant{{Class: class, Score: games, Confirmed: true}, {Class: class}},
		[]atlas.Row{{Class: class, BlackWins: 0.47, Low: 0.41, High: 0.53}},
		[]trials.Trial{
			{Class: class, Panel: players("1/2 0/1 0/1")}, {Class: class, Panel: even}, {Class: class, Panel: even},
			tested("11/20 11/20 11/20"), tested("0/20 0/20 0/20"),
			{Class: class, Set: trials.Confirmed, HeldOut: players("11/20 12/20 13/20"), Deep: even.Total()},
		},
		trials.Fit{Fit: estimate.Fit{Slope: 1, Precision: 8}, Spread: 0.07},
	)}
	e.WholeGames = []recorded.WholeGame{{Board: b, Games: 90, Share: 0.6, Low: 0.4, High: 0.8, Stones: 4.25}}
	design := func(b *game.Board, mean, low, high float64) compare.Row {
		seat := panel.Score{Mean: mean, Low: low, High: high, Basis: basis.Estimated}
		return compare.Row{Measures: fairness.ByArgument(b), Seat1: seat}
	}
	pie := gametest.Unlur(t, 6, gametest.Rules(t, "opening=pie"))
	e.Designs = designs{design(b, 0.55, 0.4, 0.7), design(pie, 0.1, 0.05, 0.2)}
	e.Matches = []recorded.Match{
		{Board: b, Opponent: "Rival", Games: 100, Share: 0.81, Low: 0.7, High: 0.89},
		{Board: gametest.Hex(t, 11, 11), Opponent: "Hex rival"},
	}
	e.Calibrations = calibrations([][]recorded.Score{{
		{Board: b, Group: "all", Correct: 190, Trials: 200, Baseline: 0.61},
		{Group: "stated-60-70", Correct: 6, Trials: 10}, {Group: "stated-70-80", Correct: 9, Trials: 10},
	}})
	e.Checks = []recorded.Check{{Size: "4", Valid: true, Lemmas: 12345}, {Size: "5", Lemmas: 999}}
	return e
}

func filesOf(t *testing.T, e *evidence) map[string]string {
	t.Helper()
	p, err := write(e, BuiltInText)
	if err != nil {
		t.Fatal(err)
	}
	files, err := p.Files()
	if err != nil {
		t.Fatal(err)
	}
	text := map[string]string{}
	for _, f := range files {
		if _, twice := text[f.Path]; twice {
			t.Errorf("%s is written twice", f.Path)
		}
		text[f.Path] = string(f.Data)
		if path.Ext(f.Path) == ".svg" {
			if err := xml.NewDecoder(bytes.NewReader(f.Data)).Decode(new(struct{})); err != nil {
				t.Errorf("%s: %v", f.Path, err)
			}
		}
	}
	return text
}

func TestThePaperSaysWhatItsEvidenceDoes(t *testing.T) {
	text := filesOf(t, invented(t))
	for _, want := range [][2]string{
		{"index.html", "has 12,345 lemmas"},
		{"index.html", "Each of the 26 classes of contracts on side 3 was solved alone"},
		{"index.html", "After c3 and b2 the first seat wins on a dot."},
		{"index.html", "has a third stone that ends the bargaining"},
		{"index.html", "is the proved winner in 75% (53 to 89) of 20 positions"},
		{"index.html", "1 of 2 finalists are confirmed"},
		{"index.html", "Side 6 misses it"},
		{"tables/paper-evenness.tex", `three} & \textit{60} & \textit{10.0} & \textit{5.2} & \textit{10.0}`},
		{"finding.md", "the first seat scores 55% (40 to 70), against 10% (5 to 20) under the pie rule"},
		{"index.html", "interval holds a half under standard."},
		{"tables/paper-openings.tex", `\textit{10\% (5 to 20)}`},
		{"tables/paper-budgets.tex", `near-even & 2 & 60 & 60`},
		{"tables/paper-strength-hex.tex", `\textit{Hex rival}`},
		{"tables/paper-seats.tex", `\textit{60\% (40 to 80)}`},
		{"finding.md", "on a random contract Black scores 42% (6 to 78) with 1 stone. A race has confirmed 1 contract"},
		{"tables/paper-tests.tex", `\textit{near-even} & \textit{2} & \textit{1}`},
		{"tables/paper-winners.tex", `3 & 6 & 1 & 5 & 82.9\%`},
		{"tables/paper-strength.tex", `\textit{Rival} & \textit{100} & \textit{81\% (70 to 89)}`},
		{"tables/paper-calibration.tex", `\textit{95\% (91 to 97)} & \textit{61\%}`},
		// Estimates look different, and text stays text.
		{"index.html", `<tr class="estimated">`},
		{"index.html", `&lt;b&gt;~5% &amp; \more`},
		{"tables/candidates-6-standard.csv", ",estimated,0.500,0.400,0.600,"},
		{"tables/candidates-6-standard.tex", `\textit{$\sim$0.500}`},
		{"tables/claims.tex", `\textit{supported} & \textless{}b\textgreater{}$\sim$5\% \& \textbackslash{}more`},
		{"figures/cells-6-standard.svg", "~47"},
		{"figures/atlas.svg", "stroke-dasharray"},
	} {
		if !strings.Contains(text[want[0]], want[1]) {
			t.Errorf("%s lacks %s", want[0], want[1])
		}
	}
	if strings.Contains(text["tables/paper-strength.tex"], "Hex rival") {
		t.Error("Hex is in the main text")
	}
	if strings.Contains(text["index.html"], "999 lemmas") {
		t.Error("a certificate that the checker refused counts as a check")
	}
}

func TestFiguresAndTablesComeInOrderAndHaveTheirFiles(t *testing.T) {
	for _, e := range []*evidence{invented(t), {}} {
		text := filesOf(t, e)
		next := map[string]int{"Figure": 1, "Table": 1}
		labels := regexp.MustCompile(`<b>(Figure|Table) (\d+)`).FindAllStringSubmatch(text["index.html"], -1)
		for _, label := range labels {
			if label[2] != strconv.Itoa(next[label[1]]) {
				t.Errorf("%s %s stands in place %d", label[1], label[2], next[label[1]])
			}
			next[label[1]]++
		}
		inputs := regexp.MustCompile(`(?:figures|tables)/[-a-z0-9]+\.tex`).FindAllString(text["report.tex"], -1)
		if next["Figure"] == 1 || len(inputs) < next["Figure"]+next["Table"]-2 {
			t.Errorf("the page has %v, and the LaTeX %d inputs", next, len(inputs))
		}
		for _, input := range inputs {
			if text[input] == "" {
				t.Errorf("%s is not written", input)
			}
		}
	}
}

func TestABoardThatIsKnownInPartSaysHowFar(t *testing.T) {
	// The built-in table has these.
	for stones, want := range map[contracts.Range]string{
		{Max: 1}:         "Side 5, proved in part: White wins every contract of up to 1 stone. The rest is unknown.",
		{Min: 1, Max: 1}: "Side 5, proved in part: Of the 6 classes of 1 stone, White wins 6. The rest is unknown.",
	} {
		m, err := new(fairness.Library).Measure(t.Context(), unlur(t, 5), stones)
		if err != nil {
			t.Fatal(err)
		}
		if got := filesOf(t, exactEvidence([]*fairness.Measures{m}, nil))["finding.md"]; !strings.Contains(got, want) {
			t.Errorf("the finding is %s", got)
		}
	}
}

func TestAMeanOverContractsTakesEachAsOneObservation(t *testing.T) {
	scores := []float64{0.41, 0.54, 0.61, 0.14, 0.77, 0.80, 0.52, 0.74, 0.56, 0.36, 0.57, 0.59}
	if got := meanOf(scores).String(); got != "55% (43 to 67)" {
		t.Errorf("got %s", got)
	}
}

func TestALegendLiesInsideItsPicture(t *testing.T) {
	var ps plots
	p := newPlot("x", "y")
	ps.runs(p, 0, "A label as long as any board's name, open-border", []plotter.XYs{{{X: 0, Y: 0}, {X: 1, Y: 1}}})
	label := regexp.MustCompile(`<text x="([\d.]+)"[^>]*>A label`).FindStringSubmatch(ps.render(p, Figure{}).SVG)
	if x, _ := strconv.ParseFloat(label[1], 64); x > float64(plotWidth)/4 {
		t.Errorf("the label starts at %v of %v", x, plotWidth)
	}
}

func TestNoLinePassesAnUnknownShare(t *testing.T) {
	known, open := fairness.Rate{Hits: 1, All: 4}, fairness.Rate{Hits: 1, Unknown: 2, All: 4}
	runs, bars := split([]point{{0, known}, {1, known}, {2, open}, {3, known}})
	if len(runs) != 2 || len(runs[0]) != 2 || len(runs[1]) != 1 ||
		len(bars.XYs) != 1 || bars.XYs[0].Y != 25 || bars.YErrors[0].High != 50 {
		t.Errorf("runs %v, bars %v", runs, bars)
	}
}

func TestAPlotsLabelsStayTextInLaTeX(t *testing.T) {
	var ps plots
	p := newPlot("a_b & c", "Won by Black, %")
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	f := ps.render(p, Figure{})
	for _, want := range []string{`a\_b \& c}}`, `Won by Black, \%}}`} {
		if !strings.Contains(f.TikZ, want) {
			t.Errorf("the figure lacks %s", want)
		}
	}
}

func TestTheIllustrationsShowWins(t *testing.T) {
	b := unlur(t, 4)
	for colour, cells := range map[game.Colour]string{game.White: lineCells, game.Black: yCells} {
		chain, err := b.ParseCells(cells)
		if err != nil {
			t.Fatal(err)
		}
		chains := slices.Collect(b.Chains(chain))
		if len(chains) != 1 || b.Judge(colour, b.Touched(chain)).Outcome != colour.Wins() {
			t.Errorf("%s does not win for %s", cells, colour)
		}
	}
}

func TestWhetherAStoneHurts(t *testing.T) {
	for rate, want := range map[fairness.Rate]string{
		{All: 9}:                      "never hurts",
		{Unknown: 2, All: 9}:          "No further stone is known to hurt Black, and 2 of the 9 cases are unknown",
		{Hits: 1, All: 9}:             "hurts Black in 1 of the 9",
		{Hits: 1, Unknown: 2, All: 9}: "in at least 1 of the 9 cases, and 2 are unknown",
	} {
		got, err := paragraph("hurts", fairness.Tally{Hurts: rate})
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%+v: got %q and %v, want %q", rate, got, err, want)
		}
	}
}

func TestTheFindingNeverCallsAnImportProved(t *testing.T) {
	m := sideThree(t)
	for _, imported := range []bool{false, true} {
		m.Basis = basis.Proved.ImportedIf(imported)
		text, err := paragraph("whole board", newBoard(m))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(text, "source: imported") != imported || strings.Contains(text, "proved") == imported {
			t.Errorf("imported %t: %s", imported, text)
		}
	}
}
