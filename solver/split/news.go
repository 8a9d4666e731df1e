package split

import (
	"unlur/solver/internal/core"
	"unlur/solver/internal/wire"
)

// mostWaiting bounds the findings that wait to be sent. After a restart, only the latest of a large store go out.
const mostWaiting = 1 << 21

// An outbox holds the news that have not been sent. They are encoded at once, which makes them small.
type outbox struct {
	waiting []waiting
	count   int
}

type waiting struct {
	message []byte
	count   int
}

func (o *outbox) add(h wire.Header, found core.Findings) {
	count := len(found.Lemmas) + len(found.Attempts)
	if count == 0 {
		return
	}
	o.waiting = append(o.waiting, waiting{wire.News{Header: h, Findings: found}.Encode(), count})
	o.count += count
	for o.count > mostWaiting && len(o.waiting) > 1 {
		o.waiting, o.count = o.waiting[1:], o.count-o.waiting[0].count
	}
}

func (o *outbox) take(size int) (messages [][]byte) {
	var bundle []byte
	for _, w := range o.waiting {
		for _, piece := range appendPieces(nil, w, size) {
			if len(bundle) > 0 && len(bundle)+len(piece) > size {
				messages, bundle = append(messages, bundle), nil
			}
			bundle = append(bundle, piece...)
		}
	}
	if len(bundle) > 0 {
		messages = append(messages, bundle)
	}
	*o = outbox{}
	return messages
}

// appendPieces halves a message until it is small enough, or has only one finding.
func appendPieces(messages [][]byte, w waiting, size int) [][]byte {
	if len(w.message) <= size || w.count < 2 {
		return append(messages, w.message)
	}
	news, _, err := wire.DecodeNews(w.message)
	if err != nil {
		return messages // No worker could read it either.
	}
	half := w.count / 2
	lemmas := min(half, len(news.Lemmas))
	first, second := news, news
	first.Lemmas, second.Lemmas = news.Lemmas[:lemmas], news.Lemmas[lemmas:]
	first.Attempts, second.Attempts = news.Attempts[:half-lemmas], news.Attempts[half-lemmas:]
	messages = appendPieces(messages, waiting{first.Encode(), half}, size)
	return appendPieces(messages, waiting{second.Encode(), w.count - half}, size)
}
