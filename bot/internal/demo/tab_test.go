package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tab is the page in Chromium, worked with real clicks and keys.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) tab {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the page goes untested")
	}
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	must(0, chromedp.Do(ctx))(t)
	return tab{t, ctx}
}

// open shows a demo in a new tab.
func (p tab) open(t *testing.T, host, member string) tab {
	ctx, closeTab := chromedp.NewContext(p.ctx)
	t.Cleanup(closeTab)
	must(0, chromedp.Do(ctx))(t)
	opened := tab{t, ctx}
	opened.do(chromedp.EmulateViewport(1040, 888), chromedp.Navigate("http://"+host+"/#"+member))
	opened.wait("body[data-member="+member+"]", "")
	return opened
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	must(0, chromedp.Do(ctx, steps...))(p.t)
}

func evaluate[T any](p tab, function string, args ...string) T {
	p.t.Helper()
	call := fmt.Sprintf("(%s)(...%s ?? [])", function, must(json.Marshal(args))(p.t))
	return must(chromedp.Run(p.ctx, chromedp.Evaluate[T](call, chromedp.EvalAwaitPromise)))(p.t)
}

type point struct{ X, Y float64 }

// wait returns the middle of the last element that matches and has the text, once there is one.
func (p tab) wait(selector, text string) point {
	p.t.Helper()
	return evaluate[point](p, `(selector, text) => new Promise((resolve, reject) => {
		const look = () => {
			const found = [...document.querySelectorAll(selector)].findLast((node) => node.textContent.includes(text));
			if (!found) return;
			watcher.disconnect();
			found.scrollIntoView({ block: "nearest" });
			const box = found.getBoundingClientRect();
			resolve({ X: box.x + box.width / 2, Y: box.y + box.height / 2 });
		};
		const watcher = new MutationObserver(look);
		watcher.observe(document, { subtree: true, childList: true, attributes: true });
		setTimeout(() => reject(new Error("no " + selector + " says " + text + " in:\n" + log.innerText.slice(-600))), 30000);
		look();
	})`, selector, text)
}

func (p tab) click(selector, text string) {
	p.t.Helper()
	at := p.wait(selector, text)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (p tab) keys(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p tab) send(line string) {
	p.t.Helper()
	p.click("#text", "")
	p.keys(line + kb.Enter)
}

func (p tab) become(member string) {
	p.t.Helper()
	p.click("#members a", member)
	p.wait("body[data-member="+member+"]", "")
}

func (p tab) count(selector string) int {
	p.t.Helper()
	return evaluate[int](p, `(selector) => document.querySelectorAll(selector).length`, selector)
}

// look checks that the page fits a phone and a desktop, and saves both if DEMO_SCREENSHOTS names a folder.
func (p tab) look(name string) {
	p.t.Helper()
	for _, size := range [][2]int64{{320, 640}, {375, 740}, {1040, 888}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		if evaluate[bool](p, `() => [document.documentElement, scroller, suggestions, modal].some((box) => box.scrollWidth > box.clientWidth)`) {
			p.t.Errorf("%s overflows a width of %d", name, size[0])
		}
		if folder := os.Getenv("DEMO_SCREENSHOTS"); folder != "" {
			evaluate[bool](p, `async () => {
				scroller.scrollTop = log.children.length && scroller.scrollHeight;
				await Promise.all([...log.querySelectorAll("img")].slice(-4).map((picture) => picture.decode()));
				return true;
			}`)
			picture := must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p.t)
			must(0, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, size[0])), picture, 0o600))(p.t)
		}
	}
}
