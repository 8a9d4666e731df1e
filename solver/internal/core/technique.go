package core

// Techniques is a set of the search's techniques. Leaving some out changes the work, and never a winner.
type Techniques uint32

// The pruning rules.
const (
	Zones Techniques = 1 << iota
	Lemmas
	Symmetry
	Connections
	OwnThreats
	Control
	Pairs
	Spares
	Mending
	Blocks
	FillIn
	Regions
	Halves

	// These only order the work.
	Model
	Policy
	Focus
)

// AllRules has every pruning rule, and AllTechniques also those that order the work.
const (
	AllRules      = Model - 1
	AllTechniques = Focus<<1 - 1
)

// Has reports whether the set has all the techniques of t.
func (s Techniques) Has(t Techniques) bool { return s&t == t }

// Without returns the set less the techniques of t.
func (s Techniques) Without(t Techniques) Techniques { return s &^ t }
