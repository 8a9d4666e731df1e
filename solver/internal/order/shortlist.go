package order

// A shortlist is what the table keeps of the guide's opinion: the ratings of the best few
// moves, and one for all others.
type shortlist struct {
	count  uint8
	others rating
	moves  [14]ratedMove
}

type ratedMove struct {
	move cell
	rating
}

// Shortlist saves the best ratings, those of live moves before those of moves in pairs.
func (n *Node) Shortlist(live, possible set) {
	l := &n.shortlist
	isBetter := func(a, b ratedMove) bool {
		if live.Has(a.move) != live.Has(b.move) {
			return live.Has(a.move)
		}
		return a.penalty < b.penalty
	}
	l.count, l.others = 0, rating{-fullScore, maxPenalty}
	for m := range possible.All() {
		next := ratedMove{m, n.ratings[m]}
		if int(l.count) < len(l.moves) {
			l.count++
		} else if last := l.moves[l.count-1]; isBetter(next, last) {
			l.leaveOut(last.rating)
		} else {
			l.leaveOut(next.rating)
			continue
		}
		i := l.count - 1
		for ; i > 0 && isBetter(next, l.moves[i-1]); i-- {
			l.moves[i] = l.moves[i-1]
		}
		l.moves[i] = next
	}
	n.RestoreRatings(possible)
}

// leaveOut keeps the rating of the other moves just below that of the best of them.
func (l *shortlist) leaveOut(r rating) {
	const lessScore, morePenalty = 8, 4
	l.others.score = max(l.others.score, max(r.score, lessScore-fullScore)-lessScore)
	l.others.penalty = min(l.others.penalty, min(r.penalty, maxPenalty-morePenalty)+morePenalty)
}

// RestoreRatings rates all moves from the shortlist.
func (n *Node) RestoreRatings(possible set) {
	for m := range possible.All() {
		n.ratings[m] = n.shortlist.others
	}
	n.listed = set{}
	for _, r := range n.shortlist.moves[:n.shortlist.count] {
		n.ratings[r.move], n.listed = r.rating, n.listed.With(r.move)
	}
}
