// What the tests of the page share.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());

/**
 * Defines a test that uses a page. It fails if the page logs, throws, opens a dialog or asks for anything.
 * @param {string} name
 * @param {string} url
 * @param {(page: Page) => Promise<void>} use
 */
export function onPage(name, url, use) {
  test(name, async (t) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
    t.after(() => page.close());
    /** @type {string[]} */
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
    page.on("dialog", (dialog) => dialog.dismiss().then(() => complaints.push(`dialog: ${dialog.message()}`)));
    page.on("request", (request) => request.url() === url.split("#")[0] || complaints.push(`request: ${request.url()}`));
    await page.goto(url);
    await use(page);
    assert.deepEqual(complaints, []);
  });
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) => page.locator(selector).allTextContents();

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
