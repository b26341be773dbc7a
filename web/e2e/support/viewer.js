// One person at the page. Every `sees` waits until it is true, and fails the test if it never is.

const PATIENCE_MS = 30_000;
/** A room has each move in words as well, after what is seen. */
const WRITTEN_MOVES = "#moves li > :first-child";

export class Viewer {
  /** What the console complained of, and uncaught exceptions. */
  errors = [];
  /** Every request that the page has sent over its socket. */
  sent = [];

  static async open(browser, address, device = {}, ready = "#guide[data-tone]") {
    const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...device });
    const viewer = new Viewer(page);
    await page.goto(address);
    await page.locator(ready).waitFor();
    return viewer;
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(message.text());
    });
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => this.sent.push(JSON.parse(payload)));
    });
  }

  /** The browser itself reports each attempt that found nobody listening. */
  forgiveLostLink() {
    this.errors = this.errors.filter((error) => !error.startsWith("WebSocket connection"));
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  slot(letter) {
    return this.page.locator(`[data-slot="${letter}"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A move of the score sheet. */
  entry(san) {
    return this.page.locator("#moves").getByText(san, { exact: true });
  }

  /** Takes the name of a square, or any locator. */
  async middleOf(spot) {
    const box = await (typeof spot === "string" ? this.square(spot) : spot).boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Lifts a piece and carries it, without letting go. */
  async carry(from, to) {
    const [start, end] = [await this.middleOf(from), await this.middleOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
  }

  async drag(from, to) {
    await this.carry(from, to);
    await this.page.mouse.up();
  }

  /** Drags moves such as "e2e4", each once the one before has been written down. */
  async play(...moves) {
    for (const move of moves) {
      const written = (await this.moves()).length;
      await this.drag(move.slice(0, 2), move.slice(2));
      await this.page.locator("#moves li").nth(written).waitFor();
    }
  }

  /** Has the program's hand arrange the pieces for the game. */
  async setUp(label = "Set up for me") {
    await this.button(label).click();
    await this.seesTone("play");
  }

  /** Presses a button wherever it is, opening the menu if it has to. */
  async choose(name) {
    const actions = this.page.locator("#prompt-actions, #game-actions");
    const button = actions.getByRole("button", { name, exact: true, includeHidden: true });
    await button.waitFor({ state: "attached" });
    if (!(await button.isVisible())) await this.page.getByText("More", { exact: true }).click();
    await button.click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Enters a line in the command box. */
  async type(line) {
    await this.page.locator("#line").fill(line);
    await this.press("Enter");
  }

  /** Enters a line of chat. */
  async write(text) {
    await this.page.locator("#chat-box").fill(text);
    await this.press("Enter");
  }

  /** What stands where, by the squares' names for a screen reader. */
  async position() {
    const names = await this.page
      .locator(".square.occupied")
      .evaluateAll((squares) => squares.map(({ ariaLabel }) => ariaLabel));
    return names.map((name) => name.split(", ", 2).join(" ")).sort();
  }

  moves() {
    return this.page.locator(WRITTEN_MOVES).allTextContents();
  }

  /** Follows a download link, and gives the file's text. */
  async download(link) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), link.click()]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  /** The words are part of the square's accessible name. */
  seesOn(square, words) {
    return this.square(square).and(this.page.getByLabel(words)).waitFor();
  }

  seesText(selector, hasText) {
    return this.page.locator(selector, { hasText }).waitFor();
  }

  seesTone(tone) {
    return this.page.locator(`#guide[data-tone="${tone}"]`).waitFor();
  }

  seesMoves(...moves) {
    const isWritten = ([selector, expected]) => {
      const written = [...document.querySelectorAll(selector)].map((move) => move.textContent);
      return written.join(" ") === expected;
    };
    return this.page.waitForFunction(isWritten, [WRITTEN_MOVES, moves.join(" ")]);
  }

  seesStatus(status) {
    return this.page.locator("#status").getByText(status, { exact: true }).waitFor();
  }

  /** The piece is drawn in the middle of the square, and not only named as being there. */
  async seesDrawnOn(square) {
    await this.page.waitForFunction(
      (middle) => {
        return [...document.querySelectorAll(".piece")].some((piece) => {
          const { x, y, width } = piece.getBoundingClientRect();
          return Math.hypot(x + width / 2 - middle.x, y + width / 2 - middle.y) < width / 20;
        });
      },
      await this.middleOf(square),
    );
  }

  /** Animation frames can miss a short grip, so this watches every change. */
  seesGrip() {
    return this.page.locator("#gantry").evaluate((gantry, patienceMs) => {
      return new Promise((resolve, reject) => {
        setTimeout(reject, patienceMs, new Error("The magnet never gripped."));
        const look = () => gantry.classList.contains("grips") && resolve();
        new MutationObserver(look).observe(gantry, { attributes: true });
      });
    }, PATIENCE_MS);
  }

  seesGlow(square) {
    return this.page.waitForFunction((name) => {
      return Number(document.querySelector(`[data-square="${name}"] .glow`).style.opacity) > 0;
    }, square);
  }
}
