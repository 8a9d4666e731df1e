package contracts

import (
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"unlur/game"
)

// The limits of [NewBook].
const (
	maxBookCells   = 64 // so that a contract fits a mask
	maxBookClasses = 200_000
)

// A Book has a row for each of some classes of one board, and gathers what tables
// and searches say about them. It infers no result from another. Several goroutines
// may read it, while none adds to it.
type Book struct {
	board *game.Board
	rows  []Row

	// A book of a range finds a class by the least of its masks, which is quick.
	ofCell [game.CellLimit]*masks
	byMask map[uint64]int
	// A book around one contract, whose board may be too large for masks, finds it by its canonical stones.
	byStones map[game.Set]int
}

// masks holds a contract under each symmetry, with a bit for each contract cell.
type masks [12]uint64

// toggle adds a cell that the contract lacks, or removes one that it has.
func (m masks) toggle(cell *masks) masks {
	for i := range m {
		m[i] ^= cell[i]
	}
	return m
}

func (m masks) least() uint64 { return slices.Min(m[:]) }

// CheckBook returns the error that [NewBook] would, at little cost.
func CheckBook(b *game.Board, r Range) error {
	if cells := b.ContractCells().Len(); cells > maxBookCells {
		return fmt.Errorf("%s has %d contract cells, and exact tables take at most %d: see unlur atlas",
			b, cells, maxBookCells)
	}
	n, err := bound(b, r)
	if err == nil && n > maxBookClasses {
		n, err = Count(b, r) // which leaves out the illegal sets
	}
	if err == nil && n > maxBookClasses {
		return fmt.Errorf(
			"%s has %d such classes of contracts, and the limit is %d: ask for a narrower range of stones",
			b, n, maxBookClasses)
	}
	return err
}

// NewBook returns a book of the classes in a range, all unknown. It takes up to
// 200,000 classes, on a board with up to 64 contract cells.
func NewBook(b *game.Board, r Range) (*Book, error) {
	if err := CheckBook(b, r); err != nil {
		return nil, err
	}
	classes, err := Classes(b, r)
	if err != nil {
		return nil, err
	}
	most, _ := bound(b, r) // CheckBook has seen any error
	most = min(most, maxBookClasses)
	k := &Book{board: b, rows: make([]Row, 0, most), byMask: make(map[uint64]int, most)}
	cells := b.ContractCells().Cells()
	for _, c := range cells {
		k.ofCell[c] = new(masks)
		for i, s := range b.Symmetries() {
			k.ofCell[c][i] = 1 << slices.Index(cells, s.Cell(c))
		}
	}
	for class := range classes {
		k.byMask[k.masksOf(class.Stones()).least()] = len(k.rows)
		k.rows = append(k.rows, unknownRow(class))
	}
	return k, nil
}

// NewBookAround returns a book of one contract and those with one stone more or
// less, all unknown. It works on every board that has a contract.
func NewBookAround(b *game.Board, stones game.Set) (*Book, error) {
	if _, err := b.Contract(stones); err != nil {
		return nil, err
	}
	var near []game.Set
	for c := range stones.All() {
		near = append(near, stones.Without(c))
	}
	near = append(near, stones)
	for c := range b.ContractMoves(stones).All() {
		near = append(near, stones.With(c))
	}
	k := &Book{board: b, byStones: map[game.Set]int{}}
	for _, contract := range near {
		if err := k.list(contract); err != nil {
			return nil, err
		}
	}
	return k, nil
}

// list gives a book around a contract a row for one more class, unless it has one.
func (k *Book) list(contract game.Set) error {
	class, err := ClassOf(k.board, contract)
	if _, listed := k.byStones[class.Stones()]; err == nil && !listed {
		k.byStones[class.Stones()] = len(k.rows)
		k.rows = append(k.rows, unknownRow(class))
	}
	return err
}

func unknownRow(class Class) Row {
	r := Row{Class: class}
	r.BestMove = game.NoCell
	return r
}

// Board returns the book's board.
func (k *Book) Board() *game.Board { return k.board }

// Rows returns the book's rows, ordered by their number of stones. They are the
// book's own: change them only through [Book.Add].
func (k *Book) Rows() []Row { return k.rows }

// Index returns the place in [Book.Rows] of a contract's class, or -1 if the book lacks it.
func (k *Book) Index(stones game.Set) int {
	if !stones.SubsetOf(k.board.ContractCells()) {
		return -1
	}
	if k.byStones == nil {
		return placeOf(k.byMask, k.masksOf(stones).least())
	}
	class, _ := game.Position{Board: k.board, Stones: [2]game.Set{game.Black: stones}}.Canonical()
	return placeOf(k.byStones, class.Stones[game.Black])
}

func placeOf[K comparable](index map[K]int, key K) int {
	if i, ok := index[key]; ok {
		return i
	}
	return -1
}

func (k *Book) masksOf(stones game.Set) masks {
	var m masks
	for c := range stones.All() {
		m = m.toggle(k.ofCell[c])
	}
	return m
}

// Neighbours yields each of the given contract cells with the [Book.Index] of the
// contract that differs from the stones in just that cell.
func (k *Book) Neighbours(stones, cells game.Set) iter.Seq2[game.Cell, int] {
	return func(yield func(game.Cell, int) bool) {
		quick := k.byStones == nil && stones.Union(cells).SubsetOf(k.board.ContractCells())
		var m masks
		if quick {
			m = k.masksOf(stones)
		}
		for c := range cells.All() {
			var i int
			switch {
			case quick:
				i = placeOf(k.byMask, m.toggle(k.ofCell[c]).least())
			case stones.Has(c):
				i = k.Index(stones.Without(c))
			default:
				i = k.Index(stones.With(c))
			}
			if !yield(c, i) {
				return
			}
		}
	}
}

// Add takes in a result. One that is unknown, or of a class outside the book, changes
// nothing, and one that is not exact or contradicts the book is an error. A row stays imported
// only while some part of it has no other source.
func (k *Book) Add(r Row) error {
	if r.Position.Board != k.board || r.Winner == game.Unknown {
		return nil
	}
	i := k.Index(r.Stones())
	if i < 0 {
		return nil
	}
	if !r.Basis.IsExact() {
		return fmt.Errorf("the winner of the contract %s of %s has the basis %q, and must be proved or imported",
			r.Class, k.board, r.Basis)
	}
	if r.Winner == game.Draw && !k.board.Goals().AllowsDraws() {
		return fmt.Errorf("the contract %s of %s is given as a draw, which these rules do not have", r.Class, k.board)
	}
	if r.Class != k.rows[i].Class {
		r = r.turnedTo(k.rows[i].Class, r.Stones())
	}
	merged, err := Merge(k.rows[i], r)
	if err == nil {
		k.rows[i] = merged
	}
	return err
}

// Merge joins two rows of one class, so that no winner, list of moves or check is lost.
// Where both have one, it prefers the row that is not imported, and then the first.
// It is an error if they disagree.
func Merge(first, second Row) (Row, error) {
	b := first.Position.Board
	switch {
	case second.Winner == game.Unknown:
		return first, nil
	case first.Winner == game.Unknown:
		return second, nil
	case first.Winner != second.Winner:
		return Row{}, disagreement("the contract", first, first.Winner.String(), second, second.Winner.String())
	case first.MovesListed() && second.MovesListed() && first.WinningMoves != second.WinningMoves:
		return Row{}, disagreement("White's winning moves after the contract",
			first, b.FormatCells(first.WinningMoves), second, b.FormatCells(second.WinningMoves))
	}
	kept, other := first, second
	if second.Basis > first.Basis {
		kept, other = second, first
	}
	switch {
	case kept.Winner != game.WhiteWins: // White has no winning move.
		kept.AllMoves = kept.AllMoves || other.AllMoves
	case kept.MovesListed() || !other.AllMoves:
	case other.MovesListed() || !kept.AllMoves:
		kept.AllMoves, kept.WinningMoves, kept.UnknownMoves = true, other.WinningMoves, other.UnknownMoves
		kept.Basis = kept.Basis.Join(other.Basis)
	default: // Both lists were cut short.
		kept.WinningMoves = kept.WinningMoves.Union(other.WinningMoves)
		kept.UnknownMoves = kept.UnknownMoves.Intersect(other.UnknownMoves)
		kept.Basis = kept.Basis.Join(other.Basis)
	}
	if other.Lemmas > 0 && kept.Lemmas == 0 || other.Checked && !kept.Checked {
		kept.Nodes, kept.Lemmas, kept.Checked = other.Nodes, other.Lemmas, other.Checked
		kept.Basis = kept.Basis.Join(other.Basis)
	}
	return kept, nil
}

func disagreement(subject string, first Row, firstSays string, second Row, secondSays string) error {
	return fmt.Errorf("the results disagree on %s %s of %s: %s (%s) and %s (%s)",
		subject, first.Class, first.Position.Board, firstSays, first.Basis, secondSays, second.Basis)
}

// Load adds the tables of a folder, such as that of [unlur/results.Contracts]. It
// reads the files *contracts*.tsv and .tsv.gz, except those that are named for another board.
func (k *Book) Load(folder fs.FS) error {
	names, err := fs.Glob(folder, "*contracts*.tsv*")
	if err != nil {
		return err
	}
	for _, name := range names {
		if namesOtherBoard(name, k.board) {
			continue
		}
		if err := k.loadFile(folder, name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (k *Book) loadFile(folder fs.FS, name string) error {
	f, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	return ReadEach(f, k.Add)
}

// namesOtherBoard reports whether a name such as contracts-3-no-foul.tsv tells that its table is not of b.
func namesOtherBoard(name string, b *game.Board) bool {
	stem, _, _ := strings.Cut(strings.TrimPrefix(name, "contracts-"), ".")
	size, rest, _ := strings.Cut(stem, "-")
	if _, err := game.NewBoard(game.Unlur, size, game.Standard); err == nil && size != b.Size() {
		return true
	}
	rules, err := game.ParseRules(rest)
	return err == nil && rules != b.Rules()
}
