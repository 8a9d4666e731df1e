package recorded

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"unlur/game"
	"unlur/internal/table"
)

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

// A WholeGame is a row of `unlur estimate --whole-game`.
type WholeGame struct {
	Board  *game.Board
	Engine string
	Games  int
	// Share is seat 1's score, with its 95% interval, and Stones the mean of the contracts.
	Share, Low, High, Stones float64
}

// WholeGames reads seats.tsv.
func WholeGames(folder fs.FS) ([]WholeGame, error) {
	columns := table.Columns{Required: []string{"engine", "games", "seat_1_wins", "low", "high", "stones"}}
	lists, err := read(folder, "seats.tsv", columns, func(b *game.Board, f *fields) WholeGame {
		return WholeGame{
			b, f.text("engine"), f.count("games"),
			f.number("seat_1_wins"), f.number("low"), f.number("high"), f.number("stones"),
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
