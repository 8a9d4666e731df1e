package cli

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

const (
	sealStart = "<!-- unlur "
	svgEnd    = "</svg>\n"
	// maxPicture is far more bytes than any picture of the program has.
	maxPicture = 16 << 20
)

// SealPicture returns an SVG picture with a comment that holds its checksum, for [UneditedPicture].
func SealPicture(svg string) string {
	body := strings.TrimSuffix(svg, svgEnd)
	return fmt.Sprintf("%s%s%08x -->\n%s", body, sealStart, crc32.ChecksumIEEE([]byte(body)), svgEnd)
}

// UneditedPicture is the [Replaceable] of a picture that is as [SealPicture] left it.
func UneditedPicture(old io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(old, maxPicture))
	if body, _, _ := strings.Cut(string(data), sealStart); err == nil && SealPicture(body) != string(data) {
		return errors.New("it has been edited, or was not drawn by this command")
	}
	return err
}

// WritePicture writes an SVG picture with its seal.
func (f *OutputFile) WritePicture(svg string) error {
	return f.Write(func(w io.Writer) error {
		_, err := io.WriteString(w, SealPicture(svg))
		return err
	})
}
