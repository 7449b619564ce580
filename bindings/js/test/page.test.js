// The board, in Chromium. SCREENSHOTS names a folder for a picture of each test's last state.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "./browser.js";

const ADDRESS = new URL("../dist/board/index.html", import.meta.url).href;
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser?.close());

/** A test of the page at `hash`. It also fails on a script's error, or a request for anything else. */
function onPage(name, hash, steps, device = { viewport: { width: 1100, height: 790 } }) {
  test(name, async () => {
    const [page, faults] = [await browser.newPage(device), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    page.setDefaultTimeout(20_000);
    await page.goto(`${ADDRESS}#${hash}`);
    const at = (source) => page.locator(`[data-source="${source}"]`);
    await steps({
      page,
      at,
      text: (id) => page.locator(`#${id}`).innerText(),
      marked: (kind) =>
        page.$$eval(`.square.${kind}`, (all) => all.map((it) => it.dataset.source).sort()),
      press: async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      },
      type: async (move) => {
        await page.fill("#move", move);
        await page.press("#move", "Enter");
      },
      load: async (text) => {
        await page.fill("#text", text);
        await page.getByRole("button", { name: "Load" }).click();
      },
      copied: async (kind) => {
        await page.click(`#copy-${kind}`);
        return page.inputValue("#text");
      },
    });
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: `${process.env.SCREENSHOTS}/${name.split(/\W/).slice(0, 3).join("-")}.png`,
        fullPage: !!device.isMobile,
      });
    await page.close();
    assert.deepEqual(faults, []);
  });
}

onPage(
  "moves are dragged, clicked and typed, and a reload keeps them",
  "",
  async ({ page, at, text, marked, type }) => {
    await at("f2").dragTo(at("f3"));
    await at("e7").click();
    assert.deepEqual(await marked("target"), ["e5", "e6"]);
    await at("e5").click();
    await type("g4");
    await type("d8h4");
    await page.reload();
    assert.equal(await text("moves"), "1. f3 e5 2. g4 Qh4#");
    assert.deepEqual(
      [await text("status"), await marked("check")],
      ["Black wins by checkmate", ["e1"]],
    );
  },
);

onPage(
  "an illegal move is explained and blamed",
  "fen=4r1k1/8/8/8/8/8/4R3/4K3+w+-+-+0+1",
  async ({ at, text, marked }) => {
    await at("e2").dragTo(at("a2"));
    assert.match(await text("status"), /^the rook on e2 is pinned/);
    assert.deepEqual(await marked("blamed"), ["e1", "e2", "e8"]);
  },
);

onPage(
  "a promotion is chosen, and a pocket dropped from",
  "",
  async ({ page, at, load, copied, marked }) => {
    await page.selectOption("#variant", "crazyhouse");
    await load("r3k3/1P6/8/8/8/8/8/4K3[Pnnq] w - - 0 1");
    await at("b7").dragTo(at("a8"));
    await page.getByRole("button", { name: "knight", exact: true }).click();
    await at("N@").dragTo(at("d6"));
    await at("P@").click();
    assert.equal((await marked("target")).length, 47);
    await at("d7").click();
    assert.match(await copied("fen"), /^N~3k3\/3P4\/3n4\/8\/8\/8\/8\/4K3\[R(nq|qn)\] b/);
  },
);

onPage(
  "a Chess960 start castles onto its rook, and is in the link",
  "",
  async ({ page, at, text, copied }) => {
    await page.fill("#shuffle", "3");
    await page.press("#shuffle", "Enter");
    await at("f1").click();
    await at("g1").click();
    await page.reload();
    assert.equal(await text("moves"), "1. O-O");
    assert.match(await copied("fen"), /\/BQNNRRKB b ge /);
  },
);

const PGN = `[White "<img src=x onerror=alert(1)>"]\n[Black "B"]\n
1. e4 {<b>best</b>} (1. d4 d5) 1... c5 2. Nf3 *\n\n[Variant "Atomic"]\n\n1. Nf3 *\n\n1. Ke2 *`;

onPage(
  "pasted games are stepped through, as text",
  "",
  async ({ page, text, load, press, copied }) => {
    await load(PGN);
    const current = () => page.locator("#moves [aria-current]").innerText();
    await press("ArrowRight", "ArrowDown", "ArrowRight");
    assert.equal(await current(), "d5");
    await press("ArrowLeft", "ArrowUp", "End");
    assert.equal(await current(), "2. Nf3");
    assert.match(await text("players"), /^<img src=x/);
    assert.match(await text("moves"), /<b>best<\/b>/);
    assert.equal(await page.locator("main img, main b").count(), 0);
    assert.match(await text("text-note"), /^1 left out.*line 10, game 3/);
    assert.match(await copied("pgn"), /\(1\. d4 d5\) 1\.\.\. c5/);
    await page.selectOption("#games", { index: 1 });
    assert.equal(await page.inputValue("#variant"), "atomic");
    await load("8/8/8/8/8/8/8 w - - 0 1");
    assert.match(await text("text-note"), /exactly 8 ranks/);
  },
);

onPage("a damaged address says so", "moves=e2e5", async ({ text }) => {
  assert.match(await text("status"), /^This address holds no position: a pawn cannot go/);
});

onPage("perft counts, descends and stops", "", async ({ page, text, type }) => {
  await page.click("#count");
  await page.getByText("4,865,609 nodes at depth 5").waitFor();
  await page.locator("#shares").getByRole("button", { name: "e4", exact: true }).click();
  await page.getByText("405,385 nodes at depth 4").waitFor();
  await page.fill("#depth", "12");
  await page.click("#count");
  assert.ok(await page.isVisible("#progress"));
  await page.click("#stop");
  assert.match(await text("total"), /^Stopped/);
  await page.click("#count");
  await type("e5");
  assert.deepEqual([await text("total"), await page.isDisabled("#stop")], ["", true]);
});

onPage(
  "the keyboard alone plays and promotes",
  "fen=4k3/8/8/8/8/8/4p3/K7+b+-+-+0+1",
  async ({ text, press }) => {
    await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter", "ArrowDown", "Enter", "Tab", "Enter");
    assert.match(await text("moves"), /^1… e1=[RBN]/);
  },
);

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

onPage(
  "a phone fits it, and taps play",
  "variant=crazyhouse&moves=e2e4+d7d5+e4d5+d8d5",
  async ({ page, at, text }) => {
    await at("P@").tap();
    await at("e4").tap();
    await at("d5").tap();
    assert.match(await text("moves"), /3\. P?@e4$/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);

const OPERA = `[Event "Paris, 1858"]\n[White "Morphy"]\n[Black "Duke of Brunswick and Count Isouard"]\n
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 (4... dxe5 5. Qxd8+ Kxd8 6. Nxe5) 5. Qxf3 dxe5 6. Bc4 Nf6
7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5! cxb5 11. Bxb5+ Nbd7 12. O-O-O {The knight is pinned.} 1-0`;

onPage("everything at once", "", async ({ page, load, press, type, marked }) => {
  await load(OPERA);
  await press("End");
  await page.click("#count");
  await page.getByText("nodes at depth 5").waitFor();
  await type("Nd7c5");
  assert.deepEqual(await marked("blamed"), ["b5", "d7", "e8"]);
});
