// Loads Pyodide and runner.py, away from the page, and answers its requests.
import course from "course";

const folder = new URL("python/", location.href).href;
const PYTHON = ["pyodide.asm.wasm", "python_stdlib.zip", "checker.zip", "settings.json"];
const plainFetch = fetch;
const arrived = {}; // bytes, by file
const awaited = [...PYTHON];
let ready, python, numpy, pythonHasArrived;
const pythonArrival = new Promise((resolve) => (pythonHasArrived = resolve));

// Pyodide fetches its own files, and tells of neither progress nor every failure.
self.fetch = async (address, options) => {
  try {
    const response = await plainFetch(address, options);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const name = String(address).split("/").pop();
    count(name, response.clone().body.getReader()).catch(failedToLoad);
    return response;
  } catch (error) {
    failedToLoad(error);
    return new Promise(() => {}); // the page now ends this worker
  }
};

async function count(name, reader) {
  for (let part; !(part = await reader.read()).done; ) {
    arrived[name] = (arrived[name] ?? 0) + part.value.length;
    reportProgress();
  }
  if (name === PYTHON[0]) pythonHasArrived();
}

function reportProgress() {
  const total = (sizes) => awaited.reduce((sum, name) => sum + (sizes[name] ?? 0), 0);
  const loading = numpy ? "Python and NumPy" : "Python";
  postMessage({ loading, share: total(arrived) / total(course.sizes) });
}

function failedToLoad(error) {
  console.error(error);
  postMessage({ failed: "load" });
}

async function bytes(name) {
  return (await fetch(folder + name)).arrayBuffer();
}

async function loadPython() {
  const files = Promise.all([bytes("checker.zip"), bytes("settings.json")]);
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: folder, stdin: () => null });
  const [checker, settings] = await files;
  pyodide.unpackArchive(checker, "zip");
  const { answer } = pyodide.pyimport("runner");
  const text = new TextDecoder().decode(settings);
  const show = (printed) => postMessage({ printed });
  return { pyodide, answer: (request) => JSON.parse(answer(JSON.stringify(request), text, show)) };
}

async function loadNumpy() {
  ready = false;
  awaited.push("numpy.zip");
  await pythonArrival; // so that Python can start while NumPy is on its way
  const archive = await bytes("numpy.zip");
  const { pyodide } = await python;
  pyodide.unpackArchive(archive, "zip");
  pyodide.runPython("import importlib; importlib.invalidate_caches(); import numpy.random");
}

async function run(request) {
  let answer;
  try {
    if (!ready) reportProgress();
    ({ answer } = await python);
    await numpy;
    ready = true;
  } catch (error) {
    return failedToLoad(error);
  }
  postMessage({ running: true });
  const result = answer(request);
  if (result) return postMessage({ result });
  if (numpy) throw new Error("NumPy is loaded, but cannot be imported.");
  numpy = loadNumpy();
  await run(request);
}

onmessage = ({ data }) => {
  python ??= loadPython();
  python.catch(failedToLoad);
  if (course.needNumpy.includes(data.prepare)) numpy ??= loadNumpy();
  if (data.request) run(data.request).catch(() => postMessage({ failed: "crash" }));
};
