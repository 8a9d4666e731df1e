package serve

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/record"
)

// openedRecords are the games of a text. The link and the note are those of the first good one.
type openedRecords struct {
	Link link   `json:"link"`
	Note string `json:"note"`
	// Summary says what else the text holds, if anything.
	Summary string       `json:"summary,omitempty"`
	Games   []listedGame `json:"games"`
}

// A listedGame is a record as a link, or else its error.
type listedGame struct {
	// Number counts the records of other games too, as --record does.
	Number int    `json:"number"`
	Title  string `json:"title,omitempty"`
	Link   link   `json:"link,omitzero"`
	Note   string `json:"note,omitempty"`
	Error  string `json:"error,omitempty"`
}

// record turns each record in the body into a link. It is an error if none is good.
func (s *server) record(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	body, err := readBody(w, r, maxRecordBytes)
	if err != nil {
		return err
	}
	b := l.board()
	defaults := record.Defaults{Kind: b.Kind(), Size: b.Size(), Rules: b.Rules()}
	var games []listedGame
	var firstBad, otherGame error
	bad, skipped, isCut := 0, 0, false
	for rec, err := range record.Read(bytes.NewReader(body), defaults) {
		if isCut = len(games) == maxListedGames; isCut {
			break
		}
		var listed listedGame
		switch {
		case errors.Is(err, record.ErrTable):
			return errors.New("this is a table, not a record: paste the moves of one of its games")
		case errors.Is(err, record.ErrOtherGame):
			otherGame = cmp.Or(otherGame, err)
			skipped++
			continue
		case errors.Is(err, record.ErrNoSize):
			err = errors.New(strings.Replace(err.Error(), "give --size, or ", "", 1)) // the page has no flags
		case err == nil:
			listed, err = openRecord(rec)
		}
		if err != nil {
			listed.Error, firstBad = err.Error(), cmp.Or(firstBad, err)
			bad++
		}
		listed.Number = len(games) + skipped + 1
		games = append(games, listed)
	}
	first := slices.IndexFunc(games, func(g listedGame) bool { return g.Error == "" })
	if first < 0 {
		return cmp.Or(firstBad, otherGame, errors.New("the text holds no record"))
	}
	var summary []string
	if len(games) > 1 {
		summary = append(summary, fmt.Sprintf("Games to choose from: %s.", humanize.Comma(int64(len(games)-bad))))
	}
	if bad > 0 {
		summary = append(summary, fmt.Sprintf("Bad records: %d, the first of them: %v.", bad, firstBad))
	}
	if skipped > 0 {
		summary = append(summary, fmt.Sprintf("Records of other games, which are skipped: %d.", skipped))
	}
	if isCut {
		summary = append(summary, "The text holds more than the list can: split it to reach the rest.")
	}
	return reply(w, openedRecords{games[first].Link, games[first].Note, strings.Join(summary, " "), games})
}

// titleOf names a game in a list: its players, board, length and result.
func titleOf(l line) string {
	history := l.History()
	last := l
	last.Current = history[len(history)-1]
	title := fmt.Sprintf("%s, %s", l.board(), english.Plural(len(l.Moves), "move", ""))
	if l.players != [2]string{} {
		first, second := l.player(game.FirstSeat), l.player(game.SecondSeat)
		title = fmt.Sprintf("%s v %s: %s", cmp.Or(first, "unnamed"), cmp.Or(second, "unnamed"), title)
	}
	if seat := cmp.Or(last.Current.WinnerSeat(), last.recordedWinner()); seat != game.NoSeat {
		title += ", won by " + cmp.Or(l.player(seat), "seat "+seat.String())
	}
	return title
}

// openRecord keeps as much of a record's end as a link can hold: a link has no
// set-up between its moves, and no skipped turn.
func openRecord(rec *record.Record) (listedGame, error) {
	history, err := rec.History()
	if err != nil {
		return listedGame{}, err
	}
	note := fmt.Sprintf("Read as %s: %s.", rec.Format, rec.Board)
	for _, leftOut := range rec.Notes {
		note += " Note: " + leftOut + "."
	}
	moves, shown := rec.Moves(), rec.Plies()-rec.Ahead
	for n := len(moves); n > 0 && moves[n-1] == game.Resign && history[n-1].Ending().Over(); n-- {
		moves, history = moves[:n-1], history[:n] // Engines resign when asked to move in a finished game.
	}
	last := history[len(history)-1]
	winner, resigned := rec.Winner, game.NoSeat
	if last.Ending().Over() {
		if winner == last.WinnerSeat().Other() && winner != game.NoSeat {
			note += " Its moves end with another winner than the one that it names."
		}
		winner = game.NoSeat
	}
	if n := len(moves); n > 0 && moves[n-1] == game.Resign && last.WinnerSeat() == history[n-1].SeatToMove() {
		moves, resigned = moves[:n-1], last.WinnerSeat().Other()
	}
	shown = min(shown, len(moves))
	first, end := 0, len(moves)
	for i, m := range moves {
		g := history[i]
		if g.Play(m) == nil && g.Position() == history[i+1].Position() && g.InContract() == history[i+1].InContract() {
			continue
		}
		if i >= shown {
			end = i
			break
		}
		first = i + 1
	}
	l := line{Line: analysis.Line{Start: history[first], Moves: moves[first:end]}}
	l.Swap = rec.Board.Kind() == game.Hex && slices.ContainsFunc(moves, isSwap)
	if l.Start != game.NewGame(rec.Board) {
		if l.Start, err = game.Resume(l.Start.Position()); err != nil {
			return listedGame{}, err
		}
	}
	if first > 0 {
		note += fmt.Sprintf(" It edits the board or skips a turn, so the moves here start after its move %d, "+
			"and seats count from there.", first)
	}
	if end < len(moves) {
		note += fmt.Sprintf(" Its moves from move %d on are left out, "+
			"since it edits the board or skips a turn there: %.200s.",
			end+1, strings.Join(l.board().MoveNames(moves[end:]), " "))
	}
	l.players = rec.Players
	if history[first].SeatToMove() != l.Start.SeatToMove() {
		slices.Reverse(l.players[:])
		winner, resigned = winner.Other(), resigned.Other()
	}
	if end == len(moves) {
		l.winner, l.resigned = winner, resigned
	}
	if players := l.players; players != [2]string{} {
		note += fmt.Sprintf(" Seat 1 is %.80s, and seat 2 is %.80s.",
			cmp.Or(players[0], "unnamed"), cmp.Or(players[1], "unnamed"))
	}
	l.Current = l.Start
	for _, m := range moves[first:shown] {
		if err := l.Current.Play(m); err != nil {
			return listedGame{}, err
		}
	}
	return listedGame{Title: titleOf(l), Link: l.link(), Note: note}, nil
}
