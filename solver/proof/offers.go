package proof

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// A Digest stands for a lemma of one board.
type Digest [sha256.Size]byte

// Digest returns a hash of all that the lemma says, whatever the order of its pairs.
func (l Lemma) Digest() Digest {
	data := []byte{byte(l.Winner), 0}
	if l.AllowsDraw {
		data[1] = 1
	}
	var partner [game.CellLimit]game.Cell
	for _, p := range l.Pairs {
		partner[p[0]], partner[p[1]] = p[1], p[0]
	}
	paired := l.Pairs.Cells()
	for _, cells := range [...]game.Set{l.Stones, l.Empty, l.Loser, l.Harmless, paired} {
		data = binary.AppendUvarint(data, uint64(cells.Len()))
		for c := range cells.All() {
			data = binary.AppendUvarint(data, uint64(c))
		}
	}
	for c := range paired.All() {
		data = binary.AppendUvarint(data, uint64(partner[c]))
	}
	return sha256.Sum256(data)
}

// An offer is an image of one of a section's lemmas, which later sections may assume.
type offer struct{ lemma, symmetry int32 }

func (c *checker) offer(a *syntax.Answer) {
	c.offers = append(c.offers, offer{int32(a.Lemma), int32(a.Symmetry)})
}

// Offered yields the lemmas that the section offers, in their order.
func (s *Section) Offered() iter.Seq[Lemma] {
	return func(yield func(Lemma) bool) {
		for _, o := range s.offers {
			if !yield(s.Lemma(int(o.lemma), int(o.symmetry))) {
				return
			}
		}
	}
}

// assume takes a lemma from an earlier section. It only notes the digest, for checkAssumptions.
func (c *checker) assume(r *syntax.Record) Lemma {
	l := c.startLemma(r)
	c.assumed = append(c.assumed, l.Digest())
	return l
}

// Assumed returns the digests of the lemmas that the section assumes, in their order.
func (s *Section) Assumed() []Digest { return s.assumed }

// checkAssumptions checks that each assumed lemma is the very one that its source offers. Sources lie in earlier
// sections, so by induction over the sections every assumed lemma has been checked.
func checkAssumptions(assumed []Digest, sources []int64, earlier *digests) error {
	if len(sources) != len(assumed) {
		return fmt.Errorf("it assumes %d lemmas, and has %d sources", len(assumed), len(sources))
	}
	for i, back := range sources {
		if back < 1 || back > earlier.len() {
			return fmt.Errorf("source %d leads to no earlier offer: it is a cycle, or a section is missing", i+1)
		}
		offered, err := earlier.at(earlier.len() - back)
		if err != nil {
			return err
		}
		if offered != assumed[i] {
			return fmt.Errorf("source %d leads to another lemma than the section assumes", i+1)
		}
	}
	return nil
}
