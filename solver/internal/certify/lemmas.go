package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/record"
	"unlur/solver/internal/zone"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// An id is a step of a builder's derivations, or an index into its lemmas. A fillID is one
// into its fills. Zero is none.
type (
	id     int32
	fillID int32
)

// A reason is how the winner wins when it is to move.
type reason struct {
	refs     [2]id
	fill     fillID
	kind     record.AnswerKind
	symmetry symmetry
	cell     cell // the winning move, or the reply that kills
	refutes  cell // in a lemma, the one move that it answers, or NoCell for all outside its zone
}

// An answer is a reason, and the zone in which it wins.
type answer struct {
	reason
	zone zone.Zone
}

// A lossRule says how a lemma is proved, and so what its answers are.
type lossRule uint8

const (
	byCover      lossRule = iota // together they refute every move
	byFillIn                     // one: the lemma that the fill-in leads to
	bySpare                      // one: the lemma without the spare stones
	byMending                    // three: the lemma without the pair, and those with a stone on each of its cells
	byAssumption                 // none: an earlier section offers the lemma
)

// A provedLoss is a lemma of the certificate: the other colour, to move, loses against the winner's stones.
type provedLoss struct {
	stones set
	zone   zone.Zone
	hint   set // the empty cells of the search's zone, if the builder has missed that zone
	// The cells of the zone that the answers do not bring.
	extraEmpty, extraLoser set
	// needed starts as the cells of the pairs that save the lemma an
	// answer. Those of the lemmas that cite it are added before it is written.
	needed  set
	answers []reason
	rule    lossRule
	spare   set
	pair    zone.Pair // that is mended
	used    bool
	older   id // the previous lemma with the same stones, up to symmetry
	written record.Ref
}

// lemmas are the losses proved so far, indexed by the least image of the winner's stones.
type lemmas struct {
	arena  *arena.Arena
	all    []*provedLoss
	latest map[set]id
	// fetch, if not nil, adds the lemmas that earlier sections have for some stones.
	fetch  func(*arena.Images)
	wanted arena.Images
}

func (l *lemmas) init(a *arena.Arena) {
	l.arena, l.all, l.latest = a, make([]*provedLoss, 1), map[set]id{}
}

// A symmetry is one of the board's, by its number in a certificate. The identity is 0.
type symmetry uint8

func (l *lemmas) image(by symmetry, cells set) set {
	if by == 0 {
		return cells
	}
	return l.arena.Symmetries[by-1].Set(cells)
}

func (l *lemmas) preimage(by symmetry, cells set) set {
	if by == 0 {
		return cells
	}
	return l.arena.Symmetries[by-1].Inverse.Set(cells)
}

// cite returns the answer that an image of a lemma gives.
func (l *lemmas) cite(i id, by symmetry) answer {
	a := answer{reason{kind: record.ByLemma, refs: [2]id{i}, symmetry: by}, l.all[i].zone}
	if by != 0 {
		a.zone = a.zone.Image(&l.arena.Symmetries[by-1], l.arena)
	}
	return a
}

// with returns the images of a set with further stones.
func (l *lemmas) with(images arena.Images, stones set) arena.Images {
	l.arena.AddImages(&images, stones)
	return images
}

func (l *lemmas) imagesOf(stones set) arena.Images { return l.with(arena.Images{}, stones) }

func (l *lemmas) least(images arena.Images) set {
	least := images[0]
	for _, image := range images[1 : len(l.arena.Symmetries)+1] {
		if image.Less(least) {
			least = image
		}
	}
	return least
}

// leastPosition returns the same image for p and for each of its images.
func (l *lemmas) leastPosition(p arena.Position) arena.Position {
	black, white := l.imagesOf(p.Stones[game.Black]), l.imagesOf(p.Stones[game.White])
	for i := range len(l.arena.Symmetries) + 1 {
		least := p.Stones[game.Black]
		if black[i].Less(least) || black[i] == least && white[i].Less(p.Stones[game.White]) {
			p.Stones = [2]set{black[i], white[i]}
		}
	}
	return p
}

func (l *lemmas) add(proved provedLoss) answer {
	i, key := id(len(l.all)), l.least(l.imagesOf(proved.stones))
	proved.older = l.latest[key]
	l.latest[key] = i
	l.all = append(l.all, &proved)
	return l.cite(i, 0)
}

// addFilled adds the lemma for p whose one answer is a fill-in, and then the lemma of the filled position.
func (l *lemmas) addFilled(p arena.Position, a answer) answer {
	return l.add(provedLoss{stones: p.Opponent(), zone: a.zone, answers: []reason{a.reason}, rule: byFillIn})
}

// stonesOf returns the winner's stones in the lemma that an answer cites.
func (l *lemmas) stonesOf(a answer) set { return l.image(a.symmetry, l.all[a.refs[0]].stones) }

// addSpare adds the lemma that an answer cites once more, with spare stones.
// It reports false if that lemma does not tolerate them.
func (l *lemmas) addSpare(a answer, spare set) (answer, bool) {
	cited := l.cite(a.refs[0], a.symmetry)
	if !cited.zone.Tolerates(spare) {
		return a, false
	}
	z := cited.zone
	z.AddSpare(spare)
	stones, answers := l.stonesOf(a).Union(spare), []reason{cited.reason}
	return l.add(provedLoss{rule: bySpare, stones: stones, zone: z, answers: answers, spare: spare}), true
}

// each calls use with every lemma, and every symmetry of it, that has the
// stones whose images are given, and needs none of the taken cells empty.
func (l *lemmas) each(wanted arena.Images, taken set, use func(i id, by symmetry)) {
	if l.fetch != nil {
		l.wanted = wanted
		l.fetch(&l.wanted)
	}
	var images arena.Images // of the lemma's stones, which the next lemma mostly shares
	for i := l.latest[l.least(wanted)]; i != 0; i = l.all[i].older {
		if l.all[i].stones != images[0] {
			images = l.imagesOf(l.all[i].stones)
		}
		for by, image := range images[:len(l.arena.Symmetries)+1] {
			if image == wanted[0] && !l.all[i].zone.Empty.Meets(l.preimage(symmetry(by), taken)) {
				use(i, symmetry(by))
			}
		}
	}
}

// recall returns the smallest lemma for p that subsumes the hint, or is the best that the builder could do for it.
func (l *lemmas) recall(p arena.Position, hint *zone.Zone) (best answer, found bool) {
	bestSubsumes := false
	l.each(l.imagesOf(p.Opponent()), p.Mover(), func(i id, by symmetry) {
		a := l.cite(i, by)
		subsumes := a.zone.Subsumes(hint)
		if !a.zone.Admits(p.Mover()) {
			return
		}
		missed := l.all[i].hint
		if !subsumes && (bestSubsumes || missed.IsEmpty() || !l.image(by, missed).Within(hint.Empty)) {
			return
		}
		if !found || subsumes != bestSubsumes || a.zone.Size() < best.zone.Size() {
			best, found, bestSubsumes = a, true, subsumes
		}
	})
	return best, found
}

// answers appends the wins that one of the moves and a lemma give the opponent of p's mover.
func (l *lemmas) answers(list []answer, p arena.Position, moves set) []answer {
	stones := l.imagesOf(p.Opponent())
	for m := range moves.All() {
		l.each(l.with(stones, m.Set()), p.Mover(), func(i id, by symmetry) {
			a := l.cite(i, by)
			a.zone.Require(m.Set())
			list = append(list, a)
		})
	}
	return list
}
