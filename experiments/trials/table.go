package trials

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/internal/enum"
	"unlur/internal/table"
	"unlur/results"
)

var columns = []string{
	"set", "number", "contract", "stones", "rating", "glance", "panel", "held_out", "alone", "deep",
	"engine", "players",
}

// ParseSet reads a set's name.
func ParseSet(name string) (Set, error) { return enum.Parse[Set]("set", name, setNames) }

// Write writes trials as a table in TSV.
func Write(w io.Writer, trials []Trial) error {
	out := table.NewWriter(w, table.FormatTSV, columns...)
	for _, t := range trials {
		b := t.Position.Board
		_ = out.Write(table.Row{Board: b, Values: table.Values{ // Close returns the error.
			"set": table.Verbatim(t.Set.String()), "number": table.Int(t.Number),
			"contract": table.Cells(b, t.Stones()), "stones": table.Int(t.Stones().Len()),
			"rating": table.Float(t.Rating, 3), "glance": table.Float(t.Glance, 3),
			"panel": table.Verbatim(t.Panel.String()), "held_out": table.Verbatim(t.HeldOut.String()),
			"alone": table.Verbatim(t.Alone.String()), "deep": table.Verbatim(t.Deep.String()),
			"engine": table.Text(t.Engine), "players": table.Text(t.Players),
		}})
	}
	return out.Close()
}

// Read reads what [Write] writes.
func Read(in io.Reader) (trials []Trial, err error) {
	required := table.Columns{Required: append([]string{"game", "size", "rules"}, columns...)}
	err = table.ReadEach(in, required, func(field table.Fields) error {
		t, err := parse(field)
		trials = append(trials, t)
		return err
	})
	return trials, err
}

func parse(field table.Fields) (t Trial, err error) {
	b, err := table.ParseBoard(field("game"), field("size"), field("rules"))
	if err != nil {
		return t, err
	}
	var errs [10]error
	var stones game.Set
	var number int64
	stones, errs[0] = b.ParseCells(field("contract"))
	t.Class, errs[1] = contracts.ClassOf(b, stones)
	t.Set, errs[2] = ParseSet(field("set"))
	number, errs[3] = table.ParseCount(field("number"))
	t.Rating, errs[4] = table.ParseDecimal(field("rating"))
	t.Glance, errs[5] = table.ParseDecimal(field("glance"))
	t.Panel, errs[6] = panel.ParsePlayers(field("panel"))
	t.HeldOut, errs[7] = panel.ParsePlayers(field("held_out"))
	t.Alone, errs[8] = panel.ParseRecord(field("alone"))
	t.Deep, errs[9] = panel.ParseRecord(field("deep"))
	t.Number, t.Engine, t.Players = int(number), field("engine"), field("players")
	return t, errors.Join(errs[:]...)
}

// BuiltIn returns the trials that come with the program, on one board.
func BuiltIn(b *game.Board) ([]Trial, error) {
	f, err := results.Estimates().Open("fairness-trials.tsv")
	if err != nil {
		return nil, err
	}
	all, err := Read(f)
	return On(b, all), cmp.Or(err, f.Close())
}

// On returns the trials of one board.
func On(b *game.Board, trials []Trial) (own []Trial) {
	for _, t := range trials {
		if t.Position.Board == b {
			own = append(own, t)
		}
	}
	return own
}

// Boards returns those of the trials, each once.
func Boards(trials []Trial) (boards []*game.Board) {
	for _, t := range trials {
		if !slices.Contains(boards, t.Position.Board) {
			boards = append(boards, t.Position.Board)
		}
	}
	return boards
}
