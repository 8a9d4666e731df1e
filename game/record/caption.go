package record

import (
	"bytes"
	"cmp"
	"slices"

	"unlur/game"
)

// A caption is the text around a drawn position.
type caption struct {
	head  heading
	notes notes
	// unread is the first line that may give the turn in words that the reader does not know.
	unread []byte
}

// turn returns the colour to move in p: the caption's, or else the one that the picture implies, if any.
// The default needs a note if the caption may have named another.
func (c *caption) turn(p game.Position, implied string) (game.Colour, error) {
	named := cmp.Or(c.head.toMove, implied)
	colour, err := turnIn(p, named)
	if err == nil {
		err = c.head.checkMentions(p.Board, colour.String(), &c.notes)
	}
	if named == "" && c.unread != nil && !p.Ending().Over() {
		c.notes.addf("%s is left out, and %s is to move by default", quote(c.unread), colour)
	}
	return colour, err
}

// readAbove takes in the text before the picture. The nearest line that names a board counts.
func (c *caption) readAbove(text []byte) {
	for at, line := range lines(text) {
		h := readHeading(line, at)
		c.head.kind, c.head.size = cmp.Or(h.kind, c.head.kind), cmp.Or(h.size, c.head.size)
		c.readLine(line, h, true)
	}
}

// readBelow takes in the text after the picture, which starts at an offset of the record,
// and returns how much of it is the picture's own.
// If another picture follows, its caption starts at a line that names a board or repeats
// one of this caption's settings, or at a paragraph that leads up to that picture.
func (c *caption) readBelow(text []byte, offset int, pictureFollows bool) int {
	lastBlank := -1
	for at, line := range lines(text) {
		if isBlank(line) && at+len(line) < len(text) {
			lastBlank = at
		}
	}
	for at, line := range lines(text) {
		h := readHeading(line, offset+at)
		repeats := h.toMove != "" && c.head.toMove != "" || h.rules != "" && c.head.rules != ""
		// KataHex prints this line under the board, after an empty one.
		trails := bytes.HasPrefix(line, []byte("Next player"))
		leadsUp := lastBlank >= 0 && at > lastBlank && !trails || bytes.HasSuffix(bytes.TrimSpace(line), []byte(":"))
		if pictureFollows && !h.isEmpty() && (h.kind != "" || h.size != "" || repeats || leadsUp) {
			return at
		}
		c.readLine(line, h, false)
	}
	return len(text)
}

// readLine takes in one line and what it states. Above the picture, prose that names no colour is a title.
func (c *caption) readLine(line []byte, h heading, above bool) {
	c.head.add(h)
	isRemark := !above && len(plainWords(string(prefix(line, 1024)))) > 1 && !readRow(line).isColumnLetters()
	switch {
	case holdsGame(line):
		c.notes.leaveOut(line)
	case c.unread == nil && h.settings == (settings{}) && (isRemark || namesColour(line)):
		c.unread = line
	}
}

// startsCaption reports whether a line above a picture is more than a title.
func startsCaption(line []byte) bool {
	h := readHeading(line, 0)
	return !h.isEmpty() || namesColour(line)
}

func namesColour(line []byte) bool {
	isColourWord := func(w string) bool { return len(w) > 1 && isColour(w) }
	return slices.ContainsFunc(plainWords(string(prefix(line, 1024))), isColourWord)
}
