// A reader's progress in the contents, and the dialog that exports, imports and clears her work.

(() => {
  const { Book } = window;
  const { element, button, count, work } = Book;

  function showProgress() {
    const records = work.ids().map(work.load);
    for (const old of document.querySelectorAll(".progress-count")) old.remove();
    for (const link of document.querySelectorAll(".bd-docs-nav a, .toctree-l1 > a")) {
      const done = records.filter(
        (record) => record.done && link.pathname.endsWith(`/chapters/${record.chapter}.html`),
      );
      if (done.length === 0) continue;
      const mark = { className: "progress-count", title: "Exercises done" };
      link.append(element("span", mark, ` ✓ ${done.length}/${done[0].among}`));
    }
  }

  const status = element("p", { role: "status" });
  const aside = element("div");
  const picker = element("input", { type: "file", hidden: true, onchange: importWork });

  function exportWork() {
    const name = `regression-work-${new Date().toISOString().slice(0, 10)}.json`;
    Book.download(name, new Blob([work.file.write()], { type: "application/json" }));
    status.textContent = `Exported as ${name}.`;
    warning.hidden = true;
  }

  const warning = element(
    "p",
    { className: "work-warning", role: "alert", hidden: true },
    "This browser is not keeping your work. Export it before you leave the page. ",
    button("Export", exportWork, "work-button"),
  );
  document.body.append(warning);
  addEventListener("worksaved", () => {
    warning.hidden = work.isAllKept();
  });
  addEventListener("beforeunload", (event) => {
    if (!warning.hidden && !work.isAllKept()) event.preventDefault();
  });

  async function importWork() {
    const [file] = picker.files;
    if (!file) return;
    try {
      const { records, differing } = await work.file.mergeIn(file);
      const kept = `This browser’s work differed in ${count(differing, "place")}: see below.`;
      status.textContent = `Imported ${count(records, "piece")} of work. ${differing ? kept : ""}`;
    } catch (error) {
      const reason = error instanceof RangeError ? error.message : "It could not be read.";
      status.textContent = `${file.name} was not imported, and nothing has changed. ${reason}`;
    }
    picker.value = "";
    showAlternatives();
  }

  function clearWork() {
    if (!confirm("Delete all the work that this browser has kept for the book?")) return;
    work.ids().forEach(work.remove);
    location.reload();
  }

  function showAlternatives() {
    const pairs = work.file
      .alternatives()
      .flatMap(({ place, text }) => [element("dt", {}, place), element("dd", {}, text)]);
    const lead = "Where an import differed, the page keeps what you had here. The file had:";
    aside.hidden = pairs.length === 0;
    aside.replaceChildren(element("p", {}, lead), element("dl", {}, ...pairs));
  }

  const dialog = Book.dialog(
    "Your work",
    element(
      "p",
      {},
      "Your work is kept in this browser alone. Export it to keep a copy, or to carry on in " +
        "another browser. An import adds to what is here, and overwrites nothing.",
    ),
    element(
      "p",
      { className: "work-actions" },
      button("Export", exportWork),
      button("Import", () => picker.click()),
      button("Clear my answers", clearWork),
      picker,
    ),
    status,
    aside,
  );

  function open() {
    status.textContent = "";
    showAlternatives();
    dialog.showModal();
  }

  const menuButton = () => button("Your work: export, import, clear", open, "work-button");
  document.querySelector(".bd-docs-nav")?.before(menuButton());
  document.querySelector(".exercise-instructions")?.after(menuButton());
  showProgress();
  for (const type of ["storage", "worksaved"]) addEventListener(type, showProgress);
})();
