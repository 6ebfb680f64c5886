// The code editor, CodeMirror. It is a script of its own, which loads when an exercise is in view.
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const DOTS = /\.\.\. +# replace the dots.*/;
const fromStore = Annotation.define();
const markLine = StateEffect.define();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, state }) {
    const number = effects.find((effect) => effect.is(markLine))?.value;
    if (number === undefined) return docChanged ? Decoration.none : marks;
    if (!(number >= 1 && number <= state.doc.lines)) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "faulty" }).range(state.doc.line(number).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Where the blank's dots are, as a selection, so that typing replaces them. */
function dots(text) {
  const found = DOTS.exec(text);
  return found ? { anchor: found.index, head: found.index + found[0].length } : undefined;
}

// A click or a tap on that line selects the dots too. Unlike a key, it asks for no scrolling.
const selectDots = EditorState.transactionFilter.of((change) => {
  const cursor = change.selection?.main;
  if (!cursor?.empty || change.docChanged || change.scrollIntoView) return change;
  const blank = dots(change.newDoc.toString());
  const onBlank = change.newDoc.lineAt(cursor.head).to === blank?.head;
  return onBlank ? [change, { selection: blank }] : change;
});

// The rest of a wrapped line starts right of its indentation, which would otherwise be misread.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  const hang = ({ text, from }) => {
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), 16) + 2}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  };
  return Decoration.set(lines.map(hang));
});

/** Put an editor in the place of a textarea. It has the textarea's `value` and `focus`. */
window.makeCourseEditor = (textarea, { edited, run, describedBy }) => {
  // Tab indents only once the learner has typed or clicked here, so that tabbing through the page
  // neither stops in the editor nor changes the code.
  let editing = false;
  const whileEditing = (command) => (view) => editing && command(view);
  const check = () => (run(), true);
  const typing = document.activeElement === textarea;
  const view = new EditorView({
    doc: textarea.value,
    selection: typing
      ? { anchor: textarea.selectionStart, head: textarea.selectionEnd }
      : dots(textarea.value),
    extensions: [
      pythonLanguage,
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      commands.history(),
      lineNumbers(),
      markedLine,
      selectDots,
      hangingIndent,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": textarea.getAttribute("aria-label"),
        "aria-describedby": describedBy,
      }),
      EditorView.domEventObservers({
        keydown({ key }) {
          if (key !== "Tab" && key !== "Shift") editing = key !== "Escape";
        },
        blur: () => (editing = false),
        click: () => (editing = true),
      }),
      keymap.of([
        { key: "Shift-Enter", run: check },
        { key: "Mod-Enter", run: check },
        // A new line's indentation comes from the parser, which lags on a slow computer.
        { key: "Enter", run: (view) => void language.forceParsing(view, undefined, 2000) },
        {
          key: "Tab",
          run: whileEditing(commands.indentMore),
          shift: whileEditing(commands.indentLess),
        },
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromStore))) edited();
      }),
    ],
  });
  textarea.replaceWith(view.dom);
  if (typing) view.focus();

  function replace(text, annotations) {
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: dots(text), annotations });
  }
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(text) {
      replace(text, fromStore.of(true));
    },
    focus: () => view.focus(),
    mark: (number) => view.dispatch({ effects: markLine.of(number) }),
    indent: () => commands.indentMore(view),
    unindent: () => commands.indentLess(view),
    undo: () => commands.undo(view),
    reset: () => replace(textarea.defaultValue, commands.isolateHistory.of("full")),
  };
};
