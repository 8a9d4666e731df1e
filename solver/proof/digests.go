package proof

import (
	"errors"
	"fmt"
	"os"
)

const digestSize = int64(len(Digest{}))

// digestsInMemory is the number of digests after which they go to a temporary file. Tests lower it.
var digestsInMemory = 1 << 20

// limitOffers keeps a small file from filling the disk with digests. The size is that of a compressed section.
func limitOffers(count int, size int64) error {
	const offersPerByte = 4
	if int64(count) > offersPerByte*size {
		return fmt.Errorf("it has %d offers in %d bytes, and the limit is %d per byte", count, size, offersPerByte)
	}
	return nil
}

// digests is a list of any length in bounded memory: its start is in a temporary file.
type digests struct {
	file   *os.File
	inFile int64
	recent []byte
}

func (l *digests) len() int64 { return l.inFile + int64(len(l.recent))/digestSize }

func (l *digests) add(more []Digest) error {
	for _, d := range more {
		l.recent = append(l.recent, d[:]...)
		if l.len()-l.inFile >= int64(digestsInMemory) {
			if err := l.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *digests) flush() (err error) {
	if l.file == nil {
		if l.file, err = os.CreateTemp("", "unlur-offers-"); err != nil {
			return err
		}
	}
	_, err = l.file.Write(l.recent)
	l.inFile, l.recent = l.len(), l.recent[:0]
	return err
}

func (l *digests) at(i int64) (d Digest, err error) {
	if i >= l.inFile {
		return Digest(l.recent[(i-l.inFile)*digestSize:]), nil
	}
	_, err = l.file.ReadAt(d[:], i*digestSize)
	return d, err
}

func (l *digests) close() error {
	if l.file == nil {
		return nil
	}
	return errors.Join(l.file.Close(), os.Remove(l.file.Name()))
}
