package serve

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/results"
)

var underRaceDetector bool

func TestPage(t *testing.T) {
	if underRaceDetector {
		t.Skip("the page is tested without the race detector, and the server's other tests with it")
	}
	s := start(t, noRateLimit, func(s *server) { s.analyst.Tables = results.Contracts() })
	b := startBrowser(t, s.url)
	run(b, chromedp.EmulateViewport(1280, 800))
	b.load("values=false")
	for _, c := range []struct {
		name string
		test func(browser, site)
	}{
		{"newcomer", newcomer}, {"clicks", clicks}, {"history", history}, {"keyboard", keyboard}, {"tab", tabStops},
		{"fouls", fouls},
		{"engine", engine}, {"engine in step", engineInStep}, {"engine waits", engineWaits}, {"estimates", estimates},
		{"records", records}, {"export", export}, {"contracts", contractPages}, {"atlas", atlasPage},
		{"templates", templatePages},
		{"connections", connectionLines}, {"phone", phone}, {"phone lists", phoneLists},
		{"undo against the engine", undoAgainstEngine}, {"engine in mid-game", engineInMidGame},
		{"arrows", arrowsInLists},
		{"bad address", badAddress}, {"board tab", boardTab}, {"earlier games", earlierGames},
		{"double click", doubleClicks},
		{"recorded result", recordedResult}, {"download", download}, {"graph", graphPanel}, {"graph fills", graphFills},
		{"no constant", noConstant}, {"line goes on", lineGoesOn},
		{"proof first", proofComesFirst}, {"forcing marks", forcingMarks}, {"phone sentences", phoneSentences},
		{"outage", outage},
	} {
		t.Run(c.name, func(t *testing.T) {
			b, s := b, s
			b.T, s.T = t, t
			run(b, chromedp.EmulateViewport(1280, 800))
			c.test(b, s)
		})
	}
}

// settled waits until every legal move has its proof, giving the search all the time that it needs.
func (b browser) settled() {
	b.Helper()
	b.choose("#seconds", "300")
	b.until(`/^(\d+) of \1 moves? proved\.$/.test(document.querySelector('#progress').textContent)`)
}

func newcomer(b browser, _ site) {
	b.open("")
	for _, word := range []string{"opposite sides", "Contract", "seats 1 and 2", "passes takes Black", "Fouls"} {
		b.sees("#how[open]", word)
	}
	b.settled()
	b.counts("#board .label.proved", 7)
	b.click(cell("a1"))
	b.sees("#message", "a1 is on the border")
	b.look("contract")
	b.click("#how a")
	b.counts("#page-rules .cell.deciding", 5+7+5)
	b.look("rules")
}

func clicks(b browser, _ site) {
	b.open("")
	buttons := b.place("#undo") + b.place("#redo")
	b.play("c3", "pass", "b2")
	b.sees("#status", "Black (seat 2) to move")
	b.click("#undo")
	b.counts("#board .white", 0)
	b.sees("#status", "White (seat 1) to move")

	b.at("#game=unlur&size=3&rules=standard&moves=c3,pass,b2&ply=2")
	if now := b.place("#undo") + b.place("#redo"); now != buttons {
		b.Errorf("across the pass the buttons moved from %s to %s", buttons, now)
	}
	b.counts("#graph circle.proved", 4)
	b.click(`#graph [data-key="1"]`)
	b.at("ply=1")
	b.click("#redo")
	b.at("ply=2")
	b.click("#redo")
	b.counts(cell("b2")+".white", 1)
	b.click("#first")
	b.sees("#status", "Contract")
	b.play("d2")
	b.counts("#moves li", 1)

	b.open("size=3&moves=c3,%3Cimg/src=x%3E")
	b.sees("#error", "move 2 (<img/src=x>)")
	b.counts("#board .cell", 19)
}

// history checks that nothing which replaces a game loses it.
func history(b browser, _ site) {
	const played = "moves=c3,pass,b2&values=false"
	b.open(played)
	for _, replace := range []func(){
		func() { b.click("#new") },
		func() { b.choose("#size", "4") },
		func() { b.choose("#game", "hex") },
	} {
		replace()
		b.counts("#board .stone", 0)
		b.back()
		b.at(played)
		b.counts("#board .stone", 2)
	}
	b.click("#first")
	b.play("d2")
	b.back()
	b.at("moves=c3,pass,b2&ply=0&values=false")
	b.counts("#moves .ahead", 3)

	// The page hears of a new address a moment late, and must not write over it meanwhile.
	const other = "#size=3&moves=b2&values=false"
	now := b.eval(
		fmt.Sprintf(`(location.hash = %q, document.querySelector('#show-numbers').click(), location.hash)`, other))
	if now != other {
		b.Fatalf("the user went to %s, and the page made it %s", other, now)
	}
	b.counts("#moves li", 1)
}

func tabStops(b browser, _ site) {
	b.open("size=3")
	b.settled()
	b.tab("#new", cell("c3"))
	b.keys(kb.ArrowLeft + kb.Enter)
	b.sees("#moves", "c2")
	b.keys(kb.Tab)
	b.focused("#pass")
	b.keys(kb.Enter)
	b.sees("#status", "White")
	b.focused("#pass")

	b.settled()
	b.tab("#seconds", "#values tr:first-child button")
	b.keys(kb.ArrowDown)
	b.focused("#values tr:nth-child(2) button")
	b.keys(kb.Tab)
	b.focused("#moves [aria-current]")
	b.keys(kb.Tab)
	b.focused("#typed")
	b.keys(kb.Escape)
	b.focused(cell("c2"))

	b.click("#status")
	b.focused("body")
	corner := run(b, chromedp.Evaluate[[2]float64](
		`(({x, y}) => [x + 3, y + 3])(document.querySelector('#board').getBoundingClientRect())`))
	b.clickAt(corner[0], corner[1])
	b.keys(kb.ArrowRight + kb.Enter)
	b.counts(cell("c3")+".white", 1)
}

func keyboard(b browser, _ site) {
	b.open("size=3&values=false")
	b.keys("b" + kb.Enter + kb.ArrowLeft + " p" + kb.ArrowUp + kb.ArrowUp + kb.Enter)
	b.at("moves=c3,c2,pass,e1&values=false")
	b.until(`/^e1: white stone, move 4/.test(document.activeElement.ariaLabel)`)
	b.keys("uur")
	b.at("ply=3&values=false")
	b.keys(kb.Home)
	b.counts("#board .stone", 0)
	b.keys(kb.End + "cn")
	b.sees(cell("c2")+" .label", "2")
	b.sees(cell("c2")+" .sublabel", "A")
	b.sees("#legend", "a stone’s chain")
	b.keys("m")
	b.eval("document.activeElement.value = ''") // chromedp types a key even if the page has taken it
	b.keys("b3 B4" + kb.Enter)
	b.counts("#board .stone", 5)

	// The list of moves follows the current one.
	const currentInSight = `((move, list) => move.top >= list.top && move.bottom <= list.bottom)(
		...['#moves [aria-current]', '#moves'].map(
			(selector) => document.querySelector(selector).getBoundingClientRect()))`
	var moves []string
	for i := range 56 {
		moves = append(moves, fmt.Sprintf("%c%d", 'a'+i%8, 1+i/8))
	}
	b.open("game=hex&size=8&values=false&graph=off&moves=" + strings.Join(moves, ","))
	b.until(currentInSight + ` && document.querySelector('#moves').scrollTop > 0`)
}

func fouls(b browser, _ site) {
	b.open("size=3&black=c1,c2,c3,c4&white=a1,d2,d3&to_move=black")
	b.settled()
	b.keys("c")
	b.sees("#chains", "A: Black, 4 stones; touches top-left, bottom-left")
	b.sees(cell("c5"), "foul")
	b.counts(`#board [aria-label*="foul"]`, 3)
	b.look("fouls")
	b.play("b4")
	b.sees("#status", "White (seat 2) wins: Black fouled with a line")
	b.counts("#board .legal", 0)
	b.counts("#board .cell.deciding", 5)
	b.counts("#board .band.deciding", 2)
	b.sees("#hint", "joins bottom-right and top-left")
	b.look("ending")
}

// engine takes the seat that wins side 3, and must then beat any play.
func engine(b browser, s site) {
	seat := map[result]string{win: "1", loss: "2"}[get[snapshot](s, "/api/analysis?").Position.Result]
	b.open("")
	b.keys("v")
	b.choose("#seconds", "300")
	b.choose("#engine", seat)
	for {
		b.until(fmt.Sprintf(`!/seat %s\)? to move/.test(document.querySelector('#status').textContent)`, seat))
		if strings.Contains(b.eval("document.querySelector('#status').textContent"), "wins") {
			break
		}
		b.play(b.eval(`document.querySelector('#board .legal')?.dataset.key ?? 'pass'`))
	}
	b.sees("#status", "(seat "+seat+") wins")
	b.click("#undo")
	b.until(fmt.Sprintf(`/seat [^%s]\) to move/.test(document.querySelector('#status').textContent)`, seat))
}

func engineInStep(b browser, _ site) {
	const settings = "&engine=2&values=false&seconds=300"
	b.open("moves=c3,pass,b2,c2" + settings)
	for range 2 {
		b.play("a1")
		b.counts("#moves li:not(:has(.ahead))", 6)
		b.click("#undo")
		b.at("ply=4" + settings)
	}
	b.load(b.eval("location.hash.slice(1)"))
	b.until(`['engine', 'seconds'].map((id) => document.getElementById(id).value).join() === '2,300' &&
		!document.querySelector('#show-values').checked`)

	// On the engine's turn in the middle of a game, a click is not taken for its move.
	b.click(`#moves [data-key="2"]`)
	b.sees("#hint", "engine’s turn")
	b.click(cell("e1"))
	b.sees("#message", "engine’s turn")

	b.open("engine=1&values=false")
	b.sees("#message", "The engine played")
	b.counts("#board .stone", 1)
}

// engineWaits takes the server away from the page for as long as the engine is asked.
func engineWaits(b browser, _ site) {
	b.open("values=false")
	b.eval(`window.connected = fetch, fetch = (url, options) =>
		url.startsWith('api/move') ? Promise.reject(new TypeError()) : connected(url, options)`)
	b.choose("#engine", "1")
	b.sees("#error", "does not answer")
	b.click("#typed")
	b.keys("b2" + kb.Enter)
	b.sees("#message", "Wait for the engine")
	b.eval(`fetch = connected, document.querySelector('#typed').value = ''`)
	b.sees("#message", "The engine played")
	b.counts("#moves li", 1)
}

func estimates(b browser, s site) {
	b.open("size=6&black=f6,d3&moves=f5&seconds=300")
	b.counts("#board .label.estimated", 88)
	b.counts("#board .frame", 88)
	b.sees("#verdict", "visit")
	b.sees("#verdict", "the engine’s opinion")
	b.is(`/\d+%?\s?(–|to)\s?\d+%|interval/.test(document.querySelector('#page-board').innerText)`, "false")
	b.sees("#best-line", "Best line")
	b.sees("#engine-name", "network-")
	b.counts("#graph circle.estimated", 2)
	b.look("estimates")
	b.eval(`window.pressed = document.querySelector('#board .legal')`)
	b.keys("n")
	b.sees(cell("f5"), "1")
	b.until("pressed.isConnected") // or a redraw would swallow a click
	b.keys("v")
	s.waitForSearches(0)
	b.keys("v")
	b.sees("#verdict", "visit")
	b.click("#to-rules")
	s.waitForSearches(0)
}

func records(b browser, _ site) {
	b.open("engine=2")
	b.click("#paste summary")
	b.click("#record")
	b.keys("c3 pass c3")
	b.click("#open-record")
	b.sees("#record-note", "already taken")

	file := filepath.Join(b.TempDir(), "game.sgf")
	err := os.WriteFile(file, []byte("(;GM[11]SZ[4:3]PB[<b>Ann</b>];B[b2];W[swap-sides];W[c1])"), 0o600)
	if err != nil {
		b.Fatal(err)
	}
	run(b, chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.sees("#record-note", "<b>Ann</b>")
	b.sees("#status", "Black (seat 2) to move")
	b.settled()
	b.counts("#moves li", 3) // the engine has added none
	b.look("hex")
	b.play("a1")
	b.until(`!document.querySelector('#record-note').textContent`)
	b.back()
	b.counts("#moves li", 3)
	b.back()
	b.at("size=3&rules=standard&engine=2")
}

func export(b browser, _ site) {
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	if err != nil {
		b.Fatal(err)
	}
	b.open("size=3&moves=c3,pass")
	b.settled()
	b.click("#export")
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		svg, err := os.ReadFile(filepath.Join(dir, "unlur-3-move-2.svg"))
		if strings.Contains(string(svg), "for the mover") {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("no picture with values: %v\n%s", err, svg)
		}
	}
}

func contractPages(b browser, s site) {
	b.open("page=contracts&seconds=300")
	b.counts("#contract-list .tile", 26)
	b.look("contracts")
	b.click("#contract-summary tr:nth-child(3) th a")
	b.sees("#contract-range", "1 to 4 of 4")
	b.choose("[name=winner]", "black")
	b.at("stones=2&winner=black")
	b.sees("#contract-range", "Nothing matches")
	b.choose("[name=stones]", "3")
	b.at("stones=3&winner=black")
	b.counts("#contract-list .tile", get[contractTable](s, "/api/contracts?stones=3&winner=black").Total)
	b.click("#contract-list .tile")
	b.sees("#status", "White (seat 1) to move")
	b.sees("#verdict", "loss (proved)")
	b.counts("#board .black", 3)
	b.back()
	b.until(`!document.querySelector('#page-contracts').hidden`)
}

// playedContract returns the stones of a contract in a built-in atlas that has games, and Black's score in them.
func playedContract(b browser, side int) (stones, score string) {
	board := gametest.Unlur(b.T, side, game.Standard)
	rows, _ := atlas.BuiltIn(board)
	r := rows[slices.IndexFunc(rows, func(r atlas.Row) bool { return r.Games > 0 })]
	return board.FormatCells(r.Stones()), fmt.Sprintf("%.0f%%", math.Round(100*r.BlackWins))
}

func atlasPage(b browser, _ site) {
	b.open("page=atlas")
	b.counts("#atlas-list .tile", pageSize)
	b.sees("#atlas-note", "may prove lopsided in play")
	b.is(`/fair|drawn/i.test(document.querySelector('#page-atlas').textContent)`, "false")
	b.sees("#atlas-summary", "a sample of")
	// A prediction near one half has an interval as wide as games have shown it to need.
	b.is(`[...document.querySelectorAll('#atlas-list .tile:has(.estimated)')].every((tile) =>
		(([, low, high]) => high - low > 25)(tile.textContent.match(/\((\d+)%\sto\s(\d+)%\)/)))`, "true")
	b.look("atlas")
	b.choose("#atlas-filter [name=played]", "true")
	stones, score := playedContract(b, 6)
	b.sees(`#atlas-list [href$="`+stones+`"]`, "Black "+score)
	b.counts("#atlas-list .estimated", 0)
	b.choose("#atlas-filter [name=size]", "8")
	stones, score = playedContract(b, 8)
	b.sees(`#atlas-list [href$="`+stones+`"]`, "Black "+score)
	b.counts("#atlas-list .estimated", 0)
	b.choose("#atlas-filter [name=played]", "")
	rows, _ := atlas.BuiltIn(gametest.Unlur(b.T, 8, game.Standard))
	unplayed := slices.DeleteFunc(slices.Clone(rows), func(r atlas.Row) bool { return r.Games > 0 })
	even := atlas.Nearest(unplayed, 0.5, 1)[0]
	b.sees("#atlas-list", fmt.Sprintf("(%.0f%%\u00a0to\u00a0%.0f%%)", 100*even.Low, 100*even.High))
	b.look("atlas-8")
	b.open("page=atlas")
	b.until(`document.querySelector('#atlas-list [href*="size=6"]') !== null`) // Side 8's stays until then.
	b.counts("#atlas-list .tile", pageSize)
	b.choose("#atlas-filter [name=stones]", "1")
	b.sees("#atlas-range", "1 to 9 of 9")
	b.choose("#atlas-filter [name=near]", "100")
	b.at("stones=1&near=100")
	b.sees("#atlas-list .tile", "f6")
	b.click("#atlas-list .tile")
	b.sees("#status", "Contract")
	b.counts("#board .black", 1)
}

func templatePages(b browser, s site) {
	b.open("page=templates&goal=one")
	b.sees("#template-list", "b2 to bottom")
	b.look("templates")
	b.choose("[name=forces]", "corner")
	forcing := get[templateList](s, "/api/templates?goal=one&forces=corner")
	b.counts("#template-list li", forcing.Total)
	b.sees("#template-list li", "forces a corner")
	b.click("#template-list .tile")
	b.sees("#trial-guarantee", "Black can join "+forcing.Templates[0].Link.Black)
	b.counts("#trial-board .legal", len(forcing.Templates[0].Carrier))
	b.counts("#trial-board .band", 1)
	b.look("template")
	for played := 1; b.eval(`document.querySelector('#trial-board .legal')`) != "null"; played++ {
		b.click("#trial-board .legal")
		b.counts("#trial-board .white", played)
	}
	b.sees("#trial-status", "Black has made the connection")
	b.click("#trial-restart")
	b.counts("#trial-board .white", 0)
	b.eval(`document.querySelector('#trial-board .legal').focus()`)
	b.keys(kb.Enter)
	b.counts("#trial-board .white", 1)
	b.back()
	b.counts("#trial-board .white", 0)
}

func connectionLines(b browser, _ site) {
	b.open("game=hex&size=5&black=c2,b4&white=d3&to_move=white")
	b.choose("#seconds", "300")
	b.keys("l")
	b.sees("#connections", "chain A")
	b.until(`document.querySelector('#board .link') && document.querySelector('#legend .link')`)
	b.look("connections")
	b.keys("v")
	b.counts("#board .legal .label", 0)
	b.until(`document.querySelector('#board .symbol')`)
	b.look("connections-alone")
	b.keys("ll")
	b.counts("#board .link", 0)
}

func onPhone(b browser) browser {
	run(b, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	b.byTouch = true
	return b
}

func phone(b browser, _ site) {
	b = onPhone(b)
	b.open("size=3&seconds=300")
	start := b.place(cell("c3")) + b.place("#undo")
	for _, move := range []string{"c3", "pass", "b2", "c2"} {
		b.play(move)
		b.settled()
		if now := b.place(cell("c3")) + b.place("#undo"); now != start {
			b.Errorf("after %s the board or the buttons moved from %s to %s", move, start, now)
		}
	}
	b.look("phone-board")
	b.keys("v")
	b.choose("#size", "6")
	b.counts("#board.compact .cell .name", 91)
	b.look("phone-side-6")
}

func phoneLists(b browser, _ site) {
	const firstTileInSight = `document.querySelector('main:not([hidden]) .tile svg')
		?.getBoundingClientRect().bottom < innerHeight`
	b = onPhone(b)
	b.open("page=contracts&size=4")
	b.until(firstTileInSight)
	b.click("#contract-pages-below a")
	b.sees("#contract-range", "61 to 120")
	b.until(`document.querySelector('#contract-range').getBoundingClientRect().top >= 0`)
	b.open("page=templates&stone=b2&goal=either")
	b.until(firstTileInSight)
	b.look("phone-templates")
	b.click("#template-list .tile")
	b.click("#trial-board .legal")
	b.counts("#trial-board .white", 1)
	b.look("phone-template")
}
