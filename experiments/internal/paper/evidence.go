package paper

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"unlur/experiments/claims"
	"unlur/experiments/compare"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/recorded"
	"unlur/experiments/internal/sheets"
	"unlur/experiments/panel"
	"unlur/experiments/trials"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/results"
)

// evidence is all that the paper speaks of, and the dot of its templates. They may use each exported field and
// method of this type, and of the types that it leads to.
type evidence struct {
	// Boards are all that were measured. Known are those from side 3 up of which some contract is known,
	// and Whole those of them that are [board.IsWhole].
	Boards, Known, Whole []*board
	// Main is the largest of the whole boards, or nil.
	Main   *board
	Claims []claims.Finding

	Surveys      []survey
	WholeGames   []recorded.WholeGame
	Matches      []recorded.Match
	Calibrations []calibration
	Checks       []recorded.Check

	// Designs has the built-in rows of the comparison.
	Designs designs
	// IsOwn is set if the paper is on a user's own boards.
	// Games then has their tables of games, and Surveys their atlases.
	IsOwn bool
	Games []table.Sheet

	data []dataSheet
}

func (e *evidence) addOwn(own *Own) {
	e.IsOwn, e.Games, e.Main = true, own.Games, nil
	for _, rows := range own.Atlases {
		e.Surveys = append(e.Surveys, newSurvey(nil, rows, nil, trials.Fit{}))
	}
	for _, b := range e.Boards {
		if row, found := compare.Recorded(b.Board); found {
			e.Designs = append(e.Designs, row)
		}
	}
}

func (e *evidence) addBuiltIn() error {
	e.Designs = compare.AllRecorded()
	var errs [5]error
	var scores [][]recorded.Score
	e.Matches, errs[0] = recorded.Matches(results.Estimates())
	e.Checks, errs[1] = recorded.Checks(results.Estimates())
	e.Surveys, errs[2] = builtInSurveys()
	scores, errs[3] = recorded.Calibrations(results.Estimates())
	e.WholeGames, errs[4] = builtInWholeGames()
	e.Calibrations = calibrations(scores)
	return errors.Join(errs[:]...)
}

func exactEvidence(boards []*fairness.Measures, findings []claims.Finding) *evidence {
	e := &evidence{Claims: findings}
	for _, m := range boards {
		e.Boards = append(e.Boards, newBoard(m))
	}
	e.Known = filter(e.Boards, (*board).IsKnown)
	e.Whole = filter(e.Known, (*board).IsWhole)
	if e.Whole != nil {
		e.Main = slices.MaxFunc(e.Whole, func(a, b *board) int { return a.Side - b.Side })
	}
	return e
}

// RuleSets returns the first board of each rule set.
func (e *evidence) RuleSets() (first []*game.Board) {
	for _, b := range e.Boards {
		if !slices.ContainsFunc(first, func(other *game.Board) bool { return other.Rules() == b.Board.Rules() }) {
			first = append(first, b.Board)
		}
	}
	return first
}

// Solved returns the boards that have some contracts, or whose winner is known.
func (e *evidence) Solved() []*board {
	return filter(e.Boards, func(b *board) bool { return b.Classes > 0 || b.measures.Opening != fairness.Unknown })
}

// OfSide returns the known boards of one size.
func (e *evidence) OfSide(side int) []*board {
	return filter(e.Known, func(b *board) bool { return b.Side == side })
}

// OnHex returns the evidence with the claims and the matches of Hex alone, or with all the others.
func (e *evidence) OnHex(hex bool) *evidence {
	part := *e
	part.Claims = filter(e.Claims, func(f claims.Finding) bool { return strings.HasPrefix(f.ID, "H") == hex })
	part.Matches = filter(e.Matches, func(m recorded.Match) bool { return (m.Board.Kind() == game.Hex) == hex })
	return &part
}

// HeldOut names the network that tests the panel. It is empty if none has played whole games.
func (e *evidence) HeldOut() string {
	for _, g := range e.WholeGames {
		if g.Engine != (panel.Panel{}).Name(g.Board) {
			return g.Engine
		}
	}
	return ""
}

// BoardsBasis is imported if any board's results are.
func (e *evidence) BoardsBasis() basis.Basis { return basisOf(e.Boards) }

// ClaimsBasis is imported if any claim's verdict is.
func (e *evidence) ClaimsBasis() basis.Basis { return basisOfClaims(e.Claims) }

func basisOf(boards []*board) basis.Basis {
	return basis.Proved.Inherit(basis.JoinAll(boards, func(b *board) basis.Basis { return b.Basis }))
}

func basisOfClaims(all []claims.Finding) basis.Basis {
	return basis.JoinAll(all, func(f claims.Finding) basis.Basis { return f.Basis })
}

// ClaimsThatAre returns the claims that have one of some verdicts.
func (e *evidence) ClaimsThatAre(verdicts ...claims.Verdict) []claims.Finding {
	return filter(e.Claims, func(f claims.Finding) bool { return slices.Contains(verdicts, f.Verdict) })
}

// A calibration is how often the engine's favourite is the proved winner on one board.
type calibration struct {
	recorded.Score
	Bands []band
}

// A band is the positions in which the engine gave its favourite a chance in some range, in per cent.
type band struct{ From, To, Correct, Trials int }

// calibrations leaves out the boards that have too few positions to tell anything.
func calibrations(boards [][]recorded.Score) (all []calibration) {
	const leastTrials = 100
	for _, scores := range boards {
		c := calibration{Score: scores[0]}
		for _, s := range scores {
			b := band{Correct: s.Correct, Trials: s.Trials}
			if _, err := fmt.Sscanf(s.Group, "stated-%d-%d", &b.From, &b.To); err == nil {
				c.Bands = append(c.Bands, b)
			}
		}
		if c.Trials >= leastTrials {
			all = append(all, c)
		}
	}
	return all
}

// Stated adds up the bands of all boards that lie in a range.
func (e *evidence) Stated(from, to int) band {
	sum := band{From: from, To: to}
	for _, c := range e.Calibrations {
		for _, b := range c.Bands {
			if from <= b.From && b.To <= to {
				sum.Correct, sum.Trials = sum.Correct+b.Correct, sum.Trials+b.Trials
			}
		}
	}
	return sum
}

// claimsTable is the one table that holds prose, and so has a layout of its own.
const claimsTable = "claims"

// Data returns the whole tables behind the paper. It makes them once.
func (e *evidence) Data() []dataSheet {
	if e.data != nil {
		return e.data
	}
	var measures []*fairness.Measures
	for _, b := range e.Boards {
		measures = append(measures, b.measures)
	}
	e.data = []dataSheet{dataOf(sheets.Comparison(measures...))}
	for _, b := range e.Known {
		e.data = append(e.data, b.sheets()...)
	}
	for _, s := range e.Surveys {
		if t := s.sheet(); len(t.Rows) > 0 {
			e.data = append(e.data, dataSheet{t, t})
		}
	}
	if len(e.Claims) > 0 {
		t := table.Sheet{Name: claimsTable, Title: "The published claims", Columns: sheets.FindingColumns()}
		for _, f := range e.Claims {
			t.Rows = append(t.Rows, sheets.FindingRow(f))
		}
		e.data = append(e.data, dataSheet{t, t})
	}
	return e.data
}

func dataOf(s sheets.Stream) dataSheet { return dataSheet{s.Collect(), s.ForPage().Collect()} }

func (b *board) sheets() (all []dataSheet) {
	const mostListed = 1000 // A board with more classes gets no table of them all.
	for _, name := range sheets.OfBoard() {
		var rows sheets.Stream
		switch {
		case name.IsList():
			rows = sheets.Of(b.measures, name, contracts.All()).Known(math.MaxInt)
		case name.IsGrouped():
			rows = sheets.Of(b.measures, name, groups.Contested(b.measures))
		case name == sheets.Classes && b.Classes > mostListed:
			continue
		default:
			rows = sheets.Of(b.measures, name, contracts.All())
		}
		sheet := dataOf(rows)
		sheet.Name += "-" + slug(b.Board)
		all = append(all, sheet)
	}
	return all
}
