// Shows how far the learner has come: what is done in each lesson, and where to continue.
import { element, lessonAt, root } from "./page.js";
import { read, watch, write } from "./store.js";

export function noteVisit() {
  const lesson = lessonAt(location.href);
  if (lesson) write("last-lesson", lesson.name);
}

export function offerToContinue(link) {
  watch("last-lesson", (name) => {
    const address = new URL(`notebooks/${name}.html`, root);
    if (!lessonAt(address)) return;
    link.href = address;
    const number = name.slice(0, 2);
    link.textContent = `Continue with ${number === "py" ? "the primer" : `lesson ${number}`}`;
  });
}

export function showProgress(link) {
  const lesson = lessonAt(link.href);
  if (!lesson || link.hash) return;
  const exercises = Object.keys(lesson.cells).map((name) => `passed/${name}`);
  const questions = Array.from(
    { length: lesson.questions },
    (_, i) => `quiz/${lesson.name.slice(0, 2)}/${i + 1}`,
  );
  const mark = element("span", { className: "work-progress" });
  mark.setAttribute("role", "img");
  link.append(mark);

  function count() {
    const passed = exercises.filter(read).length;
    const solved = questions.filter((key) => read(key)?.solved).length;
    const [done, all] = [passed + solved, exercises.length + questions.length];
    mark.hidden = done === 0;
    mark.textContent = `${done === all ? "✓ " : ""}${done}/${all}`;
    mark.classList.toggle("complete", done === all);
    mark.title =
      `${passed} of ${exercises.length} exercises and ` +
      `${solved} of ${questions.length} questions done`;
    mark.setAttribute("aria-label", mark.title);
  }
  for (const key of [...exercises, ...questions]) watch(key, count);
}
