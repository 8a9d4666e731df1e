package vector

import "math"

// An InstructionSet says which kernels run.
type InstructionSet uint8

// The instruction sets. A processor that has one has those before it.
const (
	Plain InstructionSet = iota
	AVX2
	AVX512
)

func (s InstructionSet) String() string { return [...]string{"plain", "AVX2", "AVX-512"}[s] }

var inUse = Best()

// Use chooses the kernels, for a test. No kernel may be running.
func Use(s InstructionSet) (undo func()) {
	before := inUse
	inUse = min(s, Best())
	return func() { inUse = before }
}

func round(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

func addProductPlain(c Matrix, rows []Row, a Selection, b Matrix) {
	for i, row := range rows {
		sum := c.Row(int(row))
		for k, column := range a.columns {
			x := a.data[int(a.rows[i])*a.rowStep+int(column)*a.columnStep]
			if x == 0 {
				continue
			}
			for j, y := range b.Row(k)[:len(sum)] {
				sum[j] += x * y
			}
		}
	}
}

func addRowProductPlain(sum, a []float32, b Matrix) {
	for k, x := range a {
		for j, y := range b.Row(k) {
			sum[j] += x * y
		}
	}
}

func convolvePlain(out Matrix, in *Bytes, taps Taps, k *Kernel) {
	for i := range taps.Height {
		for first := 0; first < out.Width; first += TileColumns {
			var sums [TileColumns]int32
			for tap := range k.taps {
				addGroups(&sums, in.Row(int(taps.Of(tap)[i])), k.weights[k.place(tap*k.inputs, first):])
			}
			for j, sum := range sums {
				out.Row(i)[first+j] += float32(float32(sum) * float32(k.units[first+j]*in.Unit))
			}
		}
	}
}

// addGroups adds one row's products with a tile of a kernel's weights.
func addGroups(sums *[TileColumns]int32, inputs []uint8, weights []int8) {
	const groupSize = inputsPerGroup * TileColumns
	for group := range len(inputs) / inputsPerGroup {
		x := [inputsPerGroup]uint8(inputs[group*inputsPerGroup:])
		if x == [inputsPerGroup]uint8{} {
			continue
		}
		w := (*[groupSize]int8)(weights[group*groupSize:])
		for j := range sums {
			sums[j] += int32(x[0])*int32(w[4*j]) + int32(x[1])*int32(w[4*j+1]) +
				int32(x[2])*int32(w[4*j+2]) + int32(x[3])*int32(w[4*j+3])
		}
	}
}

func poolPlain(sums, maxima []float32, m Matrix, floor float32) {
	for j := range m.Width {
		sums[j], maxima[j] = 0, floor
	}
	for i := range m.Height() {
		for j, x := range m.Row(i) {
			x = max(x, floor)
			sums[j] += x
			maxima[j] = max(maxima[j], x)
		}
	}
}

func rectifyPlain(out, in []float32) {
	for i, x := range in {
		out[i] = max(x, 0)
	}
}

func addWherePositivePlain(sum, terms, gates []float32) {
	for i, x := range terms {
		if gates[i] > 0 {
			sum[i] += x
		}
	}
}

func quantisePlain(out []uint8, in []float32, factor float32) {
	for i, x := range in {
		out[i] = uint8(max(0, round(x*factor)))
	}
}

func sweepPlain(of []Lanes, rows []Row, near [][6]Row, mask uint64) (changed bool) {
	for _, x := range rows {
		for lane, before := range of[x] {
			var once, twice uint64
			for _, y := range &near[x] {
				once, twice = once|of[y][lane], twice|once&of[y][lane]
			}
			of[x][lane] |= [2]uint64{once, twice}[lane%2] << 1 & mask
			changed = changed || of[x][lane] != before
		}
	}
	return changed
}
