package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"unlur/game"
)

// A listedMove is a move that waits for the board to be known.
type listedMove struct {
	word   string
	offset int
	number int // that stands before it, or unnumbered
}

const unnumbered = -1

// A statedTurn says which colour moves after some of the moves.
type statedTurn struct {
	plies, offset int
	colour        string
}

// A moveList collects the lines of one game.
type moveList struct {
	head  heading
	moves []listedMove
	turns []statedTurn
	notes notes

	prose       []byte // the first line of it since the last move
	proseOffset int
	onOneLine   bool // the game so far is one line that could be a whole game
	// inBrackets and outside say where moves have stood.
	inBrackets, outside bool
}

func findMoveList(text []byte) int {
	for at, line := range lines(text) {
		if l := readListLine(line, at, false); l.words != nil || !l.isEmpty() {
			return at
		}
	}
	return -1
}

// parseMoveList reads one game.
func parseMoveList(text []byte, defaults Defaults) (*Record, int, error) {
	var list moveList
	end := len(text)
	// If another game follows, the lines after the last move that speak of a game or of rules are its heading.
	var beforeNext *moveList
	nextStart := 0
	for at, line := range lines(text) {
		l := readListLine(line, at, len(list.moves) > 0)
		if list.endsBefore(l, line) {
			end = at
			if beforeNext != nil {
				list, end = *beforeNext, nextStart
			}
			break
		}
		if l.words != nil {
			beforeNext = nil
		} else if beforeNext == nil && len(list.moves) > 0 && l.toMove == "" && !l.isEmpty() {
			beforeNext, nextStart = new(list), at
		}
		list.add(l, line, at)
	}
	// Before another game, prose is that game's title.
	if list.prose != nil && (end == len(text) || countMoves(words(list.prose)) > 0) {
		list.notes.leaveOut(list.prose)
	}
	r, err := list.record(defaults)
	return r, end, err
}

// ParseMoves reads a text that is known to be one [MoveList], such as a flag or a table's field, as [Read] does.
// With an error in a move it also returns the record of the moves before that one.
func ParseMoves(text string, defaults Defaults) (*Record, error) {
	r, end, err := parseMoveList([]byte(text), defaults)
	switch {
	case errors.Is(err, errUnknown):
		return nil, fmt.Errorf("%s is not a list of moves", quote([]byte(text)))
	case err != nil:
		return r, err
	case end < len(text):
		return nil, errMultiple
	case len(r.Steps) > MaxSteps:
		return nil, errTooMany
	}
	return r, nil
}

// isWholeGame reports whether a line could be a game by itself: it has a pass
// among other moves, or moves without spaces.
func (l listLine) isWholeGame() bool {
	return l.joined || len(l.words) > 2 && slices.Contains(l.words, "pass")
}

// endsBefore reports whether a line starts another game: it is a heading that names
// a size, or has the move number 1, or is the second of two whole games.
func (m *moveList) endsBefore(l listLine, line []byte) bool {
	if len(m.moves) == 0 {
		return l.size != "" && m.head.size != ""
	}
	startsAgain := len(l.words) > 1 && l.words[0] == "1" && (len(m.moves) > 1 || !whiteFirst().Match(line))
	return l.size != "" || l.kind != "" || startsAgain || l.isWholeGame() && m.onOneLine
}

func (m *moveList) add(l listLine, line []byte, offset int) {
	begun := len(m.moves) > 0
	if begun && l.toMove != "" {
		m.turns = append(m.turns, statedTurn{len(m.moves), offset, l.toMove})
	}
	said := l.heading
	if begun {
		said.toMove = ""
	}
	m.head.add(said)
	for _, aside := range l.asides {
		m.notes.leaveOut(aside)
	}
	if l.words != nil {
		m.addMoves(l, offset)
		return
	}
	hasWords := slices.ContainsFunc(words(line), func(w string) bool { return !isFiller(w) })
	switch {
	case isComment(line) && holdsGame(line):
		m.notes.leaveOut(line)
	case begun && hasWords && m.prose == nil && l.asides == nil && l.toMove == "" && l.rules == "":
		m.prose, m.proseOffset = line, offset
	}
}

func (m *moveList) addMoves(l listLine, offset int) {
	if m.prose != nil { // It may be a mistyped move.
		m.head.fail(m.proseOffset, "%s stands between moves: start a comment with #", quote(m.prose))
	}
	m.inBrackets, m.outside = m.inBrackets || l.inBrackets, m.outside || l.outside
	if m.inBrackets && m.outside {
		m.head.fail(offset,
			"some moves are in brackets and some are not: start a side line with its move number, or a comment with #")
	}
	m.onOneLine = l.isWholeGame() && len(m.moves) == 0
	number := unnumbered
	for _, word := range l.words {
		if isFiller(word) {
			if n, err := strconv.Atoi(word); err == nil {
				number = n
			}
			continue
		}
		if len(m.moves) > MaxSteps {
			return
		}
		if l.colour != "" {
			m.turns = append(m.turns, statedTurn{len(m.moves), offset, colourNames[l.colour]})
		}
		m.moves = append(m.moves, listedMove{word, offset, number})
		number = unnumbered
	}
}

func (m *moveList) record(defaults Defaults) (*Record, error) {
	if m.head.err != nil {
		return nil, m.head.err
	}
	hasMove := slices.ContainsFunc(m.moves, func(move listedMove) bool { return looksLikeMove(move.word) })
	if !hasMove && (len(m.moves) > 0 || m.head.size == "") {
		return nil, errUnknown
	}
	b, err := m.head.board(defaults)
	if err != nil {
		return nil, err
	}
	// The moves say whose turn it is, so a mention of that does not matter.
	if err := m.head.checkMentions(b, "", &m.notes); err != nil {
		return nil, err
	}
	if m.head.toMove != "" {
		first, err := parseColour(m.head.toMove, b)
		if err != nil {
			return nil, err
		}
		if first == game.White && !b.HasContract() {
			return nil,
				errors.New("the record has White to move, but a move list starts with Black: use SGF or a diagram")
		}
	}
	r := &Record{Board: b, Format: MoveList, Steps: make([]Step, len(m.moves)), Notes: m.notes}
	for i, move := range m.moves {
		if move.word == "resigns" || move.word == resignOutOfTurn {
			r.Steps[i] = Step{Move: game.Resign, OutOfTurn: move.word == resignOutOfTurn}
			continue
		}
		r.Steps[i].Move, err = parseMove(b, move.word)
		if err != nil {
			r.Steps = r.Steps[:i]
			return r, &placedError{move.offset, fmt.Errorf("move %d: %w", i+1, err)}
		}
	}
	return r, cmp.Or(m.checkNumbers(), m.checkTurns(r))
}

// checkNumbers finds a move that is missing, or one too many. The numbers count
// either moves or rounds of two, from 1 or from 0. One before the first move
// may instead be the game's own.
func (m *moveList) checkNumbers() error {
	first := 1
	if len(m.moves) > 0 && m.moves[0].number == 0 {
		first = 0
	}
	byMove, byRound := true, true
	for i, move := range m.moves {
		if move.number == unnumbered || i == 0 {
			continue
		}
		byMove = byMove && move.number == first+i
		byRound = byRound && move.number == first+i/2
		if !byMove && !byRound {
			return &placedError{
				move.offset,
				fmt.Errorf("move %d (%s) has the number %d: a move is missing or is one too many",
					i+1, move.word, move.number),
			}
		}
	}
	return nil
}

// checkTurns compares each colour that the list names with the colour that is really to move.
func (m *moveList) checkTurns(r *Record) error {
	if len(m.turns) == 0 {
		return nil
	}
	history, err := r.History()
	if err != nil {
		return nil // The referee will name the illegal move.
	}
	for _, turn := range m.turns {
		g := history[turn.plies]
		stated, err := parseColour(turn.colour, r.Board)
		if err != nil {
			return &placedError{turn.offset, err}
		}
		actual := g.Position().ToMove
		if g.InContract() {
			actual = game.Black
		}
		isLast := turn.plies == len(r.Steps)
		eitherWillDo := g.Ending().Over() || isLast && g.InContract()
		if !isLast && r.Steps[turn.plies].Move == game.Resign {
			r.Steps[turn.plies].OutOfTurn = stated != actual && !g.InContract()
		} else if stated != actual && !eitherWillDo {
			return &placedError{
				turn.offset,
				fmt.Errorf("move %d is given to %s, but it is %s's: a move list takes turns, so use SGF or a diagram",
					turn.plies+1, stated, actual),
			}
		}
	}
	return nil
}

func (r *Record) encodeMoveList() (string, error) {
	if err := r.plainGame(r.Board.Kind()); err != nil {
		return "", err
	}
	names := make([]string, len(r.Steps))
	for i, s := range r.Steps {
		names[i] = r.Board.MoveName(s.Move)
		if s.OutOfTurn {
			names[i] = resignOutOfTurn
		}
	}
	return fmt.Sprintf("# %s\n%s\n", r.Board, strings.Join(names, " ")), nil
}
