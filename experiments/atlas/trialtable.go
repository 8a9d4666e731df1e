package atlas

import (
	"cmp"
	"errors"
	"io"
	"math"
	"strings"

	"unlur/game"
	"unlur/internal/table"
	"unlur/results"
	"unlur/solver/estimate"
)

var trialColumns = []string{
	"contract", "stones", "rating", "glance", "black_wins", "games", "playouts", "held_out", "engine",
}

// TrialWriter returns a function that adds a trial to a table in TSV.
func TrialWriter(w io.Writer) func(Trial) error {
	out := table.NewWriter(w, table.FormatTSV, trialColumns...)
	return func(t Trial) error { return cmp.Or(out.Write(t.tableRow()), out.Flush()) }
}

func (t Trial) tableRow() table.Row {
	b := t.Position.Board
	return table.Row{Board: b, Values: table.Values{
		"contract": table.Cells(b, t.Stones()), "stones": table.Int(t.Stones().Len()),
		"rating": table.Float(t.Rating, 3), "glance": table.Float(t.Glance, 3),
		"black_wins": table.Float(t.Score(), 3), "games": table.Int(t.Games),
		"playouts": table.Int(estimate.PredictedPlayouts), "held_out": table.Bool(t.HeldOut),
		"engine": table.Text(t.Engine),
	}}
}

// BuiltInTrials returns the trials to which the program's own fits were made, by board.
func BuiltInTrials() (map[*game.Board][]Trial, error) {
	f, err := results.Estimates().Open("atlas-trials.tsv.gz")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadTrials(f)
}

// ReadTrials reads a table of trials, by board.
func ReadTrials(in io.Reader) (map[*game.Board][]Trial, error) {
	trials := map[*game.Board][]Trial{}
	columns := table.Columns{Required: append([]string{"size", "rules"}, trialColumns...)}
	return trials, table.ReadEach(in, columns, func(field table.Fields) error {
		t := Trial{HeldOut: strings.EqualFold(field("held_out"), "true"), Engine: field("engine")}
		var errs [5]error
		var games int64
		var score float64
		t.Class, errs[0] = parseClass(field)
		t.Rating, errs[1] = parseChance(field, "rating")
		t.Glance, errs[2] = parseChance(field, "glance")
		score, errs[3] = parseChance(field, "black_wins")
		games, errs[4] = table.ParseCount(field("games"))
		t.Games, t.Wins = int(games), int(math.Round(score*float64(games)))
		trials[t.Position.Board] = append(trials[t.Position.Board], t)
		return errors.Join(errs[:]...)
	})
}
