"""Real Chromium, and what a person can see in it."""

import re
import shutil
from contextlib import contextmanager

from rigs import program, until

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # This replaces Playwright's own list, so it repeats those that reach out to the network. The
    # WebUI ones draw toolbars that nobody sees, at a third of the cost of each window.
    "--disable-features=MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch,LensOverlay,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,"
    "DestroyProfileOnBrowserClose,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
]
# The page gives up on a server that is silent for five seconds, as one on a busy machine can be.
PATIENT = "{ const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms >= 5000 ? 60000 : ms) }"
# The page's waits against stray taps. A test can hold them however slow it is, or end them at once.
TAP_CLOCK = """{
    const wait = setTimeout, cancel = clearTimeout, due = new Map();
    const end = (id) => { const f = due.get(id); due.delete(id); f?.(); };
    let held = false;
    setTimeout = (f, ms) => {
        if (ms !== 500 && ms !== 1500) return wait(f, ms);
        const id = wait(() => held || end(id), ms);
        due.set(id, Object.assign(() => f(), { ms }));
        return id;
    };
    clearTimeout = (id) => { due.delete(id); cancel(id); };
    window.holdTime = () => { held = true; };
    window.passTime = async (most) => {
        for (const _ of ["the waits", "those that their redrawing starts"]) {
            for (const [id, { ms }] of [...due]) if (ms <= most) end(id);
            await null;
        }
    };
}"""
# A server may stop while the icon is on its way. Chromium's code depends on how far that had come.
SERVER_GONE = re.compile("WebSocket|Failed to load resource: net::ERR_")
SHOWS = """([selector, text]) =>
    [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(text))"""
OUT_OF_SIGHT = """(selectors) => selectors.flatMap((selector) => {
    const all = [...document.querySelectorAll(selector)];
    if (!all.length) return `${selector} is missing`;
    return all.flatMap((one) => {
        const name = `${selector} (${one.textContent})`, box = one.getBoundingClientRect();
        if (!box.width || !box.height) return `${name} is hidden`;
        const { width, height } = visualViewport, text = new Range();
        const frames = [new DOMRect(0, 0, width, height)];
        for (let outer = one; outer !== document.body; outer = outer.parentElement) {
            if (getComputedStyle(outer).overflow !== "visible")
                frames.push(outer.getBoundingClientRect());
        }
        text.selectNodeContents(one);
        const parts = one.children.length ? [box] : [box, ...text.getClientRects()];
        const inside = (part) => frames.every((frame) =>
            part.left >= frame.left - 1 && part.right <= frame.right + 1 &&
            part.top >= frame.top - 1 && part.bottom <= frame.bottom + 1);
        return parts.every(inside) ? [] : `${name} is cut off`;
    });
})"""


@contextmanager
def chromium():
    path = shutil.which(program("chromium"))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


def see(page, selector, text=""):
    """Playwright's own waits back off between tries, and cost several times as much."""
    until(lambda: page.evaluate(SHOWS, [selector, text]) or page.wait_for_timeout(20))


def in_sight(page, *selectors):
    """Each match, with its text, lies whole inside the viewport and inside all that clips it."""
    faults = page.evaluate(OUT_OF_SIGHT, selectors)
    assert not faults, faults
