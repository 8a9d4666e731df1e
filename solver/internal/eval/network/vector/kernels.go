package vector

// AddProduct adds row i of a×b to row rows[i] of c. A row of c may be named more than once.
func AddProduct(c Matrix, rows []Row, a Selection, b Matrix) {
	if inUse == Plain {
		addProductPlain(c, rows, a, b)
	} else {
		addProductFast(c, rows, a, b)
	}
}

// AddRowProduct adds a×b to sum, where a and sum are single rows.
func AddRowProduct(sum, a []float32, b Matrix) {
	if inUse == Plain {
		addRowProductPlain(sum, a, b)
	} else {
		addRowProductFast(sum, a, b)
	}
}

// Convolve adds to each row of out, for each of the kernel's taps, the product of
// the row that the tap reads and the tap's weights.
func Convolve(out Matrix, in *Bytes, taps Taps, k *Kernel) {
	if inUse == Plain {
		convolvePlain(out, in, taps, k)
	} else {
		convolveFast(out, in, taps, k)
	}
}

// Pool finds the sum and the maximum of each column of m, which has at least one
// row. Each entry counts as at least floor.
func Pool(sums, maxima []float32, m Matrix, floor float32) {
	if inUse == Plain {
		poolPlain(sums, maxima, m, floor)
	} else {
		poolFast(sums, maxima, m, floor)
	}
}

// Rectify copies in to out, with zeros in place of negative numbers.
func Rectify(out, in Matrix) {
	if inUse == Plain {
		rectifyPlain(out.Data, in.Data)
	} else {
		rectifyFast(out.Data[:len(in.Data)], in.Data)
	}
}

// AddWherePositive adds each term to the sum where its gate is positive.
func AddWherePositive(sum, terms, gates Matrix) {
	n := len(terms.Data)
	if inUse == Plain {
		addWherePositivePlain(sum.Data, terms.Data, gates.Data)
	} else {
		addWherePositiveFast(sum.Data[:n], terms.Data, gates.Data[:n])
	}
}

// Quantise rectifies in, and rounds it into the first rows of out. No entry may be above largest.
func Quantise(out *Bytes, in Matrix, largest float32) {
	const leastUnit = 1e-20
	out.Unit = max(largest/MaxByte, leastUnit)
	if inUse == Plain {
		quantisePlain(out.Data, in.Data, 1/out.Unit)
	} else {
		quantiseFast(out.Data[:len(in.Data)], in.Data, 1/out.Unit)
	}
}

// Sweep takes some rows in turn, and gives each the bits of its six neighbours, shifted up by one and masked. An even
// lane gets the bits that any neighbour has, and an odd lane those that two have. It reports whether any bit was new.
func Sweep(of []Lanes, rows []Row, near [][6]Row, mask uint64) (changed bool) {
	if inUse == Plain {
		return sweepPlain(of, rows, near, mask)
	}
	return sweepFast(of, rows, near, mask)
}
