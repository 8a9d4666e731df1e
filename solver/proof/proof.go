// Package proof owns the certificate format and its checker. It imports nothing
// of the search, and trusts nothing in a file. docs/proofs.md gives the format
// and the argument for each rule.
package proof

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"

	"unlur/game"
)

// A file starts with the magic, the version as a digit, and a line feed.
const (
	magic        = "unlur-proof "
	pairedFormat = 2
	linkedFormat = 3
	newestFormat = linkedFormat
)

// maxPositions bounds the results that the checker keeps to the end of a file.
const maxPositions = 1 << 18

// A Subject is what a claim is about.
type Subject uint8

const (
	// Position is a position after any contract or swap.
	Position Subject = iota
	// Opening is the whole game, from the contract stones already placed, if any.
	Opening
	// OpeningWithSwap is the whole game of Hex, in which the second seat may swap.
	OpeningWithSwap
)

// A Claim is what a certificate proves.
type Claim struct {
	Subject Subject
	// Start is the position. In a contract phase it is the one that a pass would give.
	Start game.Position
	// Winner is the outcome of a [Position], and [game.Unknown] for an opening.
	Winner game.Outcome
	// Seat is the winner of an opening. It is [game.NoSeat] for a draw, and for a position.
	Seat game.Seat
}

// A Report tells what a valid certificate proves, and how large it is.
type Report struct {
	Claim
	// Format is the version of the file.
	Format              int
	Sections            int
	Lemmas, Connections int64
}

// Verify reads a certificate to its end and checks every step. The error gives
// the first reason why it is not valid, or is that of ctx or r.
func Verify(ctx context.Context, r io.Reader) (Report, error) {
	return VerifyWithin(ctx, r, DefaultMemory)
}

// DefaultMemory is the bytes that [Verify] allows for the statements of the sections that it is checking.
const DefaultMemory = 512 << 20

// VerifyWithin is [Verify] with the given bytes for those statements: half for lemmas, and half for
// connections. It checks sections on all cores as far as that allows, and refuses one that alone needs more.
func VerifyWithin(ctx context.Context, r io.Reader, memory int64) (Report, error) {
	v := newVerifier(ctx, memory)
	defer v.offers.close()
	claim, format, err := readFile(r, v.take)
	// A fault in a section comes before any that was found further on.
	if err = cmp.Or(v.finish(0), err); err == nil {
		err = v.proved.support(ctx, claim)
	}
	if err != nil {
		return Report{}, err
	}
	v.report.Claim, v.report.Format = claim, format
	return v.report, nil
}

// ReadClaim returns what a certificate claims. It compares the checksum, and checks no step.
func ReadClaim(r io.Reader) (Claim, error) {
	claim, _, err := readFile(r, func(e entry) error {
		if _, err := io.Copy(io.Discard, e.data); err != nil {
			return err
		}
		_, err := e.readLinks(DefaultMemory)
		return err
	})
	return claim, err
}

// An entry is a compressed section as it lies in a file. Its links can be read once its data has been.
type entry struct {
	number int
	board  *game.Board
	format int
	data   io.Reader
	size   int64
	rest   *input
}

// readLinks reads, for each lemma that the section assumes, how far back it was offered.
func (e entry) readLinks(memory int64) (links []int64, err error) {
	if e.format < linkedFormat {
		return nil, nil
	}
	count := e.rest.number("the number of links", int(min(memory/digestSize, maxReference)))
	for len(links) < count && e.rest.err == nil {
		links = append(links, int64(e.rest.number("a link", math.MaxInt)))
	}
	return links, e.rest.err
}

func (e entry) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("section %d: %w", e.number, err)
}

// readFile reads the claim, hands each section to use, and compares the checksum.
func readFile(r io.Reader, use func(entry) error) (Claim, int, error) {
	sum := sha256.New()
	source := bufio.NewReader(r)
	summed := io.TeeReader(source, sum)
	in := &input{bytes: byteReader{summed}}
	format := in.format()
	claim := in.claim()
	for n := 1; in.err == nil; n++ {
		size := int64(in.number("a section's size", math.MaxInt32))
		if size == 0 {
			break
		}
		if err := use(entry{n, claim.Start.Board, format, io.LimitReader(summed, size), size, in}); err != nil {
			return claim, format, err
		}
	}
	if in.err != nil {
		return claim, format, in.err
	}
	stated, err := io.ReadAll(io.LimitReader(source, sha256.Size+1))
	switch {
	case err != nil:
		return claim, format, err
	case len(stated) < sha256.Size:
		return claim, format, errCutOff
	case !bytes.Equal(stated[:sha256.Size], sum.Sum(nil)):
		return claim, format, errors.New("the checksum does not match")
	case len(stated) > sha256.Size:
		return claim, format, errors.New("data follows the checksum")
	}
	return claim, format, nil
}

func (in *input) format() int {
	for i := range len(magic) {
		if got, err := in.bytes.ReadByte(); errors.Is(err, io.EOF) && i == 0 {
			in.failf("the file is empty")
		} else if err != nil {
			in.fail(err)
		} else if got != magic[i] {
			in.failf("the file is not a certificate of unlur")
		}
	}
	format, end := int(in.byte())-'0', in.byte()
	if format < 1 || format > newestFormat || end != '\n' {
		in.failf("the format's version is not 1 to %d: the file needs a newer unlur, or was changed in transfer", newestFormat)
	}
	return format
}

func (in *input) claim() (c Claim) {
	kind, rules := game.Kind(in.number("the game", 1)), game.Rules(in.number("the rule set", int(game.FirstShape)))
	columns, rows := in.number("the size", game.MaxHexSide), in.number("the size", game.MaxHexSide)
	size := fmt.Sprint(columns)
	if rows != columns {
		size = fmt.Sprintf("%dx%d", columns, rows)
	}
	b, err := game.NewBoard(kind, size, rules)
	in.fail(err)
	if in.err != nil {
		return c
	}
	in.use(b)
	c.Subject, c.Start = Subject(in.number("the subject", int(OpeningWithSwap))), in.position()
	if c.Subject == Position {
		c.Winner = game.Outcome(in.number("the winner", int(game.Draw)))
	} else {
		c.Seat = game.Seat(in.number("the seat", int(game.SecondSeat)))
	}
	return c
}
