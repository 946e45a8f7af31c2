// Builds the static site in `target/site`, and the npm package in `target/npm`. It needs Rust with
// the target wasm32-unknown-unknown, and for the package's types `npm ci` at the root.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** The stack is as large as a native search's. */
const RUSTFLAGS = "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=4194304";
/** The screens that need `serve` or `match` behind them. */
const SERVED_ONLY = ["online", "watch"];
const HEAD = "shared/head.html";
/** What `play` sends as a header. */
const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'";

/** @type {(program: string, args: string[], env?: Record<string, string>) => void} */
const run = (program, args, env = {}) =>
  void execFileSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });

/** @type {(from: string, to: string) => void} */
const copy = (from, to) => fs.cpSync(from, to, { recursive: true });

/** @param {string} folder */
const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true });

/** Writes the WebAssembly, its JavaScript and the networks beside the code that imports them. */
function buildCore() {
  const cargo = ["--locked", "--target-dir", "target/wasm", "--package"];
  run("cargo", ["build", "--release", "--target", TARGET, ...cargo, "steeplechase-js"], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: RUSTFLAGS,
  });
  const files = [`target/wasm/${TARGET}/release/steeplechase_js.wasm`, "bindings/js/core"];
  run("cargo", ["run", "--profile", "once", ...cargo, "steeplechase-bindgen", "--", ...files]);
  copy(process.env.EVALFILE || "src/nnue/default.nnue", "bindings/js/core/network.nnue");
  for (const file of fs.readdirSync("networks").filter((name) => name.endsWith(".nnue"))) {
    copy(`networks/${file}`, `bindings/js/core/networks/${file}`);
  }
}

/** @param {string} site */
function buildSite(site) {
  remove(site);
  copy("web", site);
  for (const screen of SERVED_ONLY) remove(join(site, screen));
  copy("bindings/js/site", site);
  for (const file of ["tsconfig.json", "base/types.ts", HEAD]) remove(join(site, file));
  for (const file of ["core.js", "core_bg.wasm", "network.nnue", "networks"]) {
    copy(`bindings/js/core/${file}`, join(site, "core", file));
  }
  copy("LICENSE", join(site, "LICENSE.txt"));
  const files = fs.readdirSync(site, { recursive: true, encoding: "utf8" }).sort();
  /** @type {Record<string, string>} */
  const hashes = {};
  for (const file of files.filter((name) => fs.statSync(join(site, name)).isFile())) {
    if (file.endsWith(".html")) fillHead(join(site, file));
    const hash = createHash("sha256").update(fs.readFileSync(join(site, file)));
    hashes[file.replaceAll(sep, "/")] = hash.digest("base64");
  }
  delete hashes["offline.js"];
  const keeper = fs.readFileSync(join(site, "offline.js"), "utf8");
  fs.writeFileSync(join(site, "offline.js"), keeper.replace("/* FILES */ {}", JSON.stringify(hashes)));
}

/**
 * Puts the policy, and the tags that all pages share, in place of `<!--head ROOT-->`.
 * @param {string} page
 */
function fillHead(page) {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n`;
  const head = policy + fs.readFileSync(join("web", HEAD), "utf8").trimEnd();
  /** @type {(marker: string, root: string) => string} */
  const fill = (_, root) => head.replaceAll("ROOT/", root);
  fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace(/<!--head (.*?)-->/, fill));
}

/** @param {string} folder */
function buildPackage(folder) {
  remove(folder);
  for (const name of ["lib", "core", "package.json", "README.md"]) {
    copy(`bindings/js/${name}`, join(folder, name));
  }
  copy("LICENSE", join(folder, "LICENSE"));
  const types = ["--project", "bindings/js/lib", "--outDir", join(folder, "lib")];
  run(process.execPath, ["node_modules/typescript/bin/tsc", ...types]);
  remove(join(folder, "lib", "tsconfig.json"));
}

const wanted = process.argv.slice(2);
if (wanted.length === 0 || wanted.some((word) => word !== "site" && word !== "package")) {
  console.error("usage: node bindings/js/build.js [site] [package]");
  process.exit(1);
}
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
buildCore();
if (wanted.includes("site")) buildSite("target/site");
if (wanted.includes("package")) buildPackage("target/npm");
