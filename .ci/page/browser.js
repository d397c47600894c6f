// Makes pages with the program, and opens them in Chromium.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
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
 */
export function pageOf(root) {
  const file = join(mkdtempSync(join(scratch, "page-")), "graph.html");
  writeFileSync(file, execFileSync(program, ["graph", "--format", "html"], { cwd: root, maxBuffer: Infinity }));
  return pathToFileURL(file).href;
}

/**
 * Writes a root of one file, and returns its directory.
 * @param {string} text
 */
export function rootOf(text) {
  const root = mkdtempSync(join(scratch, "root-"));
  writeFileSync(join(root, "main.tf"), text);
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
