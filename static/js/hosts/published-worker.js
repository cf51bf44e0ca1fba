// The worker of a published file: it starts Python from the parts that the page sends, then carries messages.
// A worker has no import map, so this module imports none of the lab's.

/** @import {FromWorker, ToWorker} from "lab/hosts/published.js" */

const FOLDER = "/lab"
// Pyodide fetches two files from here. `fetch` below answers, so nothing is ever asked of a network.
const HOME = "file:///engine/"
// Pyodide insists on a zip file of Python's own modules. They are in FOLDER, with the others.
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18))

/** @type {(message: FromWorker) => void} */
const tell = (message) => postMessage(message)
/** @param {any} error */
const fail = (error) => tell({ failed: String(error?.message ?? error) })

/** @type {Map<string, {bytes: Promise<Uint8Array<ArrayBuffer>>, arrive: (pieces: string[]) => void}>} */
const parts = new Map()
/** @type {(text: string) => void} */
let receive

/** @param {string} name */
function part(name) {
  let found = parts.get(name)
  if (!found) {
    /** @type {(pieces: string[]) => void} */
    let arrive = () => {}
    const pieces = new Promise((resolve) => {
      arrive = resolve
    })
    found = { bytes: pieces.then(unpacked), arrive }
    found.bytes.catch((error) => tell({ damaged: String(error) }))
    parts.set(name, found)
  }
  return found
}

/** @param {string[]} pieces gzip, in base64 */
async function unpacked(pieces) {
  const packed = new ReadableStream({
    start(stream) {
      for (const piece of pieces) stream.enqueue(decoded(piece))
      stream.close()
    },
  })
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
}

/** @param {string} base64 */
function decoded(base64) {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

/** @param {string} name */
const textOf = async (name) => new TextDecoder().decode(await part(name).bytes)

/** A page opened from a disk cannot import a blob: address. @param {string} name */
async function imported(name) {
  const source = await textOf(name)
  return import(`data:text/javascript,${encodeURIComponent(`${source}\n//# sourceURL=${name}`)}`)
}

/** Writes out the files of a part, as `joined` in compile.py joined them. @param {any} disk @param {string} name */
async function install(disk, name) {
  const bytes = await part(name).bytes
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1
  for (const [file, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${FOLDER}/${file}`
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")))
    disk.writeFile(path, bytes.subarray(at, at + size), { canOwn: true })
    at += size
  }
}

/** For unpacking.py. @param {any} disk @param {string} name */
async function save(disk, name) {
  disk.writeFile(`${FOLDER}/${name}`, await part(name).bytes, { canOwn: true })
}

/** On iOS 18, WebKit crashes on Pyodide's two small wasm-gc modules (WebKit bug 293113). Pyodide no longer checks for
 * that, but uses JavaScript in place of a module that fails to compile. */
function refuseWasmGc() {
  const { compile, Module } = WebAssembly
  /** @param {WebAssembly.Module} module */
  function checked(module) {
    const isGc = Module.exports(module).some(({ name }) => ["trampoline_call", "JsvError_Check"].includes(name))
    if (isGc) throw new WebAssembly.CompileError()
    return module
  }
  WebAssembly.compile = (bytes) => compile(bytes).then(checked)
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => checked(new Module(bytes)) })
}

/** @param {{start: string, preset: string}} contents */
async function startPython({ start, preset }) {
  // In a worker, an iPad cannot be told from a Mac.
  if (/^(?!.*Chrome\/).*AppleWebKit/.test(navigator.userAgent)) refuseWasmGc()
  // Compiling begins at once. Pyodide would begin later, and if it failed, would only log that and wait for ever.
  const compiled = part("pyodide.asm.wasm").bytes.then((bytes) => WebAssembly.compile(bytes))
  compiled.catch(fail)
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled
    const instance = WebAssembly.instantiate(module, imports)
    instance.catch(fail)
    return { module, instance: await instance }
  }
  globalThis.fetch = async () => new Response(EMPTY_ZIP)

  const [loader, runtime] = await Promise.all([imported("pyodide.mjs"), imported("pyodide.asm.mjs")])
  const pyodide = await loader.loadPyodide({
    indexURL: HOME,
    createPyodideModule: runtime.default,
    lockFileContents: await textOf("lock"),
    env: { PYTHONPATH: FOLDER, PYTHONOPTIMIZE: "2" },
    fsInit: (/** @type {any} */ disk) => install(disk, "python"),
  })
  pyodide._api.on_fatal = fail
  await save(pyodide.FS, "training")
  const connect = pyodide.runPython(start)
  await save(pyodide.FS, "later")
  parts.clear()
  receive = connect(preset, (/** @type {string} */ text) => tell({ text }))
  tell({ isReady: true })
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("text" in data) receive(data.text)
  else if ("pieces" in data) part(data.part).arrive(data.pieces)
  else startPython(data).catch(fail)
})
