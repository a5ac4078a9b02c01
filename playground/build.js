// Puts the script, the styles and the engine into one page: node build.js ENGINE.wasm PAGE.html
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 2_000_000;

/**
 * @param {string} entry
 * @param {Record<string, string>} constants
 */
function bundle(entry, constants = {}) {
  const pairs = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    define: Object.fromEntries(pairs),
    loader: { ".txt": "text" },
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const [enginePath = "", pagePath = ""] = process.argv.slice(2);
const script = bundle("src/main.ts", {
  WORKER_SOURCE: bundle("src/worker.ts"),
  ENGINE_GZIP_BASE64: gzipSync(readFileSync(enginePath), { level: 9 }).toString("base64"),
});
const page = readFileSync("src/index.html", "utf8")
  .replace("<!-- styles -->", () => `<style>${bundle("src/style.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, over ${MOST_BYTES}`);
writeFileSync(pagePath, page);
console.log(`${pagePath}: ${Math.round(bytes / 1000)} kB`);
