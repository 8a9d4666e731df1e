package proof

import (
	"bytes"
	"context"
	"io"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// An Observer is shown each section of a certificate once it has been checked, with its compressed data and the
// sources of the lemmas that it assumes. An error from it ends the check.
type Observer func(s *Section, data []byte, sources []int64) error

// Trace is [Verify] on one core, with an observer. It also returns what the sections prove of positions.
func Trace(ctx context.Context, r io.Reader, observe Observer) (Report, Results, error) {
	proved := newLedger()
	defer proved.close()
	claim, format, err := ReadFile(r, func(raw RawSection) error {
		var data bytes.Buffer
		raw.Data = io.TeeReader(raw.Data, &data)
		s, sources, err := proved.checkAlone(ctx, raw, DefaultMemory)
		if err != nil {
			return err
		}
		return observe(s, data.Bytes(), sources)
	})
	if err != nil {
		return Report{}, Results{}, err
	}
	report, err := proved.conclude(ctx, claim, format)
	return report, proved.results, err
}

// CheckSection checks one compressed section of the current format, within [DefaultMemory].
// What it offers holds only if what it assumes does, which the caller must see to.
func CheckSection(ctx context.Context, b *game.Board, data []byte) (*Section, error) {
	s, err := checkSection(ctx, b, bytes.NewReader(data), syntax.CurrentFormat, DefaultMemory)
	if err == nil {
		err = limitOffers(len(s.offers), int64(len(data)))
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Board returns the board of the section's certificate.
func (s *Section) Board() *game.Board { return s.header.Position.Board }
