// A reader's work, kept in the browser: a record for each exercise, and whatever else is stored
// under `prefix`.

(() => {
  const { Book } = window;
  const { storage } = Book;
  // Several copies of the book may share one host, and so one store.
  const prefix = `mlr ${Book.root.pathname} `;
  // What the browser refused to keep lasts until the page is closed.
  const unstored = new Map();

  const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const isText = (value) => typeof value === "string";
  const isCount = (value) => Number.isInteger(value) && value >= 0;
  const isAttempt = (value) => isRecord(value) && Array.isArray(value.typed);
  // A record may have come from a file, so a field of the wrong type is not read.
  const TYPES = new Map([
    ["written", isText],
    ["hints", isCount],
    ["version", isCount],
    ["latest", isCount],
    ["among", isCount],
    ["chapter", isText],
    ["ticked", Array.isArray],
  ]);
  const only = (record, keep) =>
    Object.fromEntries(Object.entries(record).filter(([name, value]) => keep(value, name)));

  // `answers` has the work on each set of numbers. The first edition kept only the set on show,
  // in `typed` and `checked`, and the book's, in `books`.
  function upgraded({ typed, checked, books, ...record }) {
    if (!typed && !books) return record;
    const answers = { ...(books && { 0: { typed: books } }), ...record.answers };
    if (typed) answers[record.version ?? 0] = { typed, checked };
    return { ...record, answers };
  }

  /** The record that a stored text holds, in today's form, or else the text itself. */
  function parse(text) {
    try {
      const value = JSON.parse(text);
      return isRecord(value) ? upgraded(value) : text;
    } catch {
      return text;
    }
  }

  function textOf(id) {
    try {
      return unstored.get(id) ?? storage.getItem(prefix + id);
    } catch {
      return null;
    }
  }

  function ids() {
    try {
      const keys = Object.keys(storage).filter((key) => key.startsWith(prefix));
      return [...new Set([...keys.map((key) => key.slice(prefix.length)), ...unstored.keys()])];
    } catch {
      return [...unstored.keys()];
    }
  }

  function load(id) {
    const stored = parse(textOf(id));
    if (!isRecord(stored)) return { answers: {} };
    const record = only(stored, (value, name) => TYPES.get(name)?.(value) ?? true);
    const isSound = (attempt) => isAttempt(attempt) && attempt.typed.every(isText);
    return { ...record, answers: only(record.answers ?? {}, isSound) };
  }

  /** Merge `changes` into a record. */
  function save(id, changes) {
    const text = JSON.stringify({ ...load(id), ...changes });
    try {
      storage.setItem(prefix + id, text);
      unstored.delete(id);
    } catch {
      unstored.set(id, text);
    }
    dispatchEvent(new Event("worksaved"));
  }

  /** Store every text of a Map, or none of them and throw the browser's error. */
  function storeAll(texts) {
    const replaced = [];
    try {
      for (const [id, text] of texts) {
        const before = storage.getItem(prefix + id);
        storage.setItem(prefix + id, text);
        replaced.unshift([prefix + id, before]);
      }
    } catch (error) {
      for (const [key, before] of replaced) {
        if (before === null) storage.removeItem(key);
        else storage.setItem(key, before);
      }
      throw error;
    }
    for (const id of texts.keys()) unstored.delete(id);
    dispatchEvent(new StorageEvent("storage"));
  }

  function remove(id) {
    if (!unstored.delete(id) || textOf(id) !== null) storage.removeItem(prefix + id);
  }

  /** Call `show` now, and whenever another tab or an import may have changed the record. */
  function watch(id, show) {
    addEventListener("storage", ({ key }) => [null, prefix + id].includes(key) && show());
    addEventListener("pageshow", () => show());
    addEventListener("focus", () => show());
    show();
  }

  const isAllKept = () => unstored.size === 0;

  Book.work = {
    prefix,
    isAllKept,
    ids,
    textOf,
    parse,
    isRecord,
    load,
    save,
    storeAll,
    remove,
    watch,
  };
})();
