package paper

import (
	"fmt"
	"strings"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/sheets"
	"unlur/game"
)

// finding states the main result for a board whose contracts were all measured.
func finding(m *fairness.Measures) string {
	side, t := m.Board.Size(), m.Tally(contracts.All())
	if t.UnknownClasses == t.Classes {
		return fmt.Sprintf("Side %s: the tables hold none of its %d classes of contracts.", side, t.Classes)
	}
	heading := fmt.Sprintf("Side %s, proved", side)
	if m.Basis.IsImported() {
		heading = fmt.Sprintf("Side %s (%s), known", side, importedLabel)
	}
	if t.UnknownClasses > 0 {
		heading += fmt.Sprintf(" for %s of %s", count(t.Classes-t.UnknownClasses), classes(t.Classes))
	}
	return heading + ": " + strings.Join(append(shares(m), opening(m), hurts(t)), " ")
}

// partFinding states what is known of a board that was measured only in part.
func partFinding(m *fairness.Measures) string {
	won := map[game.Outcome]int{}
	for c := range m.Classes(contracts.All()) {
		won[c.Winner]++
	}
	all, known := m.Tally(contracts.All()).Classes, "proved"
	if m.Basis.IsImported() {
		known = fmt.Sprintf("known (%s)", importedLabel)
	}
	return fmt.Sprintf("%s, %s for %s of the %s of %d to %s: White wins %s of them, and Black %s.", capital(name(m.Board)), known,
		count(all-won[game.Unknown]), classes(all), m.Part.Min, stones(m.Part.Max), count(won[game.WhiteWins]), count(won[game.BlackWins]))
}

// shares says how Black's share grows with the stones.
func shares(m *fairness.Measures) (sentences []string) {
	all := groups.ByStones(m, contracts.All())
	first, last := 0, len(all)-1
	for first <= last && all[first].AllWonBy(game.WhiteWins) {
		first++
	}
	for last >= first && all[last].AllWonBy(game.BlackWins) {
		last--
	}
	if first > 0 {
		sentences = append(sentences, fmt.Sprintf("White wins every contract of up to %s.", stones(first-1)))
	}
	if last < len(all)-1 {
		sentences = append(sentences, fmt.Sprintf("Black wins every contract of %s or more.", stones(last+1)))
	}
	const mostTold = 4 // numbers of stones
	for _, g := range all[first:min(last+1, first+mostTold)] {
		if g.UnknownClasses < g.Classes {
			sentences = append(sentences, fmt.Sprintf("With %s Black wins %s.", stones(g.Stones), groups.Percent(g.Black())))
		}
	}
	return sentences
}

// opening says which seat wins the whole game, and by which first moves.
func opening(m *fairness.Measures) string {
	first := m.Options(game.Set{})
	switch m.Opening {
	case fairness.Unknown:
		return "These results do not decide which seat wins the whole game."
	case fairness.Loss:
		return "The second seat wins the whole game, whatever the first move."
	}
	text := "The first seat wins the whole game by "
	if m.Opening == fairness.Draw {
		text = "The whole game is a draw, which the first seat holds by "
	}
	text += joined(sheets.MovesWorth(m.Board, first, m.Opening), "or")
	if unknown := len(sheets.MovesWorth(m.Board, first, fairness.Unknown)); unknown > 0 {
		return fmt.Sprintf("%s; %d of its %d first moves are unknown.", text, unknown, len(first))
	}
	return text + ", and by no other first move."
}

// hurts says whether a further stone ever hurts Black.
func hurts(t fairness.Tally) string {
	switch h := t.Hurts; {
	case h.Hits == 0 && h.Unknown == 0:
		return "A further stone never hurts Black."
	case h.Hits == 0:
		return fmt.Sprintf("No further stone is known to hurt Black, and %s of the %s cases are unknown.", count(h.Unknown), count(h.All))
	case h.Unknown == 0:
		return fmt.Sprintf("A further stone hurts Black in %s of the %s cases.", count(h.Hits), count(h.All))
	default:
		return fmt.Sprintf("A further stone hurts Black in at least %s of the %s cases, and %s are unknown.", count(h.Hits), count(h.All), count(h.Unknown))
	}
}

// Standing sums up the classes of a board that were measured, in a paragraph.
func Standing(m *fairness.Measures) string {
	t := m.Tally(contracts.All())
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if m.Basis.IsImported() {
		say("%s", importWarning(m))
	}
	say("%s", opening(m))
	if least, most, whole := extent(m); !whole {
		say("All that follows is only of the contracts of %d to %d stones.", least, most)
	}
	say("The %s contracts fall into %s, %s.", count(t.Black().All), classes(t.Classes), unknownPart(t.UnknownClasses))
	say("Black wins %s of the contracts.", groups.Percent(t.Black()))
	say("%s", positions(m))
	say("%s", frontierSize(t))
	say("%s", hurts(t))
	return strings.Join(sentences, " ")
}

func unknownPart(classes int) string {
	switch classes {
	case 0:
		return "none of them unknown"
	case 1:
		return "one of them unknown"
	}
	return count(classes) + " of them unknown"
}

// extent returns the least and the most stones that were measured, and whether no contract has fewer or more.
func extent(m *fairness.Measures) (least, most int, whole bool) {
	least, extensible := game.CellLimit, false
	for c := range m.Classes(contracts.All()) {
		n := c.Stones().Len()
		if n > most {
			extensible = false
		}
		least, most = min(least, n), n
		extensible = extensible || !c.Free().IsEmpty()
	}
	return least, most, least == 0 && !extensible
}

// positions counts the positions of the contract phase by their value.
func positions(m *fairness.Measures) string {
	worth := map[fairness.Value]int{}
	byPassing := 0
	for c := range m.Classes(contracts.All()) {
		worth[c.NextSeat]++
		if c.Winner == game.BlackWins {
			byPassing++
		}
	}
	text := fmt.Sprintf("In the contract phase the seat to move wins %s, %s of them by passing, and loses %s",
		classes(worth[fairness.Win]), count(byPassing), count(worth[fairness.Loss]))
	if n := worth[fairness.Draw]; n > 0 {
		text += fmt.Sprintf("; it draws %d", n)
	}
	if n := worth[fairness.Unknown]; n > 0 {
		text += fmt.Sprintf("; the value of %d is unknown", n)
	}
	return text + "."
}

func sentences(all []string) string { return strings.Join(all, " ") }

func frontierSize(t fairness.Tally) string {
	minimal, maximal := t.Frontier[fairness.MinimalBlack], t.Frontier[fairness.MaximalWhite]
	if undecided := t.Frontier[fairness.Undecided]; undecided > 0 {
		return fmt.Sprintf("The known frontier has %s of minimal Black wins and %s of maximal White wins, and the place of %s is unknown.", classes(minimal), count(maximal), classes(undecided))
	}
	return fmt.Sprintf("The frontier has %s of minimal Black wins and %s of maximal White wins.", classes(minimal), count(maximal))
}
