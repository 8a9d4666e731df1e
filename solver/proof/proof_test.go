package proof_test

import (
	"bytes"
	"compress/flate"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"go/build"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/certificate"
	"unlur/solver/internal/prooftest"
	"unlur/solver/proof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func verify(file []byte) (proof.Report, error) {
	return proof.Verify(context.Background(), bytes.NewReader(file))
}

func fixture(t testing.TB, name string) (file []byte, c proof.Claim, sections [][]byte) {
	t.Helper()
	file = must(os.ReadFile("testdata/" + name + ".proof"))
	c, sections = prooftest.Sections(file)
	return file, c, sections
}

// stored says what the files in testdata prove. Earlier releases wrote them, and every later one must accept them.
// They are never made again.
var stored = map[string]string{
	"position": "format 1: unlur 4 standard black, seat 0",
	"side-5":   "format 1: unlur 5 standard black, seat 0",
	"opening":  "format 1: unlur 3 standard unknown, seat 1",
	"draw":     "format 1: unlur 3 no-foul unknown, seat 0",
	"swap":     "format 1: hex 3 standard unknown, seat 2",
	"pairs":    "format 2: unlur 4 standard black, seat 0",
	"fill-in":  "format 2: hex 6 standard black, seat 0",
	"linked":   "format 3: unlur 3 standard unknown, seat 1",
	"mended":   "format 4: unlur 4 standard white, seat 0",
}

func TestEveryFormatStaysValid(t *testing.T) {
	for name, want := range stored {
		file, claim, _ := fixture(t, name)
		r := must(verify(file))
		if got := fmt.Sprintf("format %d: %s %s, seat %s", r.Format, r.Start.Board, r.Winner, r.Seat); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
		// An opening is joined from parts that may have been kept by an earlier release.
		var copied bytes.Buffer
		w := certificate.NewWriter(&copied, must(certificate.ReadClaim(bytes.NewReader(file))))
		must(0, errors.Join(w.AddCertificate(bytes.NewReader(file)), w.Close()))
		r.Format = 4
		if got := must(verify(copied.Bytes())); got != r || got.Claim != claim {
			t.Errorf("a copy of %s has %+v, want %+v", name, got, r)
		}
	}
}

// inFormat makes a file of format 1 or 2, whose sections have no sources.
func inFormat(format byte, c proof.Claim, sections ...[]byte) []byte {
	body := prooftest.Assemble(c)
	body = body[:len(body)-1-sha256.Size]
	body[len("unlur-proof ")] = '0' + format
	for _, section := range sections {
		body = append(binary.AppendUvarint(body, uint64(len(section))), section...)
	}
	return prooftest.WithChecksum(append(body, 0))
}

// withFormat1Flags takes away the flag that lets a section about p have the records of later formats.
func withFormat1Flags(p game.Position, section []byte) []byte {
	records := prooftest.Inflate(section)
	records[len(prooftest.PositionBytes(p))+1] &^= 2
	return prooftest.Store(records)
}

func TestDamagedFiles(t *testing.T) {
	file, claim, sections := fixture(t, "swap")
	body := file[:len(file)-sha256.Size]
	for n := 1; n < len(file); n++ {
		expect(t, file[:n], "cut off")
	}
	for i := range file {
		changed := slices.Clone(file)
		changed[i] ^= 1 << (i % 8)
		if _, err := verify(changed); err == nil {
			t.Errorf("a change to byte %d passes", i)
		}
	}
	records := prooftest.Inflate(sections[0])
	for n := range records {
		expect(t, prooftest.Assemble(claim, prooftest.Store(records[:n])), "cut off")
	}
	expect(t, nil, "empty")
	expect(t, []byte("black\twhite\n"), "not a certificate")
	expect(t, prooftest.WithChecksum(bytes.Replace(body, []byte("proof 1"), []byte("proof 5"), 1)), "newer unlur")
	expect(t, append(slices.Clone(body), make([]byte, sha256.Size)...), "checksum does not match")
	expect(t, append(slices.Clone(file), 0), "follows the checksum")
	expect(t, prooftest.Assemble(claim, prooftest.Store(append(records, 0))), "follows the last record")
	expect(t, prooftest.Assemble(claim, append(slices.Clone(sections[0]), 0)), "follows the last record")
}

func TestEverySectionAndOnlyTheTrueClaim(t *testing.T) {
	for _, name := range []string{"position", "opening", "draw", "swap"} {
		_, claim, sections := fixture(t, name)
		expect(t, prooftest.Assemble(claim, sections...), "")
		for i := range sections {
			rest := slices.Delete(slices.Clone(sections), i, i+1)
			if _, err := verify(prooftest.Assemble(claim, rest...)); err == nil {
				t.Errorf("%s passes without section %d", name, i+1)
			}
		}
		others := []proof.Claim{claim, claim, claim, claim}
		for i := range others {
			if claim.Subject == proof.Position {
				others[i].Winner = game.Outcome(i)
			} else {
				others[i].Seat = game.Seat(i)
			}
		}
		passed, placed := claim, claim
		passed.Start.ToMove = claim.Start.ToMove.Other()
		placed.Start.Stones[game.White] = game.SetOf(claim.Start.Empty().First())
		for _, other := range append(others, passed, placed) {
			if _, err := verify(prooftest.Assemble(other, sections...)); err == nil && other != claim {
				t.Errorf("%s also proves %+v", name, other)
			}
		}
	}
}

// An auditor checks lemmas against the plain search.
type auditor struct {
	plain *solver.Solver
	seen  map[lemmaOn]bool
	rng   *rand.Rand
}

type lemmaOn struct {
	board *game.Board
	lemma proof.Digest
}

func newAuditor(t testing.TB, rng *rand.Rand) auditor {
	return auditor{newSolver(t, solver.Plain), map[lemmaOn]bool{}, rng}
}

func newSolver(t testing.TB, algorithm solver.Algorithm) *solver.Solver {
	s := must(solver.New(solver.Config{Algorithm: algorithm, Threads: 1, Memory: 64 << 20}))
	t.Cleanup(func() { must(0, s.Close()) })
	return s
}

// audit tries each new lemma in some of the positions that its zone admits, from the fullest down.
func (a auditor) audit(t *testing.T, b *game.Board, section []byte) {
	for _, l := range proof.Accepted(b, section) {
		key := lemmaOn{b, l.Digest()}
		if a.seen[key] {
			continue
		}
		a.seen[key] = true
		p, loser := game.Position{Board: b, ToMove: l.Winner.Other()}, l.Winner.Other()
		p.Stones[l.Winner], p.Stones[loser] = l.Stones, b.Cells().Minus(l.Stones).Minus(l.Empty)
		if a.rng.IntN(2) == 0 {
			p = a.playPairs(p, l)
		}
		for p.Empty().Len() <= 11 {
			if p.Validate() == nil && !p.Ending().Over() {
				got := must(a.plain.Solve(t.Context(), p)).Winner
				if got != l.Winner.Wins() && (got != game.Draw || !l.AllowsDraw) {
					t.Fatalf("the checker accepts a win for %s in %s, whose outcome is %s", l.Winner, p, got)
				}
			}
			spare := p.Stones[loser].Minus(l.Loser)
			if spare.IsEmpty() {
				break
			}
			p.Stones[loser] = p.Stones[loser].Without(gametest.Pick(a.rng, spare))
		}
	}
}

// playPairs gives the winner some harmless cells, and each colour one cell of each pair.
func (a auditor) playPairs(p game.Position, l proof.Lemma) game.Position {
	own, other := &p.Stones[l.Winner], &p.Stones[l.Winner.Other()]
	for x := range l.Harmless.Minus(l.Empty).Minus(l.Loser).All() {
		if a.rng.IntN(2) == 0 {
			*own, *other = own.With(x), other.Without(x)
		}
	}
	for _, pair := range l.Pairs {
		first := a.rng.IntN(2)
		*own, *other = own.With(pair[first]), other.With(pair[1-first])
	}
	return p
}

// Each number of a section is changed in turn. What the checker still accepts, a
// lemma before the fault or a whole file about another position, must be true.
func TestMutantsProveNothingFalse(t *testing.T) {
	s, rng := newSolver(t, solver.DFPN), rand.New(rand.NewPCG(7, 7))
	a := newAuditor(t, rng)
	boards := []*game.Board{
		gametest.Hex(t, 4, 4), gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape),
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 4, game.Standard),
	}
	mutants, rejected := 0, 0
	for _, b := range boards {
		for range 12 {
			var file bytes.Buffer
			must(s.Prove(t.Context(), gametest.Random(rng, b, 6+rng.IntN(9)), &file))
			claim, sections := prooftest.Sections(file.Bytes())
			records := prooftest.Inflate(sections[0])
			for _, i := range rng.Perm(len(records))[:min(len(records), 100)] {
				mutant := slices.Clone(records)
				mutant[i] += [...]byte{1, 255, byte(1 + rng.IntN(8))}[rng.IntN(3)]
				sections[0] = prooftest.Store(mutant)
				a.audit(t, b, sections[0])
				if _, err := verify(prooftest.Assemble(claim, sections...)); err != nil {
					rejected++
				}
				mutants++
			}
		}
	}
	if rejected < mutants*9/10 {
		t.Errorf("only %d of %d mutants are rejected", rejected, mutants)
	}
}

// A proof moved to a position with one stone more or less holds only where its winner still wins.
func TestProofsOfNeighboursProveNothingFalse(t *testing.T) {
	s, plain, rng := newSolver(t, solver.DFPN), newSolver(t, solver.Plain), rand.New(rand.NewPCG(8, 8))
	b, valid := gametest.Unlur(t, 3, game.Standard), 0
	for range 150 {
		var file bytes.Buffer
		p := gametest.Random(rng, b, 3+rng.IntN(7))
		winner, _ := must(s.Prove(t.Context(), p, &file)).Winner.Winner()
		_, sections := prooftest.Sections(file.Bytes())
		records := prooftest.Inflate(sections[0])[len(prooftest.PositionBytes(p)):]
		for c := range b.Cells().Minus(p.Stones[winner]).All() {
			q, stones := p, p.Stones[winner.Other()]
			q.Stones[winner.Other()] = stones.With(c)
			if stones.Has(c) {
				q.Stones[winner.Other()] = stones.Without(c)
			}
			moved := prooftest.Store(slices.Concat(prooftest.PositionBytes(q), records))
			if _, err := verify(prooftest.Assemble(proof.Claim{Start: q, Winner: winner.Wins()}, moved)); err == nil {
				valid++
				if must(plain.Solve(t.Context(), q)).Winner != winner.Wins() {
					t.Fatalf("the proof for %s passes for %s", p, q)
				}
			}
		}
	}
	if valid == 0 {
		t.Error("no zone admitted a neighbour")
	}
}

func TestASectionIsLimited(t *testing.T) {
	p := gametest.Hex(t, 19, 19).Start()
	var bomb bytes.Buffer
	w := must(flate.NewWriter(&bomb, flate.BestSpeed))
	must(w.Write(append(make([]byte, 5), bytes.Repeat([]byte{2, 0, 0}, 10_000)...)))
	must(0, w.Close())
	file := prooftest.Assemble(proof.Claim{Start: p, Winner: game.BlackWins}, bomb.Bytes())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := proof.Verify(ctx, bytes.NewReader(file)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled check returns %v", err)
	}
	_, err := proof.VerifyWithin(t.Context(), bytes.NewReader(file), 1<<20)
	if err == nil || !strings.Contains(err.Error(), "over the checker's limit") {
		t.Errorf("a check within 1 MiB returns %v", err)
	}
}

func TestImportsOnlyTheRules(t *testing.T) {
	for _, dir := range []string{".", "internal/syntax"} {
		for _, path := range must(build.ImportDir(dir, 0)).Imports {
			first, _, _ := strings.Cut(path, "/")
			isStandard := first != "unlur" && !strings.Contains(first, ".")
			if !isStandard && path != "unlur/game" && path != "unlur/solver/proof/internal/syntax" {
				t.Errorf("the checker imports %s", path)
			}
		}
	}
}
