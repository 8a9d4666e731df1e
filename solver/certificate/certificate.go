// Package certificate writes the file of a certificate from its sections, and reads what a file claims.
// It checks no proof: package proof does that.
package certificate

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"slices"

	"unlur/solver/proof"
)

// firstLine names the format that is written.
const firstLine = "unlur-proof 4\n"

// A Writer puts a claim and sections together as a certificate. An error of writing waits for [Writer.Close].
type Writer struct {
	out io.Writer
	sum hash.Hash
	err error
}

// NewWriter starts a certificate of the claim.
func NewWriter(out io.Writer, c proof.Claim) *Writer {
	b := c.Start.Board
	columns, rows := b.Dimensions()
	head := binary.AppendUvarint(append([]byte(firstLine), byte(b.Kind())), uint64(b.Rules()))
	head = append(head, byte(columns), byte(rows), byte(c.Subject))
	cells := b.Cells().Cells()
	for _, stones := range c.Start.Stones {
		head = binary.AppendUvarint(head, uint64(stones.Len()))
		for stone := range stones.All() {
			head = binary.AppendUvarint(head, uint64(slices.Index(cells, stone)))
		}
	}
	winner := byte(c.Seat)
	if c.Subject == proof.Position {
		winner = byte(c.Winner)
	}
	w := &Writer{out: out, sum: sha256.New()}
	w.write(append(head, byte(c.Start.ToMove), winner))
	return w
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = io.MultiWriter(w.out, w.sum).Write(data)
	}
}

// AddSection adds a compressed section. It has a source for each lemma that it assumes, which says how many offers
// back in the file that lemma is, from 1.
func (w *Writer) AddSection(section []byte, sources ...int64) {
	w.write(binary.AppendUvarint(nil, uint64(len(section))))
	w.write(section)
	list := binary.AppendUvarint(nil, uint64(len(sources)))
	for _, source := range sources {
		list = binary.AppendUvarint(list, uint64(source))
	}
	w.write(list)
}

// AddCertificate adds the sections of another certificate, of any format, for the same board.
// After an error, discard what has been written.
func (w *Writer) AddCertificate(r io.Reader) error {
	_, _, err := proof.ReadFile(r, func(s proof.RawSection) error {
		section, err := io.ReadAll(s.Data)
		if err != nil {
			return err
		}
		sources, err := s.ReadSources(proof.DefaultMemory)
		w.AddSection(section, sources...)
		return err
	})
	return err
}

// Close ends the certificate with its checksum, and returns the first error of writing.
func (w *Writer) Close() error {
	w.write([]byte{0})
	w.write(w.sum.Sum(nil))
	return w.err
}

// ReadClaim returns what a certificate claims, once its checksum has matched.
func ReadClaim(r io.Reader) (proof.Claim, error) {
	claim, _, err := proof.ReadFile(r, func(s proof.RawSection) error {
		if _, err := io.Copy(io.Discard, s.Data); err != nil {
			return err
		}
		_, err := s.ReadSources(proof.DefaultMemory)
		return err
	})
	return claim, err
}
