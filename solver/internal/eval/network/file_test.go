package network

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestAFileKeepsAModelAndShowsDamage(t *testing.T) {
	m := randomModel(t, game.Hex, small)
	m.Runs = []Run{{Command: "unlur train\n", CPUSeconds: 1.5, Games: 2, Positions: 3}}
	file := m.Encode()
	back, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	p := gametest.Random(newRand(), gametest.Hex(t, 5, 5), 15)
	sameOpinion := same(evaluate(m, p, 0), evaluate(back, p, 0), inPlace, 0.01)
	if back.Game != game.Hex || !slices.Equal(back.Runs, m.Runs) || !sameOpinion {
		t.Errorf("the model comes back as %+v", back.Header)
	}
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	edited := func(old, new string) []byte {
		return withChecksum(bytes.Replace(file[:len(file)-crc32.Size], []byte(old), []byte(new), 1))
	}
	for want, data := range map[string][]byte{
		"not a network":         nil,
		"damaged":               flipped,
		"cut off":               file[:len(file)-9],
		`format "3"`:            edited("network 1", "network 3"),
		"its shape needs":       edited(`"blocks":2`, `"blocks":3`),
		"33 blocks":             edited(`"blocks":2`, `"blocks":33`),
		"run 1 is out of range": edited(`"positions":3`, `"positions":-3`),
		"run 2 is out of range": edited(`}]`, `},{"cpu_seconds":1e300}]`),
		"longer than 1 MiB":     edited(`}]`, "}"+strings.Repeat(",{}", 400_000)+"]"),
	} {
		if _, err := Read(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clip(body), crc32.ChecksumIEEE(body))
}

// A fuzzCase is a file in a form that is short, and that gets past the checksum.
type fuzzCase struct {
	// start holds the first two lines, and pattern is repeated to make weightBytes of weights.
	start, pattern []byte
	weightBytes    uint32
}

func fuzzSeeds(t testing.TB) (seeds []fuzzCase) {
	largestWeights := binary.LittleEndian.AppendUint32(nil, math.Float32bits(1))
	largestWeights = append(largestWeights, bytes.Repeat([]byte{0xff, 0x7f}, groupSize)...)
	for kind, shape := range []Shape{game.Unlur: {3, 32, 32, true}, game.Hex: {1, 32, 32, false}} {
		m := randomModel(t, game.Kind(kind), shape)
		m.Runs = []Run{{Command: "unlur train", CPUSeconds: 1.5, Games: 2, Positions: 3, From: "network-0"}}
		file := m.Encode()
		size := len(m.floats.all) / groupSize * groupBytes
		start, weights := file[:len(file)-crc32.Size-size], file[len(file)-crc32.Size-size:]
		for _, pattern := range [][]byte{weights[:3*groupBytes], largestWeights, {0}} {
			seeds = append(seeds, fuzzCase{start, pattern, uint32(size)})
		}
	}
	largestShape := fmt.Sprintf(`{"blocks":%d,"trunk":%d,"inner":%[2]d}`, maxBlocks, maxChannels)
	return append(seeds, fuzzCase{start: []byte("unlur-network 1\n" + `{"game":"hex","shape":` + largestShape + "}\n")})
}

// check reads the file. That must take memory in proportion to its size,
// and give either a short error or a model whose opinions are probabilities.
func (c fuzzCase) check(t *testing.T) (accepted bool) {
	file := slices.Clone(c.start)
	if size := int(c.weightBytes % (1 << 20)); len(c.pattern) > 0 {
		file = append(file, bytes.Repeat(c.pattern, size/len(c.pattern)+1)[:size]...)
	}
	file = withChecksum(file)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m, err := Read(bytes.NewReader(file))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20+100*uint64(len(file)) {
		t.Errorf("%q: a file of %d bytes takes %d", c.start, len(file), allocated)
	}
	if err != nil {
		if text := err.Error(); !strings.Contains(text, "network") || len(text) > 300 || strings.Contains(text, "\n") {
			t.Errorf("%q: the error is %q", c.start, text)
		}
		return false
	}

	b, err := game.NewBoard(m.Game, "3", game.Standard)
	if err != nil {
		t.Fatal(err)
	}
	e := evaluate(m, b.Start(), 0)
	var total float32
	for _, move := range e.Moves {
		total += move.Prior
	}
	if !(e.Chance >= 0 && e.Chance <= 1 && total > 0.999 && total < 1.001) {
		t.Errorf("%q: the chance is %v, and the priors add up to %v", c.start, e.Chance, total)
	}
	return true
}

func FuzzRead(f *testing.F) {
	for _, c := range fuzzSeeds(f) {
		f.Add(c.start, c.pattern, c.weightBytes)
	}
	f.Fuzz(func(t *testing.T, start, pattern []byte, weightBytes uint32) {
		fuzzCase{start, pattern, weightBytes}.check(t)
	})
}

func TestReadSurvivesMutatedFiles(t *testing.T) {
	const cases, syntax = 400, "0123456789-e.\"{}[],:\n\xff"
	rng, seeds, accepted := newRand(), fuzzSeeds(t), 0
	for range cases {
		c := seeds[rng.IntN(len(seeds))]
		c.start, c.pattern = slices.Clone(c.start), slices.Clone(c.pattern)
		at, symbol := rng.IntN(len(c.start)), syntax[rng.IntN(len(syntax))]
		switch rng.IntN(5) {
		case 0:
			c.start[at] = symbol
		case 1:
			c.start = slices.Insert(c.start, at, bytes.Repeat([]byte{symbol}, 1<<rng.IntN(10))...)
		case 2:
			c.start = slices.Delete(c.start, at, min(len(c.start), at+1+rng.IntN(20)))
		case 3:
			c.weightBytes -= uint32(rng.IntN(2 * groupBytes))
		default:
			for i := 0; i < len(c.pattern); i += 1 + rng.IntN(groupBytes) {
				c.pattern[i] ^= 1 << rng.IntN(8)
			}
		}
		if c.check(t) {
			accepted++
		}
	}
	if accepted < cases/10 || accepted > cases*9/10 {
		t.Errorf("%d of %d files are accepted, so the mutations test only one side", accepted, cases)
	}
}
