package serve

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// The limits on requests.
const (
	maxBodyBytes      = 1 << 20
	maxRecordBytes    = 32 << 20 // a download of some 30,000 games
	maxListedGames    = 50_000
	maxHeaderBytes    = 64 << 10
	maxQueryBytes     = 8 << 10 // twice a full 19x19 board
	maxConnections    = 128
	requestsPerSecond = 100
	requestBurst      = 500
	readTimeout       = 30 * time.Second
	writeTimeout      = 30 * time.Second // after the longest search
	defaultSearchTime = 5 * time.Second
	// slotWait lets a search take the place of one whose client has just left.
	slotWait = 3 * time.Second
)

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard applies what holds for every request.
func (s *server) guard(next http.Handler) http.Handler {
	return route(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !s.answersTo(r.Host):
			return refuse(http.StatusForbidden,
				"this server does not answer to the host %.100q: add it with --allow-host", hostName(r.Host))
		case fromOtherOrigin(r):
			return refuse(http.StatusForbidden, "requests from other origins are refused")
		case len(r.URL.RawQuery) > maxQueryBytes:
			return refuse(http.StatusRequestURITooLong, "the link is longer than %d KiB", maxQueryBytes>>10)
		case !s.requests.Allow():
			return refuse(http.StatusTooManyRequests, "more than %d requests a second", requestsPerSecond)
		case !s.handlers.TryRLock():
			return errStopping
		}
		defer s.handlers.RUnlock()
		next.ServeHTTP(w, r)
		return nil
	})
}

func hostName(host string) string {
	return strings.ToLower((&url.URL{Host: host}).Hostname())
}

// answersTo keeps out a page whose own name has been pointed at this server, and
// which the browser therefore takes for the same origin. Any port will do, so that tunnels work.
func (s *server) answersTo(host string) bool {
	name := hostName(host)
	return name == "localhost" || net.ParseIP(name).IsLoopback() ||
		slices.ContainsFunc(s.hosts, func(allowed string) bool {
			return name == hostName(allowed) || strings.EqualFold(name, allowed)
		})
}

// fromOtherOrigin covers GET too, since that starts searches. Following a link
// to the page itself is allowed from anywhere.
func fromOtherOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, r.Host) {
			return true
		}
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Mode") != "navigate"
}

// search runs a route as one of the few searches at a time. The request's
// context ends when the client leaves, or after the seconds that it asked for.
func (s *server) search(next route) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		limit, err := s.searchTime(r.URL.Query().Get("seconds"))
		if err != nil {
			return err
		}
		select {
		case s.slots <- struct{}{}:
			defer func() { <-s.slots }()
		case <-time.After(s.slotWait):
			return refuse(http.StatusTooManyRequests, "the server is busy: it runs at most %d searches at once",
				cap(s.slots))
		case <-r.Context().Done():
			return nil
		}
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		return next(w, r.WithContext(ctx))
	}
}

func (s *server) searchTime(text string) (time.Duration, error) {
	if text == "" {
		return min(defaultSearchTime, s.timeLimit), nil
	}
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 && seconds <= s.timeLimit.Seconds() {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	return 0, fmt.Errorf("seconds %.40q is not valid: use more than 0 and at most %g, the server's --timeout",
		text, s.timeLimit.Seconds())
}

// limitConnections closes each new connection while limit others are open.
func limitConnections(limit int64) func(net.Conn, http.ConnState) {
	var open atomic.Int64
	return func(c net.Conn, state http.ConnState) {
		switch {
		case state == http.StateClosed:
			open.Add(-1)
		case state == http.StateNew && open.Add(1) > limit:
			_ = c.Close()
		}
	}
}
