// Runs each time that a widget is put on the page, as the handler of an element. There, a bare
// name such as addEventListener means that element's own.
(() => {
  const HANDLE = ".noUi-handle, .ui-slider-handle"; // in ipywidgets 8 and 7
  const ANSWERING = ".gnb-live, .gnb-quiz, .gnb-practice"; // Python answers their every change
  const WAITS = { working: 700, silent: 8000 }; // milliseconds

  /** Name each slider by its label, and each quiz by its question. Group a quiz's options. */
  function name(root) {
    for (const handle of root.querySelectorAll(HANDLE)) {
      const slider = handle.closest(".widget-slider");
      handle.setAttribute("role", "slider");
      handle.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
      handle.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
    }
    for (const options of root.querySelectorAll(".gnb-quiz .widget-radio-box")) {
      const question = root.querySelector(".gnb-question");
      if (!question) continue;
      question.id ||= `gnb-${Math.random()}`;
      options.setAttribute("role", "radiogroup");
      options.setAttribute("aria-labelledby", question.id);
      for (const option of options.querySelectorAll("input")) option.name = question.id;
    }
  }

  /** Keep plain keys from JupyterLab, for which they are commands. Shift+Enter still runs. */
  function route(event) {
    const root = event.target.closest?.(".gnb-controls");
    if (!root) return;
    const runs = event.key === "Enter" && event.shiftKey;
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || runs);
    event.target.toggleAttribute("data-lm-suppress-shortcuts", plain);
    if (event.key === "Escape") root.closest(".jp-Cell[tabindex], .jp-Notebook")?.focus();
    if (plain && root.matches(".gnb-quiz")) {
      const options = [...root.querySelectorAll("input")];
      const letter = `${event.key.toUpperCase()}.`;
      const chosen = options.find((option) => option.parentNode.textContent.startsWith(letter));
      chosen?.focus();
      chosen?.click();
    }
  }

  /** Say so when Python is slow to answer a change, or can no longer answer at all. */
  function watch(root) {
    let timers = [];
    let reading; // of the slider that has the focus

    function value() {
      const handle = root.querySelector(`:is(${HANDLE}):focus`);
      return handle?.closest(".widget-slider").querySelector(".widget-readout").textContent;
    }

    function wait() {
      if (timers.length || !root.matches(ANSWERING)) return;
      const show = (state) => (root.dataset.state = state);
      timers = Object.entries(WAITS).map(([state, delay]) => setTimeout(show, delay, state));
    }

    function settle() {
      timers.splice(0).forEach(clearTimeout);
      const stopped = root.matches(".jupyter-widgets-disconnected");
      if (stopped) root.dataset.state = "stopped";
      else delete root.dataset.state;
      for (const part of root.children) part.inert = stopped && !part.matches(".gnb-notice");
    }

    root.addEventListener("focusin", () => (reading = value()));
    root.addEventListener("click", ({ target }) => target.closest("button") && wait());
    // A picture follows its text box letter by letter. Other boxes wait for Enter.
    const follows = (target) => target.matches(".gnb-live input[type=text]");
    root.addEventListener("input", ({ target }) => follows(target) && wait());
    root.addEventListener("change", ({ target }) => follows(target) || wait());

    new MutationObserver((changes) => {
      name(root);
      // ipywidgets 7 replaces a quiz's options after each choice, which drops the focus.
      const replaced = changes.some(({ target }) => target.matches(".widget-radio-box"));
      if (replaced && document.activeElement === document.body) {
        root.querySelector("input:checked")?.focus();
      }
      if (value() !== reading && value() !== undefined) wait();
      reading = value();
      if (changes.some(({ target }) => target.closest(".gnb-result"))) settle();
    }).observe(root, { subtree: true, childList: true, attributeFilter: ["src"] });
    new MutationObserver(settle).observe(root, { attributeFilter: ["class"] });
    settle();
  }

  for (const root of document.querySelectorAll(".gnb-controls:not([data-ready])")) {
    root.dataset.ready = "";
    if (root.matches(".gnb-quiz")) root.tabIndex = -1; // a click anywhere on it takes the keys
    root.addEventListener("click", ({ target }) => {
      if (target.closest(".widget-readout")) return; // where a value can be typed
      target.closest(".widget-slider")?.querySelector(HANDLE).focus();
    });
    name(root);
    watch(root);
  }
  // JupyterLab listens on the document, so only the window hears a key before it does.
  if (!window.gnbRoutesKeys) window.addEventListener("keydown", route, true);
  window.gnbRoutesKeys = true;
})();
