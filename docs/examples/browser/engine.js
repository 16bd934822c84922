// Starts a worker. The result calls game.py there: `await engine("step", save)`.
export function startEngine() {
  const worker = new Worker("worker.js", { type: "module" });
  return (...request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        const { value, error } = JSON.parse(data);
        port1.close();
        error ? reject(new Error(error)) : resolve(value);
      };
      worker.postMessage(JSON.stringify(request), [port2]);
    });
}
