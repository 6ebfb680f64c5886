// What every page does: quiz replies, going to a word that was searched for, and small repairs.
(() => {
  function showReply(quiz) {
    const chosen = quiz.querySelector(":checked")?.value;
    for (const reply of quiz.querySelectorAll("[data-reply]")) {
      reply.hidden = reply.dataset.reply !== chosen;
    }
  }

  /** Mark the first place in a section that has these words, unfold it, and scroll to it. */
  function goTo(words, section) {
    const plain = (text) => text.toLowerCase().replaceAll("’", "'").replace(/\s/g, " ");
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) {
      const passedOver = "script, style, select, [hidden], .exercise, .guess";
      if (!walker.currentNode.parentElement.closest(passedOver)) nodes.push(walker.currentNode);
    }
    // A phrase that runs across bold or code lies in several nodes. Its first word will do.
    for (const wanted of [plain(words), plain(words).match(/[\p{L}\p{N}]+/u)?.[0]]) {
      const escaped = wanted?.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}`, "u");
      const node = wanted && nodes.find((node) => pattern.test(plain(node.data)));
      if (!node) continue;
      const [range, mark] = [new Range(), document.createElement("mark")];
      range.setStart(node, plain(node.data).search(pattern));
      range.setEnd(node, range.startOffset + wanted.length);
      range.surroundContents(mark);
      for (let at = mark; (at = at.parentElement.closest("details")); ) at.open = true;
      mark.tabIndex = -1;
      mark.focus({ preventScroll: true });
      mark.scrollIntoView({ block: "center", behavior: "instant" });
      return;
    }
  }

  /** A site that was moved after its build must still hand out notebooks that can reach it. */
  async function correctAddress(link) {
    const [built, actual] = [link.dataset.address, new URL("..", location).href];
    if (built === actual || location.protocol === "file:") return;
    const response = await fetch(link.href);
    if (!response.ok) return;
    const notebook = (await response.text()).replaceAll(built, actual);
    link.download = link.pathname.split("/").pop();
    link.href = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
  }

  for (const quiz of document.querySelectorAll(".quiz")) {
    quiz.addEventListener("change", () => showReply(quiz));
    showReply(quiz);
  }

  // The keyboard can scroll a wide table or a long line only if it can reach it.
  const wide = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  const scrollers = ".highlight pre, .table-wrapper, .text_html, div.math, .scroll";
  for (const element of document.querySelectorAll(scrollers)) wide.observe(element);

  addEventListener("load", () => {
    document.querySelectorAll("a[data-notebook]").forEach(correctAddress);
    const words = new URLSearchParams(location.search).get("find");
    const section = document.getElementById(location.hash.slice(1));
    // After the browser's own jump to the section.
    if (words && section) setTimeout(() => goTo(words, section));
  });
})();
