package strategy

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"slices"

	"unlur/solver/proof"
	"unlur/solver/proof/internal/syntax"
)

var errTooLarge = fmt.Errorf("playing from the certificate would take over the limit of %d MiB", memoryLimit>>20)

// A section is a checked section whose records can be read again in any order.
// The checker knows what each record proves, and the record says how.
type section struct {
	*proof.Section
	syntax.Header
	decoder *syntax.Decoder
	records []byte // decompressed

	lemmas           []lemmaStart
	connectionStarts []int32
	conclusion       []syntax.Answer // has one, unless the section proves no position
	assumed          []int32         // the numbers of the lemmas that it assumes
	sources          []offer         // of those lemmas
}

// A lemmaStart is where a lemma's record starts, and how many connections come before it.
type lemmaStart struct{ offset, connections int32 }

// An offer is an image of a lemma of some section.
type offer struct {
	section         *section
	lemma, symmetry int32
}

// index finds the records of a section, within the given bytes. It also returns the section's offers.
func index(checked *proof.Section, data []byte, memory int64) (s *section, offers []offer, err error) {
	s = &section{Section: checked}
	limited := io.LimitReader(flate.NewReader(bytes.NewReader(data)), memory-s.size()+1)
	if s.records, err = io.ReadAll(limited); err != nil {
		return nil, nil, err
	}
	rest := bytes.NewReader(s.records)
	if s.size() > memory {
		return nil, nil, errTooLarge
	}
	d, err := syntax.NewDecoder(rest, checked.Board(), syntax.CurrentFormat) // which has all records of older ones
	if err != nil {
		return nil, nil, err
	}
	s.Header, s.decoder = d.Header, d.At(nil, 0, 0)
	for s.size() <= memory {
		offset := int32(len(s.records) - rest.Len())
		r, err := d.Next()
		switch {
		case err != nil:
			return nil, nil, err
		case r.Kind == syntax.End:
			s.conclusion = slices.Clone(r.Answers)
			return s, offers, nil
		case r.Kind == syntax.Offer:
			offers = append(offers, offer{s, int32(r.Answers[0].Lemma), int32(r.Answers[0].Symmetry)})
		case r.Kind.IsConnection():
			s.connectionStarts = append(s.connectionStarts, offset)
		default:
			if r.Kind == syntax.AssumedLemma {
				s.assumed = append(s.assumed, int32(len(s.lemmas)))
			}
			s.lemmas = append(s.lemmas, lemmaStart{offset, int32(d.Connections)})
		}
	}
	return nil, nil, errTooLarge
}

// size returns about how many bytes the section keeps.
func (s *section) size() int64 {
	const overhead, bytesPerAssumption = 2048, 20
	starts := 8*len(s.lemmas) + 4*len(s.connectionStarts)
	return overhead + s.Size() + int64(len(s.records)+starts+bytesPerAssumption*len(s.assumed))
}

// lemmaRecord returns the record of lemma i.
func (s *section) lemmaRecord(i int) *syntax.Record {
	return s.recordAt(s.lemmas[i].offset, i, int(s.lemmas[i].connections))
}

// connectionRecord returns the record of connection i.
func (s *section) connectionRecord(i int) *syntax.Record {
	return s.recordAt(s.connectionStarts[i], 0, i)
}

func (s *section) recordAt(offset int32, lemmas, connections int) *syntax.Record {
	r, _ := s.decoder.At(bytes.NewReader(s.records[offset:]), lemmas, connections).Next() // index has read it before
	return r
}

// sourceOf returns the offer that lemma i assumes, if it is an assumed lemma.
func (s *section) sourceOf(i int) (offer, bool) {
	if at, assumed := slices.BinarySearch(s.assumed, int32(i)); assumed {
		return s.sources[at], true
	}
	return offer{}, false
}
