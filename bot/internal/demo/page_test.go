package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestPage starts one browser for all its parts, as that is the slow step.
func TestPage(t *testing.T) {
	browser := openBrowser(t)
	for name, part := range map[string]func(p tab, host string){
		"game": playsAGameToMate, "text": keepsTextAsTextAndRepliesPrivate, "markup": rendersMarkup,
		"options": fillsEveryKindOfOption, "parts": rendersEveryPartOfAMessage, "puzzle": solvesAPuzzle,
		"onlooker": leavesAnOnlookerWhereTheyAre, "show": showsTheBoardOfAMessage, "narrow": fitsANarrowPhone, "full": fitsAFullMessageAndALongFormOnAPhone,
	} {
		t.Run(name, func(t *testing.T) {
			host := start(t)
			part(browser.open(t, host, "Fox"), host)
		})
	}
}

func playsAGameToMate(p tab, _ string) {
	p.look("welcome")
	p.click("#ideas button", "Challenge Owl")
	p.keys(" col")
	p.wait("#suggestions [aria-selected=true]", "color:")
	p.keys(kb.Enter + "wh")
	p.wait("#suggestions [aria-selected=true]", "hite")
	p.keys(kb.Enter)
	p.wait("#suggestions", "time:")
	p.look("options")
	p.keys(kb.Enter)
	p.wait("#members a:has(.badge)", "Owl")
	p.look("challenge")
	p.click("#nudge a", "Switch to Owl")
	p.wait("body[data-member=Owl]", "")
	p.click(".message button", "Accept")
	p.wait("#title", "Fox vs Owl")
	p.wait(".message", "your move as White")

	for _, turn := range [][3]string{
		{"Fox", "e4", "1. e4"}, {"Owl", "e5", "1... e5"}, {"Fox", "bishop to c4", "2. Bc4"}, {"Owl", "Nc6", "2... Nc6"},
		{"Fox", "Qh5", "3. Qh5"}, {"Owl", "f5", ""}, {"Owl", "knight to f6", "3... Nf6"},
	} {
		p.become(turn[0])
		p.send(turn[1])
		if turn[2] == "" {
			p.wait(".message:has(a.context)", "pinned")
			p.look("refusal")
		} else {
			p.wait(".text strong", turn[2])
		}
	}
	p.become("Fox")
	p.look("game")
	p.click("#skip", "")
	p.wait(".message:last-child time[data-live]", "in 2 days")

	p.click("#channels a", "lounge")
	p.wait("#title", "lounge")
	p.send("/games")
	p.wait(".private", "vs Owl")
	p.click(".private a", "open")
	p.wait("#title", "Fox vs Owl")
	p.click(".message button", "Move")
	p.click(".private button", "♕ h5")
	p.wait(".private button", "Qxf7")
	p.look("targets")
	p.click(".private button", "Dismiss")
	p.wait("#log:not(:has(.private))", "")

	p.click("#text", "")
	p.keys("/move Qxf")
	p.wait("#suggestions [role=option]:only-child", "Qxf7")
	p.keys(kb.Tab + kb.Enter)
	p.wait(".message:has(.picture img[alt*=queen])", "Fox wins")
	p.click(".message button", "PGN")
	p.wait("a[download$='.pgn']", "Download")
	p.look("mate")
}

func showsTheBoardOfAMessage(p tab, _ string) {
	p.send("I played 1. d4 f5 today")
	p.wait(".text", "today")
	p.click(".more", "")
	p.wait("#actions[open]", "Reply")
	p.look("actions")
	p.keys(kb.Enter)
	p.wait(".private", "Dutch Defense")
	p.wait(".context", "Fox used Show board")

	file := filepath.Join(p.t.TempDir(), "club.pgn")
	must(0, os.WriteFile(file, []byte("1. e4 e6 *"), 0o600))(p.t)
	evaluate[bool](p, `() => { upload.click = () => {}; return true; }`)
	p.click("#attach", "")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{file}))
	p.wait("#attached", "club.pgn")
	p.send("")
	p.wait(".message .file", "club.pgn")
	evaluate[bool](p, `() => log.lastChild.dispatchEvent(new MouseEvent("contextmenu"))`)
	p.click("#actions button", "Show board")
	p.wait(".private", "French Defense")

	// The page may still be scrolling to the new board, so a click by position could miss.
	evaluate[bool](p, `() => { log.querySelector(".message:not(.private) .more").click(); return true; }`)
	p.click("#actions[open] button", "Reply")
	p.wait("#replying", "Replying to Fox")
}

func leavesAnOnlookerWhereTheyAre(fox tab, host string) {
	fox.send("/challenge")
	fox.wait(".message button", "Accept")
	bear := fox.open(fox.t, host, "Bear")
	bear.send("good luck")
	bear.wait(".text", "good luck")
	owl := fox.open(fox.t, host, "Owl")
	owl.click(".message button", "Accept")
	owl.wait("#title", " vs ")
	fox.wait("#title", " vs ")
	bear.wait("#channels a.thread", " vs ")
	if title := evaluate[string](bear, `() => title.textContent`); strings.Contains(title, " vs ") {
		bear.t.Errorf("Bear was taken to %s", title)
	}
}

func fitsANarrowPhone(p tab, _ string) {
	p.become("Bear")
	p.send("/rules")
	p.click(".private button", "Next")
	p.wait(".private .byline", "edited")
	for _, step := range [][2]string{{"/settings", "select"}, {"/puzzle next", ".picture"}, {"/tournament create name:Cup", ".text"}} {
		shown := p.count(".message")
		p.send(step[0])
		p.wait(fmt.Sprintf("#log > :nth-child(n+%d of .message) %s", shown+1, step[1]), "")
	}
	p.look("commands")
	p.do(chromedp.Focus(chromedp.CSS("#log > :nth-child(2) select")))
	p.keys(kb.ArrowDown)
	p.wait("#log > :nth-child(2) .byline", "edited")

	long := strings.Repeat("W", 60)
	p.send("/tournament create name:" + long)
	p.wait(".text strong", long)
	p.keys("/tournament start tournament:W")
	p.wait("#suggestions div", long)
	p.look("long-suggestion")
	evaluate[bool](p, `() => { text.value = ""; return true; }`)
	p.keys("/" + long + kb.Enter)
	p.wait("#problem", long)
	p.look("long-problem")
}

func solvesAPuzzle(p tab, _ string) {
	file := filepath.Join(p.t.TempDir(), "club.epd")
	must(0, os.WriteFile(file, []byte(`6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Re8#; id "mate";`), 0o600))(p.t)
	p.wait("#ideas", "Solve a puzzle")
	p.send("/admin daily")
	p.wait("#problem", "Fox has no command /admin")
	evaluate[bool](p, `() => { text.value = ""; upload.click = () => {}; return true; }`)

	p.become("Bear")
	p.send("/puzzle import")
	p.click("#suggestions div", "Choose a file")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{file}))
	p.wait("#hint", "/puzzle import")
	p.keys(kb.Enter)
	p.wait(".private", "Imported 1 puzzle")
	p.click("#ideas button", "daily puzzle")
	p.keys(kb.Enter)
	p.wait(".private .mention", "#puzzles")

	p.become("Fox")
	p.send("/puzzle next id:mate")
	p.click(".private button", "Solve")
	p.wait("dialog[open]", "White to move")
	p.keys("rook to e8")
	p.look("modal")
	p.keys(kb.Enter)
	p.wait(".private", "You solved it")
	p.wait("dialog:not([open])", "")
	p.look("solved")

	p.click("#skip", "")
	p.click("#channels a.unread", "puzzles")
	p.wait(".message:not(.private) button", "Solve")
	p.look("daily")
}

func keepsTextAsTextAndRepliesPrivate(fox tab, host string) {
	fox.send("/help")
	fox.wait(".private:has(.embed)", "Only you can see this")
	fox.look("help")
	const typed = `<img src=x onerror=alert(1)><b>**a**</b> [b](https://a.example) ||c||`
	fox.send(typed)
	fox.wait(".text", typed)

	owl := fox.open(fox.t, host, "Owl")
	owl.wait(".text", typed)
	if n := owl.count(".text p *"); n != 0 {
		owl.t.Errorf("typed text made %d elements", n)
	}
	if n := owl.count(".message"); n != 1 {
		owl.t.Errorf("Owl sees %d messages, want only the public one", n)
	}
	owl.send("/dance")
	owl.wait("#problem", "no command /dance")
	if line := evaluate[string](owl, `() => text.value`); line != "/dance" {
		owl.t.Errorf("a refused line became %q", line)
	}
}

func rendersMarkup(p tab, _ string) {
	reds := evaluate[string](p, `async () => (await import("/state.js")).club.roles[0].id`)
	for source, want := range map[string]string{
		"**a** *b* _c_ __d__ ~~e~~ `*f*` on_time_out": "<p><strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s> <code>*f*</code> on_time_out</p>",
		"***a***":                                   "<p><strong><em>a</em></strong></p>",
		`**a\*\* \<@1\> \[b\](https\://c) \\**`:     `<p><strong>a** &lt;@1&gt; [b](https://c) \</strong></p>`,
		"<b>a</b> [b](javascript:c)":                "<p>&lt;b&gt;a&lt;/b&gt; [b](javascript:c)</p>",
		"a\nb\n-# c\n> d\n> e\n## f":                `<p>a` + "\n" + `b</p><p class="small">c</p><blockquote><p>d` + "\n" + `e</p></blockquote><h4>f</h4>`,
		"- a\n- b\n3. c":                            `<ul><li>a</li><li>b</li></ul><ol start="3"><li>c</li></ol>`,
		"a\n```pgn\n**b**\n```\nc":                  "<p>a</p><pre>**b**</pre><p>c</p>",
		"``` a":                                     "<p>``` a</p>",
		"<@&" + reds + "> <#5>":                     `<p><span class="mention">@Reds</span> <span class="mention">#unknown</span></p>`,
		"[a](<https://discord.com/channels/1/2/3>)": `<p><a href="#Fox/2/3">a</a></p>`,
		"||a||": `<p><button class="spoiler" type="button" aria-label="Spoiler: press to reveal"><span inert="">a</span></button></p>`,
	} {
		got := evaluate[[]string](p, `async (source) => (await import("/markdown.js")).markdown(source).map((node) => node.outerHTML)`, source)
		if strings.Join(got, "") != want {
			p.t.Errorf("%q:\n got %s\nwant %s", source, strings.Join(got, ""), want)
		}
	}
}
