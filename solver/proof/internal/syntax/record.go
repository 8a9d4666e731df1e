package syntax

import "unlur/game"

// A Header starts a section.
type Header struct {
	Position game.Position
	Winner   game.Colour
	// AllowsDraw is set if the section proves only that Winner does not lose.
	AllowsDraw bool
	// NoPosition is set if the section only offers lemmas.
	NoPosition bool
	// Format1 is set if the section keeps to the records of format 1, which has no pairs and no harmless cells.
	Format1 bool
}

// A RecordKind says which fields of a [Record] are set.
type RecordKind uint8

// The kinds of record, numbered as in the file.
const (
	End          RecordKind = iota // Answers[0], unless the section proves no position
	PlainLemma                     // StonesChange, Empty, Loser, Answers
	And                            // Stones, Parts
	Or                             // Parts
	PairedLemma                    // as PlainLemma, and Pairs and HarmlessChange
	FilledLemma                    // Answers[0], which has the fill-in and the lemma
	AssumedLemma                   // StonesChange, Empty, Loser, Harmless, Pairs
	Offer                          // Answers[0], which has the lemma
	SpareLemma                     // Stones, which are the spare ones, and Answers[0], which has the lemma
	MendedLemma                    // Pairs, HarmlessChange, and three Answers, which have the lemmas
)

// IsLemma reports whether a record of this kind takes the next number among the lemmas.
func (k RecordKind) IsLemma() bool {
	return k != End && k != Offer && !k.IsConnection()
}

// IsConnection reports whether a record of this kind takes the next number among the connections.
func (k RecordKind) IsConnection() bool { return k == And || k == Or }

// A Record is one step of a proof, as the file gives it. Lemmas and connections are numbered apart, from 0.
type Record struct {
	Kind                           RecordKind
	Stones, Empty, Loser, Harmless game.Set
	// StonesChange and HarmlessChange hold the cells in which a set differs from that of the last record that had one.
	StonesChange, HarmlessChange game.Set
	Pairs                        [][2]game.Cell
	Answers                      []Answer
	Parts                        []Part
}

// A Part is a connection that an AND joins, or with a key, a semi-connection of an OR.
type Part struct {
	Key        game.Cell // [game.NoCell] in an AND
	Connection int
}

// An AnswerKind is a way for the winner to win when it is to move.
type AnswerKind uint8

// The kinds of answer, numbered as in the file.
const (
	ByLemma       AnswerKind = iota // Lemma, Symmetry
	ByWinningMove                   // Cell
	ByConnection                    // Connections[0]
	ByControl                       // Connections
	ByFullBoard
	byFillIn // is given as the answer that follows the fill-in, with HasFillIn set
	ByKill   // Refutes, Cell
)

// An Answer is a win for the winner, to move.
type Answer struct {
	Kind AnswerKind
	// Refutes is the one move of the loser that it answers. A general answer has [game.NoCell].
	Refutes         game.Cell
	Cell            game.Cell
	HasFillIn       bool // which may have no steps
	Lemma, Symmetry int
	Connections     [2]int
	FillIn          []Step
}

// A Step of a fill-in gives the winner a dead cell, a captured pair or, if it has a Link, a region.
type Step struct {
	Cells game.Set
	Link  *Link
}

// A Link is the lemma or the connection that joins the chain of Stone to a side of the winner.
type Link struct {
	Answer
	Stone game.Cell
	Side  int // as [game.Board.Side] numbers them
}
