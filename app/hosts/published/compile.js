// Runs compile.py under Node.js in Pyodide, whose Python alone can compile modules for it. See kit.py.

// Docstrings, and the columns that a traceback underlines, would be much of the compiled modules.
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" }

require("./pyodide/pyodide.js")
  .loadPyodide({ env })
  .then((pyodide) => {
    pyodide.mountNodeFS("/build", __dirname)
    pyodide.runPython(pyodide.FS.readFile("/build/compile.py", { encoding: "utf8" }))
  })
  .catch((error) => {
    console.error(error.message)
    process.exit(1)
  })
