package proof

import (
	"bytes"
	"context"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// KeepDigestsInMemory sets the number of digests that are not yet written to a file, and returns the number before.
func KeepDigestsInMemory(n int) (before int) {
	before, digestsInMemory = digestsInMemory, n
	return before
}

// Accepted returns the lemmas that a section proves before its first error. It stops at any that it only assumes.
func Accepted(b *game.Board, data []byte) (accepted []Lemma) {
	s, _ := checkSection(context.Background(), b, bytes.NewReader(data), syntax.CurrentFormat, DefaultMemory)
	for i := range s.lemmas.len {
		l := s.Lemma(i, 0)
		if len(s.assumed) > 0 && l.Digest() == s.assumed[0] {
			break
		}
		accepted = append(accepted, l)
	}
	return accepted
}
