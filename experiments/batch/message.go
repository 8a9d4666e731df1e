package batch

import (
	"encoding/json"
	"fmt"

	"unlur/tt"
)

// format is the version of a queue's streams and tasks. Formats 1 to 3 had the answers that upgrade.go reads.
const format = 4

func refuseNewer(found int) error {
	if found > format {
		return fmt.Errorf("the queue was %w: it has format %d, and this version reads up to format %d",
			tt.ErrNewer, found, format)
	}
	return nil
}

// An envelope carries a task of package split, or a game. It is JSON, in which every release can read the format.
type envelope struct {
	Format int    `json:"format"`
	Step   []byte `json:"step"`
	// Game, in place of a step, is the setup of a game to play.
	Game json.RawMessage `json:"game,omitempty"`
	// News is how far the worker should have read the news before it starts.
	News cursor `json:"news,omitzero"`
}

func (e envelope) encode() []byte {
	data, _ := json.Marshal(e) // bytes and numbers always encode
	return data
}

// decodeEnvelope reports false for anything but a task of this format. Only a newer format is an error.
func decodeEnvelope(data []byte) (e envelope, ok bool, err error) {
	malformed := json.Unmarshal(data, &e) // It fills in the format even if another field has changed its type.
	return e, malformed == nil && e.Format == format, refuseNewer(e.Format)
}
