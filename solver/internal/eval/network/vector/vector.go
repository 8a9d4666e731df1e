// Package vector does the arithmetic of the network: products of matrices in
// floats and in bytes, and a few passes over their rows.
//
// Each kernel has a plain Go twin in plain.go, which defines it. On amd64 the
// kernels use AVX2, and the costliest ones AVX-512 where the processor has it. The
// assembly checks no bounds: the tests run every caller with the plain twins too.
package vector

import "math"

// The products work on tiles. Every matrix is a whole number of them wide, and
// every list of result rows a whole number of them long.
const (
	TileRows    = 8
	TileColumns = 32
)

// A Row is the number of a row in a matrix.
type Row = int32

// maxRows is above the number of rows, and of columns, of any matrix.
const maxRows = 2048

var counting = func() (rows [maxRows]Row) {
	for i := range rows {
		rows[i] = Row(i)
	}
	return rows
}()

// Count returns the rows 0 to n-1. The caller must not change them.
func Count(n int) []Row { return counting[:n] }

// WholeTiles returns a number of rows, rounded up to whole tiles.
func WholeTiles(rows int) int { return (rows + TileRows - 1) / TileRows * TileRows }

// A Matrix holds floats, row by row.
type Matrix struct {
	Data  []float32
	Width int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, width int) Matrix { return Matrix{make([]float32, rows*width), width} }

// Height returns the number of rows.
func (m Matrix) Height() int { return len(m.Data) / m.Width }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Width : (i+1)*m.Width] }

// Rows returns the matrix of n rows from the given one. It shares m's memory.
func (m Matrix) Rows(from, n int) Matrix {
	return Matrix{m.Data[from*m.Width : (from+n)*m.Width], m.Width}
}

// Fill sets every row to the given one.
func (m Matrix) Fill(row []float32) {
	for done := copy(m.Data, row); done < len(m.Data); {
		done += copy(m.Data[done:], m.Data[:done])
	}
}

// SetTranspose makes m the transpose of t.
func (m Matrix) SetTranspose(t Matrix) {
	for i := range t.Height() {
		for j, x := range t.Row(i) {
			m.Data[j*m.Width+i] = x
		}
	}
}

// A Selection is a matrix made of chosen rows of another, or the transpose of that.
type Selection struct {
	data                []float32
	rows, columns       []Row
	rowStep, columnStep int
}

// Select returns the matrix whose row i is m's row rows[i].
func (m Matrix) Select(rows []Row) Selection {
	return Selection{m.Data, rows, Count(m.Width), m.Width, 1}
}

// All selects every row.
func (m Matrix) All() Selection { return m.Select(Count(m.Height())) }

// Transposed exchanges rows and columns.
func (s Selection) Transposed() Selection {
	return Selection{s.data, s.columns, s.rows, s.columnStep, s.rowStep}
}

// Lanes are four sets of bits that [Sweep] treats side by side.
type Lanes [4]uint64

// Bytes is a matrix of numbers from 0 to [MaxByte], which stand for multiples of Unit.
type Bytes struct {
	Data  []uint8
	Width int
	Unit  float32
}

// MaxByte leaves the top bit of a byte clear. So AVX2's sum of two products cannot
// saturate, and every kernel gives the same whole numbers.
const MaxByte = 127

// Row returns row i.
func (b *Bytes) Row(i int) []uint8 { return b.Data[i*b.Width : (i+1)*b.Width] }

// Kernel holds a convolution's weights as bytes, in the order that [Convolve] reads them.
type Kernel struct {
	taps, inputs int
	// weights is ordered by tile of outputs, tap, group of four inputs, output and input.
	weights []int8
	units   []float32 // of each output's weights
}

// The products take four inputs at a time. AVX2 adds up the first two of each such group, over a run of 32 inputs,
// in one lane of 16 bits, and the other two in another.
const (
	inputsPerGroup = 4
	inputsPerRun   = 32
	// maxLaneSum bounds the weights of one sign in a lane, so that no inputs can overflow it.
	maxLaneSum = math.MaxInt16 / MaxByte
)

// NewKernel rounds a matrix that has a row for each tap and input, and a column
// for each output. Each output's weights are scaled to be as large as is safe.
func NewKernel(m Matrix, taps int) Kernel {
	k := Kernel{taps, m.Height() / taps, make([]int8, len(m.Data)), make([]float32, m.Width)}
	// Rounding adds up to a half to each weight of a lane.
	const laneRoom = maxLaneSum - inputsPerRun/2/2
	for output := range m.Width {
		var unit float32
		for run := 0; run < m.Height(); run += inputsPerRun {
			var positive, negative [2]float32
			for i := range inputsPerRun {
				w, lane := m.Row(run + i)[output], i/2%2
				positive[lane], negative[lane] = positive[lane]+max(w, 0), negative[lane]+max(-w, 0)
				unit = max(unit, w/MaxByte, -w/MaxByte, positive[lane]/laneRoom, negative[lane]/laneRoom)
			}
		}
		k.units[output] = unit
		for i := range m.Height() {
			if w := m.Row(i)[output]; w != 0 {
				k.weights[k.place(i, output)] = int8(round(w / unit))
			}
		}
	}
	return k
}

// place returns the index of a weight, from its row and column in the matrix.
func (k *Kernel) place(row, output int) int {
	tile := output / TileColumns * k.taps * k.inputs * TileColumns
	group := row / inputsPerGroup * inputsPerGroup * TileColumns
	return tile + group + output%TileColumns*inputsPerGroup + row%inputsPerGroup
}

// Taps holds, for each tap of a convolution, the row that it reads for each row of the result.
type Taps struct {
	Rows []Row
	// Height is the number of rows of the result, in whole tiles.
	Height int
	// Blank is a row that holds zeros, so a kernel may skip it.
	Blank Row
}

// Of returns the rows that one tap reads.
func (t Taps) Of(tap int) []Row { return t.Rows[tap*t.Height : (tap+1)*t.Height] }
