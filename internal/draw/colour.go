package draw

import (
	"fmt"
	"math"
)

// An RGB is a colour, written 0xRRGGBB. Zero stands for no colour.
type RGB uint32

// Fills that readers with any colour vision tell apart. Dark text is readable on each.
const (
	Blue   RGB = 0x7fb8e6
	Orange RGB = 0xf2a65e
	Green  RGB = 0x9bd8bf
	Yellow RGB = 0xf6e98a
	Grey   RGB = 0xd5d5d5
)

const (
	ink       RGB = 0x1c1c1c
	paper     RGB = 0xffffff
	boardFill RGB = 0xf3ecdc
	gridLine  RGB = 0x8a8374
	faintInk  RGB = 0x5c574d
	linkInk   RGB = 0xb3123f
)

func (c RGB) String() string { return fmt.Sprintf("#%06x", uint32(c)&0xffffff) }

func (c RGB) channels() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// mix returns the colour that lies the share t of the way from c to d.
func (c RGB) mix(d RGB, t float64) RGB {
	var mixed RGB
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(d>>shift&0xff)
		mixed |= RGB(math.Round(from+t*(to-from))) << shift
	}
	return mixed
}

// readableInk returns the colour for text on a background of colour c.
func (c RGB) readableInk() RGB {
	if r, g, b := c.channels(); 299*int(r)+587*int(g)+114*int(b) < 120_000 {
		return paper
	}
	return ink
}

// A Scale gives the fills of a heat map.
type Scale struct {
	Min, Max float64
	// Diverging runs from orange through white to blue, for values with a neutral
	// middle. Otherwise the scale runs from white to dark blue.
	Diverging bool
}

// Fill returns the colour of a value. One outside the scale gets the nearer end's, and NaN is grey.
func (s Scale) Fill(value float64) RGB {
	if math.IsNaN(value) {
		return Grey
	}
	t := 0.5
	if s.Max != s.Min {
		t = min(max((value-s.Min)/(s.Max-s.Min), 0), 1)
	}
	switch {
	case !s.Diverging:
		return paper.mix(0x1f5c99, t)
	case t < 0.5:
		return Orange.mix(paper, 2*t)
	}
	return paper.mix(Blue, 2*t-1)
}
