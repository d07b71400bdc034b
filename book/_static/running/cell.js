// One cell: its editor, her saved edit of it, and its buttons.

import { createEditor } from "./editor.js";
import { Outputs } from "./outputs.js";
import { stop } from "./python.js";
import { run } from "./run.js";

const { Book } = window;
const { element, work } = Book;
const { button, tell, keyOf } = Book.running;
const textOr = (value, otherwise) => (typeof value === "string" ? value : otherwise);

const styles = { rel: "stylesheet", href: new URL("cells.css", import.meta.url) };
document.head.append(element("link", styles));

export class Cell {
  note = "Edited: the text describes the original.";

  /** `notebook` has a `name` and its `cells` in order. A cell that the page omits has no bar. */
  constructor(notebook, { id, source }, bar) {
    Object.assign(this, { notebook, id, original: source, source, bar, key: keyOf(id) });
    if (id.startsWith("step-")) this.note = "Your answer."; // in a lab
    if (!bar) return;
    this.box = bar.closest(".cell");
    this.outputs = new Outputs(this.box);
    this.mark = element("span", { className: "run-edited" });
    this.buttons = {
      run: bar.querySelector('[data-does="run"]'),
      edit: bar.querySelector('[data-does="edit"]'),
      reset: Object.assign(button("reset", "Reset"), { hidden: true }),
    };
    this.buttons.edit.after(this.buttons.reset, this.mark);
  }

  get isEdited() {
    return this.source !== this.original;
  }

  /** Show what is saved, now and whenever another tab changes it. */
  watch() {
    if (!this.bar) return;
    work.watch(this.key, () => {
      const before = this.source;
      this.source = textOr(work.load(this.key).code, this.original);
      if (this.source !== before && this.isEdited) this.open();
      this.show();
    });
  }

  show() {
    this.editor?.set(this.source);
    const canUndo = !this.isEdited && textOr(work.load(this.key).beforeReset, null) !== null;
    const hasRun = this.outputs.shown !== this.outputs.stored;
    this.buttons.reset.hidden = !(this.isEdited || canUndo || hasRun);
    this.buttons.reset.textContent = canUndo && !hasRun ? "Undo reset" : "Reset";
    this.mark.textContent = this.isEdited ? this.note : "";
  }

  open() {
    this.bar.closest("details")?.setAttribute("open", "");
    if (this.editor) return;
    this.editor = createEditor(this.source, {
      onEdit: (text) => this.edited(text),
      onRun: () => this.run(),
    });
    this.bar.previousElementSibling.replaceWith(this.editor.element);
    if (document.activeElement === this.buttons.edit) this.editor.focus();
    this.buttons.edit.hidden = true;
  }

  edit() {
    this.open();
    this.editor.focus();
  }

  edited(text) {
    // A tab that slept may not have heard what another wrote. Both texts are kept.
    const stored = textOr(work.load(this.key).code, this.source);
    const other = `\n\n# From another tab:\n${stored.replace(/^/gm, "# ")}`;
    this.save(stored === this.source ? text : text + other);
  }

  save(source, more = {}) {
    this.source = source;
    work.save(this.key, { code: this.isEdited ? source : null, ...more });
    tell(this.bar);
    // CodeMirror takes no change while it is reporting one.
    queueMicrotask(() => this.show());
  }

  /** Her edit is kept aside, so that a slip of the finger loses nothing. */
  restore() {
    const { cells = [this] } = this.notebook;
    // What the cells below show may have come from her edit too.
    const outdated = this.isEdited ? cells.slice(cells.indexOf(this)) : [this];
    if (this.isEdited) this.save(this.original, { beforeReset: this.source });
    for (const cell of outdated.filter(({ bar }) => bar)) {
      cell.outputs.restore();
      if (cell.bar.querySelector(".run-status")) tell(cell.bar);
      cell.show();
    }
  }

  reset() {
    if (this.buttons.reset.textContent === "Reset") this.restore();
    else {
      this.save(work.load(this.key).beforeReset, { beforeReset: null });
      this.open();
    }
    if (this.buttons.reset.hidden) this.buttons.run.focus();
  }

  /** What the worker is asked. After an edit, the stored outputs below it no longer hold. */
  request() {
    const { name, cells, file } = this.notebook;
    let isChanged = false;
    const needed = cells.slice(0, cells.indexOf(this) + 1).map((cell) => {
      isChanged ||= cell.isEdited;
      const shown = cell === this || (isChanged && Boolean(cell.bar));
      return { id: cell.id, source: cell.source, shown };
    });
    return { notebook: name, cells: needed, file, ...this.more };
  }

  run() {
    this.open();
    return !this.isBusy && run(this);
  }

  stop() {
    stop();
  }
}
