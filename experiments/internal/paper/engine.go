package paper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"unlur/experiments/internal/recorded"
	"unlur/game/basis"
)

// leastTrials is the fewest positions of a board that make its calibration worth a row.
const leastTrials = 100

func (w *writer) engine() {
	sets := slices.DeleteFunc(slices.Clone(w.calibrations), func(scores []recorded.Score) bool { return scores[0].Trials < leastTrials })
	if len(w.matches) == 0 && len(sets) == 0 {
		return
	}
	w.begin("How far the engine can be trusted")
	if len(w.matches) > 0 {
		matches := w.table(strength(w.matches))
		w.say("An estimate describes the game only if the engine plays it well.", matches.Label, "has its matches, on one core, with each start played once with either colour.",
			"The simplest baseline is a tree search with random playouts.")
		w.list(matches)
	}
	if len(sets) > 0 {
		accuracy := w.table(calibration(sets))
		w.say("Where proofs exist, its judgement can be checked.", accuracy.Label, "counts how often the favourite of one search is the proved winner.",
			"The baseline guesses from the number of Black's stones alone, and has the advantage of being fitted to the very positions that it is scored on.", statedSeventy(sets))
		w.list(accuracy)
	}
}

// opponents describes those that results/strength.tsv names.
var opponents = map[string]string{"playouts": "Random playouts", "sparring": "An independent network"}

func strength(matches []recorded.Match) view {
	v := view{
		Name: "strength", Title: "The engine's matches.", Note: "The games from one start count as one trial.",
		Columns: headings(2, "Board", "Opponent", "Games", "Won by the engine", "Its time a move", "The opponent's"),
	}
	for _, m := range matches {
		v.add(basis.Estimated, capital(name(m.Board)), cmp.Or(opponents[m.Opponent], m.Opponent), count(m.Games), matchRate(m),
			fmt.Sprintf("%.0f ms", m.Milliseconds[0]), fmt.Sprintf("%.0f ms", m.Milliseconds[1]))
	}
	return v
}

// statedPrefix starts the groups of a calibration that go by the chance that the engine gave its favourite.
const statedPrefix = "stated-"

func calibration(sets [][]recorded.Score) view {
	v := view{
		Name: "calibration", Title: "The engine against proofs.",
		Note:    "On side 4 the positions are the contracts of three and four stones, and on side 5 those middle games of a sample that were quick to prove, which are likely the easier.",
		Columns: headings(2, "Board", "Chance given to the favourite", "Positions", "Favourite wins", "Baseline is right"),
	}
	for _, scores := range sets {
		all := scores[0]
		v.add(basis.Estimated, capital(name(all.Board)), "Any", count(all.Trials), rate(all.Correct, all.Trials), percent(all.Baseline))
		for _, s := range scores {
			if band, ok := strings.CutPrefix(s.Group, statedPrefix); ok {
				v.add(basis.Estimated, "", strings.Replace(band, "-", "% to ", 1)+"%", count(s.Trials), rate(s.Correct, s.Trials), "")
			}
		}
	}
	return v
}

// statedSeventy says how often a chance of about 70% comes true.
func statedSeventy(sets [][]recorded.Score) string {
	correct, trials := 0, 0
	for _, s := range slices.Concat(sets...) {
		if s.Group == statedPrefix+"60-70" || s.Group == statedPrefix+"70-80" {
			correct, trials = correct+s.Correct, trials+s.Trials
		}
	}
	if trials == 0 {
		return ""
	}
	return fmt.Sprintf("A favourite that is given about 70%%, that is from 60%% to 80%%, is the proved winner in %s of %s. "+
		"The two need not agree: a chance speaks of games between engines, and a proof of perfect play.", rate(correct, trials), counted(trials, "position", "positions"))
}
