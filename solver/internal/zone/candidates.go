package zone

// Candidates are the moves of a position that are not yet known to lose, and the union of the zones that
// refute the others. Once no move is left, that union becomes the zone of the loss.
type Candidates struct {
	unrefuted set
	zone      Zone
	// refutesPass is set once some refutation does not need the stone of the move that it refutes.
	refutesPass bool
}

// NewCandidates starts with the given moves.
func NewCandidates(moves set) Candidates { return Candidates{unrefuted: moves, zone: None()} }

// Unrefuted returns the moves that no refutation covers.
func (c *Candidates) Unrefuted() set { return c.unrefuted }

// Moves returns the moves that still need a refutation: the unrefuted ones outside the zone's pairs.
//
// If a pair has survived every refutation, the opponent answers a move in it with the other cell, and the mover
// faces the same refutations again. The mover can also take a pair's last cell, once the opponent has the
// first. That acts as a pass, so the rule needs a refutation of a pass.
func (c *Candidates) Moves() set {
	if !c.refutesPass {
		return c.unrefuted
	}
	return c.unrefuted.Minus(c.zone.Pairs.Cells)
}

// RefutesPass reports whether the opponent is known to win if the mover could pass.
func (c *Candidates) RefutesPass() bool { return c.refutesPass }

// Zone returns the union of the zones so far.
func (c *Candidates) Zone() *Zone { return &c.zone }

// Refute applies a win that the opponent has within z, when it is to move. The stones are the mover's, before its
// move. A win that removes no candidate is left out, to keep the zone small.
func (c *Candidates) Refute(z *Zone, stones set) {
	if c.Moves().Meets(z.Refutes(stones)) {
		c.AddRefutation(z, stones)
	}
}

// AddRefutation is Refute, and adds the zone in any case. It must refute some move of the position.
func (c *Candidates) AddRefutation(z *Zone, stones set) {
	c.unrefuted = c.unrefuted.Minus(z.Refutes(stones))
	before := z.Before(stones)
	c.zone.Add(&before)
	c.refutesPass = c.refutesPass || z.Loser.Within(stones)
}

// AddThreat is AddRefutation for a win that needs none of the mover's stones. The mover must play inside its zone.
func (c *Candidates) AddThreat(z *Zone) {
	c.unrefuted = c.unrefuted.Intersect(z.Empty)
	c.zone.Add(z)
	c.refutesPass = true
}
