package proof

import (
	"errors"
	"fmt"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// A Zone admits the positions in which the cells of Empty are empty, the loser has at least those of Loser, and no
// chain has ended the game.
type Zone struct {
	Empty, Loser game.Set
	// Harmless holds the cells on which the winner may have further stones. In Hex all are, and it is empty.
	Harmless game.Set
	// Pairs lie in Empty. A pair need not be empty if the winner has a stone in it.
	Pairs Pairs
}

// Image returns the zone's image under a symmetry of the board.
func (z Zone) Image(by game.Symmetry) Zone {
	image := Zone{Empty: by.Set(z.Empty), Loser: by.Set(z.Loser), Harmless: by.Set(z.Harmless)}
	for _, p := range z.Pairs {
		image.Pairs = append(image.Pairs, pair{by.Cell(p[0]), by.Cell(p[1])})
	}
	return image
}

// A Lemma says that Winner, with exactly Stones and the other colour to move, wins every position that the zone
// admits. If AllowsDraw is set it says only that Winner does not lose.
type Lemma struct {
	Winner     game.Colour
	AllowsDraw bool
	Stones     game.Set
	Zone
}

// startLemma returns a lemma with the stones of a record, and the cells that the record lists for its zone.
func (c *checker) startLemma(r *syntax.Record) Lemma {
	c.lastStones = toggle(c.lastStones, r.StonesChange)
	return Lemma{c.winner, c.header.AllowsDraw, c.lastStones, Zone{r.Empty, r.Loser, r.Harmless, r.Pairs}}
}

func toggle(s, change game.Set) game.Set { return s.Union(change).Minus(s.Intersect(change)) }

// plainLemma is the rule for a lemma without pairs. In any position of its zone the loser has a move, or the game is
// a draw that the section allows. That move does not win at once. It is a foul, or leads into the zone of an answer.
func (c *checker) plainLemma(r *syntax.Record) (Lemma, error) {
	l := c.startLemma(r)
	if _, err := c.refuteMoves(&l, r.Answers); err != nil {
		return l, err
	}
	if c.loserMayWinAtOnce(&l) {
		return l, fmt.Errorf("the zone leaves %s a win in one move", c.loser)
	}
	// Where there are no draws, a full board has ended the game by a chain, so no zone admits it.
	if l.Empty.IsEmpty() && c.board.Goals().AllowsDraws() && !l.AllowsDraw {
		return l, errors.New("the zone admits a full board, which is a draw")
	}
	return l, nil
}

// refuteMoves adds the zones of the answers to that of the lemma. It checks that each move of the loser outside the
// pairs has an answer or is a foul, and returns those fouls. A foul beside the zone's stones of the loser stays a foul
// beside more of them, unless it makes the loser's goal, which the caller rules out.
func (c *checker) refuteMoves(l *Lemma, answers []syntax.Answer) (fouls game.Set, err error) {
	unrefuted := c.board.Cells().Minus(l.Stones).Minus(l.Pairs.Cells())
	for i := range answers {
		refuted, err := c.addAnswer(l, &answers[i])
		if err != nil {
			return fouls, err
		}
		unrefuted = unrefuted.Minus(refuted)
	}
	if l.Empty.Meets(l.Loser) || l.Empty.Union(l.Loser).Meets(l.Stones) {
		return fouls, errors.New("the zone asks two things of one cell")
	}
	fouls = unrefuted.Minus(l.Loser)
	for m := range fouls.All() {
		if c.outcomeOf(c.loser, m, l.Loser) != c.winner.Wins() {
			return fouls, fmt.Errorf("the %s move %s has no answer", c.loser, c.board.Name(m))
		}
	}
	return fouls, c.checkKills(l, answers)
}

// addAnswer adds what an answer needs to the zone of a lemma, and returns the moves that it refutes.
//
// A general answer refutes every move outside the cells that it needs empty. An answer to one move may count on that
// move's stone, so the cell must be empty in the lemma. If another answer needs a stone there, the lemma fails.
func (c *checker) addAnswer(l *Lemma, a *syntax.Answer) (refuted game.Set, err error) {
	var z Zone
	if a.Kind == syntax.ByKill && a.Refutes != game.NoCell && !a.HasFillIn {
		z.Empty = game.SetOf(a.Cell) // A kill depends on the lemma's whole zone, so checkKills checks it afterwards.
	} else {
		z, err = c.answer(a, l.Stones, l.Harmless)
	}
	switch m := a.Refutes; {
	case err != nil:
		return refuted, err
	case m == game.NoCell:
		refuted = c.board.Cells().Minus(z.Empty)
	case z.Empty.Has(m):
		return refuted, fmt.Errorf("the answer to %s needs that cell empty", c.board.Name(m))
	default:
		refuted, z.Empty, z.Loser = game.SetOf(m), z.Empty.With(m), z.Loser.Without(m)
	}
	return refuted, c.addZone(l, z, "an answer")
}

// loserMayWinAtOnce reports whether the loser has its goal with all the cells that the zone lets it hold, and one more.
func (c *checker) loserMayWinAtOnce(l *Lemma) bool {
	b := c.board
	worst := game.Position{Board: b}
	worst.Stones[c.winner], worst.Stones[c.loser] = l.Stones, b.Cells().Minus(l.Stones).Minus(l.Empty)
	for chain := range b.Chains(worst.Stones[c.loser]) {
		if b.Judge(c.loser, b.Touched(chain)).Outcome == c.loser.Wins() {
			return true
		}
	}
	wins, _ := worst.Immediate(c.loser)
	return !wins.IsEmpty()
}

// outcomeOf returns what a stone on m does to the game, beside the given stones of the same colour.
func (c *checker) outcomeOf(colour game.Colour, m game.Cell, stones game.Set) game.Outcome {
	b := c.board
	return b.Judge(colour, b.Touched(b.Flood(game.SetOf(m), stones.With(m)))).Outcome
}

func hasGeneralAnswer(answers []syntax.Answer) bool {
	for i := range answers {
		if answers[i].Refutes == game.NoCell {
			return true
		}
	}
	return false
}
