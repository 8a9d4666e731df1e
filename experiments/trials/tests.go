package trials

import (
	"math"

	"unlur/experiments/panel"
	"unlur/solver/estimate"
)

// A Test is how one kind of interval fares against the held-out network's games.
type Test struct {
	// Method is "panel", "atlas", or "glance" for the atlas's shortest search. The baselines are "no-spread" for the
	// panel's interval if all players were alike, "alone" for one engine's Wilson interval, and "half" for the
	// atlas's interval of an even contract, whatever the rating.
	Method string
	// Agree counts the contracts on which the network's score agrees with the interval, and Inside those on which it
	// lies in it. AgreeByStrength counts each of its strengths by itself.
	Contracts, Agree, Inside, AgreeByStrength int
	// Width is the mean of the interval, and Error the mean distance between the two scores.
	// Offset is how much more the network gives Black, on average.
	Width, Error, Offset float64
	// Fair counts the contracts that would get that verdict, and FairOff is the network's mean distance from even
	// on them. Favoured counts those that would go to a colour, and Right those on which the network favours it too.
	Fair, Favoured, Right int
	FairOff               float64
}

// Tests holds each kind of interval against some trials that the held-out network has played.
func Tests(fit estimate.Fit, spread panel.Spread, trials []Trial) []Test {
	byPanel := func(spread panel.Spread) func(Trial) estimate.Prediction {
		return func(t Trial) estimate.Prediction {
			low, high := spread.Interval(t.Panel, 0.95)
			return estimate.Prediction{Score: t.Panel.Total().Score(), Low: low, High: high}
		}
	}
	return []Test{
		test("panel", trials, byPanel(spread)),
		test("no-spread", trials, byPanel(0)),
		test("atlas", trials, func(t Trial) estimate.Prediction { return fit.Predict(t.Rating) }),
		test("glance", trials, func(t Trial) estimate.Prediction { return fit.Predict(t.Glance) }),
		test("half", trials, func(Trial) estimate.Prediction {
			return estimate.Fit{Precision: fit.Precision}.Predict(0.5)
		}),
		test("alone", trials, func(t Trial) estimate.Prediction {
			low, high := estimate.Wilson(t.Alone.Points, t.Alone.Games)
			return estimate.Prediction{Score: t.Alone.Score(), Low: low, High: high}
		}),
	}
}

func test(method string, trials []Trial, predict func(Trial) estimate.Prediction) Test {
	result, n := Test{Method: method, Contracts: len(trials)}, float64(len(trials))
	for _, t := range trials {
		p, score := predict(t), t.HeldOut.Total().Score()
		if p.Low <= score && score <= p.High {
			result.Inside++
		}
		if agrees(p, t.HeldOut.Total()) {
			result.Agree++
		}
		for _, player := range t.HeldOut.All() {
			if agrees(p, player) {
				result.AgreeByStrength++
			}
		}
		result.Width += (p.High - p.Low) / n
		result.Error += math.Abs(score-p.Score) / n
		result.Offset += (score - p.Score) / n
		result.addVerdict(panel.VerdictOf(panel.Score{Mean: p.Score, Low: p.Low, High: p.High}), score)
	}
	return result
}

func (t *Test) addVerdict(v panel.Verdict, score float64) {
	switch v {
	case panel.Fair:
		t.Fair++
		t.FairOff += (math.Abs(score-0.5) - t.FairOff) / float64(t.Fair)
	case panel.Black, panel.White:
		t.Favoured++
		if score != 0.5 && (score > 0.5) == (v == panel.Black) {
			t.Right++
		}
	case panel.Undecided:
	}
}

// agrees reports whether a record agrees with an interval, allowing for its own sampling: whether zero lies in
// Newcombe's 95% interval for the difference. That is stricter than asking whether the two intervals overlap.
func agrees(p estimate.Prediction, r panel.Record) bool {
	low, high := estimate.Wilson(r.Points, r.Games)
	if r.Score() > p.Score {
		return r.Score()-p.Score <= math.Hypot(p.High-p.Score, r.Score()-low)
	}
	return p.Score-r.Score() <= math.Hypot(p.Score-p.Low, high-r.Score())
}

// An Evenness is how far from a half the held-out network scores on the [Confirmed] contracts.
type Evenness struct {
	// Playouts is its strength, or 0 for the panel's three together. Games is the number on each contract.
	Playouts, Contracts, Games int
	// Mean is Black's score over all of them. Off is the mean distance from a half, and MostOff the greatest.
	Mean, Off, MostOff float64
	// Sampling is the Off that chance alone would give, if every contract were exactly even.
	Sampling float64
	// Beyond counts the contracts that lie further off than [panel.FairOff].
	Beyond int
}

// MeetsTarget reports whether the contracts lie within 6 points of even on average, and none beyond 15.
func (e Evenness) MeetsTarget() bool { return e.Off <= panel.FairOff && e.MostOff <= 0.15 }

// Evennesses returns that of the three strengths together, then of each, and last that of [DeepPlayouts].
func Evennesses(trials []Trial) []Evenness {
	trials = In(Confirmed, trials)
	if len(trials) == 0 {
		return nil
	}
	all := []Evenness{evenness(0, trials, func(t Trial) panel.Record { return t.HeldOut.Total() })}
	for strength, playouts := range panel.Playouts(panel.DefaultPlayouts) {
		of := func(t Trial) panel.Record { return t.HeldOut.AtStrength(strength) }
		all = append(all, evenness(playouts, trials, of))
	}
	return append(all, evenness(DeepPlayouts, trials, func(t Trial) panel.Record { return t.Deep }))
}

func evenness(playouts int, trials []Trial, of func(Trial) panel.Record) Evenness {
	e, n := Evenness{Playouts: playouts, Contracts: len(trials), Games: of(trials[0]).Games}, float64(len(trials))
	for _, t := range trials {
		score := of(t).Score()
		e.Mean, e.Off, e.MostOff = e.Mean+score/n, e.Off+math.Abs(score-0.5)/n, max(e.MostOff, math.Abs(score-0.5))
		if math.Abs(score-0.5) > panel.FairOff {
			e.Beyond++
		}
	}
	e.Sampling = 1 / math.Sqrt(2*math.Pi*float64(e.Games))
	return e
}
