// Offers the lesson's notebook with the learner's code in its cells.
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
  if (lesson.paste) {
    const cell = cellWith(lesson.paste.cell);
    const own = lesson.paste.names.map((name) => read(`passed/${name}`)).filter(Boolean);
    cell.source = [[cell.source].flat().join(""), ...own].join("\n\n\n");
  }
}
