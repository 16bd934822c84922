// Starts a worker. The result calls game.py there: `await engine("step", save)`.
export function startEngine() {
  const worker = new Worker("worker.js", { type: "module" });
  let failure;
  const waiting = new Set();
  worker.onerror = () => {
    failure = new Error("the engine failed (worker.js did not load)");
    waiting.forEach((reject) => reject(failure));
  };
  return (...request) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      const { port1, port2 } = new MessageChannel();
      waiting.add(reject);
      port1.onmessage = ({ data }) => {
        const { value, error } = JSON.parse(data);
        port1.close();
        waiting.delete(reject);
        error ? reject(new Error(error)) : resolve(value);
      };
      worker.postMessage(JSON.stringify(request), [port2]);
    });
}
