package paper

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/analysis"
	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/experiments/panel"
	"unlur/experiments/trials"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/placement"
	"unlur/internal/table"
	"unlur/results"
	"unlur/solver/estimate"
)

// A survey is the estimates for one board: an atlas, its fit to games on random contracts, and the result of a race.
type survey struct {
	Board *game.Board
	// Confirmed has those of the Finalists that are fair, the fairest first.
	Confirmed []candidate
	Finalists int
	Spread    float64

	rows   []atlas.Row
	trials []trials.Trial
	fit    estimate.Fit
}

// A candidate is a finalist, with Black's score in its final.
type candidate struct {
	Position game.Position
	Board    *game.Board
	Stones   game.Set
	Kind     placement.Kind
	Rank     int
	Score    interval
	Games    int
	// ByStrength has the score at each, the weakest first.
	ByStrength [panel.Strengths]float64
}

// newSurvey needs at least one row, and the finalists in the order of a race.
func newSurvey(finalists []atlas.Entrant, rows []atlas.Row, tried []trials.Trial, fit trials.Fit) survey {
	b := rows[0].Position.Board
	s := survey{Board: b, Finalists: len(finalists), Spread: float64(fit.Spread)}
	s.rows, s.trials, s.fit = rows, tried, fit.Fit
	for i, e := range filter(finalists, func(e atlas.Entrant) bool { return e.Confirmed }) {
		c := candidate{
			Position: e.Position, Board: b, Stones: e.Stones(), Kind: placement.KindOf(b, e.Stones()),
			Rank: i + 1, Score: interval{e.Mean, e.Low, e.High}, Games: e.Games,
		}
		for strength := range c.ByStrength {
			c.ByStrength[strength] = e.Players.AtStrength(strength).Score()
		}
		s.Confirmed = append(s.Confirmed, c)
	}
	return s
}

func builtInSurveys() (all []survey, err error) {
	for side := game.MinUnlurSide; side <= game.MaxUnlurSide; side++ {
		b, _ := game.NewUnlur(side, game.Standard) // The side is in range.
		rows, err := atlas.BuiltIn(b)
		if err != nil {
			return nil, err
		}
		if len(rows) == 0 {
			continue
		}
		tried, err := trials.BuiltIn(b)
		if err != nil {
			return nil, err
		}
		spread := panel.SpreadOf(b)
		if fit, fitted := estimate.FitOf(b, rows[0].Engine); fitted {
			all = append(all, newSurvey(atlas.Finalists(b), rows, tried, trials.Fit{Fit: fit, Spread: spread}))
		}
	}
	return all, nil
}

// builtInWholeGames returns those on the boards that are not solved.
func builtInWholeGames() ([]recorded.WholeGame, error) {
	all, err := recorded.WholeGames(results.Estimates())
	return filter(all, func(g recorded.WholeGame) bool { return !analysis.IsSmall(g.Board) }), err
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
// Without games they are the atlas's, and have no interval.
func (s survey) Lengths() (all []length) {
	if len(s.trials) == 0 {
		for _, g := range s.Groups() {
			all = append(all, length{g.Stones, g.Classes, interval{g.Mean, math.NaN(), math.NaN()}})
		}
		return all
	}
	var scores [game.CellLimit + 1][]float64
	for _, t := range trials.In(trials.Random, s.trials) {
		scores[t.Stones().Len()] = append(scores[t.Stones().Len()], t.Panel.Total().Score())
	}
	for stones, own := range scores {
		if len(own) > 0 {
			all = append(all, length{stones, len(own), meanOf(own)})
		}
	}
	return all
}

// Groups sums up the atlas by the number of stones.
func (s survey) Groups() []atlas.Group { return atlas.ByStones(s.rows) }

// Engine names the one that made the atlas.
func (s survey) Engine() string { return s.rows[0].Engine }

// IsFitted reports whether the atlas's scores were fitted to games.
func (s survey) IsFitted() bool {
	_, fitted := estimate.FitOf(s.Board, s.Engine())
	return fitted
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

// Tests says how each kind of interval fares against the held-out network, on a named set. It may be empty.
func (s survey) Tests(name string) (map[string]trials.Test, error) {
	set, err := trials.ParseSet(name)
	byMethod := map[string]trials.Test{}
	for _, t := range trials.Tests(s.fit, panel.Spread(s.Spread), trials.In(set, s.trials)) {
		if t.Contracts > 0 {
			byMethod[t.Method] = t
		}
	}
	return byMethod, err
}

// A budget is the number of contracts in a set, and the most games on one: by the panel, and by the held-out network.
type budget struct {
	Set                       trials.Set
	Contracts, Panel, HeldOut int
}

// Budgets returns that of each set that was played.
func (s survey) Budgets() (all []budget) {
	for set := range trials.Retest + 1 {
		b := budget{Set: set}
		for _, t := range trials.In(set, s.trials) {
			b.Contracts++
			b.Panel, b.HeldOut = max(b.Panel, t.Panel.Total().Games), max(b.HeldOut, t.HeldOut.Total().Games)
		}
		if b.Contracts > 0 {
			all = append(all, b)
		}
	}
	return all
}

// Evennesses says how the held-out network scores on the confirmed contracts.
func (s survey) Evennesses() []trials.Evenness { return trials.Evennesses(s.trials) }

// Worth says what a stone and its place are worth to Black. It is nil if the atlas is too small to tell.
func (s survey) Worth() *atlas.Worth {
	if w, known := atlas.WorthOf(s.rows); known {
		return &w
	}
	return nil
}

// First returns at most n confirmed contracts.
func (s survey) First(n int) []candidate { return s.Confirmed[:min(n, len(s.Confirmed))] }

// sheet returns the table of the confirmed contracts, for programs.
func (s survey) sheet() table.Sheet {
	t := table.Sheet{
		Name:    "candidates-" + slug(s.Board),
		Title:   "Contracts that are confirmed as fair: " + name(s.Board),
		Note:    "Black's score in the panel's games, with the 95% interval for a further player.",
		Columns: []string{"rank", "contract", "stones", "basis", "black_wins", "low", "high", "games", "playouts"},
	}
	for _, c := range s.Confirmed {
		t.Rows = append(t.Rows, table.Row{Board: s.Board, Values: table.Values{
			"rank": table.Int(c.Rank), "contract": table.Cells(s.Board, c.Stones), "stones": table.Int(c.Stones.Len()),
			"black_wins": table.Float(c.Score.Share, 3), "basis": table.Basis(basis.Estimated),
			"low": table.Float(c.Score.Low, 3), "high": table.Float(c.Score.High, 3),
			"games": table.Int(c.Games), "playouts": table.Int(panel.DefaultPlayouts),
		}})
	}
	return t
}
