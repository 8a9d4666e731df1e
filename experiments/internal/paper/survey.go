package paper

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/results"
	"unlur/solver/estimate"
)

// A survey is the estimates for one board: an atlas, its fit to games on random contracts, and games on candidates.
type survey struct {
	Board      *game.Board
	Candidates []candidate
	MostEven   candidate

	rows   []atlas.Row
	trials []atlas.Trial
	fit    estimate.Fit
}

// A candidate is a contract that a search rates as even, with Black's score in games on it.
type candidate struct {
	recorded.Contract
	Board  *game.Board
	Stones game.Set
	Rank   int
	Score  interval
}

// newSurvey needs at least one contract.
func newSurvey(played []recorded.Contract, rows []atlas.Row, trials []atlas.Trial, fit estimate.Fit) survey {
	s := survey{Board: played[0].Position.Board, rows: rows, trials: trials, fit: fit}
	for i, c := range played {
		score := interval{c.BlackWins, c.Low, c.High}
		s.Candidates = append(s.Candidates, candidate{c, s.Board, c.Position.Stones[game.Black], i + 1, score})
	}
	s.MostEven = s.Candidates[recorded.MostEven(played)]
	return s
}

func builtInSurveys() (all []survey, err error) {
	rankings, badRankings := recorded.Rankings(results.Fairest())
	trials, badTrials := atlas.BuiltInTrials()
	if err := cmp.Or(badRankings, badTrials); err != nil {
		return nil, err
	}
	for _, played := range rankings {
		b := played[0].Position.Board
		rows, err := atlas.BuiltIn(b)
		if err != nil {
			return nil, err
		}
		if len(rows) == 0 || len(trials[b]) == 0 {
			continue
		}
		if fit, fitted := estimate.FitOf(b, rows[0].Engine); fitted {
			all = append(all, newSurvey(played, rows, trials[b], fit))
		}
	}
	return all, nil
}

// meanOf takes each contract's score as one observation, and gives Student's interval.
func meanOf(scores []float64) interval {
	n := float64(len(scores))
	mean, deviation := stat.MeanStdDev(scores, nil)
	if n < 2 {
		return interval{mean, 0, 1}
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
	return interval{mean, max(0, mean-margin), min(1, mean+margin)}
}

// A length is Black's score on the random contracts with one number of stones.
type length struct {
	Stones, Contracts int
	Score             interval
}

// Lengths returns those that were tried, the shortest first.
func (s survey) Lengths() (all []length) {
	var scores [game.CellLimit + 1][]float64
	for _, t := range s.trials {
		if !t.HeldOut { // those were chosen by their rating
			scores[t.Stones().Len()] = append(scores[t.Stones().Len()], t.Score())
		}
	}
	for stones, own := range scores {
		if len(own) > 0 {
			all = append(all, length{stones, len(own), meanOf(own)})
		}
	}
	return all
}

// Even returns the length at which Black's score is nearest to a half.
func (s survey) Even() length {
	return slices.MinFunc(s.Lengths(), func(a, b length) int {
		return cmp.Compare(math.Abs(a.Score.Share-0.5), math.Abs(b.Score.Share-0.5))
	})
}

// NearEven returns that length and its neighbours.
func (s survey) NearEven() []length {
	even := s.Even().Stones
	return filter(s.Lengths(), func(l length) bool { return even-1 <= l.Stones && l.Stones <= even+1 })
}

// A scope says what an atlas covers: all Classes of up to Stones, and Sampled ones of up to SampledStones.
type scope struct{ Classes, Stones, Sampled, SampledStones int }

// Scope returns that of the atlas.
func (s survey) Scope() (all scope) {
	for _, g := range atlas.ByStones(s.rows) {
		if g.Sampled {
			all.Sampled, all.SampledStones = all.Sampled+g.Classes, g.Stones
		} else {
			all.Classes, all.Stones = all.Classes+g.Classes, g.Stones
		}
	}
	return all
}

// Test says how the fit fares on the games that had no part in it.
func (s survey) Test() atlas.FitTest { return atlas.Test(s.fit, s.trials) }

// Worth says what a stone and its place are worth to Black. It is nil if the atlas is too small to tell.
func (s survey) Worth() *atlas.Worth {
	if w, known := atlas.WorthOf(s.rows); known {
		return &w
	}
	return nil
}

// First returns at most n candidates.
func (s survey) First(n int) []candidate { return s.Candidates[:min(n, len(s.Candidates))] }

func byScore(a, b candidate) int { return cmp.Compare(a.BlackWins, b.BlackWins) }

// Lowest returns the candidate on which Black scored least.
func (s survey) Lowest() candidate { return slices.MinFunc(s.Candidates, byScore) }

// Highest returns the candidate on which Black scored most.
func (s survey) Highest() candidate { return slices.MaxFunc(s.Candidates, byScore) }

// MeanScore is Black's over the candidates.
func (s survey) MeanScore() interval { return s.mean(func(c candidate) float64 { return c.BlackWins }) }

// DeeperShift is how far ten times the search moves a candidate's rating on average, or NaN if that is not recorded.
func (s survey) DeeperShift() float64 {
	return s.mean(func(c candidate) float64 { return math.Abs(c.Deeper - c.Rating) }).Share
}

// OtherShift is the same for another network.
func (s survey) OtherShift() float64 {
	return s.mean(func(c candidate) float64 { return math.Abs(c.Other - c.Rating) }).Share
}

func (s survey) mean(of func(candidate) float64) interval {
	var values []float64
	for _, c := range s.Candidates {
		values = append(values, of(c))
	}
	return meanOf(values)
}

// sheet returns the table of the candidates, for programs.
func (s survey) sheet() table.Sheet {
	t := table.Sheet{
		Name:  "candidates-" + slug(s.Board),
		Title: "Games on contracts that a search rates as even: " + name(s.Board),
		Note: "Black's score in one engine's self-play, with its 95% Wilson interval " +
			"and the playouts for each move.",
		Columns: []string{"rank", "contract", "stones", "basis", "black_wins", "low", "high", "games", "playouts"},
	}
	for _, c := range s.Candidates {
		t.Rows = append(t.Rows, table.Row{Board: s.Board, Values: table.Values{
			"rank": table.Int(c.Rank), "contract": table.Cells(s.Board, c.Stones), "stones": table.Int(c.Stones.Len()),
			"black_wins": table.Float(c.BlackWins, 3), "low": table.Float(c.Low, 3), "high": table.Float(c.High, 3),
			"basis": table.Basis(basis.Estimated), "games": table.Int(c.Games), "playouts": table.Int(c.Playouts),
		}})
	}
	return t
}
