// Lists the sections that hold every word asked for. page.js then goes to the word.
(() => {
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
  document.querySelector("form.search input").value = query;
  if (!query) return;

  const plain = (text) => text.toLowerCase().replaceAll("’", "'");
  // A word also finds the longer words that start with it, and a plural finds its singular.
  const words = plain(query)
    .split(/[\s"“”,?]+/)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=\p{L}{4})(ies|y|'s|'|(?<!s)s)$/u, ""));
  const startOf = (word) =>
    new RegExp(`(?<![\\p{L}\\p{N}])${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}[\\p{L}]*`, "gu");

  function match(section) {
    const whole = `${section.heading}. ${section.text}`;
    const hits = words.map((word) => [...plain(whole).matchAll(startOf(word))]);
    if (!hits.length || hits.some((found) => !found.length)) return [];
    const [phrase] = plain(whole).matchAll(startOf(plain(query)));
    const { index, 0: found } = phrase ?? hits[0][0];
    const score =
      (phrase ? 20 : 0) +
      (index < section.heading.length ? 10 : 0) +
      (startOf(words[0]).test(plain(section.bold)) ? 12 : 0) + // the lessons define terms in bold
      (section.page.startsWith("notebooks/") ? 5 : 0) +
      Math.min(hits.flat().length, 3);
    return [{ section, whole, start: index, end: index + found.length, score }];
  }

  function show({ section, whole, start, end }) {
    const [item, link, excerpt, mark] = ["li", "a", "p", "mark"].map((tag) =>
      document.createElement(tag),
    );
    mark.textContent = whole.slice(start, end);
    link.href = `${section.page}?find=${encodeURIComponent(mark.textContent)}#${section.id}`;
    link.textContent = [...new Set([section.title, section.heading])].join(" › ");
    const before = whole.slice(0, start).replace(/^.*\s(?=.{60})/, "… ");
    excerpt.append(before, mark, whole.slice(end).replace(/(?<=.{100})\s.*$/, " …"));
    item.append(link, excerpt);
    return item;
  }

  const results = window.SECTIONS.flatMap(match).sort((a, b) => b.score - a.score);
  document.getElementById("results").append(...results.map(show));
  document.getElementById("found").textContent = results.length
    ? `Found in ${results.length} ${results.length === 1 ? "section" : "sections"}.`
    : "Nothing was found. Check the spelling, or try fewer words.";
})();
