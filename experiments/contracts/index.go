package contracts

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"unlur/game"
	"unlur/internal/table"
	"unlur/results"
)

// An Index looks up single contracts in one board's archive. It parses only the rows that
// are asked for, so it opens far faster than a [Book] loads. Several goroutines may use it.
type Index struct {
	board   *game.Board
	columns []string
	lines   map[string]string // by the field contract, which an archive gives in canonical form
}

var builtIn sync.Map // of a func() *Index for each board

// BuiltIn returns the index of the table that the program has for a board. It is empty if there is none.
func BuiltIn(b *game.Board) *Index {
	if open, ok := builtIn.Load(b); ok {
		return open.(func() *Index)()
	}
	builtIn.LoadOrStore(b, sync.OnceValue(func() *Index {
		x, _ := OpenIndex(results.Contracts(), b) // A test reads every built-in table.
		return x
	}))
	return BuiltIn(b)
}

// OpenIndex returns the index of a folder's archive of a board, named as in [results.Contracts].
// It is empty if there is no such file, and with an error.
func OpenIndex(folder fs.FS, b *game.Board) (*Index, error) {
	x := &Index{board: b}
	names, err := fs.Glob(folder, fmt.Sprintf("contracts-%s-%s.tsv*", b.Size(), b.Rules()))
	if len(names) == 0 || !b.HasContract() {
		return x, err
	}
	text, err := readText(folder, names[0])
	if err != nil {
		return x, fmt.Errorf("%s: %w", names[0], err)
	}
	x.lines = make(map[string]string, strings.Count(text, "\n"))
	for line := range strings.Lines(text) {
		switch line = strings.TrimRight(line, "\r\n"); {
		case strings.HasPrefix(line, "#"):
		case x.columns == nil:
			x.columns = strings.Split(line, "\t")
		default:
			x.lines[x.field(line, "contract")] = line
		}
	}
	return x, nil
}

func readText(folder fs.FS, name string) (string, error) {
	f, err := folder.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	unzipped, err := table.Unzip(f)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	_, err = io.Copy(&text, unzipped)
	return text.String(), err
}

func (x *Index) field(line, column string) string {
	i := slices.Index(x.columns, column)
	for field := range strings.SplitSeq(line, "\t") {
		if i == 0 {
			return field
		}
		i--
	}
	return ""
}

// Len returns the number of classes in the archive.
func (x *Index) Len() int { return len(x.lines) }

// Lookup returns the row of a contract's class, with its moves in the cells of that class.
// It reports false if the archive has no good row with a winner for it.
func (x *Index) Lookup(stones game.Set) (Row, bool) {
	if x.Len() == 0 {
		return Row{}, false
	}
	class, _ := game.Position{Board: x.board, Stones: [2]game.Set{game.Black: stones}}.Canonical()
	line, ok := x.lines[x.board.FormatCells(class.Stones[game.Black])]
	if !ok {
		return Row{}, false
	}
	r, err := parseRow(x.board, func(column string) string { return x.field(line, column) })
	return r, err == nil && r.Winner != game.Unknown
}

// BookAround is [NewBookAround] with the archive's results. It also has every contract
// that minimax needs for the value of each move: those that can follow until a pass wins.
func (x *Index) BookAround(stones game.Set) (*Book, error) {
	k, err := NewBookAround(x.board, stones)
	if err != nil {
		return nil, err
	}
	// New rows have more stones than any before them, or as many as the last, so the order holds.
	for i := 0; i < len(k.rows); i++ {
		r, known := x.Lookup(k.rows[i].Stones())
		if !known {
			continue
		}
		k.rows[i] = r
		if r.Winner == game.BlackWins || r.Stones().Len() <= stones.Len() {
			continue
		}
		for c := range x.board.ContractMoves(r.Stones()).All() {
			if err := k.list(r.Stones().With(c)); err != nil {
				return nil, err
			}
		}
	}
	return k, nil
}
