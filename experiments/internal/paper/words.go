package paper

import (
	"fmt"
	"math"
	"strings"
	"text/template"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"unlur/experiments/atlas"
	"unlur/experiments/claims"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/sheets"
	"unlur/experiments/panel"
	"unlur/experiments/seats"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/rulestext"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// wordFuncs are the template functions for numbers, names and lists.
var wordFuncs = template.FuncMap{
	"count":       count,                                                    // 12,345
	"countOrDash": countOrDash,                                              // - if it is negative
	"plural":      plural,                                                   // 3 stones
	"round":       func(x float64) string { return fmt.Sprintf("%.0f", x) }, // 42
	"points":      points,                                                   // 42 for 0.42
	"finePoints":  func(x float64) string { return number(100 * x) },        // 42.0
	"change":      change,                                                   // +42
	"percent":     percent,                                                  // 42%
	"share":       groups.Percent,                                           // 42.0%, or its bounds
	"rate":        rate,                                                     // 42% (33 to 52)
	"interval":    func(share, low, high float64) interval { return interval{share, low, high} },
	"score":       score,

	"name":         name,
	"slug":         slug,
	"rulesInBrief": rulestext.Brief,
	"number":       number,
	"engine":       sheets.EngineKind,
	"cells":        (*game.Board).FormatCells,
	"capital":      capital,
	"marked":       marked,
	"verdict":      verdictOf,
	"ids":          claimIDs,

	"list":   func(words ...string) []string { return words },
	"append": func(words []string, word string) []string { return append(words, word) },
	"series": func(conjunction string, words []string) string { return english.WordSeries(words, conjunction) },

	"proved":    constant(basis.Proved),
	"estimated": constant(basis.Estimated),
	"unknown":   constant(basis.Unknown),
	"playouts":  constant(panel.Playouts(panel.DefaultPlayouts)),
	"fairOff":   constant(panel.FairOff),
	"fairReach": constant(panel.FairReach),

	"networks":        func() []*estimate.Model { return estimate.AllBuiltIn(game.Unlur) },
	"atlasPlayouts":   constant(atlas.DefaultPlayouts),
	"openingPlayouts": constant(seats.DefaultOpeningPlayouts),
	"endgame":         constant(estimate.DefaultEndgame),
}

func constant[T any](value T) func() T { return func() T { return value } }

// importedLabel marks an imported result wherever there is no column for its source.
const importedLabel = "source: imported"

// marked adds that label to a text, if its basis is imported.
func marked(text string, b basis.Basis) string {
	if b.IsImported() {
		return text + " (" + importedLabel + ")"
	}
	return text
}

// slug names a board in file names.
func slug(b *game.Board) string { return b.Size() + "-" + hyphenated.Replace(b.Rules().String()) }

var hyphenated = strings.NewReplacer(",", "-", "=", "-")

// name names a board, and its rules unless they are the standard ones.
func name(b *game.Board) string {
	switch {
	case b.Kind() == game.Hex:
		return "Hex " + b.Size()
	case b.Rules() == game.Standard:
		return "side " + b.Size()
	}
	return fmt.Sprintf("side %s, %s", b.Size(), b.Rules())
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

func count(n int) string { return humanize.Comma(int64(n)) }

func countOrDash(n int) string {
	if n < 0 {
		return "-"
	}
	return count(n)
}

// number has one decimal, and is a dash for NaN.
func number(x float64) string { return table.Float(x, 1).String() }

func plural(n int, noun string) string { return english.Plural(n, noun, "") }

func points(share float64) string { return fmt.Sprintf("%.0f", 100*share) }

func change(share float64) string { return fmt.Sprintf("%+d", int(math.Round(100*share))) }

func percent(share float64) string {
	if math.IsNaN(share) {
		return "-"
	}
	return points(share) + "%"
}

// An interval is a share with its bounds. For an estimate those are its 95% interval.
type interval struct{ Share, Low, High float64 }

func (i interval) String() string {
	return fmt.Sprintf("%s (%s to %s)", percent(i.Share), points(i.Low), points(i.High))
}

// score gives a score with its interval, unless it is exact.
func score(s panel.Score) string {
	if s.Basis.IsExact() {
		return percent(s.Mean)
	}
	return interval{s.Mean, s.Low, s.High}.String()
}

func rate(hits, trials int) interval {
	low, high := estimate.Wilson(hits, trials)
	return interval{float64(hits) / float64(trials), low, high}
}

func verdictOf(f claims.Finding) string {
	verdict := strings.ReplaceAll(string(f.Verdict), "-", " ")
	if f.Basis.IsImported() {
		verdict += ", " + importedLabel
	}
	return verdict
}

func claimIDs(findings []claims.Finding) string {
	var ids []string
	for _, f := range findings {
		ids = append(ids, marked(f.ID, f.Basis))
	}
	return strings.Join(ids, ", ")
}
