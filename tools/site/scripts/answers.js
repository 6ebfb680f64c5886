// Keeps whatever has a data-keep attribute: a quiz's choice, an uncovered answer, a typed guess.
import { read, watch, write } from "./store.js";

export function keepAnswer(holder) {
  const key = holder.dataset.keep;
  if (holder.matches("details")) {
    watch(key, (open) => (holder.open = open === true));
    holder.addEventListener("toggle", () => {
      if (holder.open !== (read(key) === true)) write(key, holder.open);
    });
  } else if (holder.matches("textarea, input")) {
    watch(key, (text) => {
      if (typeof text === "string" && text !== holder.value) holder.value = text;
    });
    holder.addEventListener("input", () => write(key, holder.value));
  } else {
    keepChoice(holder, key);
  }
}

function keepChoice(holder, key) {
  watch(key, (answer) => {
    const option = [...holder.querySelectorAll("input")].find((o) => o.value === answer?.choice);
    if (!option || option.checked) return;
    option.checked = true;
    option.dispatchEvent(new Event("change", { bubbles: true }));
  });
  holder.addEventListener("input", ({ target }) => {
    // Reading the reply to another option afterwards does not undo a right answer.
    const solved = target.hasAttribute("data-right") || read(key)?.solved === true;
    write(key, { choice: target.value, solved });
  });
}
