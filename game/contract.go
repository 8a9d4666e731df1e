package game

import "fmt"

// HasContract reports whether a game on the board starts with a contract.
func (b *Board) HasContract() bool { return b.settings.Opening == ByContract }

// ContractCells returns the cells on which a contract stone may lie.
func (b *Board) ContractCells() Set { return b.unbanned }

// ContractReachesBorder reports whether contract stones may lie on the border. Only then can one end the game,
// which makes it illegal.
func (b *Board) ContractReachesBorder() bool { return b.HasContract() && b.settings.Ban == 0 }

// Contract returns the position after a contract of the given black stones, with
// White to move, or an error if the rules do not allow that contract.
func (b *Board) Contract(stones Set) (Position, error) {
	if !b.HasContract() {
		return Position{}, fmt.Errorf("%s has no contract", b)
	}
	p := Position{Board: b, Stones: [2]Set{Black: stones}, ToMove: White}
	if !stones.SubsetOf(b.cells) {
		return Position{}, p.Validate()
	}
	if bad := stones.Minus(b.ContractCells()); !bad.IsEmpty() {
		where := "on the border"
		if !b.border.Has(bad.First()) {
			where = fmt.Sprintf("in the %d outer rings", b.settings.Ban)
		}
		return Position{}, fmt.Errorf("cell %s is %s, where the %s rules allow no contract stone",
			b.Name(bad.First()), where, b.rules)
	}
	if b.ContractReachesBorder() {
		for chain := range b.Chains(stones) {
			if b.Judge(Black, b.Touched(chain)).Over() {
				return Position{}, fmt.Errorf("the chain at %s is a line or a Y, which a contract may not hold",
					b.Name(chain.First()))
			}
		}
	}
	return p, nil
}

// ContractMoves returns the cells on which the next stone of a legal contract may go.
func (b *Board) ContractMoves(stones Set) Set {
	wins, fouls := Position{Board: b, Stones: [2]Set{Black: stones}}.Immediate(Black)
	return b.ContractCells().Minus(stones).Minus(wins).Minus(fouls)
}
