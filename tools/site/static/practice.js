// Problems to work by hand. practice.py has drawn them, each with its replies and its working.
(() => {
  const NOT_LOADED = ["The problems could not be loaded.", "Check your connection, and try again."];

  function load(address) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address });
      script.onload = () => resolve(script.problems);
      script.onerror = reject;
      document.head.append(script);
    });
  }

  function replyTo(typed, problem, rules) {
    if (!typed.trim()) return rules.empty;
    const parts = typed.length <= rules.longest && typed.trim().match(new RegExp(rules.typed, "i"));
    if (!parts) return rules.unreadable;
    const read = (part = "1") => Number(part.replace(/[−–]/g, "-").replace(",", "."));
    if (read(parts[2]) === 0) return rules.unreadable;
    const number = read(parts[1]) / read(parts[2]) / (parts[3] ? 100 : 1);
    const range = problem.ranges.find(([low, high]) => low <= number && number <= high);
    return range ? range[2] : rules.unknown;
  }

  for (const form of document.querySelectorAll("form.practice")) {
    const part = (selector) => form.querySelector(selector);
    const [kind, answer] = [part("select"), part("input")];
    const places = [...kind.options].map(() => 0); // of the problem that each kind has reached
    let loading;

    const say = ([verdict, message]) => {
      const bold = Object.assign(document.createElement("b"), { textContent: verdict });
      part(".reply").replaceChildren(bold, ` ${message}`);
    };
    /** A listener that first fetches the problems, which most readers of a page never need. */
    const withProblems = (action) => async (event) => {
      event.preventDefault();
      const rules = await (loading ??= load(form.dataset.problems)).catch(() => undefined);
      if (rules) return action(rules.kinds[kind.selectedIndex], rules);
      loading = undefined;
      say(NOT_LOADED);
    };
    const showing = (problems) => problems[places[kind.selectedIndex]];
    const ask = (problems) => {
      part(".asked").innerHTML = showing(problems).asked;
      answer.value = part(".reply").textContent = part(".working").textContent = "";
    };
    const renew = (problems) => {
      // The first time, jump to anywhere, so that each visit has other numbers. Then go in turn.
      const [place, others] = [places[kind.selectedIndex], problems.length - 1];
      places[kind.selectedIndex] = 1 + ((place || Math.floor(Math.random() * others)) % others);
      ask(problems);
    };
    const check = (problems, rules) => say(replyTo(answer.value, showing(problems), rules));
    const explain = (problems) => (part(".working").innerHTML = showing(problems).working);

    kind.addEventListener("change", withProblems(ask));
    form.addEventListener("submit", withProblems(check));
    part("[name=explain]").addEventListener("click", withProblems(explain));
    part("[name=renew]").addEventListener("click", withProblems(renew));
  }
})();
