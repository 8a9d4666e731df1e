// Package prooftest helps to test the checker and the strategy. It takes certificates apart, changes them and puts
// them together again, decides small games by brute force, and plays against a strategy.
package prooftest

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/certificate"
	"unlur/solver/proof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Assemble makes a file from sections that assume nothing.
func Assemble(c proof.Claim, sections ...[]byte) []byte {
	var file bytes.Buffer
	w := certificate.NewWriter(&file, c)
	for _, section := range sections {
		w.AddSection(section)
	}
	must(0, w.Close())
	return file.Bytes()
}

// Sections returns the claim and the compressed sections of an intact file.
func Sections(file []byte) (proof.Claim, [][]byte) {
	claim, sections, _ := split(file)
	return claim, sections
}

func split(file []byte) (claim proof.Claim, sections [][]byte, sources [][]int64) {
	claim, _, err := proof.ReadFile(bytes.NewReader(file), func(s proof.RawSection) error {
		sections = append(sections, must(io.ReadAll(s.Data)))
		sources = append(sources, must(s.ReadSources(proof.DefaultMemory)))
		return nil
	})
	return must(claim, err), sections, sources
}

// WithChecksum completes a file.
func WithChecksum(body []byte) []byte {
	sum := sha256.Sum256(body)
	return slices.Concat(body, sum[:])
}

// Inflate returns the records of a section.
func Inflate(section []byte) []byte {
	return must(io.ReadAll(flate.NewReader(bytes.NewReader(section))))
}

// Store makes a section of some records, in DEFLATE's uncompressed blocks.
func Store(records []byte) (section []byte) {
	for block := range slices.Chunk(records, 1<<16-1) {
		n := len(block)
		section = append(append(section, 0, byte(n), byte(n>>8), ^byte(n), ^byte(n>>8)), block...)
	}
	return append(section, 1, 0, 0, 0xff, 0xff) // the last block, which is empty
}

// separator comes between the parts of a flat certificate. No number below 16,383 has these bytes.
var separator = []byte{0xff, 0xff}

// Flatten returns a certificate without compression, sizes or checksum, so that a change to any byte reaches the
// checker's rules. Its parts are the start of the file, and then each section's records and its sources.
func Flatten(file []byte) []byte {
	claim, sections, sources := split(file)
	parts := [][]byte{file[:len(Assemble(claim))-1-sha256.Size]}
	for i, section := range sections {
		var list []byte
		if file[firstLine-2] >= '3' {
			list = binary.AppendUvarint(list, uint64(len(sources[i])))
		}
		for _, source := range sources[i] {
			list = binary.AppendUvarint(list, uint64(source))
		}
		parts = append(parts, Inflate(section), list)
	}
	return bytes.Join(parts, separator)
}

// Unflatten undoes [Flatten]. It makes a file of any bytes.
func Unflatten(flat []byte) []byte {
	var body []byte
	for i, part := range bytes.Split(flat, separator) {
		if i%2 == 1 {
			part = Store(part)
			body = binary.AppendUvarint(body, uint64(len(part)))
		}
		body = append(body, part...)
	}
	return WithChecksum(append(body, 0))
}

// Seeds returns valid certificates of every format, for games that [BruteForce] can decide.
func Seeds(t testing.TB) (files [][]byte) {
	paths := must(filepath.Glob(filepath.Join(gametest.ModuleRoot(t), "solver/proof/testdata/small/*.proof")))
	if len(paths) == 0 {
		t.Fatal("there are no seeds")
	}
	for _, path := range paths {
		files = append(files, must(os.ReadFile(path)))
	}
	return files
}

// PositionBytes returns a position as a claim has it, and as a section starts with it.
func PositionBytes(p game.Position) []byte {
	const boardAndSubject, winnerAndEnd = 5, 2
	file := Assemble(proof.Claim{Start: p})
	return file[firstLine+boardAndSubject : len(file)-winnerAndEnd-sha256.Size]
}

const firstLine = len("unlur-proof 3\n")

// neighbour returns p with up to four cells emptied or given to either colour.
func neighbour(rng *rand.Rand, p game.Position) game.Position {
	colour := game.Colour(rng.IntN(2))
	for range 1 + rng.IntN(4) {
		c := gametest.Pick(rng, p.Board.Cells())
		p.Stones[game.Black], p.Stones[game.White] = p.Stones[game.Black].Without(c), p.Stones[game.White].Without(c)
		if rng.IntN(4) > 0 {
			p.Stones[colour] = p.Stones[colour].With(c)
		}
	}
	return p
}

// Mutate returns a changed copy of a valid flat certificate. It changes, adds or removes one or two bytes. Or it moves
// the claim and its sections to a neighbouring position, which may have another winner, and changes at most one byte.
func Mutate(rng *rand.Rand, flat []byte) []byte {
	flat, changes := slices.Clone(flat), 1+rng.IntN(2)
	if rng.IntN(2) == 0 {
		claim, _ := Sections(Unflatten(flat))
		flat = bytes.ReplaceAll(flat, PositionBytes(claim.Start), PositionBytes(neighbour(rng, claim.Start)))
		changes--
	}
	for range changes {
		switch i, small := firstLine+rng.IntN(len(flat)-firstLine), byte(rng.IntN(16)); rng.IntN(6) {
		case 0:
			flat = slices.Insert(flat, i, small)
		case 1:
			flat = slices.Delete(flat, i, i+1)
		case 2:
			flat[i] = small
		case 3:
			flat[i] = byte(rng.IntN(256))
		default:
			flat[i] += [...]byte{1, 255}[small%2]
		}
	}
	return flat
}
