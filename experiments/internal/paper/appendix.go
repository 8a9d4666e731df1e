package paper

import (
	"math"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/recorded"
	"unlur/experiments/internal/sheets"
	"unlur/game/basis"
	"unlur/internal/placement"
)

// maxListed is the most classes of a board that get a table of their own.
const maxListed = 1000

func (w *writer) appendix() {
	w.ruleSets()
	for _, m := range w.known {
		w.board(m)
	}
	for _, s := range w.surveys {
		w.candidates(s)
	}
	w.claimsInFull()
	w.beginAppendix("The data")
	w.say("Run unlur report to get the data behind this paper. It writes each of these tables as CSV, as JSON and for LaTeX into a folder tables,",
		"and each figure as SVG and TikZ into a folder figures.")
	files := view{Name: "data", Columns: headings(3, "File", "Holds", "Rows"), Long: true}
	files.Columns[1].Prose, files.Columns[2].Number = true, true
	for _, t := range w.Data {
		files.add(basis.Proved, t.Name, t.Title, count(len(t.Rows)))
	}
	w.list(&files)
}

func (w *writer) ruleSets() {
	w.beginAppendix("Sizes and rule sets")
	w.Data = append(w.Data, sheets.Comparison(w.measured...).Collect())
	compared := w.table(comparison(w.measured))
	w.say(compared.Label, "compares the boards. Under open-border, contract stones may lie on the border. Under no-foul, the opponent's shape does not lose, and a full board may be drawn.",
		"Under first-shape there is no contract, and either shape wins for either colour.")
	w.list(compared)
	if side3 := slices.DeleteFunc(slices.Clone(w.known), func(m *fairness.Measures) bool { return sideOf(m) != 3 }); len(side3) > 0 {
		w.show(w.figure(w.share("share-rules", "Black's share of the contracts of side 3, by rule set.", side3)))
	}
	if cost, known := w.cost(slices.DeleteFunc(slices.Clone(w.known), func(m *fairness.Measures) bool { return !isWhole(m) })); known {
		w.show(w.figure(cost))
	}
}

func comparison(boards []*fairness.Measures) view {
	v := view{
		Name: "rules", Title: "Sizes and rule sets.", Sources: basisOf(boards),
		Columns: headings(3, "Side", "Rules", "For the first seat", "Classes", "Fewest stones of a known Black win", "Most stones of a known White win"),
	}
	orNone := func(n int) string {
		if n < 0 {
			return "-"
		}
		return count(n)
	}
	for _, m := range boards {
		black, white := groups.Extremes(m)
		v.add(basis.Proved, m.Board.Size(), m.Board.Rules().String()+when(m.Basis.IsImported(), " (%s)", importedLabel), m.Opening.String(),
			count(m.Tally(contracts.All()).Classes), orNone(black), orNone(white))
	}
	return v
}

// board adds what the main text does not show of a board, and its tables.
func (w *writer) board(m *fairness.Measures) {
	w.beginAppendix(capital(name(m.Board)))
	if m.Part != nil {
		w.say(partFinding(m))
	}
	w.say(Standing(m))
	var boards []Figure
	examples := findExamples(m)
	if m != w.main {
		if m.Part == nil {
			boards = append(boards, firstMoves(m))
		}
		boards = append(append(boards, heatMap(m)), examples.extremes(m)...)
	}
	boards = append(boards, examples.hurt(m)...)
	for i := range boards {
		boards[i] = w.figure(boards[i])
	}
	for row := range slices.Chunk(boards, 2) {
		w.show(row...)
	}
	if sideOf(m) > 3 && m.Part == nil {
		w.show(w.figure(w.grouped(m, "distance", "Mean distance from the centre", placement.Distance)))
		w.show(w.figure(w.grouped(m, "spread", "Mean distance between two stones", placement.Spread)))
	}
	for _, name := range sheets.OfBoard() {
		var rows sheets.Stream
		switch {
		case name.IsList():
			rows = sheets.Of(m, name, contracts.All()).Known(math.MaxInt)
		case name.IsGrouped():
			rows = sheets.Of(m, name, groups.Contested(m))
		case name == sheets.Classes && m.Tally(contracts.All()).Classes > maxListed:
			continue
		default:
			rows = sheets.Of(m, name, contracts.All())
		}
		made := rows.Collect()
		made.Name += "-" + slug(m.Board)
		w.Data = append(w.Data, made)
	}
}

// candidates draws the first contracts of a survey that the main text has not.
func (w *writer) candidates(s survey) {
	const drawn = 3
	w.beginAppendix("Games on " + name(s.board))
	w.say(s.test(), "We also played contracts that a search rates as even.", s.candidateGames())
	w.show(w.figure(w.intervals(s.candidates)))
	var boards []Figure
	for i, c := range s.candidates[:min(drawn, len(s.candidates))] {
		if i != recorded.MostEven(s.candidates) || s.board != w.surveys[0].board {
			boards = append(boards, w.figure(candidateBoard(c, i+1)))
		}
	}
	w.show(boards...)
	w.Data = append(w.Data, s.sheet())
}
