// Runs game.py under Pyodide, away from the page's own thread.

// Pyodide waits for ever if one of its own downloads fails or breaks off, so each is read here to
// its end. The page hears of every piece, and so can tell a slow download from one that has stalled.
const download = fetch;
const failure = new Promise((_, reject) => {
  self.fetch = async (url, options) => {
    try {
      const response = await download(url, options);
      if (!response.ok) throw new Error();
      const pieces = [];
      for (let reader = response.body.getReader(), read; !(read = await reader.read()).done;) {
        pieces.push(read.value);
        postMessage("progress");
      }
      return new Response(new Blob(pieces), response);
    } catch {
      reject(new Error(`${`${url}`.split("/").at(-1)} did not load`));
      return new Promise(() => {}); // The load is given up, so nothing need hear of this again.
    }
  };
});

async function load() {
  const { loadPyodide } = await import("./runtime/pyodide/pyodide.mjs");
  const pyodide = await loadPyodide();
  const wheels = await (await fetch("runtime/wheels.json")).json();
  for (const wheel of wheels) {
    // A failed loadPackage does not throw. It gives an empty list.
    const loaded = await pyodide.loadPackage(new URL(`runtime/${wheel}`, location).href);
    if (!loaded.length) throw new Error(`${wheel} did not load`);
  }
  for (const file of ["game.py", "scene.py"])
    pyodide.FS.writeFile(file, await (await fetch(file)).text());
  return pyodide.pyimport("game").handle;
}

let loading;

onmessage = async ({ data, ports: [reply] }) => {
  try {
    const handle = await (loading ??= Promise.race([failure, load()]));
    reply.postMessage(handle(data));
  } catch (error) {
    const cause = error.message.trim().split("\n").at(-1); // The end of a Python traceback.
    reply.postMessage(JSON.stringify({ error: `the engine failed (${cause})` }));
  }
};
