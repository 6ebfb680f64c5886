// The page's side of the worker. It starts Python when asked, and ends it when code hangs.
import { FROM_FOLDER, scripts } from "./page.js";

const PATIENCE = 10; // seconds
const FAILURES = {
  load: "Python could not be loaded. Check your connection, then try again.",
  crash:
    "Python stopped, most likely because your code used too much memory or called itself " +
    "without end. Change your code, then try again.",
  time:
    `Your code was still running after ${PATIENCE} seconds. Look for a loop that never ends, ` +
    "a function that keeps calling itself, or a huge number.",
  stop: "You stopped the check.",
};

let worker;
let job; // the check in progress
let queue = Promise.resolve();

/** Start loading Python, unless it is there already. */
export function prepare(name) {
  if (location.protocol === "file:") return;
  if (!worker) {
    worker = new Worker(new URL("worker.js", scripts), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => end("load");
  }
  worker.postMessage({ prepare: name });
}

/**
 * Run and judge `request.source`. The listener hears `loading(what, share)`, `running()` and
 * `printed(text)`. Resolves with the runner's result, or with one that says why there is none.
 */
export function check(request, listener) {
  if (location.protocol === "file:") return Promise.resolve(unchecked(FROM_FOLDER));
  const start = (resolve) => {
    prepare(request.name);
    job = { listener, resolve };
    worker.postMessage({ request });
  };
  queue = queue.then(() => new Promise(start)).catch(() => unchecked(FAILURES.load));
  return queue;
}

export function stop() {
  end("stop");
}

function hear(message) {
  if (message.failed) return end(message.failed);
  if (!job) return;
  if (message.loading) {
    clearTimeout(job.timer);
    job.listener.loading(message.loading, message.share);
  } else if (message.running) {
    clearTimeout(job.timer);
    job.timer = setTimeout(end, PATIENCE * 1000, "time");
    job.listener.running();
  } else if (message.result) {
    finish(message.result);
  } else {
    job.listener.printed(message.printed);
  }
}

function end(failure) {
  if (worker) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    worker = undefined;
  }
  finish(unchecked(FAILURES[failure]));
}

function finish(result) {
  clearTimeout(job?.timer);
  job?.resolve(result);
  job = undefined;
}

function unchecked(message) {
  return { outcome: "UNCHECKED", title: "Not checked", message, evidence: [], used: {} };
}
