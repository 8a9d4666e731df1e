package paper

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/internal/table"
)

// listedFairest is the most contracts of a board in the table of the fairest.
const listedFairest = 5

func (w *writer) atlases() {
	if len(w.surveys) == 0 {
		return
	}
	w.begin("The boards that people play")
	chances, lengths := w.figure(w.chances(w.surveys)), w.table(fairLengths(w.surveys))
	text := []string{"All of this section is estimated. An atlas holds the engine's figure for Black's chance on each class of contracts, from a search that goes deeper where the contract is close."}
	for _, s := range w.surveys {
		text = append(text, s.scope())
	}
	w.say(append(text, fmt.Sprintf("%s and %s sum them up.", chances.Label, lengths.Label))...)
	w.show(chances)
	w.list(lengths)

	first := w.surveys[0]
	best := recorded.MostEven(first.fairest)
	cells, fairest := w.figure(first.cellValues()), w.figure(rankedBoard(first.fairest[best], best+1))
	text = []string{"The number of stones does not settle a contract."}
	for _, s := range w.surveys {
		text = append(text, s.worth())
	}
	w.say(append(text, fmt.Sprintf("%s shows what each cell is worth, and %s the contract whose games were the most even of %d that we tried.", cells.Label, fairest.Label, len(first.fairest)))...)
	w.show(cells, fairest)
	w.say("The advice that follows is short: pass as soon as Black is the favourite, and until then place a stone that does not make Black the favourite.", first.phase())

	confirmed := w.table(confirmations(w.surveys))
	w.say("The contracts that an atlas puts nearest to even owe some of that place to chance, so we played fresh games on them, and searched them again.",
		confirmed.Label, "has the first few.", first.confirmation())
	w.list(confirmed)
	if len(first.unfair) > 0 {
		plot := w.figure(w.agreement(first))
		w.say(plot.Label, "extends that test to contracts that the atlas rates as uneven.")
		w.show(plot)
	}
}

// even returns the number of stones at which Black's mean chance is nearest to a half.
func (s survey) even() atlas.Group {
	return slices.MinFunc(atlas.ByStones(s.rows), func(a, b atlas.Group) int { return cmp.Compare(math.Abs(a.Mean-0.5), math.Abs(b.Mean-0.5)) })
}

// meanChances writes Black's mean chance for each number of stones, and the means of the least and the most that the searches gave.
func (s survey) meanChances() map[int]string {
	by := func(chance func(atlas.Row) float64) []atlas.Group {
		rows := slices.Clone(s.rows)
		for i, r := range rows {
			rows[i].BlackWins = chance(r)
		}
		return atlas.ByStones(rows)
	}
	low, high := by(func(r atlas.Row) float64 { return r.Low }), by(func(r atlas.Row) float64 { return r.High })
	texts := map[int]string{}
	for i, g := range atlas.ByStones(s.rows) {
		texts[g.Stones] = within(g.Mean, low[i].Mean, high[i].Mean)
	}
	return texts
}

// extremes returns those of the fairest contracts on which Black won the least and the most.
func (s survey) extremes() (least, most recorded.Contract) {
	byShare := func(a, b recorded.Contract) int { return cmp.Compare(a.BlackWins, b.BlackWins) }
	return slices.MinFunc(s.fairest, byShare), slices.MaxFunc(s.fairest, byShare)
}

func (s survey) finding() string {
	g := s.even()
	least, most := s.extremes()
	return fmt.Sprintf("Side %s, estimated: a fair contract has about %s, with which Black's mean chance is %s. On the %d that are rated fairest, Black wins from %s to %s of %d fresh games each.",
		s.board.Size(), stones(g.Stones), s.meanChances()[g.Stones], len(s.fairest), within(least.BlackWins, least.Low, least.High), within(most.BlackWins, most.Low, most.High), least.Games)
}

func (s survey) scope() string {
	var whole, most, longest, sampled int
	for _, g := range atlas.ByStones(s.rows) {
		if longest = g.Stones; g.Sampled {
			sampled += g.Classes
		} else {
			whole, most = whole+g.Classes, g.Stones
		}
	}
	return fmt.Sprintf("That of %s has all %s of up to %s%s.", name(s.board), classes(whole), stones(most),
		when(sampled > 0, ", and %s random ones of up to %d", count(sampled), longest))
}

func fairLengths(surveys []survey) view {
	const nearby = 1 // stones from the even number
	v := view{
		Name: "atlas", Title: "How long a fair contract is.",
		Note:    "The range of a mean runs from the least to the most that each contract's searches gave.",
		Columns: headings(1, "Board", "Stones", "Classes judged", "Black's mean chance", "Black is the favourite in", "Fair contracts"),
	}
	for _, s := range surveys {
		even, means := s.even().Stones, s.meanChances()
		for _, g := range atlas.ByStones(s.rows) {
			if g.Stones < even-nearby || g.Stones > even+nearby {
				continue
			}
			judged := "all " + count(g.Classes)
			if g.Sampled {
				judged = "a sample of " + count(g.Classes)
			}
			v.add(table.Estimated, capital(name(s.board)), count(g.Stones), judged, means[g.Stones], percent(g.Favourite), percent(g.Fair))
		}
	}
	return v
}

func (s survey) worth() string {
	w, known := atlas.WorthOf(s.rows)
	return when(known, "Near an even game on %s, one more stone changes Black's chance by %+.0f points, moving all stones one step towards the centre by %+.0f, "+
		"and one more step between them by %+.0f; these three explain %s of the variance.", name(s.board), 100*w.Stone, 100*w.Centre, 100*w.Spread, percent(w.Explained))
}

// phase says what comes of playing the contract phase out.
func (s survey) phase() string {
	start := s.rows[0]
	return when(start.Stones().IsEmpty(), "Played out over the atlas of %s, that gives the first seat a chance of %s, where the range allows for what may follow the longest contracts.",
		name(s.board), within(start.Chance, start.ChanceLow, start.ChanceHigh))
}

func confirmations(surveys []survey) view {
	v := view{
		Name: "fairest", Title: "Black's chance on the fairest contracts, by four measures.",
		Note:    "The other network is an earlier state of the same training.",
		Columns: headings(2, "Board", "Contract", "The atlas", "Ten times the search", "Another network", "Fresh games"),
	}
	hasOther := false
	for _, s := range surveys {
		for _, c := range s.fairest[:min(len(s.fairest), listedFairest)] {
			hasOther = hasOther || !math.IsNaN(c.Other)
			v.add(table.Estimated, capital(name(s.board)), s.board.FormatCells(c.Position.Stones[game.Black]),
				percent(c.Rating), percent(c.Deeper), percent(c.Other), within(c.BlackWins, c.Low, c.High))
		}
	}
	if !hasOther {
		v.drop("Another network")
		v.Title, v.Note = "Black's chance on the fairest contracts, by three measures.", ""
	}
	return v
}

// pooled counts Black's wins in the games on some contracts.
func pooled(list []recorded.Contract) (wins, games int) {
	for _, c := range list {
		wins, games = wins+int(math.Round(c.BlackWins*float64(c.Games))), games+c.Games
	}
	return wins, games
}

func (s survey) confirmation() string {
	var deeper, other float64
	for _, c := range s.fairest {
		points := 100 / float64(len(s.fairest))
		deeper, other = deeper+points*math.Abs(c.Deeper-c.Rating), other+points*math.Abs(c.Other-c.Rating)
	}
	wins, games := pooled(s.fairest)
	least, most := s.extremes()
	return fmt.Sprintf("Over the %d fairest of %s, Black wins %s of %s games.", len(s.fairest), name(s.board), rate(wins, games), count(games)) +
		when(least.High < atlas.FairLow || most.Low > atlas.FairHigh, " On single contracts it wins from %s to %s, so the atlas alone does not show that a contract is fair.",
			percent(least.BlackWins), percent(most.BlackWins)) +
		when(!math.IsNaN(deeper), " Ten times the search moves a contract by %.0f points on average.", deeper) +
		when(!math.IsNaN(other), " Another network moves it by %.0f.", other)
}

// sheet returns the table of the fairest contracts, for programs.
func (s survey) sheet() table.Sheet {
	t := table.Sheet{
		Name: "fairest-" + slug(s.board), Title: "The fairest contracts found: " + name(s.board),
		Note:    "Black's chance in self-play, with its 95% Wilson interval and the playouts for each move.",
		Columns: []string{"rank", "contract", "stones", "basis", "black_wins", "low", "high", "games", "playouts"},
	}
	for i, c := range s.fairest {
		stones := c.Position.Stones[game.Black]
		t.Rows = append(t.Rows, table.Row{Board: s.board, Values: table.Values{
			"rank": table.Int(i + 1), "contract": table.Cells(s.board, stones), "stones": table.Int(stones.Len()), "basis": table.Estimated.Value(),
			"black_wins": table.Float(c.BlackWins, 3), "low": table.Float(c.Low, 3), "high": table.Float(c.High, 3),
			"games": table.Int(c.Games), "playouts": table.Int(c.Playouts),
		}})
	}
	return t
}
