package proof

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// A file starts with the magic, its format as a digit, and a line feed.
const magic = "unlur-proof "

// A RawSection is a section as it lies in a file, compressed and not yet checked.
type RawSection struct {
	// Data must be read to its end, and then [RawSection.ReadSources] must be called.
	Data io.Reader

	size           int64 // of Data
	number, format int
	board          *game.Board
	file           *syntax.Reader
}

// ReadSources reads, for each lemma that the section assumes, how many offers back in the file that is.
// It refuses more of them than a check within the given bytes could hold.
func (s RawSection) ReadSources(memory int64) (sources []int64, err error) {
	if s.format < 3 {
		return nil, nil
	}
	count := s.file.Number("the number of sources", int(min(max(memory, 0)/digestSize, syntax.MaxReference)))
	for len(sources) < count && s.file.Err() == nil {
		sources = append(sources, int64(s.file.Number("a source", math.MaxInt)))
	}
	return sources, s.file.Err()
}

func (s RawSection) locate(err error) error { return fmt.Errorf("section %d: %w", s.number, err) }

// ReadFile reads the claim and the format of a certificate, hands each section to use, and compares the checksum.
// It checks no step of the proof: [Verify] does that.
func ReadFile(r io.Reader, use func(RawSection) error) (claim Claim, format int, err error) {
	source, sum := bufio.NewReader(r), sha256.New()
	summed := io.TeeReader(source, sum)
	if format, err = readFormat(summed); err != nil {
		return Claim{}, 0, err
	}
	in := syntax.NewReader(unbuffered{summed})
	if claim, err = readClaim(in); err != nil {
		return Claim{}, 0, err
	}
	for number := 1; ; number++ {
		size := int64(in.Number("a section's size", math.MaxInt32))
		if in.Err() != nil {
			return Claim{}, 0, in.Err()
		}
		if size == 0 {
			return claim, format, compareChecksum(source, sum.Sum(nil))
		}
		s := RawSection{io.LimitReader(summed, size), size, number, format, claim.Start.Board, in}
		if err := use(s); err != nil {
			return Claim{}, 0, s.locate(err)
		}
	}
}

func readFormat(r io.Reader) (int, error) {
	const length = len(magic) + 2
	line, err := io.ReadAll(io.LimitReader(r, int64(length)))
	switch n := min(len(line), len(magic)); {
	case err != nil:
		return 0, err
	case n == 0:
		return 0, errors.New("the file is empty")
	case string(line[:n]) != magic[:n]:
		return 0, errors.New("the file is not a certificate of unlur")
	case len(line) < length:
		return 0, syntax.ErrCutOff
	}
	format := int(line[len(magic)]) - '0'
	if format < 1 || format > syntax.CurrentFormat || line[length-1] != '\n' {
		return 0, fmt.Errorf("the format's version is not 1 to %d: "+
			"the file needs a newer unlur, or was changed in transfer", syntax.CurrentFormat)
	}
	return format, nil
}

func readClaim(in *syntax.Reader) (c Claim, err error) {
	kind, rules := game.Kind(in.Number("the game", 1)), game.Rules(in.Number("the rule set", math.MaxUint16))
	columns, rows := in.Number("the size", game.MaxHexSide), in.Number("the size", game.MaxHexSide)
	if in.Err() != nil {
		return c, in.Err()
	}
	size := fmt.Sprint(columns)
	if rows != columns {
		size = fmt.Sprintf("%dx%d", columns, rows)
	}
	b, err := game.NewBoard(kind, size, rules)
	if err != nil {
		return c, err
	}
	in.SetBoard(b)
	c.Subject, c.Start = Subject(in.Number("the subject", int(OpeningWithSwap))), in.Position()
	if c.Subject == Position {
		c.Winner = game.Outcome(in.Number("the winner", int(game.Draw)))
	} else {
		c.Seat = game.Seat(in.Number("the seat", int(game.SecondSeat)))
	}
	return c, in.Err()
}

func compareChecksum(rest io.Reader, sum []byte) error {
	stated, err := io.ReadAll(io.LimitReader(rest, sha256.Size+1))
	switch {
	case err != nil:
		return err
	case len(stated) < sha256.Size:
		return syntax.ErrCutOff
	case !bytes.Equal(stated[:sha256.Size], sum):
		return errors.New("the checksum does not match")
	case len(stated) > sha256.Size:
		return errors.New("data follows the checksum")
	}
	return nil
}

// unbuffered reads no further ahead than it is asked to, so that the checksum covers only what has been read.
type unbuffered struct{ io.Reader }

func (r unbuffered) ReadByte() (byte, error) {
	var b [1]byte
	_, err := io.ReadFull(r, b[:])
	return b[0], err
}
