package recorded

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// A Contract is one of a board too large to solve, with the result of self-play on it.
type Contract struct {
	Position game.Position
	estimate.Estimate
	// Rating is Black's chance by the atlas's search. Deeper is that
	// by ten times the search, and Other by another network. Each is NaN if it was not recorded.
	Rating, Deeper, Other float64
}

// MostEven returns the place, in a list that is not empty, of the contract whose games came nearest to even.
func MostEven(list []Contract) int {
	best := 0
	for i, c := range list {
		if math.Abs(c.BlackWins-0.5) < math.Abs(list[best].BlackWins-0.5) {
			best = i
		}
	}
	return best
}

// Rankings reads each *.tsv in a folder as a table of `unlur atlas confirm`.
func Rankings(folder fs.FS) ([][]Contract, error) {
	columns := table.Columns{
		Required: []string{"contract", "black_wins", "low", "high", "games", "playouts"},
		Optional: []string{"engine", "rating", "deeper", "other"},
	}
	return read(folder, "*.tsv", columns, func(b *game.Board, f *fields) Contract {
		c := f.contract(b)
		c.Low, c.High = f.number("low"), f.number("high")
		c.Rating, c.Deeper, c.Other = f.number("rating"), f.number("deeper"), f.number("other")
		return c
	})
}

// HeldOutTrials reads the games of atlas-trials.tsv.gz that had no part in a fit. It leaves out their ratings.
func HeldOutTrials(folder fs.FS) ([]Contract, error) {
	columns := table.Columns{Required: []string{"contract", "black_wins", "games", "playouts", "held_out", "engine"}}
	lists, err := read(folder, "atlas-trials.tsv.gz", columns, func(b *game.Board, f *fields) *Contract {
		if f.text("held_out") != "true" {
			return nil
		}
		c := f.contract(b)
		c.BlackWins = float64(c.Black) / float64(c.Games) // as it was before the table rounded it
		c.Low, c.High = estimate.Wilson(float64(c.Black), c.Games)
		return &c
	})
	var heldOut []Contract
	for _, c := range slices.Concat(lists...) {
		if c != nil {
			heldOut = append(heldOut, *c)
		}
	}
	return heldOut, err
}

// contract parses a contract and its games, without their interval. They were played under rules without a draw.
func (f *fields) contract(b *game.Board) Contract {
	p, err := b.ParsePosition(f.text("contract"), "", game.White)
	f.keep("contract", err)
	e := estimate.Estimate{BlackWins: f.number("black_wins"), Games: f.count("games"), Playouts: f.count("playouts")}
	e.Black = int(math.Round(e.BlackWins * float64(e.Games)))
	e.White, e.Engine, e.Basis = e.Games-e.Black, f.text("engine"), basis.Estimated
	return Contract{p, e, math.NaN(), math.NaN(), math.NaN()}
}

// A Match is a row of `unlur duel`, from the side of the first engine.
type Match struct {
	Board    *game.Board
	Opponent string
	Games    int
	// Share is the engine's score, with its 95% interval.
	Share, Low, High float64
	// Milliseconds are the mean times of a move: the engine's, and the opponent's.
	Milliseconds [2]float64
}

// Matches reads strength.tsv.
func Matches(folder fs.FS) ([]Match, error) {
	columns := table.Columns{Required: []string{"second", "games", "share", "low", "high", "first_ms", "second_ms"}}
	lists, err := read(folder, "strength.tsv", columns, func(b *game.Board, f *fields) Match {
		return Match{
			Board: b, Opponent: f.text("second"), Games: f.count("games"),
			Share: f.number("share"), Low: f.number("low"), High: f.number("high"),
			Milliseconds: [2]float64{f.number("first_ms"), f.number("second_ms")},
		}
	})
	return slices.Concat(lists...), err
}

// A Score is a row of `unlur estimate calibrate`.
type Score struct {
	Board           *game.Board
	Group           string
	Correct, Trials int
	// Baseline is the accuracy of a guess by the number of stones, and Stated the mean chance that
	// the engine gave its favourites.
	Baseline, Stated float64
}

// Calibrations reads each calibration-SIDE.tsv. The first score of each is for all its positions.
func Calibrations(folder fs.FS) ([][]Score, error) {
	columns := table.Columns{Required: []string{"group", "correct", "contracts", "baseline", "stated"}}
	return read(folder, "calibration-*.tsv", columns, func(b *game.Board, f *fields) Score {
		return Score{
			b, f.text("group"), f.count("correct"), f.count("contracts"), f.number("baseline"), f.number("stated"),
		}
	})
}

// A Check is the answer of `unlur verify` to the certificate of a whole game.
type Check struct {
	Size    string  `json:"size"`
	Valid   bool    `json:"valid"`
	Lemmas  int     `json:"lemmas"`
	Seconds float64 `json:"seconds"`
}

// Checks reads the line of JSON in each opening-SIDE-standard-verified.txt.
func Checks(folder fs.FS) (checks []Check, err error) {
	names, err := fs.Glob(folder, "opening-*-standard-verified.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		var c Check
		if err := json.Unmarshal(jsonLine.Find(text), &c); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		checks = append(checks, c)
	}
	return checks, nil
}

var jsonLine = regexp.MustCompile(`(?m)^\{.*`)
