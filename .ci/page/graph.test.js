// The view of the whole graph, on a root that is too large for the window.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ask, pageOf, rootOf } from "./browser.js";
import { onPage, press, texts } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const waitsRoot = join(import.meta.dirname, "waits");
const waits = pageOf(waitsRoot);

/** @type {(count: number, block: (i: number) => string) => string} */
const repeated = (count, block) => Array.from({ length: count }, (_, i) => block(i)).join("\n");

// A chain of 30 blocks, of which the 15th also has a neighbour at each end, and 16 races.
const large = pageOf(rootOf({ "main.tf": `
resource "terraform_data" "link_0" {}
${repeated(29, (i) => `
locals { after_${i} = terraform_data.link_${i}.id }
resource "terraform_data" "link_${i + 1}" {
  input = [local.after_${i}, ${{ 14: "local.after_0", 28: "local.after_15" }[i] ?? "0"}]
}`)}
${repeated(16, (i) => `
resource "google_pubsub_topic" "t${i}" { name = "topic-${i}" }
resource "google_pubsub_subscription" "s${i}" { topic = "topic-${i}" }`)}` }));

/** @type {(page: Page, address: string) => Promise<void>} */
async function find(page, address) {
  await page.getByRole("combobox").fill(address);
  await press(page, "Enter");
}

/** @type {(page: Page, title: string) => Promise<string[]>} */
async function listed(page, title) {
  const section = page.locator("#inspector section", { has: page.getByRole("heading", { name: title }) });
  return (await section.locator(".edge > code").allTextContents()).sort();
}

/** @param {Locator} locator */
async function boundsOf(locator) {
  const bounds = await locator.boundingBox();
  assert.ok(bounds);
  return bounds;
}

/** @type {(page: Page, inner: Locator, outer?: string) => Promise<boolean>} */
async function isInSight(page, inner, outer = "#canvas") {
  const [a, b] = [await boundsOf(inner), await boundsOf(page.locator(outer))];
  return a.x >= b.x - 1 && a.y >= b.y - 1 && a.x + a.width <= b.x + b.width + 1 && a.y + a.height <= b.y + b.height + 1;
}

/** @param {Page} page */
async function assertLegible(page) {
  const pixels = await page.locator("#world").evaluate((world) => 13 * Number(world.getAttribute("transform")?.match(/scale\((.*)\)/)?.[1]));
  assert.ok(pixels > 8, `names are ${pixels} px high`);
}

onPage("names the waits that pass through a block's module", waits, async (page) => {
  await find(page, "aws_s3_bucket.inner");
  assert.deepEqual(await listed(page, "Waits for"), ["aws_iam_role.first", "provider.aws"]);
  assert.deepEqual(await listed(page, "Is waited for by"), ["aws_sns_topic.last"]);
  assert.deepEqual(await texts(page, "#inspector .through"), ["through module.app", "through module.app"]);
  assert.deepEqual(await texts(page, "#inspector .excerpt code"), ["depends_on = [aws_iam_role.first]", "depends_on = [module.app]"]);
  assert.deepEqual((await texts(page, ".box.near:not(.selected) .title")).sort(), ["aws_iam_role.first", "aws_sns_topic.last"]);
});

onPage("agrees with `why` on what each block waits for", waits, async (page) => {
  /** @type {{address: string, kind: string}[]} */
  const nodes = ask(waitsRoot, "graph").nodes;
  const blocks = nodes.filter(({ kind }) => kind === "resource").map(({ address }) => address);
  for (const block of blocks) await find(page, block);
  await page.getByRole("checkbox").uncheck();
  /** @type {(address: string) => string[]} An open module stands for all that is in it. */
  const blocksOf = (address) => blocks.filter((block) => block === address || block.startsWith(`${address}.`));
  /** @type {Map<string, string[]>[]} */
  const [awaited, waiting] = [new Map(), new Map()];
  for (const block of blocks) {
    await find(page, block);
    awaited.set(block, (await listed(page, "Waits for")).flatMap(blocksOf));
    waiting.set(block, (await listed(page, "Is waited for by")).flatMap(blocksOf));
  }
  /** @type {(neighbours: Map<string, string[]>, from: string, to: string) => boolean} */
  const leads = (neighbours, from, to) => Boolean(neighbours.get(from)?.some((next) => next === to || leads(neighbours, next, to)));
  let ordered = 0;
  for (const [i, a] of blocks.entries()) {
    for (const b of blocks.slice(0, i)) {
      const { relation } = ask(waitsRoot, "why", a, b);
      const want = [relation === "waits", relation === "awaited"];
      assert.deepEqual([leads(awaited, a, b), leads(awaited, b, a)], want, `"Waits for" of ${a} and ${b}`);
      assert.deepEqual([leads(waiting, b, a), leads(waiting, a, b)], want, `"Is waited for by" of ${a} and ${b}`);
      ordered += Number(relation !== "unordered");
    }
  }
  assert.equal(ordered, 10);
});

onPage("lists the drawn neighbours first, and frames them with the selection", large, async (page) => {
  await find(page, "terraform_data.link_15");
  assert.deepEqual(await texts(page, "#inspector section:nth-of-type(-n+2) .edge > code"), [14, 0, 16, 29].map((i) => `terraform_data.link_${i}`));
  assert.deepEqual(await listed(page, "Hidden values that it reads"), ["local.after_0", "local.after_14"]);
  for (const i of [0, 14, 15, 16, 29]) {
    assert.ok(await isInSight(page, page.getByRole("button", { name: new RegExp(`^terraform_data.link_${i}, `) }).last()), `link_${i}`);
  }
  await assertLegible(page);
  await page.getByRole("button", { name: "terraform_data.link_29, out of sight" }).click();
  assert.deepEqual(await texts(page, ".selected .title"), ["terraform_data.link_29"]);
  assert.ok(await isInSight(page, page.locator(".selected")));
});

onPage("stays legible and keeps its place on opening, on Fit and on v", `${large}#graph`, async (page) => {
  await assertLegible(page);
  await press(page, "v");
  await assertLegible(page);
  await press(page, "v");
  await find(page, "terraform_data.link_20");
  await press(page, "-", "-", "-", "-");
  await page.getByRole("button", { name: "Fit" }).click();
  await assertLegible(page);
  assert.ok(await isInSight(page, page.locator(".selected")));
  const before = await boundsOf(page.locator(".selected"));
  await press(page, "v");
  assert.deepEqual(await texts(page, ".selected .title"), ["terraform_data.link_20"]);
  const after = await boundsOf(page.locator(".selected"));
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y, after.width - before.width) < 1);
});

onPage("moves the view from the small map", `${large}#graph`, async (page) => {
  const last = page.getByRole("button", { name: "terraform_data.link_29, resource" });
  const before = await boundsOf(last);
  await page.locator("#minimap").click({ position: { x: 112, y: 27 } });
  assert.ok((await boundsOf(last)).x < before.x - 1000);
});

onPage("has one row for a provider that a module uses many times", waits, async (page) => {
  await find(page, "module.app");
  assert.deepEqual((await listed(page, "Waits for")).filter((name) => name === "provider.aws"), ["provider.aws"]);
  assert.deepEqual(await page.locator(".edge", { hasText: "provider.aws" }).locator(".place").allTextContents(), ["uses the provider"]);
});

onPage("reaches each arrow of a box by keyboard, and keeps the focus in sight", large, async (page) => {
  await find(page, "terraform_data.link_15");
  const reached = [];
  for (let i = 0; i < 4; i++) {
    await press(page, "e");
    reached.push(await page.locator(`#${await page.locator("#canvas").getAttribute("aria-activedescendant")}`).getAttribute("aria-label"));
    assert.match(await page.locator("#inspector").innerText(), /because of[^]*input = /i);
  }
  const pairs = [[15, 0], [15, 14], [16, 15], [29, 15]];
  assert.deepEqual(reached.sort(), pairs.map(([from, to]) => `terraform_data.link_${from} waits for terraform_data.link_${to}`));
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown"]) {
    await press(page, key);
    assert.ok(await isInSight(page, page.locator(".selected")));
  }
});

onPage("leaves no focus under the panel in a narrow window", waits, async (page) => {
  await page.setViewportSize({ width: 420, height: 800 });
  await find(page, "aws_s3_bucket.inner");
  for (let i = 0; i < 4; i++) {
    await press(page, "Shift+Tab");
    assert.equal(await page.locator("#sidebar :focus").count(), 0);
  }
});

onPage("unfolds a module on a double click where the panel opens", waits, async (page) => {
  await page.getByRole("button", { name: "Fold all" }).click();
  const module = page.getByRole("button", { name: "module.app, module" });
  const { x, y, width, height } = await boundsOf(module);
  await page.mouse.move(400, 80);
  await page.mouse.down();
  await page.mouse.move(400 + 1270 - x - width, 80);
  await page.mouse.up();
  await page.mouse.dblclick(1250, y + height / 2);
  assert.equal(await module.getAttribute("aria-expanded"), "true");
  assert.deepEqual(await texts(page, ".selected .title"), ["module.app"]);
});

onPage("finds a block by an instance, an output's name or an attribute", waits, async (page) => {
  const queue = "module.app.module.queue.aws_sqs_queue.this";
  for (const [typed, ...want] of [
    [`${queue}[0]`, queue],
    ['module.app["a ] b"].module.queue.aws_sqs_queue.this[', queue],
    ["aws_sqs_queue.this[*].url", queue],
    ["module.app.queue_url", "module.app.output.queue_url"],
    ["aws_kms_key.shared.tags.Name", "aws_kms_key.shared"],
    ["module.app.no_such_output"],
  ]) {
    await page.getByRole("combobox").fill(typed);
    assert.deepEqual(await texts(page, "#results code"), want, typed);
  }
});

onPage("opens a link with its card in view, and goes back to it from the graph", `${large}#findings/13`, async (page) => {
  assert.ok(await isInSight(page, page.locator("#finding-12"), "#sidebar"));
  await page.locator(".box").first().click();
  await page.getByRole("button", { name: "Show in the graph" }).click();
  assert.deepEqual(await texts(page, "[aria-current=true]"), ["Graph"]);
  await page.goBack();
  await page.locator("#finding-12[aria-expanded=true]").waitFor();
  assert.ok(await isInSight(page, page.locator("#finding-12"), "#sidebar"));
  await page.locator("#finding-12").focus();
  await press(page, ..."kkkkkkkkkk");
  assert.ok(await isInSight(page, page.locator(":focus"), "#sidebar"));
});
