package serve

// Browser tests of the promise that no action loses a game.

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

// finished is a game of side 3 that White wins with its fifth stone.
const finished = "size=3&rules=standard&moves=c2,pass,a2,a1,b2,b1,c3,c1,d3,d1,e2"

func (b browser) focus(selector string) {
	b.Helper()
	b.eval(fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
}

func undoAgainstEngine(b browser, _ site) {
	const played = "moves=d4,b2,e4,pass,c3,d3,c2,e3,a2"
	b.open("size=4&" + played + "&engine=1&values=false&graph=off")
	b.keys("uuuuuu")
	b.idle()
	b.at(played + "&ply=1&engine=1&values=false&graph=off")
	b.counts(`#undo[aria-disabled="true"]`, 1)
	b.keys(kb.Home + "u")
	b.idle()
	b.sees("#hint", "engine’s turn")
	b.keys("rrrrr")
	b.at(played + "&engine=1&values=false&graph=off")
}

func engineInMidGame(b browser, _ site) {
	b.open(finished + "&ply=4&values=false")
	b.choose("#engine", "1")
	b.idle()
	b.at(finished + "&ply=4&engine=1&values=false")
	b.reload()
	b.idle()
	b.counts("#moves li", 11)

	// Asked to, the engine plays on, and the game is one step back in the history.
	b.keys("e")
	b.sees("#message", "The engine played")
	b.back()
	b.at(finished + "&ply=4&engine=1&values=false")
}

func arrowsInLists(b browser, _ site) {
	b.open("size=3&values=false")
	b.focus("#engine")
	b.keys(kb.ArrowDown)
	b.sees("#unconfirmed", "Enter")
	b.idle()
	b.keys(kb.ArrowDown + kb.Tab)
	b.at("size=3&rules=standard&engine=2&values=false")
	b.idle()
	b.counts("#moves li", 0)

	b.open(finished)
	b.focus("#size")
	b.keys(kb.ArrowDown + "7")
	b.idle()
	b.at(finished)
	b.keys(kb.Escape)
	b.idle()
	b.is(`document.querySelector('#size').value`, "3")
	b.at(finished)
	b.focus("#size")
	b.keys(kb.ArrowUp + kb.ArrowDown + kb.ArrowDown + kb.Enter)
	b.at("size=4&rules=standard")
	b.back()
	b.at(finished)
}

func badAddress(b browser, _ site) {
	for hash, cause := range map[string]string{
		"size=6&moves=b3,c5,d2,f6.&engine=1": "move 4 (f6.)",
		"size=66&moves=b3":                   "66",
		"size=6&move=b3,c5":                  `no parameter "move"`,
		"size=6&moves=b3&moves=c5":           "moves twice",
	} {
		hash += "&values=false"
		b.open(hash)
		b.sees("#error", cause)
		b.keys("n")
		b.idle()
		b.is("location.hash", "#"+hash)
		b.sees("#error", cause)
	}
	const bad = "size=6&moves=b3,c5,d2,f6.&values=false&graph=off"
	b.load(bad)
	b.counts("#board .cell", 91)
	b.look("bad-address")
	b.play("f6")
	b.counts("#error[hidden]", 1)
	b.back()
	b.at(bad)
	b.sees("#error", "move 4")
}

func boardTab(b browser, _ site) {
	b.open("size=3&values=false")
	b.play("c3", "pass")
	b.click("#to-rules")
	b.at("page=rules")
	b.reload()
	b.click("#to-board")
	b.at("moves=c3,pass&values=false")
	b.counts("#moves li", 2)
}

// earlierGames loses a game from the browser's history, and finds it in the page's list.
func earlierGames(b browser, _ site) {
	b.eval("localStorage.clear()")
	b.open("size=3&values=false")
	b.play("c3", "pass", "b2", "a1")
	b.back()
	b.counts("#moves li", 3)
	b.play("e1")
	b.click("#new")
	b.sees("#message", "The game of 4 moves is kept")
	b.load("size=2")
	b.click("#earlier summary")
	b.counts("#earlier-games a", 2)
	b.sees("#earlier-games", "Unlur 3, 4 moves: c3 pass b2 a1")
	b.look("earlier-games")
	b.click("#earlier-games li:last-child a")
	b.at("moves=c3,pass,b2,a1")
	b.click("#earlier summary")
}

func doubleClicks(b browser, _ site) {
	b.open("size=3&moves=c3,pass")
	b.settled()
	b.doubleClick("#values button", func() {
		b.counts("#moves li", 3)
		b.settled()
	})
	b.idle()
	b.counts("#moves li", 3)

	// Two clicks that both come before the first one's answer.
	b.eval(`[...document.querySelectorAll('#values button')].slice(0, 2).map((row) => row.click())`)
	b.idle()
	b.counts("#moves li", 4)

	b.doubleClick("#engine-move", func() { b.counts("#moves li", 5) })
	b.idle()
	b.counts("#moves li", 5)
}

// outage stops a server of its own under the page, and starts another in its place.
func outage(b browser, _ site) {
	s := start(b.T, noRateLimit)
	home := b
	defer home.load("values=false")
	during := func(act func()) {
		b.Helper()
		s.stop()
		act()
		b.sees("#error", "does not answer")
		s = s.restart()
	}
	b.url = s.url
	b.load("size=3&values=false&graph=off") // so that only what the user does meets the outage
	during(func() {
		b.click(cell("c3"))
		b.sees("#message", "c3 will be played")
		b.at("moves=c3&values=false&graph=off") // for a reload
		b.click("#pass")
		b.look("outage")
	})
	b.counts("#moves li", 2)
	b.counts("#error[hidden]", 1)
	b.back()
	b.counts("#moves li", 1)

	b.click("#paste summary")
	b.eval(`document.querySelector('#record').value = 'b2 pass c3'`)
	during(func() { b.click("#open-record") })
	b.at("moves=b2,pass,c3&values=false&graph=off")

	during(func() { b.click("#to-templates") })
	b.click("#template-list .tile")
	b.counts("#trial-board .legal", 2)
	during(func() { b.click("#trial-board .legal") })
	b.counts("#trial-board .white", 1)
}
