// Plays the pictures that tools/recorder has recorded. It draws nothing of its own.
// A plain script that loads only scripts and images, so that it also works from a folder.
(() => {
  "use strict";

  const AHEAD = 8; // steps fetched on each side of the control that is in use
  const FAILED = "The picture did not load. Check your connection, then move a control again.";

  /** One native control, which shows one of a list of labels. */
  class Control {
    constructor(input) {
      this.input = input;
      this.labels = {
        range: () => JSON.parse(input.dataset.labels),
        checkbox: () => ["no", "yes"],
        "select-one": () => Array.from(input.options, (option) => option.value),
      }[input.type]();
    }

    get label() {
      const { type, checked, value } = this.input;
      if (type === "select-one") return value;
      return this.labels[Number(type === "range" ? value : checked)];
    }

    /** Offer these labels, and show one of them. */
    show(labels, label) {
      const { input } = this;
      if (input.type === "range") {
        input.max = labels.length - 1;
        input.value = labels.indexOf(label);
        input.setAttribute("aria-valuetext", label);
        input.nextElementSibling.textContent = label;
      } else if (input.type === "select-one" && labels.join("\n") !== this.labels.join("\n")) {
        input.replaceChildren(...labels.map((text) => new Option(text, text)));
        input.value = label;
      }
      this.labels = labels;
    }
  }

  class Player {
    constructor(figure) {
      this.figure = figure;
      this.address = new URL(figure.dataset.recording, document.baseURI);
      this.controls = Array.from(figure.querySelectorAll("input, select"), (e) => new Control(e));
      this.caption = figure.querySelector("[role=status]");
      this.canvas = document.createElement("canvas");
      this.canvas.setAttribute("role", "img");
      this.spare = document.createElement("canvas");
      this.decoded = new Map(); // by file: a promise of its pixels
      this.fetched = new Set();
      this.asked = this.shown = 0;
      for (const type of ["input", "focusin"]) {
        figure.addEventListener(type, (event) => this.update(event.target));
      }
      for (const button of figure.querySelectorAll("button")) {
        const slider = button.parentElement.querySelector("input");
        button.addEventListener("click", () => {
          slider.valueAsNumber += Number(button.value);
          this.update(slider);
        });
      }
      new ResizeObserver(([{ contentRect }]) => {
        if (contentRect.width === this.width) return;
        this.width = contentRect.width;
        requestAnimationFrame(() => this.paint());
      }).observe(figure);
      visualViewport.addEventListener("resize", () => this.paint());
      addEventListener("beforeprint", () => this.paint(true));
    }

    /** Show the frame for the controls as they stand. */
    async update(inUse) {
      const turn = ++this.asked;
      if (inUse) this.figure.classList.add("gnb-waiting");
      try {
        this.recording ??= await this.load();
        const { steps, frame } = this.find(this.controls.map((control) => control.label));
        steps.forEach(({ labels, label }, place) => this.controls[place].show(labels, label));
        const images = await Promise.all(frame.pieces.map(([file]) => this.decode(file)));
        // During a drag, frames can arrive out of order.
        if (turn < this.shown) return;
        this.shown = turn;
        this.present(frame, images);
        if (turn < this.asked) return;
        this.figure.classList.remove("gnb-waiting");
        setTimeout(() => turn === this.asked && this.prepare(steps, inUse));
      } catch {
        if (inUse && turn === this.asked) this.caption.textContent = FAILED;
      }
    }

    load() {
      this.loading ??= new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src: this.address });
        script.onload = () => resolve(script.recording);
        script.onerror = () => {
          this.loading = null;
          reject(new Error(`${this.address} did not load.`));
        };
        document.head.append(script);
      });
      return this.loading;
    }

    /** The frame for these labels. One that the earlier controls rule out gives way to the first. */
    find(wanted) {
      let branch = this.recording.tree;
      const steps = wanted.map((wish) => {
        const labels = branch.map(([label]) => label);
        const place = Math.max(labels.indexOf(wish), 0);
        branch = branch[place][1];
        return { labels, place, label: labels[place] };
      });
      const [caption, alt, ...pieces] = branch.map((place) => this.recording.parts[place]);
      return { steps, frame: { caption, alt, pieces } };
    }

    present({ caption, alt, pieces }, images) {
      this.layers = pieces.map(([, x, y], place) => [images[place], x, y]);
      this.paint();
      this.canvas.setAttribute("aria-label", alt);
      // A screen reader would repeat a caption that is set again.
      if (this.caption.textContent !== caption) this.caption.textContent = caption;
      this.figure.querySelector("img")?.replaceWith(this.canvas);
    }

    /** A browser drops thin lines when it shrinks a canvas far, so a small one is halved here. */
    paint(forPaper = false) {
      if (!this.layers) return;
      const { width, height } = this.layers[0][0];
      const halve = !forPaper && this.width * devicePixelRatio * visualViewport.scale <= width / 2;
      const context = sized(halve ? this.spare : this.canvas, width, height);
      for (const layer of this.layers) context.drawImage(...layer);
      if (halve) {
        const half = [width, height].map((length) => Math.ceil(length / 2));
        sized(this.canvas, ...half).drawImage(this.spare, 0, 0, ...half);
      }
    }

    /** Decode the frames that are one step away, and fetch more along the control in use. */
    prepare(steps, inUse) {
      const filesAt = (control, distance) => {
        const wanted = steps.map(({ label }) => label);
        wanted[control] = steps[control].labels[steps[control].place + distance];
        if (wanted[control] === undefined) return [];
        return this.find(wanted).frame.pieces.map(([file]) => file);
      };
      const near = new Set(steps.flatMap((_, c) => [0, 1, -1].flatMap((step) => filesAt(c, step))));
      for (const file of this.decoded.keys()) if (!near.has(file)) this.decoded.delete(file);
      for (const file of near) this.decode(file);

      const control = this.controls.findIndex(({ input }) => input === inUse);
      for (let distance = 2; control >= 0 && distance <= AHEAD; distance++) {
        for (const file of [...filesAt(control, distance), ...filesAt(control, -distance)]) {
          if (!this.fetched.has(file)) this.image(file, "low");
        }
      }
    }

    decode(file) {
      if (!this.decoded.has(file)) {
        const image = this.image(file, "auto");
        const pixels = image.decode().then(() => createImageBitmap(image));
        pixels.catch(() => this.decoded.delete(file)); // so that the next move tries again
        this.decoded.set(file, pixels);
      }
      return this.decoded.get(file);
    }

    image(file, fetchPriority) {
      this.fetched.add(file);
      return Object.assign(new Image(), { fetchPriority, src: new URL(file, this.address) });
    }
  }

  /** A canvas's context, at this size. Setting even the same size again would be slow. */
  function sized(canvas, width, height) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return canvas.getContext("2d");
  }

  function start() {
    for (const figure of document.querySelectorAll(".gnb-player")) {
      const player = new Player(figure);
      // A picture loads as it nears the screen, and gives its memory back once it has left.
      const follow = (changes) =>
        changes.at(-1).isIntersecting ? player.update() : player.decoded.clear();
      new IntersectionObserver(follow, { rootMargin: "600px" }).observe(figure);
    }
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
