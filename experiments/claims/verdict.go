package claims

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
)

// A Verdict is what an experiment makes of a claim.
type Verdict string

// The verdicts. The first two are exact, and the next three rest on an estimate's interval.
const (
	Proved       Verdict = "proved"
	Refuted      Verdict = "refuted"
	Supported    Verdict = "supported"
	Contradicted Verdict = "contradicted"
	// Partly is for a claim of which one part is supported, and another contradicted.
	Partly Verdict = "partly"
	// Undecided is for a test that has not settled the claim, and NotTestable for a claim that no test could.
	Undecided   Verdict = "undecided"
	NotTestable Verdict = "not-testable"
)

func provedIf(holds bool) Verdict {
	if holds {
		return Proved
	}
	return Refuted
}

// shownIf is for a claim that something exists: a search that finds nothing does not refute it.
func shownIf(found bool) Verdict {
	if found {
		return Proved
	}
	return Undecided
}

// An interval is an estimate with its 95% bounds.
type interval struct{ value, low, high float64 }

func (i interval) String() string {
	return fmt.Sprintf("~%.0f%% (%.0f%% to %.0f%%)", 100*i.value, 100*i.low, 100*i.high)
}

// above judges the claim that the true value exceeds a threshold.
func (i interval) above(threshold float64) Verdict {
	switch {
	case i.low > threshold:
		return Supported
	case i.high < threshold:
		return Contradicted
	}
	return Undecided
}

func (i interval) below(threshold float64) Verdict {
	return interval{-i.value, -i.high, -i.low}.above(-threshold)
}

// controlled returns a verdict if the test's control came out as it must. A test that cannot fail shows nothing.
func controlled(v, control Verdict) Verdict {
	if control != Supported {
		return Undecided
	}
	return v
}

// weakest judges a claim by its parts: a counterexample sinks it, and it is no surer than the least sure.
func weakest(parts ...Verdict) Verdict {
	if slices.Contains(parts, Supported) && slices.Contains(parts, Contradicted) && !slices.Contains(parts, Refuted) {
		return Partly
	}
	for _, v := range []Verdict{Refuted, Contradicted, Undecided, Supported} {
		if slices.Contains(parts, v) {
			return v
		}
	}
	return Proved
}

// prose joins words as in "2, 3 and 4".
func prose(words []string) string {
	return cmp.Or(english.WordSeries(words, "and"), "none")
}

// describe returns a position in the words of solve's flags.
func describe(p game.Position) string {
	b := p.Board
	return fmt.Sprintf("size %s, black %s, white %s, %s to move",
		b.Size(), b.FormatCells(p.Stones[game.Black]), b.FormatCells(p.Stones[game.White]), p.ToMove)
}
