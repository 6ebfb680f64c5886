// Where this page is, and how to add to it. Text always goes in as text, never as HTML.
import course from "course";

export const scripts = new URL("./", document.currentScript.src);
export const root = new URL("../../", scripts);

/** What the build recorded of the lesson at this address, or undefined for any other page. */
export function lessonAt(address) {
  const name = /\/notebooks\/(\w+)(\.html)?$/.exec(new URL(address).pathname)?.[1];
  return Object.hasOwn(course.lessons, name) ? { name, ...course.lessons[name] } : undefined;
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The pieces of a message in which backticks mark code. */
export function withCode(message) {
  return message.split(/`(.+?)`/).map((text, i) => (i % 2 ? element("code", {}, text) : text));
}

export const FROM_FOLDER =
  "This page was opened from a folder, and from there a browser does not run Python or fetch a " +
  "notebook. Open the site's web address instead. Or, in the folder that holds index.html, run " +
  "`python3 -m http.server --bind 127.0.0.1` and open http://localhost:8000. " +
  "Copy your code across, since each address keeps its own work.";

/** Show a message at the foot of the window, until it is closed or an empty one replaces it. */
export function notify(message) {
  document.querySelector(".work-notice")?.remove();
  if (!message) return;
  const close = element("button", { type: "button", onclick: () => notify("") }, "Close");
  const text = element("p", {}, ...withCode(message));
  const notice = element("div", { className: "work-notice" }, text, close);
  notice.setAttribute("role", "alert");
  document.body.append(notice);
}
