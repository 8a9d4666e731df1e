package paper

import (
	"fmt"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/game/basis"
)

func (w *writer) frontier(m *fairness.Measures) {
	w.begin("Where the winner changes")
	whole := slices.DeleteFunc(slices.Clone(w.known), func(m *fairness.Measures) bool { return !isWhole(m) })
	share := w.figure(w.share("share", "Black's share of the contracts, by their number of stones.", whole))
	counts := w.table(byStones(m))
	w.say(importWarning(m), fmt.Sprintf("%s and %s count the winners. On %s:", share.Label, counts.Label, name(m.Board)), sentences(shares(m)),
		"Only where both colours win some contracts does it matter where the stones lie.")
	w.show(share)
	w.list(counts)

	t, examples := m.Tally(contracts.All()), findExamples(m)
	var extremes []Figure
	for _, f := range examples.extremes(m) {
		extremes = append(extremes, w.figure(f))
	}
	heat := w.figure(heatMap(m))
	w.say("The frontier between the colours consists of the minimal Black wins, from which no stone can be taken, and the maximal White wins, to which none can be added.",
		frontierSize(t), fmt.Sprintf("Its far ends are in %s, and %s shows which cells help Black.", labels(extremes), heat.Label), bestCells(m))
	w.show(append(extremes, heat)...)
	w.say("Since Black loses by making a line alone, more stones need not be better. So we look at every case of a contract and one more stone, which hurts if it turns Black's win into a loss.",
		hurts(t), hardest(m))
}

// byStones counts the classes of each number of stones. The last row takes in all that follow the contested ones.
func byStones(m *fairness.Measures) view {
	v := view{
		Name: "winners", Title: fmt.Sprintf("Who wins the contracts of %s.", name(m.Board)), Sources: m.Basis,
		Note:    "The size of a proof is the median number of lemmas in a certificate, with each contract solved alone.",
		Columns: headings(0, "Stones", "Classes", "Won by White", "Won by Black", "Unknown", "Black's share of contracts", "Size of a proof"),
	}
	_, most, _ := extent(m)
	last := min(groups.Contested(m).Max+2, most)
	for n := range last + 1 {
		stones, span := count(n), contracts.Range{Min: n, Max: n}
		if n == last && n < most {
			stones, span.Max = fmt.Sprintf("%d to %d", n, most), most
		}
		winners := map[game.Outcome]int{}
		for c := range m.Classes(span) {
			winners[c.Winner]++
		}
		t, size := m.Tally(span), "unknown"
		if low, high := t.MedianLemmas(); low == high {
			size = count(int(low))
		}
		v.add(basis.Proved, stones, count(t.Classes), count(winners[game.WhiteWins]), count(winners[game.BlackWins]), count(t.UnknownClasses), groups.Percent(t.Black()), size)
	}
	if m.Tally(contracts.All()).UnknownClasses == 0 {
		v.drop("Unknown")
	}
	return v
}

// bestCells compares the centre with the cell that does least for Black, if no contract that would tell is unknown.
func bestCells(m *fairness.Measures) string {
	b, n := m.Board, heatStones(m)
	shares, worst := groups.ByCell(m, contracts.Range{Min: n, Max: n}), b.Centre()
	for c := range b.ContractCells().All() {
		if shares[c].Unknown > 0 {
			return ""
		}
		if shares[c].Low() < shares[worst].Low() {
			worst = c
		}
	}
	return when(worst != b.Centre(), "Of the contracts of %s, Black wins %s of those that hold the centre, and %s of those that hold %s.",
		stones(n), groups.Percent(shares[b.Centre()]), groups.Percent(shares[worst]), b.Name(worst))
}

// hardest names the contract with the largest certificate.
func hardest(m *fairness.Measures) string {
	var most *fairness.Class
	for c := range m.Classes(contracts.All()) {
		if most == nil || c.Lemmas > most.Lemmas {
			most = c
		}
	}
	return when(most.Lemmas > 0, "The largest certificate in the table is that of %s, with %s lemmas.", m.Board.FormatCells(most.Stones()), count(int(most.Lemmas)))
}
