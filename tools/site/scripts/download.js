// Offers the lesson's notebook with the learner's code in its cells.
import course from "course";
import { element, FROM_FOLDER, lessonAt, notify } from "./page.js";
import { read } from "./store.js";

export function offerDownload(link) {
  const lesson = lessonAt(location.href);
  if (!lesson) return;
  const button = element("button", { type: "button", className: "work-download" });
  button.textContent = "Download with your code";
  link.after(" ", button);
  button.addEventListener("click", async () => {
    if (location.protocol === "file:") return notify(FROM_FOLDER);
    try {
      const notebook = await (await fetch(link.href)).json();
      fillIn(notebook, lesson);
      const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
      element("a", { href: URL.createObjectURL(file), download: `${lesson.name}.ipynb` }).click();
    } catch {
      notify("The notebook could not be fetched. Check your connection, then try again.");
    }
  });
}

function fillIn({ cells }, lesson) {
  const cellWith = (id) => cells.find((cell) => cell.id === id);
  for (const [name, id] of Object.entries(lesson.cells)) {
    cellWith(id).source = read(`code/${name}`) ?? cellWith(id).source;
  }
  const source = earlierWork(lesson);
  if (!source) return;
  const cell = { cell_type: "code", id: "earlier-work", metadata: {}, source };
  cells.splice(1, 0, { ...cell, execution_count: null, outputs: [] }); // below the install
}

/** A downloaded lesson has no saved lessons beside it, so it brings the functions that it uses. */
function earlierWork(lesson) {
  const exercises = Object.values(course.lessons).flatMap(({ cells }) => Object.keys(cells));
  const wanted = new Set(lesson.earlier);
  const [own, borrowed] = [[], new Set()];
  for (const name of wanted) {
    const code = read(`passed/${name}`);
    if (typeof code !== "string") continue;
    own.push(code);
    for (const piece of exercises.filter((other) => RegExp(`(?<![\\w.])${other}\\(`).test(code))) {
      wanted.add(piece);
      if (!read(`passed/${piece}`)) borrowed.add(`${piece} = gnb.use("${piece}")`);
    }
  }
  const start = "# Your functions from the earlier lessons. Run this cell too.\nimport gnb_core as gnb";
  return own.length ? [start, ...own, ...borrowed].join("\n\n\n") : "";
}
