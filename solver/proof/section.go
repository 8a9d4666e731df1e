package proof

import (
	"bufio"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

var errTooLarge = errors.New("the section is over the checker's limit")

// A Section is a checked list of lemmas and connections, all for one colour: the winner. It proves that the winner
// wins one position, or only offers lemmas to later sections. It holds if the lemmas that it assumes do.
type Section struct {
	header              syntax.Header
	lemmas, connections table
	sides               []game.Sides // of each connection
	assumed             []Digest
	offers              []offer
}

// A checker checks the records of one section. It works out what each proves, and adds that to the section.
type checker struct {
	*Section
	board         *game.Board
	winner, loser game.Colour
	widestFouls   []game.Sides // of the winner; none if the rules have no fouls

	lastStones, lastHarmless game.Set // from which a record gives its own sets as a change
	semis                    []semi   // a buffer for the OR rule
}

// checkSection checks a compressed section, and keeps about the given bytes at most.
// After an error the section holds the records before it.
func checkSection(ctx context.Context, b *game.Board, data io.Reader, format int, memory int64) (*Section, error) {
	compressed := bufio.NewReader(data)
	records := bufio.NewReader(flate.NewReader(compressed))
	decoder, err := syntax.NewDecoder(records, b, format)
	h := decoder.Header
	c := checker{
		Section: newSection(h), board: b, winner: h.Winner, loser: h.Winner.Other(),
		widestFouls: widestFouls(b, h.Winner), lastStones: h.Position.Stones[h.Winner],
	}
	if err != nil {
		return c.Section, err
	}
	if h.Position.Ending().Over() {
		return c.Section, errors.New("the game is over in its position")
	}
	for n := 1; ctx.Err() == nil; n++ {
		r, err := decoder.Next()
		if err == nil {
			err = c.record(r, memory)
		}
		if err != nil {
			return c.Section, fmt.Errorf("record %d: %w", n, err)
		}
		if r.Kind == syntax.End {
			return c.Section, expectEnd(records, compressed)
		}
	}
	return c.Section, ctx.Err()
}

func (c *checker) record(r *syntax.Record, memory int64) error {
	if r.Kind == syntax.End {
		return c.conclusion(r)
	}
	if c.isFull(memory) {
		return fmt.Errorf("%w of %d MiB for lemmas, and as much for connections: give it more memory",
			errTooLarge, memory/2>>20)
	}
	switch r.Kind {
	case syntax.And:
		return c.keepConnection(c.and(r))
	case syntax.Or:
		return c.keepConnection(c.or(r))
	case syntax.PlainLemma:
		return c.keepLemma(c.plainLemma(r))
	case syntax.PairedLemma:
		return c.keepLemma(c.pairedLemma(r))
	case syntax.FilledLemma:
		return c.keepLemma(c.filledLemma(&r.Answers[0]))
	case syntax.SpareLemma:
		return c.keepLemma(c.spareLemma(r))
	case syntax.MendedLemma:
		return c.keepLemma(c.mendedLemma(r))
	case syntax.AssumedLemma:
		return c.keepLemma(c.assume(r), nil)
	default:
		c.offer(&r.Answers[0])
		return nil
	}
}

// conclusion checks that the winner wins the section's position: by an answer if it is to move, and otherwise by a
// lemma. Either holds in every position that its zone admits.
func (c *checker) conclusion(r *syntax.Record) (err error) {
	if c.header.NoPosition {
		return nil
	}
	p, a := c.header.Position, &r.Answers[0]
	var z Zone
	if p.ToMove == c.winner {
		if z, err = c.answer(a, p.Stones[c.winner], game.Set{}); err != nil {
			return err
		}
	} else {
		l := c.Lemma(a.Lemma, a.Symmetry)
		if l.Stones != p.Stones[c.winner] {
			return fmt.Errorf("the concluding lemma has other %s stones than the position", c.winner)
		}
		z = l.Zone
	}
	if z.Empty.Meets(p.Stones[c.loser]) || !z.Loser.SubsetOf(p.Stones[c.loser]) {
		return errors.New("the position does not fit the zone of the conclusion")
	}
	return nil
}

func expectEnd(streams ...io.ByteReader) error {
	for _, rest := range streams {
		switch _, err := rest.ReadByte(); {
		case err == nil:
			return errors.New("data follows the last record")
		case errors.Is(err, io.ErrUnexpectedEOF):
			return syntax.ErrCutOff
		case !errors.Is(err, io.EOF):
			return err
		}
	}
	return nil
}
