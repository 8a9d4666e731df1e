package record

import "unlur/game"

// colourNames maps what people call a colour to its name. Red and blue are known only in Hex.
var colourNames = map[string]string{
	"black": "black", "b": "black", "x": "black", "red": "red",
	"white": "white", "w": "white", "o": "white", "blue": "blue",
}

func isColour(word string) bool { return colourNames[word] != "" }

// sameInHex returns black for red and white for blue, and any other word as it is.
func sameInHex(word string) string {
	switch word {
	case "red":
		return "black"
	case "blue":
		return "white"
	}
	return word
}

// parseColour reads a colour of a heading or a link.
func parseColour(name string, b *game.Board) (game.Colour, error) {
	if b.Kind() == game.Hex {
		name = sameInHex(name)
	}
	return game.ParseColour(name)
}

// turnIn returns the named colour. Without a name it is the one that starts, unless Black has more stones.
func turnIn(p game.Position, name string) (game.Colour, error) {
	switch {
	case name != "":
		return parseColour(name, p.Board)
	case p.Stones[game.Black].Len() > p.Stones[game.White].Len():
		return game.White, nil
	}
	return p.Board.Start().ToMove, nil
}
