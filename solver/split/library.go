package split

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"unlur/game"
	"unlur/solver/certificate"
	"unlur/solver/internal/wire"
	"unlur/solver/proof"
	"unlur/tt"
)

// The file of a library starts with this line.
// Each entry follows a frame: its size, its checksum, and a checksum of those two.
const (
	libraryName   = "unlur-parts "
	libraryHeader = libraryName + "1\n"
	frameSize     = 12
)

// A library is the checked parts of one board, in a file that only grows.
// Offers are numbered through the file, from 0.
type library struct {
	file    *os.File
	size    int64
	places  []place
	offers  uint64
	numbers map[shortDigest]uint64
	// certificates are the entries that prove a position by themselves.
	certificates map[game.Position]keptCertificate
}

type keptCertificate struct {
	wire.Root
	offset int64
}

type place struct {
	offset     int64
	firstOffer uint64
}

// A shortDigest finds an offer. Whoever checks the certificate compares the whole digest.
type shortDigest [16]byte

func shorten(d proof.Digest) shortDigest { return shortDigest(d[:]) }

// openLibrary opens the library of a board in dir, or makes it, and calls use with each entry.
func openLibrary(dir string, b *game.Board, use func(wire.Entry)) (*library, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, fmt.Sprintf("%s-%s-%s.parts", b.Kind(), b.Size(), b.Rules()))
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	l := &library{file: file, numbers: map[shortDigest]uint64{}, certificates: map[game.Position]keptCertificate{}}
	if err := l.load(b, use); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return l, nil
}

func (l *library) load(b *game.Board, use func(wire.Entry)) error {
	if err := l.readHeader(); err != nil {
		return err
	}
	for {
		e, size, err := l.read(l.size)
		switch {
		case errors.Is(err, io.EOF):
			return l.file.Truncate(l.size) // A crash may have left a piece of an entry, which no worker was told of.
		case err != nil:
			return err
		case e.Board != b:
			return fmt.Errorf("it has a part for %s", e.Board)
		}
		l.index(e, size)
		use(e)
	}
}

func (l *library) readHeader() error {
	l.size = int64(len(libraryHeader))
	found := make([]byte, l.size)
	n, err := l.file.ReadAt(found, 0)
	switch {
	case errors.Is(err, io.EOF) && string(found[:n]) == libraryHeader[:n]:
		_, err = l.file.WriteAt([]byte(libraryHeader), 0)
		return err
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case string(found) == libraryHeader:
		return nil
	case string(found[:len(libraryName)]) == libraryName:
		return tt.ErrNewer
	}
	return errors.New("it is not a file of parts")
}

// read returns the entry at an offset, and its size with its frame. The error is [io.EOF] if the file ends first.
func (l *library) read(offset int64) (wire.Entry, int64, error) {
	damaged := fmt.Errorf("%w at byte %d: cut it to that size to go on from the parts before", tt.ErrDamaged, offset)
	var frame [frameSize]byte
	if _, err := l.file.ReadAt(frame[:], offset); err != nil {
		return wire.Entry{}, 0, err
	}
	if binary.LittleEndian.Uint32(frame[8:]) != crc32.ChecksumIEEE(frame[:8]) {
		return wire.Entry{}, 0, damaged
	}
	data := make([]byte, binary.LittleEndian.Uint32(frame[:]))
	if _, err := l.file.ReadAt(data, offset+frameSize); err != nil {
		return wire.Entry{}, 0, err
	}
	if binary.LittleEndian.Uint32(frame[4:]) != crc32.ChecksumIEEE(data) {
		return wire.Entry{}, 0, damaged
	}
	e, err := wire.DecodeEntry(data)
	if err == nil && slices.ContainsFunc(e.Links, func(link uint64) bool { return link >= l.offers }) {
		err = damaged
	}
	return e, frameSize + int64(len(data)), err
}

func (l *library) index(e wire.Entry, size int64) {
	if e.Root != nil {
		l.certificates[e.Root.Position] = keptCertificate{*e.Root, l.size}
	}
	l.places, l.size = append(l.places, place{l.size, l.offers}), l.size+size
	for _, o := range e.Offers {
		d := shorten(o.Lemma.Digest())
		if _, known := l.numbers[d]; !known {
			l.numbers[d] = l.offers
		}
		l.offers++
	}
}

// add keeps an entry, unless it offers nothing new.
func (l *library) add(e wire.Entry) error {
	isNew := func(o wire.Offer) bool {
		_, known := l.numbers[shorten(o.Lemma.Digest())]
		return !known
	}
	if !slices.ContainsFunc(e.Offers, isNew) {
		return nil
	}
	return l.append(e)
}

func (l *library) append(e wire.Entry) error {
	data := e.Encode()
	if uint64(len(data)) > math.MaxUint32 {
		return errors.New("a part of the certificate is larger than 4 GiB: share the proof among workers")
	}
	frame := binary.LittleEndian.AppendUint32(nil, uint32(len(data)))
	frame = binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(data))
	frame = binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame))
	if _, err := l.file.WriteAt(append(frame, data...), l.size); err != nil {
		return err
	}
	l.index(e, frameSize+int64(len(data)))
	return nil
}

// linksOf returns the numbers of the offers of some lemmas.
func (l *library) linksOf(assumed []proof.Digest) (links []uint64, err error) {
	for _, d := range assumed {
		number, known := l.numbers[shorten(d)]
		if !known {
			return nil, errUncited
		}
		links = append(links, number)
	}
	return links, nil
}

// entryOf returns the index of the entry that has an offer.
func (l *library) entryOf(offer uint64) int {
	after, _ := slices.BinarySearchFunc(l.places, offer+1, func(p place, offer uint64) int {
		return cmp.Compare(p.firstOffer, offer)
	})
	return after - 1
}

// neededBy reports for each entry whether the sections rest on it.
func (l *library) neededBy(ctx context.Context, roots []section) ([]bool, error) {
	needed := make([]bool, len(l.places))
	mark := func(links []uint64) {
		for _, link := range links {
			needed[l.entryOf(link)] = true
		}
	}
	for _, root := range roots {
		mark(root.links)
	}
	for i, at := range slices.Backward(l.places) { // an entry cites only earlier ones
		if needed[i] {
			e, _, err := l.read(at.offset)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			mark(e.Links)
		}
	}
	return needed, nil
}

// write adds some sections to a certificate, after all the parts that they rest on.
func (l *library) write(ctx context.Context, out *certificate.Writer, roots []section) error {
	needed, err := l.neededBy(ctx, roots)
	if err != nil {
		return err
	}
	written, firstWritten := uint64(0), make([]uint64, len(l.places)) // count the offers of the certificate
	add := func(s section) {
		back := make([]int64, len(s.links))
		for i, link := range s.links {
			entry := l.entryOf(link)
			back[i] = int64(written - (firstWritten[entry] + link - l.places[entry].firstOffer))
		}
		out.AddSection(s.data, back...)
	}
	for i, at := range l.places {
		if !needed[i] {
			continue
		}
		e, _, err := l.read(at.offset)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		add(section{e.Section, e.Links})
		firstWritten[i], written = written, written+uint64(len(e.Offers))
	}
	for _, root := range roots {
		add(root)
	}
	return nil
}
