package proof_test

import (
	"bytes"
	"compress/flate"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/build"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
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

// assemble makes a file, with a checksum that matches.
func assemble(c proof.Claim, sections ...[]byte) []byte {
	var file bytes.Buffer
	w := proof.NewWriter(&file, c)
	for _, section := range sections {
		w.AddSection(section)
	}
	must(0, w.Close())
	return file.Bytes()
}

func resum(body []byte) []byte {
	sum := sha256.Sum256(body)
	return append(slices.Clone(body), sum[:]...)
}

func inflate(section []byte) []byte {
	return must(io.ReadAll(flate.NewReader(bytes.NewReader(section))))
}

// store wraps up to 65,535 bytes of records as one DEFLATE block, uncompressed.
func store(records []byte) []byte {
	n := len(records)
	return append([]byte{1, byte(n), byte(n >> 8), ^byte(n), ^byte(n >> 8)}, records...)
}

func fixture(t testing.TB, name string) (file []byte, c proof.Claim, sections [][]byte) {
	t.Helper()
	file = must(os.ReadFile("testdata/" + name + ".proof"))
	c, sections, err := proof.Sections(file)
	if err != nil {
		t.Fatal(err)
	}
	return file, c, sections
}

// fixtures are files of format 1, which every later release must accept. They are never made again.
var fixtures = map[string]string{
	"position": "unlur 4 standard black, seat 0",
	"opening":  "unlur 3 standard unknown, seat 1",
	"draw":     "unlur 3 no-foul unknown, seat 0",
	"swap":     "hex 3 standard unknown, seat 2",
}

func TestFormat1StaysValid(t *testing.T) {
	for name, want := range fixtures {
		file, _, _ := fixture(t, name)
		r := must(verify(file))
		if got := fmt.Sprintf("%s %s, seat %s", r.Start.Board, r.Winner, r.Seat); got != want {
			t.Errorf("%s proves %s, want %s", name, got, want)
		}
	}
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
	records := inflate(sections[0])
	for n := range records {
		expect(t, assemble(claim, store(records[:n])), "cut off")
	}
	expect(t, nil, "empty")
	expect(t, []byte("black\twhite\n"), "not a certificate")
	expect(t, resum(bytes.Replace(body, []byte("proof 1"), []byte("proof 4"), 1)), "newer unlur")
	expect(t, append(slices.Clone(body), make([]byte, sha256.Size)...), "checksum does not match")
	expect(t, append(slices.Clone(file), 0), "follows the checksum")
	expect(t, assemble(claim, store(append(records, 0))), "follows the last record")
	expect(t, assemble(claim, append(slices.Clone(sections[0]), 0)), "follows the last record")
}

func TestEverySectionAndOnlyTheTrueClaim(t *testing.T) {
	for name := range fixtures {
		_, claim, sections := fixture(t, name)
		expect(t, assemble(claim, sections...), "")
		for i := range sections {
			if _, err := verify(assemble(claim, slices.Delete(slices.Clone(sections), i, i+1)...)); err == nil {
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
			if _, err := verify(assemble(other, sections...)); err == nil && other != claim {
				t.Errorf("%s also proves %+v", name, other)
			}
		}
	}
}

// An auditor checks lemmas against the plain search.
type auditor struct {
	plain *solver.Solver
	seen  map[string]bool
	rng   *rand.Rand
}

func newSolver(t testing.TB, algorithm solver.Algorithm) *solver.Solver {
	s := must(solver.New(solver.Config{Algorithm: algorithm, Threads: 1, Memory: 64 << 20}))
	t.Cleanup(func() { must(0, s.Close()) })
	return s
}

// audit tries each new lemma in some of the positions that its zone admits, from the fullest down.
func (a auditor) audit(t *testing.T, b *game.Board, section []byte) {
	for _, l := range proof.Accepted(b, section) {
		if a.seen[fmt.Sprint(l)] {
			continue
		}
		a.seen[fmt.Sprint(l)] = true
		p, loser := game.Position{Board: b, ToMove: l.Winner.Other()}, l.Winner.Other()
		p.Stones[l.Winner], p.Stones[loser] = l.Stones, b.Cells().Minus(l.Stones).Minus(l.Empty)
		if a.rng.IntN(2) == 0 {
			p = a.playPairs(p, l)
		}
		for p.Empty().Len() <= 11 {
			if p.Validate() == nil && !p.Ending().Over() {
				if got := must(a.plain.Solve(t.Context(), p)).Winner; got != l.Winner.Wins() && (got != game.Draw || !l.DrawsSuit) {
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
func (a auditor) playPairs(p game.Position, l proof.Statement) game.Position {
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
	s, plain, rng := newSolver(t, solver.DFPN), newSolver(t, solver.Plain), rand.New(rand.NewPCG(7, 7))
	boards := []*game.Board{gametest.Hex(t, 4, 4), gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape)}
	mutants, rejected := 0, 0
	for _, b := range append(boards, gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 4, game.Standard)) {
		a := auditor{plain, map[string]bool{}, rng}
		for range 12 {
			var file bytes.Buffer
			must(s.Prove(t.Context(), gametest.Random(rng, b, 6+rng.IntN(9)), &file))
			claim, sections, _ := proof.Sections(file.Bytes())
			records := inflate(sections[0])
			for _, i := range rng.Perm(len(records))[:min(len(records), 100)] {
				mutant := slices.Clone(records)
				mutant[i] += [...]byte{1, 255, byte(1 + rng.IntN(8))}[rng.IntN(3)]
				sections[0] = store(mutant)
				a.audit(t, b, sections[0])
				if _, err := verify(assemble(claim, sections...)); err != nil {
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
	head := func(p game.Position) []byte {
		file := assemble(proof.Claim{Start: p})
		return file[len("unlur-proof 1\n")+5 : len(file)-2-sha256.Size]
	}
	for range 150 {
		var file bytes.Buffer
		p := gametest.Random(rng, b, 3+rng.IntN(7))
		winner, _ := must(s.Prove(t.Context(), p, &file)).Winner.Winner()
		_, sections, _ := proof.Sections(file.Bytes())
		records := inflate(sections[0])[len(head(p)):]
		for c := range b.Cells().Minus(p.Stones[winner]).All() {
			q, stones := p, p.Stones[winner.Other()]
			q.Stones[winner.Other()] = stones.With(c)
			if stones.Has(c) {
				q.Stones[winner.Other()] = stones.Without(c)
			}
			if _, err := verify(assemble(proof.Claim{Start: q, Winner: winner.Wins()}, store(slices.Concat(head(q), records)))); err == nil {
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
	file := assemble(proof.Claim{Start: p, Winner: game.BlackWins}, bomb.Bytes())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := proof.Verify(ctx, bytes.NewReader(file)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled check returns %v", err)
	}
	if _, err := proof.VerifyWithin(t.Context(), bytes.NewReader(file), 1<<20); err == nil || !strings.Contains(err.Error(), "over the checker's limit") {
		t.Errorf("a check within 1 MiB returns %v", err)
	}
}

// FuzzVerify repairs the checksum, so that the fuzzer's changes reach the claim.
func FuzzVerify(f *testing.F) {
	for _, name := range []string{"position", "swap"} {
		_, claim, sections := fixture(f, name)
		for i := range sections {
			sections[i] = store(inflate(sections[i]))
		}
		file := assemble(claim, sections...)
		f.Add(file[:len(file)-sha256.Size])
	}
	s, plain := newSolver(f, solver.DFPN), newSolver(f, solver.Plain)
	for seed := range uint64(8) {
		var file bytes.Buffer
		must(s.Prove(f.Context(), gametest.Random(rand.New(rand.NewPCG(seed, 1)), gametest.Unlur(f, 3, game.Standard), 8), &file))
		claim, sections, _ := proof.Sections(file.Bytes())
		plain := assemble(claim, store(inflate(sections[0])))
		f.Add(plain[:len(plain)-sha256.Size])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := verify(resum(body))
		if err == nil && r.Subject == proof.Position && r.Start.Empty().Len() <= 12 {
			if want := must(plain.Solve(t.Context(), r.Start)).Winner; r.Winner != want {
				t.Fatalf("%s passes as %s, and is %s", r.Start, r.Winner, want)
			}
		}
	})
}

func TestImportsOnlyTheRules(t *testing.T) {
	for _, path := range must(build.ImportDir(".", 0)).Imports {
		if first, _, _ := strings.Cut(path, "/"); path != "unlur/game" && (first == "unlur" || strings.Contains(first, ".")) {
			t.Errorf("the checker imports %s", path)
		}
	}
}
