package recorded

import (
	"io/fs"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
)

// A Finalist is a contract that a race has chosen, with the panel's score in fresh games on it.
type Finalist struct {
	contracts.Class
	panel.Score
}

// Finalists reads each fairest-SIDE.tsv as a table of `unlur atlas confirm`, with or without --all.
func Finalists(folder fs.FS) ([]Finalist, error) {
	columns := table.Columns{Required: []string{"contract", "stage", "low", "high", "playouts", "engine", "players"}}
	lists, err := read(folder, "fairest-*.tsv", columns, func(b *game.Board, f *fields) Finalist {
		if f.text("stage") != "final" {
			return Finalist{}
		}
		players, err := panel.ParsePlayers(f.text("players"))
		f.keep("players", err)
		s := panel.Score{
			Mean: players.Total().Score(), Low: f.number("low"), High: f.number("high"),
			Games: players.Total().Games, Players: players, Playouts: f.count("playouts"), Engine: f.text("engine"),
			Basis: basis.Estimated, Recorded: true,
		}
		s.Verdict = panel.VerdictOf(s)
		class, err := contracts.ClassOf(b, f.cells(b, "contract"))
		f.keep("contract", err)
		return Finalist{class, s}
	})
	return slices.DeleteFunc(slices.Concat(lists...), func(f Finalist) bool { return !f.Recorded }), err
}

// A Rating is Black's chance on a contract, by an engine's search.
type Rating struct {
	Stones game.Set
	Chance float64
	Engine string
}

// Ratings reads those of the atlas of a board.
func Ratings(folder fs.FS, of *game.Board) ([]Rating, error) {
	columns := table.Columns{Required: []string{"contract", "rating", "engine"}}
	lists, err := read(folder, "atlas-"+of.Size()+".tsv.gz", columns, func(b *game.Board, f *fields) Rating {
		return Rating{f.cells(b, "contract"), f.number("rating"), f.text("engine")}
	})
	return slices.Concat(lists...), err
}

func (f *fields) cells(b *game.Board, column string) game.Set {
	cells, err := b.ParseCells(f.text(column))
	f.keep(column, err)
	return cells
}
