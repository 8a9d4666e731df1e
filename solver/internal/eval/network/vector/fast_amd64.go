package vector

import "golang.org/x/sys/cpu"

// Best returns the widest instruction set that the processor has.
func Best() InstructionSet {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return Plain
	case cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI:
		return AVX512
	}
	return AVX2
}

const floatBytes = 4

// A productTile describes one tile of [AddProduct] to the assembly. Steps are in bytes.
type productTile struct {
	c, a, b                             *float32
	cRows, aRows, aColumns              *Row
	cStep, aRowStep, aColumnStep, bStep int
	depth                               int
}

// productAVX512 does 8 rows by 32 columns.
//
//go:noescape
func productAVX512(t *productTile)

// productAVX2 does 4 rows by 16 columns.
//
//go:noescape
func productAVX2(t *productTile)

func addProductFast(c Matrix, rows []Row, a Selection, b Matrix) {
	t := productTile{
		a: &a.data[0], aColumns: &a.columns[0], depth: len(a.columns),
		cStep: c.Width * floatBytes, bStep: b.Width * floatBytes,
		aRowStep: a.rowStep * floatBytes, aColumnStep: a.columnStep * floatBytes,
	}
	height, width := TileRows, TileColumns
	if inUse == AVX2 {
		height, width = height/2, width/2
	}
	for j := 0; j < c.Width; j += width {
		t.c, t.b = &c.Data[j], &b.Data[j]
		for i := 0; i < len(rows); i += height {
			t.cRows, t.aRows = &rows[i], &a.rows[i]
			if inUse == AVX2 {
				productAVX2(&t)
			} else {
				productAVX512(&t)
			}
		}
	}
}

// rowProductAVX2 does 32 columns.
//
//go:noescape
func rowProductAVX2(sum, a, b *float32, depth, step int)

func addRowProductFast(sum, a []float32, b Matrix) {
	for j := 0; j < b.Width; j += TileColumns {
		rowProductAVX2(&sum[j], &a[0], &b.Data[j], len(a), b.Width*floatBytes)
	}
}

// A convolutionTile describes one tile of [Convolve] to the assembly. Steps are in bytes.
type convolutionTile struct {
	out, units               *float32
	in                       *uint8
	weights                  *int8
	rows                     *Row // that the first tap reads
	taps, inputs, height     int
	outStep, stepBetweenTaps int
	unit                     float32
	blank                    Row
}

// convolveAVX512 does 8 rows by 32 columns.
//
//go:noescape
func convolveAVX512(t *convolutionTile)

// convolveAVX2 does all rows by 32 columns, two rows at a time.
//
//go:noescape
func convolveAVX2(t *convolutionTile)

func convolveFast(out Matrix, in *Bytes, taps Taps, k *Kernel) {
	const rowBytes = 4
	t := convolutionTile{
		in: &in.Data[0], unit: in.Unit, taps: k.taps, inputs: k.inputs, height: taps.Height, blank: taps.Blank,
		outStep: out.Width * floatBytes, stepBetweenTaps: taps.Height * rowBytes,
	}
	for j := 0; j < out.Width; j += TileColumns {
		t.weights, t.units = &k.weights[k.place(0, j)], &k.units[j]
		for i := 0; i < taps.Height; i += TileRows {
			t.out, t.rows = &out.Data[i*out.Width+j], &taps.Rows[i]
			if inUse == AVX2 {
				convolveAVX2(&t)
				break
			}
			convolveAVX512(&t)
		}
	}
}

// poolAVX2 does 32 columns.
//
//go:noescape
func poolAVX2(sums, maxima, first *float32, rows, step int, floor float32)

// poolAVX512 does too.
//
//go:noescape
func poolAVX512(sums, maxima, first *float32, rows, step int, floor float32)

func poolFast(sums, maxima []float32, m Matrix, floor float32) {
	for j := 0; j < m.Width; j += TileColumns {
		if inUse == AVX2 {
			poolAVX2(&sums[j], &maxima[j], &m.Data[j], m.Height(), m.Width*floatBytes, floor)
		} else {
			poolAVX512(&sums[j], &maxima[j], &m.Data[j], m.Height(), m.Width*floatBytes, floor)
		}
	}
}

//go:noescape
func rectifyFast(out, in []float32)

//go:noescape
func addWherePositiveFast(sum, terms, gates []float32)

//go:noescape
func quantiseAVX2(out []uint8, in []float32, factor float32)

//go:noescape
func quantiseAVX512(out []uint8, in []float32, factor float32)

func quantiseFast(out []uint8, in []float32, factor float32) {
	if inUse == AVX2 {
		quantiseAVX2(out, in, factor)
	} else {
		quantiseAVX512(out, in, factor)
	}
}

//go:noescape
func sweepFast(of []Lanes, rows []Row, near [][6]Row, mask uint64) (changed bool)
