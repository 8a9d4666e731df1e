package main

import (
	"fmt"
	"io"

	"unlur/experiments/trials"
	"unlur/internal/table"
)

// summaries has the columns of each table, and its rows for one board's trials.
var summaries = map[string]struct {
	columns []string
	rows    func(trials.Fit, []trials.Trial) []table.Values
}{
	"fit": {[]string{
		"engine", "intercept", "slope", "precision", "spread", "own_precision", "own_spread", "spread_low",
		"spread_high", "contracts", "close", "players",
	}, fitRows},
	"tests": {[]string{
		"set", "method", "contracts", "agree", "inside", "agree_by_strength", "width", "error", "offset",
		"fair", "fair_off", "favoured", "right",
	}, testRows},
	"confirmed": {
		[]string{"playouts", "contracts", "games", "black_wins", "off", "most_off", "sampling", "beyond"}, evennessRows,
	},
}

func summarise(w io.Writer, name string, all []trials.Trial) error {
	s, found := summaries[name]
	if !found {
		return fmt.Errorf("there is no table %q: use fit, tests or confirmed", name)
	}
	fits, err := trials.FitAll(all)
	if err != nil {
		return err
	}
	out := table.NewWriter(w, table.FormatTSV, s.columns...)
	for _, b := range trials.Boards(all) {
		for _, values := range s.rows(fits[b], trials.On(b, all)) {
			_ = out.Write(table.Row{Board: b, Values: values}) // Close returns the error.
		}
	}
	return out.Close()
}

func fitRows(f trials.Fit, own []trials.Trial) []table.Values {
	return []table.Values{{
		"engine": table.Text(own[0].Engine), "players": table.Text(own[0].Players),
		"intercept": table.Float(f.Intercept, 3), "slope": table.Float(f.Slope, 3),
		"precision": table.Float(f.Precision, 2), "spread": table.Float(float64(f.Spread), 3),
		"own_precision": table.Float(f.OwnPrecision, 2), "own_spread": table.Float(float64(f.OwnSpread), 3),
		"spread_low": table.Float(float64(f.SpreadLow), 3), "spread_high": table.Float(float64(f.SpreadHigh), 3),
		"contracts": table.Int(f.Contracts), "close": table.Int(f.Close),
	}}
}

func testRows(f trials.Fit, own []trials.Trial) (rows []table.Values) {
	for _, set := range []trials.Set{trials.NearEven, trials.Retest, trials.Wide} {
		for _, t := range trials.Tests(f.Fit, f.Spread, trials.In(set, own)) {
			if t.Contracts > 0 {
				rows = append(rows, table.Values{
					"set": table.Verbatim(set.String()), "method": table.Verbatim(t.Method),
					"contracts": table.Int(t.Contracts), "agree": table.Int(t.Agree), "inside": table.Int(t.Inside),
					"agree_by_strength": table.Int(t.AgreeByStrength), "width": table.Float(t.Width, 3),
					"error": table.Float(t.Error, 3), "offset": table.Float(t.Offset, 3),
					"fair": table.Int(t.Fair), "fair_off": table.Float(t.FairOff, 3),
					"favoured": table.Int(t.Favoured), "right": table.Int(t.Right),
				})
			}
		}
	}
	return rows
}

func evennessRows(_ trials.Fit, own []trials.Trial) (rows []table.Values) {
	for _, e := range trials.Evennesses(own) {
		playouts := table.Int(e.Playouts)
		if e.Playouts == 0 {
			playouts = table.Verbatim("all three")
		}
		rows = append(rows, table.Values{
			"playouts": playouts, "contracts": table.Int(e.Contracts), "games": table.Int(e.Games),
			"black_wins": table.Float(e.Mean, 3), "off": table.Float(e.Off, 3), "most_off": table.Float(e.MostOff, 3),
			"sampling": table.Float(e.Sampling, 3), "beyond": table.Int(e.Beyond),
		})
	}
	return rows
}
