package serve

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save screenshots of the browser tests in this folder")

// patience is how long a test waits for what must happen. It is no target for speed.
const patience = 2 * time.Minute

// A browser is one tab of headless Chromium, on the explorer at url.
type browser struct {
	*testing.T
	ctx context.Context
	url string
	// byTouch makes click use a finger.
	byTouch bool
}

func findChromium(t *testing.T) string {
	t.Helper()
	if path := os.Getenv("UNLUR_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium or Chrome is on PATH, and UNLUR_CHROMIUM names none")
	return ""
}

// expectedFailure matches what the browser logs of a refused request, and of a server that a test has stopped.
var expectedFailure = regexp.MustCompile(`status of (400|503)|net::ERR_(CONNECTION|INCOMPLETE|EMPTY|SOCKET)`)

// startBrowser fails the test if the page throws, breaks its content policy, or lacks a file.
func startBrowser(t *testing.T, url string) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err != nil {
				return
			}
			if text := fmt.Sprint(m); !expectedFailure.MatchString(text) {
				t.Errorf("in the console: %s", text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-read
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return browser{T: t, ctx: ctx, url: url}
}

func run[T any](b browser, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.Fatal(err)
	}
	return result
}

// load loads the page afresh, with the given text after the #.
func (b browser) load(hash string) {
	b.Helper()
	run(b, chromedp.Navigate("about:blank"))
	run(b, chromedp.Navigate(b.url+"/#"+hash))
	b.until(`document.querySelector('main:not([hidden])')`)
}

// open follows a link within the page, which costs far less than loading it.
// It goes by way of the rules, so that what shows afterwards is new.
func (b browser) open(hash string) {
	b.Helper()
	b.eval(`location.hash = 'page=rules'`)
	b.until(`!document.querySelector('#page-rules').hidden`)
	b.eval(fmt.Sprintf(`location.hash = %q`, hash))
	b.until(`document.querySelector('#page-rules').hidden && document.querySelector('main:not([hidden])')`)
}

// until waits for a condition. chromedp.Poll is of no use here: just after a load, it may ask the page that has gone.
func (b browser) until(condition string) {
	b.Helper()
	deadline := time.Now().Add(patience)
	for b.eval("Boolean("+condition+")") != "true" {
		if time.Now().After(deadline) {
			b.Fatalf("waiting for %s\nThe page reads:\n%s", condition, b.eval("document.body.innerText"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b browser) eval(expression string) string {
	b.Helper()
	return run(b, chromedp.Evaluate[string]("String("+expression+")"))
}

// sees waits until an element's text holds want.
func (b browser) sees(selector, want string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes(%q)`, selector, want))
}

func (b browser) counts(selector string, want int) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelectorAll(%q).length === %d`, selector, want))
}

// click aims the mouse or a finger at where the element is, since the page may redraw it at any time.
func (b browser) click(selector string) {
	b.Helper()
	b.clickAt(b.aim(selector))
}

// doubleClick calls between after the first of its two clicks.
func (b browser) doubleClick(selector string, between func()) {
	b.Helper()
	x, y := b.aim(selector)
	b.clickAt(x, y)
	between()
	run(b, chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// aim brings an element into sight, and returns its middle.
func (b browser) aim(selector string) (x, y float64) {
	b.Helper()
	// A hidden page keeps its old elements.
	b.until(fmt.Sprintf(`document.querySelector(%q)?.getClientRects().length`, selector))
	at := run(b, chromedp.Evaluate[[2]float64](fmt.Sprintf(`(() => {
		const element = document.querySelector(%q);
		element.scrollIntoView({block: 'nearest'});
		const box = element.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector)))
	return at[0], at[1]
}

func (b browser) clickAt(x, y float64) {
	b.Helper()
	if b.byTouch {
		run(b, chromedp.TapXY(x, y))
	} else {
		run(b, chromedp.MouseClickXY(x, y))
	}
}

// place returns where an element lies on the page, and its size.
func (b browser) place(selector string) string {
	b.Helper()
	return b.eval(fmt.Sprintf(`(({x, y, width, height}) => [x, y + scrollY, width, height].map(Math.round))(
		document.querySelector(%q).getBoundingClientRect())`, selector))
}

// at waits until the address ends as given.
func (b browser) at(end string) {
	b.Helper()
	b.until(fmt.Sprintf(`location.hash.endsWith(%q)`, end))
}

// idle waits until the board has done all that it was told, and fails if the engine is thinking then.
func (b browser) idle() {
	b.Helper()
	b.eval(`window.idle = false, import('./game.js').then(({change}) => change(() => {})).then(() => { idle = true; })`)
	b.until(`idle`)
	b.is(`document.querySelector('#hint').textContent.includes('thinking')`, "false")
}

func (b browser) is(expression, want string) {
	b.Helper()
	if got := b.eval(expression); got != want {
		b.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) reload() {
	b.Helper()
	run(b, chromedp.Reload())
	b.until(`document.querySelector('main:not([hidden])')`)
}

func (b browser) back() {
	b.Helper()
	b.eval("history.back()")
}

func (b browser) focused(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.activeElement.matches(%q)`, selector))
}

// tab presses Tab on one element, and waits for the focus to reach another.
func (b browser) tab(from, to string) {
	b.Helper()
	b.eval(fmt.Sprintf(`document.querySelector(%q).focus()`, from))
	b.keys(kb.Tab)
	b.focused(to)
}

func cell(name string) string { return fmt.Sprintf(`#board [data-key="%s"]`, name) }

// play clicks on cells, or on the pass, and waits for each move to show.
func (b browser) play(moves ...string) {
	b.Helper()
	for _, move := range moves {
		if move == "pass" {
			b.click("#pass")
		} else {
			b.click(cell(move))
		}
		b.sees("#moves", " "+move)
	}
}

func (b browser) choose(selector, value string) {
	b.Helper()
	b.eval(fmt.Sprintf(
		`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event('change', {bubbles: true}))`,
		selector, value))
}

func (b browser) keys(keys string) {
	b.Helper()
	run(b, chromedp.KeyEvent(keys))
}

// look checks that the page is no wider than the window and that no sentence is cut off.
// It saves a screenshot if they are wanted.
func (b browser) look(name string) {
	b.Helper()
	if over := b.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"); over != "0" {
		b.Errorf("%s: the page is %s pixels wider than the window", name, over)
	}
	b.is(`[...document.querySelectorAll('main:not([hidden]) :is(h2, p)')]
		.filter((text) => [text, text.parentElement].some(
		(box) => getComputedStyle(box).overflow !== 'visible' &&
			box.scrollHeight + box.scrollWidth > box.clientHeight + box.clientWidth,
	)).map((text) => text.textContent)`, "")
	if *screenshots == "" {
		return
	}
	err := os.WriteFile(filepath.Join(*screenshots, name+".png"), run(b, chromedp.FullScreenshot(100)), 0o600)
	if err != nil {
		b.Fatal(err)
	}
}
