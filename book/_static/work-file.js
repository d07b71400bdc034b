// All of a reader's work as one file, and that file merged into what another browser holds.

(() => {
  const { work } = window.Book;
  const [CONTENTS, FORMAT] = ["A reader's work on Multiple Linear Regression", 1];
  const LARGEST_MB = 20;
  // Where the two browsers disagree, this one's work stays and the file's is kept here.
  const ALTERNATIVES = "alternatives";

  function write() {
    const stored = Object.fromEntries(work.ids().map((id) => [id, work.textOf(id)]));
    return JSON.stringify({ contents: CONTENTS, format: FORMAT, stored }, null, 1);
  }

  async function read(file) {
    if (file.size > LARGEST_MB * 1e6) {
      throw new RangeError(`It is over ${LARGEST_MB} MB, which is more than a browser keeps.`);
    }
    const { contents, format, stored } = work.parse(await file.text());
    if (contents !== CONTENTS) {
      throw new RangeError("It is not a file that “Export” saved, or it was cut short.");
    }
    if (format !== FORMAT) throw new RangeError("It is from a later edition of the book.");
    if (
      !work.isRecord(stored) ||
      !Object.values(stored).every((text) => typeof text === "string")
    ) {
      throw new RangeError("It is damaged. Export it again.");
    }
    return Object.entries(stored);
  }

  const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

  // Ticked options, each stored as its letter. More of them are another answer, not a fuller one.
  const isChoice = (list) =>
    list.some(Boolean) && list.every((each, i) => !each || each === String.fromCharCode(97 + i));

  // Whether `whole` says all that `part` does. An empty field or an unticked box says nothing.
  function covers(whole, part) {
    if (Array.isArray(whole) && Array.isArray(part) && !isChoice(part)) {
      return part.every((each, i) => covers(whole[i], each));
    }
    return !part || asText(whole) === asText(part);
  }

  function merge(mine, theirs, path, keepAside) {
    if (mine === undefined) return theirs;
    if (work.isRecord(mine) && work.isRecord(theirs)) {
      const merged = new Map(Object.entries(mine));
      for (const [name, value] of Object.entries(theirs)) {
        merged.set(name, merge(merged.get(name), value, [...path, name], keepAside));
      }
      return Object.fromEntries(merged);
    }
    const field = path.at(-1);
    if (field === "hints" && [mine, theirs].every(Number.isInteger)) return Math.max(mine, theirs);
    // Any other number only says where she was, such as which set of numbers is on show.
    if (typeof theirs === "number" || covers(mine, theirs)) return mine;
    if (covers(theirs, mine)) return theirs;
    if (field === "written" && typeof mine === "string" && typeof theirs === "string") {
      if (mine.includes(theirs)) return mine;
      return theirs.includes(mine) ? theirs : `${mine}\n\n${theirs}`;
    }
    keepAside(path, theirs);
    return mine;
  }

  function alternatives(text = work.textOf(ALTERNATIVES)) {
    const { list } = work.parse(text ?? "");
    const isSound = (each) => typeof each?.place === "string" && typeof each.text === "string";
    return Array.isArray(list) ? list.filter(isSound) : [];
  }

  /** Resolves to the numbers of records in the file and of new alternatives. */
  async function mergeIn(file) {
    const entries = await read(file);
    const [texts, list] = [new Map(), alternatives()];
    const before = list.length;
    function add({ place, text }) {
      const isKnown = list.some((each) => each.place === place && each.text === text);
      if (!isKnown) list.push({ place, text });
    }
    function keepAside([id, ...fields], value) {
      const text = Array.isArray(value) ? value.map(asText).join("; ") : asText(value);
      add({ place: [id, ...fields].join(" › "), text });
    }
    for (const [id, text] of entries) {
      const mine = work.textOf(id);
      if (id === ALTERNATIVES) alternatives(text).forEach(add);
      else if (mine === null || mine === text) texts.set(id, text);
      else texts.set(id, asText(merge(work.parse(mine), work.parse(text), [id], keepAside)));
    }
    const records = texts.size;
    if (list.length) texts.set(ALTERNATIVES, JSON.stringify({ list }));
    try {
      work.storeAll(texts);
    } catch {
      throw new RangeError("This browser’s storage is full or switched off.");
    }
    return { records, differing: list.length - before };
  }

  work.file = { write, mergeIn, alternatives };
})();
