// Package proof checks certificates. It trusts nothing in a file, and shares no code with the search or with the
// writer of certificates but the rules in package game. docs/certificate-format.md has the format, and the argument
// for each rule.
//
// Read the files in this order:
//
//	proof.go         Verify, and what a certificate claims
//	file.go          the layout of a file: the claim, the sections and the checksum
//	internal/syntax  the records of a section
//	section.go       the loop over those records, and the section's conclusion
//	connection.go    virtual connections: the AND and OR rules
//	lemma.go         lemmas: the loser, to move, loses in a whole zone
//	answer.go        answers: the winner, to move, wins
//	pairs.go         lemmas in which the winner answers within pairs of cells
//	spare.go         lemmas with spare stones, and mended pairs
//	fillin.go        Hex's dead, captured and killed cells
//	region.go        Hex's regions
//	offers.go        lemmas that one section takes from another
//	claim.go         how the claim follows from the sections
//
// The other files have no rules. table.go and digests.go store what is proved, parallel.go checks sections on
// several cores, and trace.go shows checked sections to other packages.
package proof

import (
	"cmp"
	"context"
	"io"

	"unlur/game"
)

// A Subject is what a claim is about.
type Subject uint8

const (
	// Position is a position after any contract or swap.
	Position Subject = iota
	// Opening is the whole game, from the contract stones already placed, if any.
	Opening
	// OpeningWithSwap is the whole game in which the second seat may swap: Hex, or Unlur with a pie.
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

// DefaultMemory is the bytes that [Verify] allows for the sections that it is checking.
const DefaultMemory = 512 << 20

// Verify reads a certificate to its end and checks every step. The error gives
// the first reason why it is not valid, or is that of ctx or r.
func Verify(ctx context.Context, r io.Reader) (Report, error) {
	return VerifyWithin(ctx, r, DefaultMemory)
}

// VerifyWithin is [Verify] with the given bytes for the sections: half for their lemmas, and half for their
// connections. It checks sections on all cores as far as that allows, and refuses one that alone needs more.
func VerifyWithin(ctx context.Context, r io.Reader, memory int64) (Report, error) {
	proved := newLedger()
	defer proved.close()
	checks := newParallel(ctx, proved, memory)
	claim, format, err := ReadFile(r, checks.start)
	// An error in a section comes before any that was found further on in the file.
	if err := cmp.Or(checks.finish(0), err); err != nil {
		return Report{}, err
	}
	return proved.conclude(ctx, claim, format)
}

// A ledger holds what the checked sections of a file have proved. It takes them in their order.
type ledger struct {
	report  Report
	results Results
	offers  digests
}

func newLedger() *ledger { return &ledger{results: Results{map[result]bool{}}} }

func (l *ledger) close() { _ = l.offers.close() }

// add accepts a section once the lemmas that it assumes are found among the earlier offers.
func (l *ledger) add(s summary, size int64, sources []int64) error {
	if err := cmp.Or(limitOffers(len(s.offered), size), checkAssumptions(s.assumed, sources, &l.offers)); err != nil {
		return err
	}
	if err := l.offers.add(s.offered); err != nil {
		return err
	}
	l.report.Sections++
	l.report.Lemmas += s.lemmas
	l.report.Connections += s.connections
	if s.noPosition {
		return nil
	}
	return l.results.add(s.result)
}

// conclude checks the claim against the sections.
func (l *ledger) conclude(ctx context.Context, claim Claim, format int) (Report, error) {
	if err := l.results.checkClaim(ctx, claim); err != nil {
		return Report{}, err
	}
	l.report.Claim, l.report.Format = claim, format
	return l.report, nil
}

// A summary is what the ledger needs of a checked section.
type summary struct {
	result              result
	noPosition          bool
	lemmas, connections int64
	assumed, offered    []Digest
}

func (s *Section) summary() summary {
	sum := summary{
		result:      result{s.header.Position, s.header.Winner, s.header.AllowsDraw},
		noPosition:  s.header.NoPosition,
		lemmas:      int64(s.lemmas.len - len(s.assumed)),
		connections: int64(s.connections.len),
		assumed:     s.assumed,
	}
	for l := range s.Offered() {
		sum.offered = append(sum.offered, l.Digest())
	}
	return sum
}
