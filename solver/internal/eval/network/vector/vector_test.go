package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(rng *rand.Rand, rows, width int) Matrix {
	m := NewMatrix(rows, width)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

func randomRows(rng *rand.Rand, n, below int) []Row {
	rows := make([]Row, n)
	for i := range rows {
		rows[i] = rng.Int32N(int32(below))
	}
	return rows
}

// holdToPlain checks that each instruction set gives what the plain kernels do, from the same random numbers.
func holdToPlain(t *testing.T, tolerance float64, compute func(*rand.Rand) []float32) {
	t.Helper()
	with := func(s InstructionSet) []float32 {
		defer Use(s)()
		return compute(rand.New(rand.NewPCG(1, 2)))
	}
	want := with(Plain)
	if slices.Max(want) <= 0 {
		t.Fatal("the plain result has no positive number")
	}
	for s := AVX2; s <= Best(); s++ {
		for i, got := range with(s) {
			if math.Abs(float64(got-want[i])) > tolerance {
				t.Fatalf("%s: entry %d is %v, and the plain kernel gives %v", s, i, got, want[i])
			}
		}
	}
}

func TestProductsAgreeWithPlain(t *testing.T) {
	holdToPlain(t, 1e-4, func(rng *rand.Rand) []float32 {
		a, c := randomMatrix(rng, 20, 32), randomMatrix(rng, 32, 64)
		AddProduct(c, randomRows(rng, 24, 5), a.Select(randomRows(rng, 24, 20)), randomMatrix(rng, 32, 64))
		AddProduct(c, Count(32), a.Select(randomRows(rng, 11, 20)).Transposed(), randomMatrix(rng, 11, 64))
		AddRowProduct(c.Row(7), a.Row(3), randomMatrix(rng, 32, 64))
		return c.Data
	})
}

func TestPassesAgreeWithPlainExactly(t *testing.T) {
	holdToPlain(t, 0, func(rng *rand.Rand) []float32 {
		m, out := randomMatrix(rng, 7, 64), NewMatrix(11, 64)
		Rectify(out, m)
		AddWherePositive(out, randomMatrix(rng, 7, 64), randomMatrix(rng, 7, 64))
		Pool(out.Row(7), out.Row(8), m, 0)
		Pool(out.Row(9), out.Row(10), m, -math.MaxFloat32)
		return out.Data
	})
}

func TestASweepAgreesWithPlainExactly(t *testing.T) {
	holdToPlain(t, 0, func(rng *rand.Rand) (outcome []float32) {
		of, near := make([]Lanes, 30), make([][6]Row, 30)
		for i := range of {
			of[i][rng.IntN(4)], near[i] = 1<<rng.IntN(8), [6]Row(randomRows(rng, 6, 30))
		}
		for rows := randomRows(rng, 25, 30); Sweep(of, rows, near, 0xffef) && !Sweep(of, nil, near, 0xffef); {
			for _, lanes := range of {
				outcome = append(outcome, float32(lanes[0]), float32(lanes[1]), float32(lanes[2]), float32(lanes[3]))
			}
		}
		return append([]float32{float32(len(outcome))}, outcome...)
	})
}

// convolveAtRandom returns a convolution in bytes, and the same in floats.
func convolveAtRandom(rng *rand.Rand) (rounded, exact Matrix) {
	const taps, inputs, outputs, height = 3, 32, 64, 16
	in, weights := randomMatrix(rng, 20, inputs), randomMatrix(rng, taps*inputs, outputs)
	const blank = 19
	rows := Taps{randomRows(rng, taps*height, 20), height, blank}
	clear(in.Row(blank))
	for i := range rows.Rows {
		if rng.IntN(2) == 0 {
			rows.Rows[i] = blank
		}
	}
	rounded = randomMatrix(rng, height, outputs)
	exact = Matrix{slices.Clone(rounded.Data), outputs}

	bytes, kernel := Bytes{Data: make([]uint8, len(in.Data)), Width: inputs}, NewKernel(weights, taps)
	Quantise(&bytes, in, slices.Max(in.Data))
	Convolve(rounded, &bytes, rows, &kernel)
	Rectify(in, in)
	for tap := range taps {
		AddProduct(exact, Count(height), in.Select(rows.Of(tap)), weights.Rows(tap*inputs, inputs))
	}
	return rounded, exact
}

func TestConvolutionsAgreeWithPlainExactly(t *testing.T) {
	holdToPlain(t, 0, func(rng *rand.Rand) []float32 {
		rounded, _ := convolveAtRandom(rng)
		return rounded.Data
	})
}

func TestAConvolutionInBytesIsCloseToOneInFloats(t *testing.T) {
	rounded, exact := convolveAtRandom(rand.New(rand.NewPCG(3, 4)))
	var errorSquares, squares float64
	for i, x := range exact.Data {
		errorSquares += math.Pow(float64(rounded.Data[i]-x), 2)
		squares += float64(x * x)
	}
	if relative := math.Sqrt(errorSquares / squares); relative > 0.02 {
		t.Errorf("the relative error is %.3f", relative)
	}
}

func TestTheLargestInputsOverflowNoSum(t *testing.T) {
	holdToPlain(t, 0, func(rng *rand.Rand) []float32 {
		const inputs = 2 * inputsPerRun
		weights, out := NewMatrix(inputs, TileColumns), NewMatrix(TileRows, TileColumns)
		for i := range weights.Data {
			// Each output's weights have one sign, and are much alike.
			weights.Data[i] = float32(1-i%2*2) * (1 + rng.Float32()*float32(i%TileColumns)/TileColumns)
		}
		in := Bytes{Data: slices.Repeat([]uint8{MaxByte}, inputs), Width: inputs, Unit: 1}
		kernel := NewKernel(weights, 1)
		Convolve(out, &in, Taps{make([]Row, TileRows), TileRows, 1}, &kernel)
		return out.Data
	})
}
