package fairness

import (
	"cmp"
	"slices"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/game"
)

const fairTable = "fair"

// listFair prints the confirmed contracts of the board, or without one those of every board.
func (c *command) listFair() error {
	boards, err := c.fairBoards()
	if err := cmp.Or(err, cli.CheckColumns(c.Command, lab.RankingColumns...)); err != nil {
		return err
	}
	stones, err := contracts.ParseRange(c.stones)
	if err != nil {
		return cli.Usagef("--stones: %w", err)
	}
	sheet, err := cli.ClaimOutput(c.Command, "--sheet", *c.sheet, nil)
	if err != nil {
		return err
	}
	defer sheet.Close()
	var rankings []lab.Ranking
	for _, b := range boards {
		fair := slices.DeleteFunc(atlas.Confirmed(b), func(e atlas.Entrant) bool {
			return e.Stones().Len() < stones.Min || e.Stones().Len() > stones.Max
		})
		if len(fair) == 0 {
			continue
		}
		rankings = append(rankings, lab.Ranking{Target: 0.5, Entrants: fair})
		if caveat := lab.Caveat(fair[0].Score, b); caveat != "" {
			c.PrintErrf("unlur: side %s: %s\n", b.Size(), caveat)
		}
	}
	if len(rankings) == 0 {
		c.PrintErrln("unlur: no such contract has been confirmed as fair: " +
			"unlur atlas and atlas confirm look for some, on a board that is too large to prove")
	}
	if err := lab.WriteRankings(c.Command, rankings); err != nil || *c.sheet == "" {
		return err
	}
	return lab.WriteSheet(sheet, rankings)
}

func (c *command) fairBoards() (boards []*game.Board, err error) {
	if c.given("size", "game", "rules") {
		b, err := c.position.Board()
		if err == nil && b.Kind() != game.Unlur {
			err = errHex
		}
		return []*game.Board{b}, err
	}
	for side := game.MinUnlurSide; side <= game.MaxUnlurSide; side++ {
		b, _ := game.NewUnlur(side, game.Standard) // The side is in range.
		boards = append(boards, b)
	}
	return boards, nil
}
