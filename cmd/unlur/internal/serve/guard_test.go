package serve

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"
)

// endless is a search that outlasts any test.
const endless = "/api/analysis?size=8&moves=h8,pass&seconds=600"

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	s := start(t, func(s *server) { s.hosts = []string{"Lab.Example"} })
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{"/", nil, 200},
		{"/", []string{"Host", "LOCALHOST:9"}, 200},
		{"/", []string{"Host", "[::1]:9"}, 200},
		{"/", []string{"Host", "lab.example:9"}, 200},
		{"/", []string{"Host", "other.example"}, 403},
		{"/api/position", []string{"Host", "localhost.other.example"}, 403},
		{"/api/position", []string{"Origin", s.url}, 200},
		{"/api/position", []string{"Origin", "http://other.example"}, 403},
		{"/api/position", []string{"Origin", "http://127.0.0.1:9"}, 403},
		{"/api/position", []string{"Origin", "null"}, 403},
		{"/api/analysis", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"/api/analysis", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 403},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "no-cors"}, 403},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 200},
	} {
		if got, text := s.text("GET", c.path, "", c.headers...); got != c.want {
			t.Errorf("%s with %q: status %d, want %d: %.100s", c.path, c.headers, got, c.want, text)
		}
	}
}

func TestBadRequestsNameTheCause(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		request, body string
		status        int
		want          string
	}{
		{"GET /api/position?game=go", "", 400, "unknown game"},
		{"GET /api/position?size=12", "", 400, "sides 2 to 11"},
		{"GET /api/position?game=hex&rules=no-foul", "", 400, "Hex has only standard"},
		{"GET /api/position?moves=c3,a1", "", 400, "move 2 (a1): cell a1 is on the border"},
		{"GET /api/position?moves=c3,pass,c3&ply=1", "", 400, "move 3 (c3): cell c3 is already taken"},
		{"GET /api/position?moves=c3&ply=2", "", 400, "use 0 to 1"},
		{"GET /api/position?black=c3&white=c3", "", 400, "named twice"},
		{"GET /api/position?moves=%zz", "", 400, "malformed"},
		{"GET /api/position?moves=" + strings.Repeat("c3,", maxQueryBytes), "", 414, "longer than 8 KiB"},
		{"GET /api/position?moves=" + strings.Repeat("c3,", maxHeaderBytes), "", 431, "Too Large"},
		{"GET /api/analysis?seconds=601", "", 400, "at most 600"},
		{"GET /api/analysis?seconds=NaN", "", 400, "more than 0"},
		{"GET /api/move?moves=resign", "", 400, "the game is over"},
		{"GET /api/contracts?size=5", "", 404, "no contract table"},
		{"GET /api/atlas?size=5", "", 404, "no atlas"},
		{"GET /api/atlas?near=101", "", 400, "near"},
		{"GET /api/contracts?winner=red", "", 400, "unknown winner"},
		{"GET /api/contracts?offset=-1&size=2", "", 400, "offset"},
		{"GET /api/connections?colour=red", "", 400, "unknown colour"},
		{"GET /api/templates?size=9", "", 404, "sides 4 to 6"},
		{"GET /api/templates?forces=luck", "", 400, "use corner"},
		{"GET /api/template?stone=b2", "", 404, "no template"},
		{
			"GET /api/template?stone=b2&goal=one&sides=bottom&carrier=a1,a2&intrusions=d4",
			"", 400, "intrusion 1 (d4): it is no empty cell of the carrier",
		},
		{"GET /api/chances?moves=a1", "", 400, "on the border"},
		{"GET /api/record", "", 405, "Not Allowed"},
		{"GET /serve.go", "", 404, "not found"},
		{"POST /api/record", "", 400, "record"},
		{"POST /api/record", "c3 pass z9", 400, "z9"},
		{"POST /api/record", "https://hexworld.org/board/", 400, "from # on is missing"},
		{"POST /api/record", "size,moves\n3,c3", 400, "paste the moves"},
		{"POST /api/record", "hex\na1 b2", 400, "its size: start it with"},
		{"GET /api/position?winner=3", "", 400, "winner"},
		{"POST /api/picture", strings.Repeat(" ", maxBodyBytes+1), 413, "larger than 1 MiB"},
		{"POST /api/picture?format=png", "", 400, "use svg or tikz"},
		{"POST /api/picture", "{", 400, "not a list of values"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		if status, text := s.text(method, path, c.body); status != c.status || !strings.Contains(text, c.want) {
			t.Errorf("%.60s: got %d %.200s, want %d with %q", c.request, status, text, c.status, c.want)
		}
	}
}

func TestBodyOfUnstatedLengthIsLimited(t *testing.T) {
	r := httptest.NewRequest("POST", "/", io.MultiReader(strings.NewReader(strings.Repeat(" ", maxBodyBytes+1))))
	if _, err := readBody(httptest.NewRecorder(), r, maxBodyBytes); err == nil ||
		!strings.Contains(err.Error(), "larger than") {
		t.Errorf("got %v", err)
	}
}

func TestSearchStopsWhenItsClientLeaves(t *testing.T) {
	s := start(t, func(s *server) { s.slots, s.slotWait = make(chan struct{}, 1), slotWait/10 })
	first := s.send("GET", endless, "")
	if status, text := s.text("GET", endless, ""); status != http.StatusTooManyRequests {
		t.Errorf("a search too many: got %d %s", status, text)
	}
	if status, _ := s.text("GET", "/api/position", ""); status != http.StatusOK {
		t.Errorf("the referee of a busy server: status %d", status)
	}
	first.Body.Close()
	s.waitForSearches(0)
}

func TestSearchEndsAfterItsTime(t *testing.T) {
	_, text := start(t).text("GET", "/api/analysis?size=8&moves=h8,pass&seconds=0.05", "")
	if !strings.Contains(text, `"position":{"result":"unknown"`) || !strings.HasSuffix(text, `"done":true}`+"\n") {
		t.Errorf("got %s", text)
	}
}

func TestStoppingEndsEverySearch(t *testing.T) {
	s := start(t)
	s.send("GET", endless, "")
	if s.stop(); len(s.slots) != 0 {
		t.Error("a search outlived the server")
	}
}

func TestRequestRateIsLimited(t *testing.T) {
	s := start(t, func(s *server) { s.requests = rate.NewLimiter(0, 1) })
	for _, want := range []int{http.StatusOK, http.StatusTooManyRequests} {
		if got, _ := s.text("GET", "/api/position", ""); got != want {
			t.Errorf("status %d, want %d", got, want)
		}
	}
}

func TestConnectionsAreLimited(t *testing.T) {
	change := limitConnections(1)
	admitted := func() bool {
		c, _ := net.Pipe()
		change(c, http.StateNew)
		defer c.Close()
		return !errors.Is(c.SetDeadline(time.Time{}), io.ErrClosedPipe)
	}
	if !admitted() || admitted() {
		t.Error("want the first connection admitted, and the second closed")
	}
	change(nil, http.StateClosed)
	change(nil, http.StateClosed)
	if !admitted() {
		t.Error("a connection was closed although the others had ended")
	}
}
