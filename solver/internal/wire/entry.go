package wire

import (
	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/proof"
)

// An Entry is a checked part, as a file of parts holds it: a section with its offers, or a whole certificate.
type Entry struct {
	Board      *game.Board
	DrawGoesTo game.Colour
	Section    []byte
	// Links has, for each lemma that the section assumes, its number among the offers of all entries.
	Links  []uint64
	Offers []Offer

	// Root, if not nil, is what Certificate proves without any other entry.
	Root        *Root
	Certificate []byte
}

// An Offer is a lemma as the checker has worked it out, and what the search knows of it.
type Offer struct {
	Lemma proof.Lemma
	Hint  core.Offer
}

// Encode returns the entry as a message.
func (e Entry) Encode() []byte {
	w := newWriter(entryKind, e.Board)
	w.colour(e.DrawGoesTo)
	w.bytes(e.Section)
	w.count(len(e.Links))
	for _, link := range e.Links {
		w.number(link)
	}
	w.count(len(e.Offers))
	for _, o := range e.Offers {
		l := &o.Lemma
		w.colour(l.Winner)
		w.flag(l.AllowsDraw)
		for _, cells := range [...]game.Set{l.Stones, l.Empty, l.Loser, l.Harmless} {
			w.set(cells)
		}
		w.pairs(l.Pairs)
		w.offer(o.Hint)
	}
	if w.root(e.Root); e.Root != nil {
		w.bytes(e.Certificate)
	}
	return w.data
}

// DecodeEntry undoes [Entry.Encode].
func DecodeEntry(data []byte) (Entry, error) {
	r, err := newReader(data, entryKind)
	if err != nil {
		return Entry{}, err
	}
	e := Entry{Board: r.board, DrawGoesTo: r.colour(), Section: r.bytes(), Links: list(r, r.number)}
	e.Offers = list(r, func() Offer {
		l := proof.Lemma{Winner: r.colour(), AllowsDraw: r.flag(), Stones: r.set()}
		l.Empty, l.Loser, l.Harmless = r.set(), r.set(), r.set()
		l.Pairs = r.pairs(l.Empty)
		return Offer{l, r.offer()}
	})
	if e.Root = r.root(); e.Root != nil {
		e.Certificate = r.bytes()
	}
	return e, r.end()
}
