package paper

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// listedCandidates is the most contracts of a board in the table of those that a search rates as even.
const listedCandidates = 5

func (w *writer) atlases() {
	if len(w.surveys) == 0 {
		return
	}
	w.begin("The boards that people play")
	first := w.surveys[0]
	scores, lengths := w.figure(w.scores(w.surveys)), w.table(lengths(w.surveys))
	w.say("All of this section is estimated, from the games of one engine against itself at", count(estimate.PredictedPlayouts), "playouts a move.",
		"We drew contracts at random for each number of stones, and played a few games on each.",
		fmt.Sprintf("%s and %s have Black's score. Its interval is over the contracts, since the games on one are alike.", scores.Label, lengths.Label))
	w.show(scores)
	w.list(lengths)

	agreement := w.figure(w.agreement(first))
	text := []string{"An atlas rates each class of contracts by a search, which goes deeper where the contract is close, and a fit to those games turns the rating into a score."}
	for _, s := range w.surveys {
		text = append(text, s.scope())
	}
	w.say(append(text, "Contracts of one rating score very differently, so the fit's interval is wide.", agreement.Label, "tests it on fresh contracts.", first.test())...)
	w.show(agreement)

	best := recorded.MostEven(first.candidates)
	cells, board := w.figure(first.cellValues()), w.figure(candidateBoard(first.candidates[best], best+1))
	text = []string{"The number of stones does not settle a contract."}
	for _, s := range w.surveys {
		text = append(text, s.worth())
	}
	w.say(append(text, fmt.Sprintf("%s shows what each cell is worth, and %s the contract whose games were the most even of %d that we tried.", cells.Label, board.Label, len(first.candidates)))...)
	w.show(cells, board)
	w.say("The advice that follows is short: pass as soon as Black is the favourite, and until then place a stone that does not make Black the favourite.",
		"How the seats then fare from the empty board has not been measured on these boards.")

	candidates := w.table(candidateTable(w.surveys))
	w.say("A search cannot show that a contract is fair. We played fresh games on contracts that it rates as even, and searched them again.",
		candidates.Label, "has the first few.", first.candidateGames(),
		"Even the contracts that scored near a half did so for one player at one strength, so we call none of them fair.")
	w.list(candidates)
}

// A sampleMean is the mean score of some contracts, with its 95% interval.
type sampleMean struct {
	contracts        int
	score, low, high float64
}

// meanOf takes each contract as one observation, and gives Student's interval.
func meanOf(scores []float64) sampleMean {
	n := len(scores)
	mean, deviation := stat.MeanStdDev(scores, nil)
	if n < 2 {
		return sampleMean{n, mean, 0, 1}
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975) * stat.StdErr(deviation, float64(n))
	return sampleMean{n, mean, max(0, mean-margin), min(1, mean+margin)}
}

func (m sampleMean) String() string { return within(m.score, m.low, m.high) }

// A length is Black's score on the random contracts with one number of stones.
type length struct {
	stones int
	sampleMean
}

// lengths returns those that were tried, the shortest first.
func (s survey) lengths() (all []length) {
	var scores [game.CellLimit + 1][]float64
	for _, t := range s.trials {
		if !t.HeldOut { // those were chosen by their rating
			scores[t.Stones().Len()] = append(scores[t.Stones().Len()], t.Score())
		}
	}
	for stones, own := range scores {
		if len(own) > 0 {
			all = append(all, length{stones, meanOf(own)})
		}
	}
	return all
}

// even returns the length at which Black's score is nearest to a half.
func (s survey) even() length {
	return slices.MinFunc(s.lengths(), func(a, b length) int { return cmp.Compare(math.Abs(a.score-0.5), math.Abs(b.score-0.5)) })
}

// nearEven returns that length and its neighbours.
func (s survey) nearEven() []length {
	even := s.even().stones
	return slices.DeleteFunc(s.lengths(), func(l length) bool { return l.stones < even-1 || l.stones > even+1 })
}

// extremes returns the candidates on which Black scored the least and the most.
func (s survey) extremes() (least, most recorded.Contract) {
	byScore := func(a, b recorded.Contract) int { return cmp.Compare(a.BlackWins, b.BlackWins) }
	return slices.MinFunc(s.candidates, byScore), slices.MaxFunc(s.candidates, byScore)
}

func (s survey) finding() string {
	var scores []string
	for _, l := range s.nearEven() {
		scores = append(scores, fmt.Sprintf("%s with %s", l.sampleMean, stones(l.stones)))
	}
	least, most := s.extremes()
	return fmt.Sprintf("Side %s, estimated from one engine's games: on a random contract Black scores %s. "+
		"No contract is known to be fair: on %d that a search rates as even, Black scores from %s to %s.",
		s.board.Size(), joined(scores, "and"), len(s.candidates), within(least.BlackWins, least.Low, least.High), within(most.BlackWins, most.Low, most.High))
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

func lengths(surveys []survey) view {
	v := view{
		Name: "atlas", Title: "Black's score on random contracts.",
		Columns: headings(1, "Board", "Stones", "Contracts played", "Black's score"),
	}
	for _, s := range surveys {
		for _, l := range s.lengths() {
			v.add(basis.Estimated, capital(name(s.board)), count(l.stones), count(l.contracts), l.String())
		}
	}
	return v
}

// test says how the fit fares on the games that had no part in it.
func (s survey) test() string {
	t := atlas.Test(s.fit, s.trials)
	return fmt.Sprintf("On %s the games of %d of %s agree with the interval, allowing for their own sampling. The fit misses a score by %.0f points on average, and the bare rating by %.0f.",
		name(s.board), t.Agree, counted(t.HeldOut, "contract", "contracts"), 100*t.Error, 100*t.RatingError)
}

func (s survey) worth() string {
	w, known := atlas.WorthOf(s.rows)
	return when(known, "Near an even game on %s, by the atlas, one more stone changes Black's score by %+.0f points, moving all stones one step towards the centre by %+.0f, "+
		"and one more step between them by %+.0f; these three explain %s of the variance.", name(s.board), 100*w.Stone, 100*w.Centre, 100*w.Spread, percent(w.Explained))
}

func candidateTable(surveys []survey) view {
	v := view{
		Name: "candidates", Title: "Contracts that a search rates as even.",
		Note:    "The other network is an earlier state of the same training.",
		Columns: headings(2, "Board", "Contract", "Black's score in games", "The search", "Ten times the search", "Another network"),
	}
	hasOther := false
	for _, s := range surveys {
		for _, c := range s.candidates[:min(len(s.candidates), listedCandidates)] {
			hasOther = hasOther || !math.IsNaN(c.Other)
			v.add(basis.Estimated, capital(name(s.board)), s.board.FormatCells(c.Position.Stones[game.Black]),
				within(c.BlackWins, c.Low, c.High), percent(c.Rating), percent(c.Deeper), percent(c.Other))
		}
	}
	if !hasOther {
		v.drop("Another network")
		v.Note = ""
	}
	return v
}

// candidateGames sums up the games on the candidates.
func (s survey) candidateGames() string {
	var deeper, other float64
	var scores []float64
	for _, c := range s.candidates {
		points := 100 / float64(len(s.candidates))
		deeper, other = deeper+points*math.Abs(c.Deeper-c.Rating), other+points*math.Abs(c.Other-c.Rating)
		scores = append(scores, c.BlackWins)
	}
	least, most := s.extremes()
	return fmt.Sprintf("Over %d of %s Black scores %s, and on single contracts from %s to %s.",
		len(s.candidates), name(s.board), meanOf(scores), percent(least.BlackWins), percent(most.BlackWins)) +
		when(!math.IsNaN(deeper), " Ten times the search moves a rating by %.0f points on average.", deeper) +
		when(!math.IsNaN(other), " Another network moves it by %.0f.", other)
}

// sheet returns the table of the candidates, for programs.
func (s survey) sheet() table.Sheet {
	t := table.Sheet{
		Name: "candidates-" + slug(s.board), Title: "Games on contracts that a search rates as even: " + name(s.board),
		Note:    "Black's score in one engine's self-play, with its 95% Wilson interval and the playouts for each move.",
		Columns: []string{"rank", "contract", "stones", "basis", "black_wins", "low", "high", "games", "playouts"},
	}
	for i, c := range s.candidates {
		stones := c.Position.Stones[game.Black]
		t.Rows = append(t.Rows, table.Row{Board: s.board, Values: table.Values{
			"rank": table.Int(i + 1), "contract": table.Cells(s.board, stones), "stones": table.Int(stones.Len()), "basis": table.Basis(basis.Estimated),
			"black_wins": table.Float(c.BlackWins, 3), "low": table.Float(c.Low, 3), "high": table.Float(c.High, 3),
			"games": table.Int(c.Games), "playouts": table.Int(c.Playouts),
		}})
	}
	return t
}
