// Starts reveal.js, fits each slide's type to its room, and keeps the keys for the clicker.
/* global Reveal, RevealNotes */
(() => {
  "use strict";

  const PRINTING = location.search.includes("print-pdf");

  function overflows(steps) {
    const tooWide = (box) => box.scrollWidth > box.clientWidth + 2;
    const formulas = Array.from(steps.querySelectorAll(".math.block"));
    return steps.scrollHeight > steps.clientHeight + 2 || [steps, ...formulas].some(tooWide);
  }

  /** Use the largest type that fits. Only the browser knows its fonts for code and formulas. */
  function fit(steps) {
    for (let pixels = 36; pixels >= 20; pixels--) {
      steps.style.fontSize = `${pixels}px`;
      if (!overflows(steps)) return;
    }
  }

  /** A control that has the focus would take the clicker's keys. It keeps only those of a person
   * who reached it with Tab, and even then not Page Up and Page Down. */
  function keepKeys() {
    let tabbed = false;
    addEventListener("pointerdown", () => (tabbed = false), true);
    addEventListener(
      "keydown",
      ({ key }) => {
        tabbed ||= key === "Tab";
        const turnsPage = key === "PageDown" || key === "PageUp";
        if (turnsPage || !tabbed) document.activeElement.blur();
        if (turnsPage) Reveal.togglePause(false);
      },
      true,
    );
  }

  async function start() {
    await Promise.all(Array.from(document.fonts, (font) => font.load()));
    document.documentElement.classList.add("measuring");
    document.querySelectorAll(".sheet:not(.pictured, .title) .steps").forEach(fit);
    document.documentElement.classList.remove("measuring");
    for (const image of document.images) image.loading = "eager";
    // For printing, reveal.js copies slides, and a copy of the player's canvas would be blank.
    if (!PRINTING) {
      document.head.append(Object.assign(document.createElement("script"), { src: "static/player.js" }));
    }
    keepKeys();
    for (const event of ["overviewshown", "slidechanged"]) {
      Reveal.on(event, () => {
        if (Reveal.isOverview()) Reveal.getCurrentSlide().scrollIntoView({ block: "nearest" });
      });
    }
    Reveal.on(PRINTING ? "pdf-ready" : "ready", () => document.documentElement.classList.add("laid-out"));
    Reveal.initialize({
      width: 1280,
      height: 720,
      margin: 0,
      maxScale: 10,
      center: false,
      controls: matchMedia("(pointer: coarse)").matches,
      hash: true,
      navigationMode: "linear",
      pdfMaxPagesPerSlide: 1,
      scrollActivationWidth: null,
      slideNumber: "c/t",
      transition: "none",
      plugins: [RevealNotes],
      defaultTiming: document.querySelector("[data-timing]") ? 60 : null, // shows the pacing clock
    });
  }

  start();
})();
