package paper

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"unlur/experiments/fairness"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/solver/estimate"
)

// importedLabel stands on whatever has no column for its source.
const importedLabel = "source: imported"

func sideOf(m *fairness.Measures) int {
	side, _ := m.Board.Dimensions()
	return side
}

// slug names a board in file names.
func slug(b *game.Board) string { return b.Size() + "-" + b.Rules().String() }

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

// counted writes a number with the noun that fits it.
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return count(n) + " " + many
}

func stones(n int) string  { return counted(n, "stone", "stones") }
func classes(n int) string { return counted(n, "class", "classes") }

// joined lists words with a conjunction before the last.
func joined(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

func percent(share float64) string {
	if math.IsNaN(share) {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

func within(share, low, high float64) string {
	return fmt.Sprintf("%s (%.0f to %.0f)", percent(share), 100*low, 100*high)
}

// rate writes the share of hits in some trials, with its 95% interval.
func rate(hits, trials int) string {
	low, high := estimate.Wilson(hits, trials)
	return within(float64(hits)/float64(trials), low, high)
}

// matchRate is [rate] for a match, in which the games from one start are one trial.
func matchRate(m recorded.Match) string {
	share := float64(m.Wins) / float64(m.Games)
	low, high := estimate.Wilson(share*float64(m.Starts), m.Starts)
	return within(share, low, high)
}

// when returns a sentence if it holds, and otherwise nothing.
func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// importWarning says that what follows is not proved, if that is so.
func importWarning(m *fairness.Measures) string {
	return when(m.Basis.IsImported(), "This rests on results that were not proved here (%s).", importedLabel)
}
