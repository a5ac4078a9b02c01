// Runs the engine off the page's thread, one call at a time.
import type { FromWorker, ToWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  gridway_request(length: number): number;
  gridway_respond(): number;
  gridway_reply(): number;
}

const ARRAY_TYPES = { u8: Uint8Array, u32: Uint32Array, f32: Float32Array };
const LINE_END = 10;
type Listing = [name: string, type: keyof typeof ARRAY_TYPES, bytes: number][];

let starting: Promise<WebAssembly.WebAssemblyInstantiatedSource>;

function respond(engine: Exports, call: string, text: Uint8Array): void {
  // Addresses come back signed, and the memory's buffer is replaced whenever it grows.
  const bytesAt = (address: number, length: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const line = new TextEncoder().encode(`${call}\n`);
  const requestLength = line.length + text.length;
  const request = bytesAt(engine.gridway_request(requestLength), requestLength);
  request.set(line);
  request.set(text, line.length);
  const replyLength = engine.gridway_respond();
  const reply = bytesAt(engine.gridway_reply(), replyLength);

  let at = reply.indexOf(LINE_END) + 1;
  const fields = JSON.parse(new TextDecoder().decode(reply.subarray(0, at)));
  const transfer = (fields.arrays as Listing).map(([name, type, bytes]) => {
    const { buffer } = reply.slice(at, at + bytes);
    fields[name] = new ARRAY_TYPES[type](buffer);
    at += bytes;
    return buffer;
  });
  postMessage(fields, { transfer });
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("engine" in data) {
    starting = WebAssembly.instantiate(data.engine);
    return;
  }
  try {
    respond((await starting).instance.exports as unknown as Exports, data.call, data.text);
  } catch (error) {
    postMessage({ crash: String(error) } satisfies FromWorker);
  }
});
