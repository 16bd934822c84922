// Runs game.py under Pyodide, away from the page's own thread.

async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing`);
  return response;
}

async function load() {
  const { loadPyodide } = await import("./runtime/pyodide/pyodide.mjs");
  const pyodide = await loadPyodide();
  const wheels = await (await fetched("runtime/wheels.json")).json();
  for (const wheel of wheels) {
    // A failed loadPackage does not throw. It gives an empty list.
    const loaded = await pyodide.loadPackage(new URL(`runtime/${wheel}`, location).href);
    if (!loaded.length) throw new Error(`${wheel} did not load`);
  }
  pyodide.runPython(await (await fetched("game.py")).text());
  return pyodide.globals.get("handle");
}

let loading;

onmessage = async ({ data, ports: [reply] }) => {
  try {
    const handle = await (loading ??= load());
    reply.postMessage(handle(data));
  } catch (error) {
    const cause = error.message.trim().split("\n").at(-1); // The end of a Python traceback.
    reply.postMessage(JSON.stringify({ error: `the engine failed (${cause})` }));
  }
};
