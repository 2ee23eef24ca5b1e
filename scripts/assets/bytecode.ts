/** Runs pyodide-build's `py-compile` inside Pyodide, so that the bytecode fits: `bytecode.ts TOOLS FOLDER`. */

import { loadPyodide } from "pyodide";

const [tools, folder] = Deno.args;
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/tools", tools);
pyodide.mountNodeFS("/archives", folder);
pyodide.pyimport("sys").path.append("/tools");
const command = pyodide.pyimport("pyodide_build.cli.py_compile").main;
const options = pyodide.toPy(["/archives", "--silent", "--compression-level", "0"]);
command.main.callKwargs(options, { standalone_mode: false });
