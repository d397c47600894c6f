// Makes pages with the program, and opens them in Chromium.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = join(import.meta.dirname, "../..");

const scratch = mkdtempSync(join(tmpdir(), "firstapply-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const program = join(scratch, "firstapply");
execFileSync("go", ["build", "-o", program, "./cmd/firstapply"], { cwd: repository, stdio: "inherit" });

/**
 * Writes the page of a root, and returns its address.
 * @param {string} root
 * @param {string[]} flags
 */
export function pageOf(root, ...flags) {
  const file = join(mkdtempSync(join(scratch, "page-")), "graph.html");
  writeFileSync(file, execFileSync(program, ["graph", "--format", "html", ...flags], { cwd: root, maxBuffer: Infinity }));
  return pathToFileURL(file).href;
}

/**
 * Writes some files, and returns their directory.
 * @param {Record<string, string>} files
 */
export function rootOf(files) {
  const root = mkdtempSync(join(scratch, "root-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

/**
 * Runs a command in a root, and returns what it prints as JSON.
 * @param {string} root
 * @param {string[]} command
 */
export function ask(root, ...command) {
  return JSON.parse(spawnSync(program, [...command, "--format", "json"], { cwd: root, encoding: "utf8" }).stdout);
}

export function launch() {
  const executablePath = process.env.PATH?.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("`chromium` is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
