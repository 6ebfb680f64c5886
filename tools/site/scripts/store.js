// The learner's work, in localStorage. Each answer has a key of its own, so that a tab writes only
// what was changed in it. Sites on one host share their storage, so keys hold the site's path.
import { notify, root } from "./page.js";

const VERSION = 1;
const PREFIX = `naive-bayes-course:${VERSION}:${root.pathname}:`;
const ADVICE =
  'Before you leave this page, press "Download with your code" at the end of the lesson.';

const unsaved = new Map(); // what the browser has refused to store
const watchers = [];
let warned = false;

export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  unsaved.set(key, value);
  save();
  announce();
}

/** Call back with the key's value now, and again whenever any tab changes it. */
export function watch(key, changed) {
  let seen;
  const look = () => {
    const value = read(key);
    if (JSON.stringify(value) === seen) return;
    seen = JSON.stringify(value);
    changed(value);
  };
  watchers.push(look);
  look();
}

function announce() {
  for (const look of watchers) look();
}

function save() {
  let refusal;
  for (const [key, value] of unsaved) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch (error) {
      refusal = error;
    }
  }
  if (Boolean(refusal) === warned) return;
  warned = Boolean(refusal);
  const cause =
    refusal?.name === "QuotaExceededError"
      ? "this browser's storage for the site is full"
      : "this browser blocks the site's storage";
  notify(refusal ? `Your work is not being saved, because ${cause}. ${ADVICE}` : "");
}

addEventListener("storage", announce);
// A page that was asleep, or behind the Back button, may have missed a change.
addEventListener("pageshow", announce);
document.addEventListener("visibilitychange", announce);
addEventListener("beforeunload", (event) => {
  save();
  if ([...unsaved.keys()].some((key) => key.startsWith("code/"))) event.preventDefault();
});
