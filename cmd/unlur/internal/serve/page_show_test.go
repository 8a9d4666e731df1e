package serve

// Browser tests of what the page says, and of how it fits a phone.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"unlur/game"
	"unlur/internal/gametest"
)

func (b browser) paste(text string) {
	b.Helper()
	b.eval(fmt.Sprintf(`document.querySelector('#paste').open = true, document.querySelector('#record').value = %q`,
		text))
	b.click("#open-record")
}

func recordedResult(b browser, _ site) {
	b.open("values=false&graph=off")
	b.paste("https://hexworld.org/board/#11c1,a2f6e7:rb")
	b.sees("#status", "White (seat 2) wins by resignation")
	b.reload()
	b.sees("#status", "White (seat 2) wins by resignation")
	b.choose("#engine", "2")
	b.idle()
	b.counts("#moves li", 3)

	b.paste("(;GM[11]SZ[5]PW[Ann]RE[W];B[a2];W[c3])")
	b.sees("#status", "White (seat 2, Ann) wins, as the record says")
	b.keys(kb.Escape + "u")
	b.sees("#status", "White (seat 2, Ann) to move")
	b.keys("r")
	b.play("b2")
	b.sees("#status", "White (seat 2, Ann) to move")

	b.paste("https://hexworld.org/board/")
	b.sees("#record-note", "its part from # on is missing")
}

func download(b browser, _ site) {
	const games = 1400
	var text strings.Builder
	for i := range games {
		fmt.Fprintf(&text, "(;GM[11]SZ[5]PB[player%d]PW[Иван]C[%s];B[a%d])\n", i+1, strings.Repeat("x", 1000), 1+i%5)
	}
	file := filepath.Join(b.TempDir(), "games.sgf")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	b.open("values=false")
	b.eval(`document.querySelector('#paste').open = true`)
	run(b, chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.sees("#record-summary", "1,400")
	b.sees("#record-note", "Seat 1 is player1,")
	b.counts("#record-games option", 1+games)
	b.click("#record-filter")
	b.keys("Player1234")
	b.counts("#record-games option", 1+1)
	b.keys(kb.Tab + kb.ArrowDown + kb.Enter)
	b.sees("#record-note", "Seat 1 is player1234,")
	b.counts(cell("a4")+".black", 1)
	b.look("download")

	if err := os.Truncate(file, maxRecordBytes+1); err != nil {
		b.Fatal(err)
	}
	run(b, chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.sees("#record-note", "larger than 32 MiB")
	b.counts(cell("a4")+".black", 1)
}

// inSight is a condition that holds while all of an element is within the window.
func inSight(selector string) string {
	return fmt.Sprintf(`(({top, bottom}) => top >= -1 && bottom <= innerHeight + 1)(
		document.querySelector(%q).getBoundingClientRect())`, selector)
}

func graphPanel(b browser, _ site) {
	b.open(finished + "&values=false")
	b.counts("#graph circle", 12)
	b.sees("#graph-reading", "After move 11, e2: win")
	b.is(`[...document.querySelectorAll('#graph .ply')].slice(0, 2).map((label) => label.textContent)`, "0,1")
	b.choose("#graph-seat", "2")
	b.sees("#graph-reading", "After move 11, e2: loss")
	b.click(`#graph [data-key="4"]`)
	b.at("ply=4&values=false&graph=2")
	b.is(inSight("#board"), "true")
	b.keys(kb.ArrowRight)
	b.at("ply=5&values=false&graph=2")
	b.eval("scrollTo(0, document.body.scrollHeight)")
	b.is(inSight("#board"), "true")
	b.choose("#graph-seat", "off")
	b.counts("#graph-panel[hidden]", 1)

	b = onPhone(b)
	b.open(finished + "&engine=1&values=false")
	b.sees("#graph-reading", "After move 11, e2: loss") // for the user's seat
	b.click(`#graph [data-key="7"]`)
	b.at("ply=7&engine=1&values=false")
	b.is(inSight("#board"), "true")
	b.click("#graph-back")
	b.at("ply=6&engine=1&values=false")
	b.look("phone-graph")
}

func graphFills(b browser, _ site) {
	const game = "size=6&black=f6,d3&moves=f5,e4,g5,h4,c3,d5&values=false"
	b.open(game + "&seconds=0.001")
	b.counts("#graph circle", 7)

	s := start(b.T, noRateLimit, func(s *server) { s.timeLimit = time.Microsecond })
	home := b
	defer home.load("values=false")
	b.url = s.url
	b.load(game)
	b.sees("#graph-gaps", "7 points blank: the server’s limit")
}

func noConstant(b browser, _ site) {
	b.open("size=6&moves=b2&ply=0&seconds=300")
	b.sees("#verdict", "no figure")
	b.sees("#legend", "no figure")
	b.counts("#board .label", 0)
	b.counts("#pass .estimated", 1)
	b.sees("#graph-gaps", "2 points blank: no figure")
	b.is(`document.querySelector('#best-line').textContent`, "")
	b.look("no-constant")

	stones, score := playedContract(b, 6)
	b.open("size=6&graph=off&moves=" + stones)
	b.sees("#verdict", "Black scored "+score)
	b.sees("#verdict", "95% interval")
	b.look("played-contract")
}

func lineGoesOn(b browser, s site) {
	b.open("size=6&moves=b3,c5,d2,f6&graph=off&seconds=300")
	b.until(`/estimated: pass \w/.test(document.querySelector('#best-line').textContent)`)
	b.keys("v")
	s.waitForSearches(0)
	b.play("pass")
	after := lineOf(b.T, gametest.Unlur(b.T, 6, game.Standard), "b3,c5,d2,f6,pass")
	study, err := s.study(after, s.engine(after.board()))
	if err != nil {
		b.Fatal(err)
	}
	reply := after.board().MoveName(study.Expected())
	b.keys("v")
	// The reply is the advice, or else its row says why not.
	b.until(fmt.Sprintf(`((row) => row && document.querySelector('#best-line').textContent &&
		(row.sectionRowIndex === 0 || row.textContent.includes('a closer search puts lower')))(
		document.querySelector('#values tr:has([data-key="%s"])'))`, reply))
}

// proofComesFirst gives the page an estimate of a position that its graph has proved.
func proofComesFirst(b browser, _ site) {
	b.open(finished + "&ply=10&values=false")
	b.sees("#graph-reading", "win, proved")
	b.eval(`import('./state.js').then(({update}) =>
		update({analysis: {position: {result: 'unknown', estimate: {chance: 0.4, playouts: 9}}, moves: []}}))`)
	b.sees("#verdict", "~40%")
	b.is(`document.querySelector('#graph-reading').textContent`, "After move 10, d1: win, proved")
}

func forcingMarks(b browser, _ site) {
	b.open("page=templates&size=6&stone=b2&goal=both")
	b.click("#template-list .tile")
	for _, mirrored := range []string{"a2", "b1"} {
		b.sees(fmt.Sprintf(`#trial-board [data-key="%s"]`, mirrored), "△")
	}
	b.look("forcing-marks")
}

func phoneSentences(b browser, _ site) {
	run(b, chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	b.byTouch = true
	b.open("size=3&black=c1,c2,c3,c4&white=a1,d2,d3&to_move=black&chains=true&numbers=true")
	b.play("b4")
	b.sees("#hint", "so it loses")
	b.look("phone-foul")
	b.open("page=templates&size=6&stone=b2&goal=both")
	b.click("#template-list .tile")
	b.click("#trial-board .legal")
	b.sees("#trial-status", "It still holds")
	b.look("phone-status")
	for _, list := range []string{"atlas", "contract"} {
		b.open("page=" + map[string]string{"atlas": "atlas", "contract": "contracts&size=4"}[list])
		b.click("main:not([hidden]) .if-room summary")
		b.until(fmt.Sprintf(`document.querySelector('#%s-summary td')`, list))
		b.look("phone-" + list)
	}
}
