package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/paper"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
)

// Results are a user's own atlases and tables of games, as the commands print them. The zero value has none.
type Results struct {
	own    paper.Own
	boards []*game.Board
}

// A gamesKind is a table of the paper, made from the tables that have its mark among their columns.
type gamesKind struct {
	mark, name, title string
	columns           []string
}

// playKind is the second part of a comparison, and comes from games even where the row's basis is a proof.
var playKind = gamesKind{"", "play", "Games from the empty board", []string{
	"fair_stones", "fair_share", "game_length", "fouls", "search_wins",
}}

// The first kind that fits a table counts.
var gamesKinds = []gamesKind{
	{"fair_stones", "compare", "Seat 1's score", []string{"seat_1_wins", "low", "high", "games"}},
	{"openings", "whole-games", "The whole game", []string{"seat_1_wins", "low", "high", "stones", "games"}},
	{"verdict", "contracts", "Contracts that a panel has played", []string{
		"contract", "verdict", "black_wins", "low", "high", "games"}},
	{"first_ms", "matches", "Matches", []string{"first", "second", "share", "low", "high", "games"}},
	{"distinct", "positions", "Positions in self-play", []string{
		"black", "white", "to_move", "black_wins", "low", "high", "games"}},
}

// Read takes in a table of `unlur atlas`, `atlas confirm`, `estimate`, `duel`, `fairness --contract` or
// `fairness --table compare`. It reports false, and takes nothing, for any other, such as a table of proved contracts.
func (r *Results) Read(in io.ReadSeeker) (taken bool, err error) {
	columns := table.Columns{
		Required: []string{"size"}, Optional: []string{"game", "rules", "basis", "engine", "rating"},
	}
	for _, k := range append(gamesKinds, playKind) {
		columns.Optional = append(append(columns.Optional, cmp.Or(k.mark, "size")), k.columns...)
	}
	rows, err := table.NewReader(in, columns)
	if err != nil {
		return false, nil //nolint:nilerr // The reader of contracts says what is wrong with it.
	}
	if i := slices.IndexFunc(gamesKinds, func(k gamesKind) bool { return rows.Has(k.mark) }); i >= 0 {
		return true, r.readGames(rows, gamesKinds[i])
	}
	if !rows.Has("rating") {
		return false, nil
	}
	if _, err := in.Seek(0, io.SeekStart); err != nil {
		return true, err
	}
	rated, err := atlas.Read(in)
	if len(rated) > 0 {
		if b := rated[0].Position.Board; slices.ContainsFunc(r.own.Atlases, func(other []atlas.Row) bool {
			return other[0].Position.Board == b
		}) {
			return true, fmt.Errorf("this is the second atlas of %s", b)
		}
		r.own.Atlases, r.boards = append(r.own.Atlases, rated), append(r.boards, rated[0].Position.Board)
	}
	return true, err
}

// readGames adds the rows to the table of their kind. Whatever they call proved counts as imported.
func (r *Results) readGames(rows *table.Reader, kind gamesKind) error {
	for row := range rows.All() {
		b, err := table.ParseBoard(cmp.Or(row.Get("game"), game.Unlur.String()), row.Get("size"),
			cmp.Or(row.Get("rules"), game.Standard.String()))
		known := basis.Estimated
		if text := row.Get("basis"); err == nil && text != "" {
			err = known.UnmarshalText([]byte(text))
		}
		if err = cmp.Or(row.Err, err); err == nil {
			err = r.add(kind, b, known.ImportedIf(known.IsExact()), row)
		}
		if err == nil && row.Has("game_length") {
			err = r.add(playKind, b, basis.Estimated, row)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
		r.boards = append(r.boards, b)
	}
	return rows.Err()
}

func (r *Results) add(kind gamesKind, b *game.Board, known basis.Basis, row table.Record) (err error) {
	name, columns := "games-"+kind.name, append(slices.Clone(kind.columns), "engine")
	i := slices.IndexFunc(r.own.Games, func(s table.Sheet) bool { return s.Name == name })
	if i < 0 {
		i = len(r.own.Games)
		r.own.Games = append(r.own.Games, table.Sheet{Name: name, Title: kind.title, Columns: columns})
	}
	values := table.Values{"basis": table.Basis(known), "source": table.Source(known)}
	for _, column := range columns {
		if values[column], err = valueOf(column, row.Get(column)); err != nil {
			return fmt.Errorf("%s: %w", column, err)
		}
	}
	r.own.Games[i].Rows = append(r.own.Games[i].Rows, table.Row{Board: b, Values: values})
	return nil
}

// decimals has the columns of numbers, and the decimals that each is printed with.
var decimals = map[string]int{
	"seat_1_wins": 3, "black_wins": 3, "share": 3, "low": 3, "high": 3, "fair_share": 2, "fouls": 2, "search_wins": 2,
	"fair_stones": 1, "stones": 1, "game_length": 1, "games": 0,
}

func valueOf(column, text string) (table.Value, error) {
	digits, isNumber := decimals[column]
	switch {
	case text == "" || isNumber && text == "-":
		return table.Null(), nil
	case !isNumber:
		return table.Text(text), nil
	case digits == 0:
		n, err := table.ParseCount(text)
		return table.Int(int(n)), err
	}
	x, err := table.ParseDecimal(text)
	return table.Float(x, digits), err
}

// Boards returns the boards of Unlur that the results speak of. One may be listed several times.
func (r *Results) Boards() []*game.Board {
	return slices.DeleteFunc(slices.Clone(r.boards), func(b *game.Board) bool { return b.Kind() != game.Unlur })
}
