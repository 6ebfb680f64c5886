// One exercise box: its code, its buttons and its verdict.
import course from "course";
import { element, scripts, withCode } from "./page.js";
import * as python from "./python.js";
import { read, watch, write } from "./store.js";

let editorScript;

function loadEditor() {
  editorScript ??= new Promise((onload) => {
    document.head.append(element("script", { src: new URL("editor.js", scripts), onload }));
  });
  return editorScript;
}

function passedSoFar() {
  const names = Object.values(course.lessons).flatMap((lesson) => Object.keys(lesson.cells));
  const pairs = names.map((name) => [name, read(`passed/${name}`)]);
  return Object.fromEntries(pairs.filter(([, code]) => typeof code === "string"));
}

export function setUpExercise(box) {
  const name = box.dataset.exercise;
  const part = (kind) => box.querySelector(`.exercise-${kind}`);
  const button = (job) => box.querySelector(`[data-do=${job}]`);
  const textarea = box.querySelector("textarea");
  let editor = textarea; // until the real editor has loaded, and for good if it cannot
  let checked; // the code that the verdict is about
  let busy = false;

  function markIfStale() {
    box.classList.toggle("stale", checked !== undefined && checked !== editor.value);
  }

  function edited() {
    write(`code/${name}`, editor.value);
    python.prepare(name);
  }

  async function run() {
    if (busy) return;
    setBusy(true);
    checked = editor.value;
    markIfStale();
    const request = { name, source: checked, passed: passedSoFar() };
    const listener = showWork(part("verdict"), part("printed"));
    reveal();
    const result = await python.check(request, listener);
    setBusy(false);
    showResult(result, part("verdict"), part("printed"));
    reveal();
    const line = result.evidence.map(([label]) => /^Your line (\d+)/.exec(label)).find(Boolean);
    if (checked === editor.value) editor.mark?.(Number(line?.[1] ?? 0));
    if (result.definition) write(`passed/${name}`, result.definition);
  }

  /** Bring the verdict into view, unless the learner has scrolled on while waiting. */
  function reveal() {
    const { top, bottom } = box.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) part("verdict").scrollIntoView({ block: "nearest" });
  }

  function setBusy(state) {
    busy = state;
    if (document.activeElement === button("stop")) button("check").focus();
    button("check").setAttribute("aria-disabled", state);
    button("stop").hidden = !state;
  }

  async function useRealEditor() {
    await loadEditor();
    editor = window.makeCourseEditor(textarea, { edited, run, describedBy: part("keys").id });
    part("tools").hidden = false;
    for (const tool of part("tools").children) {
      // Focus stays in the editor, so that a phone keeps its keyboard open.
      tool.addEventListener("mousedown", (event) => event.preventDefault());
      tool.addEventListener("click", () => editor[tool.dataset.do]());
    }
  }

  watch(`code/${name}`, (code) => {
    if (typeof code === "string" && code !== editor.value) editor.value = code;
    textarea.rows = editor.value.split("\n").length + 1;
    markIfStale();
  });
  watch(`passed/${name}`, (code) => {
    part("passed").hidden = !code;
    box.classList.toggle("passed", Boolean(code));
  });
  textarea.addEventListener("input", edited);
  button("check").addEventListener("click", run);
  button("stop").addEventListener("click", python.stop);
  // Paper gets the whole code, which neither a textarea nor an editor that is out of view draws.
  const onPaper = element("pre", { className: "exercise-on-paper" });
  box.prepend(onPaper);
  addEventListener("beforeprint", () => (onPaper.textContent = editor.value));

  const lookout = new IntersectionObserver((sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    lookout.disconnect();
    useRealEditor();
  });
  lookout.observe(box);
}

/** Show that a check is under way, and return the listener that keeps this up to date. */
function showWork(verdict, printed) {
  const [words, bar] = [element("span", {}, "Checking…"), element("progress")];
  bar.setAttribute("aria-label", "Progress");
  verdict.dataset.outcome = "WORKING";
  verdict.replaceChildren(words, bar);
  const say = (text) => words.textContent === text || (words.textContent = text);
  let output;
  const clear = () => {
    output = undefined;
    printed.hidden = true;
    printed.replaceChildren();
  };
  clear();
  return {
    loading(what, share) {
      clear();
      say(share < 1 ? `Loading ${what}. Later checks are quicker.` : `Starting ${what}…`);
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
    },
    running() {
      say("Checking…");
      bar.removeAttribute("value");
    },
    printed(text) {
      output ??= addOutput(printed, "Your code printed:");
      output.append(text);
    },
  };
}

function addOutput(printed, title) {
  const output = element("pre", { tabIndex: 0 });
  printed.append(element("p", {}, title), output);
  printed.hidden = false;
  return output;
}

function showResult(result, verdict, printed) {
  if (result.printed) {
    addOutput(printed, "In one case of the check, your function printed:").append(result.printed);
  }
  verdict.dataset.outcome = result.outcome;
  const [first, ...rest] = result.message.split("\n");
  verdict.replaceChildren(
    element("p", {}, element("b", {}, `${result.title}.`), " ", ...withCode(first)),
    ...rest.map((paragraph) => element("p", {}, ...withCode(paragraph))),
    ...result.evidence.map(([label, text]) =>
      element("p", {}, `${label}: `, element("code", {}, text)),
    ),
  );
  for (const [own, whose] of [
    [true, "your"],
    [false, "the course's"],
  ]) {
    const names = Object.keys(result.used).filter((name) => result.used[name] === own);
    const words = `It used ${whose} \`${names.join("`, `")}\`.`;
    if (names.length) verdict.append(element("p", { className: "used" }, ...withCode(words)));
  }
}
