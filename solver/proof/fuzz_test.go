package proof_test

import (
	"bytes"
	"crypto/sha256"
	"math/rand/v2"
	"runtime"
	"testing"

	"unlur/solver/internal/prooftest"
	"unlur/solver/proof"
)

// checkAnyFile fails if the checker accepts a false claim, or allocates out of proportion to the file.
// It reports whether brute force has confirmed a claim.
func checkAnyFile(t *testing.T, truth prooftest.BruteForce, file []byte) bool {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	report, err := proof.VerifyWithin(t.Context(), bytes.NewReader(file), 1<<20)
	runtime.ReadMemStats(&after)
	// A section of a few bytes needs a decompressor of about 50 kB.
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20+8<<10*uint64(len(file)) {
		t.Fatalf("the check of %d bytes allocates %d", len(file), allocated)
	}
	return err == nil && truth.CheckClaim(t, report.Claim)
}

// FuzzRecords changes certificates below their compression.
func FuzzRecords(f *testing.F) {
	for _, file := range prooftest.Seeds(f) {
		f.Add(prooftest.Flatten(file))
	}
	truth := prooftest.BruteForce{}
	f.Fuzz(func(t *testing.T, flat []byte) { checkAnyFile(t, truth, prooftest.Unflatten(flat)) })
}

// FuzzFile changes the sizes and the compressed data, and repairs only the checksum.
func FuzzFile(f *testing.F) {
	for _, file := range prooftest.Seeds(f) {
		f.Add(file[:len(file)-sha256.Size])
	}
	truth := prooftest.BruteForce{}
	f.Fuzz(func(t *testing.T, body []byte) { checkAnyFile(t, truth, prooftest.WithChecksum(body)) })
}

func TestMutantsOfEveryFormatClaimNothingFalse(t *testing.T) {
	const mutantsPerSeed = 400
	rng, truth, formats := rand.New(rand.NewPCG(11, 11)), prooftest.BruteForce{}, map[int]bool{}
	seeds, accepted := prooftest.Seeds(t), 0
	for i, file := range seeds {
		flat := prooftest.Flatten(file)
		if !checkAnyFile(t, truth, prooftest.Unflatten(flat)) {
			t.Fatalf("seed %d is not valid, or is too large for brute force", i)
		}
		formats[must(verify(file)).Format] = true
		for range mutantsPerSeed {
			mutant := prooftest.Mutate(rng, flat)
			if checkAnyFile(t, truth, prooftest.Unflatten(mutant)) && !bytes.Equal(mutant, flat) {
				accepted++
			}
		}
	}
	if len(formats) != 3 || accepted < len(seeds) {
		t.Errorf("the seeds have %d formats, and only %d mutants reached brute force", len(formats), accepted)
	}
}
