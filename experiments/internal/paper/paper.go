// Package paper owns the paper on the fairness of Unlur's contract: its prose,
// tables and figures, as one HTML page and one LaTeX document.
package paper

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/claims"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/results"
	"unlur/solver/estimate"
)

const (
	title    = "How fair is the Unlur contract?"
	abstract = "Unlur gives its two colours unequal goals, and balances them by a contract: the players add black stones until one of them is willing to play Black. " +
		"We solve the contracts of the small boards, and estimate those of the boards that people play."
)

// A Paper is the material, in reading order.
type Paper struct {
	// Finding is the main finding, board by board.
	Finding            []Statement
	Sections, Appendix []*Section
	// Data are the whole tables, which become files of their own.
	Data []table.Sheet
}

// A Statement is a few sentences, and how far they can be trusted.
type Statement struct {
	Text  string
	Basis basis.Basis
}

// A Section has a label, such as 3 or B, unless it is the references.
type Section struct {
	Label, Title string
	Parts        []Part
}

// A Part is one of: a paragraph, a row of figures, or a table.
type Part struct {
	Text    string
	Figures []Figure
	Table   *view
}

// A Figure is one picture in both formats.
type Figure struct {
	// Label is its name in the text, such as "Figure 3", and Name that of its files.
	Label, Name, Caption string
	// Basis is that of what it shows. If that is imported, the picture says so too.
	Basis basis.Basis
	// Illustration is set if it shows no result, and so needs no basis.
	Illustration bool
	SVG, TikZ    string
	// Wide is set for a plot, which needs more room than a board.
	Wide bool
}

// Tag says in a word or two how far the figure can be trusted. It is empty for a mere illustration.
func (f Figure) Tag() string {
	switch {
	case f.Illustration:
		return ""
	case !f.Basis.IsImported():
		return f.Basis.String()
	case f.Basis.IsExact():
		return importedLabel
	}
	return f.Basis.Unmarked().String() + ", " + importedLabel
}

func (f Figure) caption() string {
	if f.Tag() == "" {
		return f.Caption
	}
	return fmt.Sprintf("%s [%s]", f.Caption, f.Tag())
}

// evidence is all that the paper speaks of.
type evidence struct {
	// measured are all the boards given, and known those from side 3 up of which some contract is known.
	measured, known []*fairness.Measures
	// main is the largest standard board whose contracts were all measured, or nil.
	main     *fairness.Measures
	findings []claims.Finding

	surveys      []survey
	matches      []recorded.Match
	calibrations [][]recorded.Score
	checks       []recorded.Check
}

// A survey is a built-in atlas, with its fit to games on random contracts, and games on some that it rates as even.
type survey struct {
	board      *game.Board
	rows       []atlas.Row
	trials     []atlas.Trial
	fit        estimate.Fit
	candidates []recorded.Contract
}

// isWhole reports whether a board has the standard rules, and is so small that all its contracts are measured.
func isWhole(m *fairness.Measures) bool { return m.Board.Rules() == game.Standard && sideOf(m) <= 4 }

func gather(boards []*fairness.Measures, findings []claims.Finding) (e evidence, err error) {
	e.measured, e.findings = boards, findings
	for _, m := range boards {
		if t := m.Tally(contracts.All()); sideOf(m) >= 3 && t.UnknownClasses < t.Classes {
			e.known = append(e.known, m)
			if isWhole(m) && (e.main == nil || sideOf(m) > sideOf(e.main)) {
				e.main = m
			}
		}
	}
	var errs [3]error
	e.matches, errs[0] = recorded.Matches(results.Estimates())
	e.calibrations, errs[1] = recorded.Calibrations(results.Estimates())
	e.checks, errs[2] = recorded.Checks(results.Estimates())
	e.surveys, err = surveys()
	return e, errors.Join(err, errors.Join(errs[:]...))
}

func surveys() (all []survey, err error) {
	rankings, badRankings := recorded.Rankings(results.Fairest())
	trials, badTrials := atlas.BuiltInTrials()
	if err := cmp.Or(badRankings, badTrials); err != nil {
		return nil, err
	}
	for _, candidates := range rankings {
		b := candidates[0].Position.Board
		s, fitted := survey{board: b, trials: trials[b], candidates: candidates}, false
		if s.rows, err = atlas.BuiltIn(b); err != nil {
			return nil, err
		}
		if len(s.rows) > 0 && len(s.trials) > 0 {
			s.fit, fitted = estimate.FitOf(b, s.rows[0].Engine)
		}
		if fitted {
			all = append(all, s)
		}
	}
	return all, nil
}

// Build makes the paper from the measures of some boards, the built-in estimates, and any findings on claims.
func Build(boards []*fairness.Measures, findings []claims.Finding) (*Paper, error) {
	e, err := gather(boards, findings)
	if err != nil {
		return nil, err
	}
	return write(e)
}

func write(e evidence) (*Paper, error) {
	w := &writer{evidence: e}
	for _, m := range e.measured {
		if isWhole(m) && sideOf(m) >= 3 {
			w.Finding = append(w.Finding, Statement{finding(m), m.Basis})
		} else if m.Part != nil && slices.Contains(e.known, m) {
			w.Finding = append(w.Finding, Statement{partFinding(m), m.Basis})
		}
	}
	for _, s := range e.surveys {
		w.Finding = append(w.Finding, Statement{Text: s.finding(), Basis: basis.Estimated})
	}
	w.question()
	w.method()
	if e.main != nil {
		w.strategy(e.main)
		w.frontier(e.main)
	}
	w.engine()
	w.atlases()
	w.claims()
	w.limits()
	w.references()
	w.appendix()
	return &w.Paper, w.err
}
