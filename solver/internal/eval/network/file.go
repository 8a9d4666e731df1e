package network

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"unlur/game"
)

// A model file is a line with the magic and the format, a line of JSON, the weights,
// and a CRC-32 of all that. The weights come in groups of 32: a float32 unit, and
// each weight as an int16 multiple of it. All numbers are little-endian.
const (
	fileMagic     = "unlur-network "
	groupSize     = 32
	groupBytes    = 4 + 2*groupSize
	maxFileSize   = 64 << 20
	maxHeaderSize = 1 << 20
)

// Only a network for other goals than the standard ones needs format 2, which names them.
const standardFormat, formatWithRules = "1", "2"

type fileHeader struct {
	Game  string `json:"game"`
	Rules string `json:"rules,omitempty"`
	Header
}

// Encode returns the model's file.
func (m *Model) Encode() []byte {
	h, format := fileHeader{Game: m.Game.String(), Header: m.Header}, standardFormat
	if m.Rules != game.Standard {
		h.Rules, format = m.Rules.String(), formatWithRules
	}
	header, _ := json.Marshal(h) // it holds only text and finite numbers
	data := fmt.Appendf(nil, "%s%s\n%s\n", fileMagic, format, header)
	for rest := m.floats.all; len(rest) > 0; rest = rest[groupSize:] {
		var unit float32
		for _, w := range rest[:groupSize] {
			unit = max(unit, w/math.MaxInt16, -w/math.MaxInt16)
		}
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(unit))
		for _, w := range rest[:groupSize] {
			multiple := math.Round(float64(w) / max(float64(unit), 1e-30))
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(multiple)))
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Read reads a model's file.
func Read(r io.Reader) (*Model, error) {
	in := bufio.NewReader(r)
	if start, _ := in.Peek(len(fileMagic)); string(start) != fileMagic {
		return nil, errors.New("not a network of unlur")
	}
	data, err := io.ReadAll(io.LimitReader(in, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the network is over the limit of %d MiB", maxFileSize>>20)
	}
	firstLine, rest, _ := bytes.Cut(data, []byte("\n"))
	format := strings.TrimPrefix(string(firstLine), fileMagic)
	if format != standardFormat && format != formatWithRules {
		return nil, fmt.Errorf("the network has format %.20q, and this version of unlur reads up to format %s",
			format, formatWithRules)
	}
	end := len(data) - crc32.Size
	if len(rest) < crc32.Size || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errors.New("the network is damaged or cut off: its checksum does not match")
	}
	headerLine, numbers, _ := bytes.Cut(rest[:len(rest)-crc32.Size], []byte("\n"))
	header, err := parseHeader(headerLine)
	if err != nil {
		return nil, fmt.Errorf("the network's header: %.200w", err)
	}
	if want := header.Shape.weights() / groupSize * groupBytes; len(numbers) != want {
		return nil, fmt.Errorf("the network has %d bytes of weights, and its shape needs %d", len(numbers), want)
	}
	w := newWeights(header.Shape)
	if err := w.decode(numbers); err != nil {
		return nil, err
	}
	return newModel(header, w), nil
}

func parseHeader(line []byte) (Header, error) {
	if len(line) > maxHeaderSize {
		return Header{}, fmt.Errorf("it is longer than %d MiB", maxHeaderSize>>20)
	}
	var h fileHeader
	if err := json.Unmarshal(line, &h); err != nil {
		return Header{}, err
	}
	kind, badKind := game.ParseKind(h.Game)
	rules, badRules := game.ParseRules(cmp.Or(h.Rules, game.Standard.String()))
	if err := errors.Join(badKind, badRules); err != nil {
		return Header{}, err
	}
	const maxSeconds, maxCount = 1e9, 1e12
	for i, run := range h.Runs {
		least, most := min(run.Games, run.Positions), max(run.Games, run.Positions)
		if run.CPUSeconds < 0 || run.CPUSeconds > maxSeconds || least < 0 || most > maxCount {
			return Header{}, fmt.Errorf("the time or a count of run %d is out of range", i+1)
		}
	}
	h.Header.Game, h.Header.Rules = kind, rules.Shared()
	return h.Header, h.Shape.Check()
}

// decode reads exactly as many groups as w holds.
func (w *weights) decode(data []byte) error {
	const largestUnit = 1
	for rest := w.all; len(rest) > 0; rest, data = rest[groupSize:], data[groupBytes:] {
		unit := math.Float32frombits(binary.LittleEndian.Uint32(data))
		if !(unit >= 0 && unit <= largestUnit) {
			return errors.New("the network has a weight that is out of range")
		}
		for i := range groupSize {
			rest[i] = unit * float32(int16(binary.LittleEndian.Uint16(data[4+2*i:])))
		}
	}
	return nil
}
