package proof_test

import (
	"bytes"
	"crypto/sha256"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"unlur/solver/internal/prooftest"
	"unlur/solver/proof"
)

// A judge knows the truth about small games.
type judge struct {
	claims prooftest.BruteForce
	lemmas auditor
}

func newJudge(t testing.TB) judge {
	return judge{prooftest.BruteForce{}, newAuditor(t, rand.New(rand.NewPCG(10, 10)))}
}

// check fails if the checker accepts a false claim, or a false lemma even in a file that it then rejects, or if it
// allocates out of proportion to the file. It reports whether brute force has confirmed a claim.
func (j judge) check(t *testing.T, file []byte) bool {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	report, err := proof.VerifyWithin(t.Context(), bytes.NewReader(file), 1<<20)
	runtime.ReadMemStats(&after)
	// A section of a few bytes needs a decompressor of about 50 kB.
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20+8<<10*uint64(len(file)) {
		t.Fatalf("the check of %d bytes allocates %d", len(file), allocated)
	}
	j.auditLemmas(t, file)
	return err == nil && j.claims.CheckClaim(t, report.Claim)
}

func (j judge) auditLemmas(t *testing.T, file []byte) {
	var sections [][]byte
	claim, _, err := proof.ReadFile(bytes.NewReader(file), func(s proof.RawSection) error {
		sections = append(sections, must(io.ReadAll(s.Data)))
		_, err := s.ReadSources(1 << 20)
		return err
	})
	for i := 0; err == nil && i < len(sections); i++ {
		j.lemmas.audit(t, claim.Start.Board, sections[i])
	}
}

// FuzzRecords changes certificates below their compression.
func FuzzRecords(f *testing.F) {
	for _, file := range prooftest.Seeds(f) {
		f.Add(prooftest.Flatten(file))
	}
	j := newJudge(f)
	f.Fuzz(func(t *testing.T, flat []byte) { j.check(t, prooftest.Unflatten(flat)) })
}

// FuzzFile changes the sizes and the compressed data, and repairs only the checksum.
func FuzzFile(f *testing.F) {
	for _, file := range prooftest.Seeds(f) {
		f.Add(file[:len(file)-sha256.Size])
	}
	j := newJudge(f)
	f.Fuzz(func(t *testing.T, body []byte) { j.check(t, prooftest.WithChecksum(body)) })
}

func TestMutantsOfEveryFormatClaimNothingFalse(t *testing.T) {
	const mutantsPerSeed = 300
	rng, j, formats := rand.New(rand.NewPCG(11, 11)), newJudge(t), map[int]bool{}
	seeds, accepted := prooftest.Seeds(t), 0
	for i, file := range seeds {
		flat := prooftest.Flatten(file)
		if !j.check(t, prooftest.Unflatten(flat)) {
			t.Fatalf("seed %d is not valid, or is too large for brute force", i)
		}
		formats[must(verify(file)).Format] = true
		for range mutantsPerSeed {
			mutant := prooftest.Mutate(rng, flat)
			if j.check(t, prooftest.Unflatten(mutant)) && !bytes.Equal(mutant, flat) {
				accepted++
			}
		}
	}
	if len(formats) != 4 || accepted < len(seeds) {
		t.Errorf("the seeds have %d formats, and only %d mutants reached brute force", len(formats), accepted)
	}
}
