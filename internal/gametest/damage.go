package gametest

import (
	"bytes"
	"compress/gzip"
	"iter"
	"math/rand/v2"
	"slices"
)

// Damaged yields n copies of a file, the same ones in every run. Each has one damage: a flipped bit, a cut,
// a piece that is lost or repeated, or one of the given words in place of another.
func Damaged(file []byte, n int, words ...string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		rng := rand.New(rand.NewPCG(1, uint64(len(file))))
		for range n {
			at := rng.IntN(len(file))
			end := min(at+1+rng.IntN(80), len(file))
			damaged := bytes.Clone(file)
			switch kind := rng.IntN(5); {
			case kind == 0:
				damaged = damaged[:at]
			case kind == 1:
				damaged = slices.Delete(damaged, at, end)
			case kind == 2:
				damaged = slices.Insert(damaged, rng.IntN(len(file)), file[at:end]...)
			case kind == 3 && len(words) > 0:
				from, to := words[rng.IntN(len(words))], words[rng.IntN(len(words))]
				damaged = append(damaged[:at], bytes.Replace(file[at:], []byte(from), []byte(to), 1)...)
			default:
				damaged[at] ^= 1 << rng.IntN(8)
			}
			if !yield(damaged) {
				return
			}
		}
	}
}

// Gzip compresses a file.
func Gzip(file []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(file) // A buffer does not fail.
	_ = w.Close()
	return out.Bytes()
}
