// All that a reader downloads before she presses a button. The rest of this folder is modules.

(() => {
  const { Book } = window;
  const { element } = Book;
  const here = document.currentScript.src;
  const bars = [...document.querySelectorAll(".run-bar")];
  const fromFolder = location.protocol === "file:";

  function button(does, name) {
    const made = Book.button(name);
    made.dataset.does = does;
    return made;
  }

  /** Say something in a bar, in a live region that is added when it is first needed. */
  function tell(bar, ...words) {
    if (!bar.querySelector(".run-status")) {
      bar.append(element("p", { className: "run-status", role: "status" }));
    }
    bar.querySelector(".run-status").replaceChildren(...words);
  }

  const modules = {};
  async function use(module, bar, action) {
    if (fromFolder) {
      const folder = decodeURIComponent(Book.root.pathname).replace(/^\/(\w:)/, "$1");
      const command = `python3 -m http.server --bind 127.0.0.1 --directory "${folder}"`;
      const link = element(
        "a",
        { href: location.href.replace(Book.root, "http://127.0.0.1:8000/") },
        "open this page from there",
      );
      const lead = "This needs the site to be served, not opened from a folder. Run ";
      return tell(bar, lead, element("code", {}, command), " and ", link, ".");
    }
    // Only the first press waits. After it, a button has acted by the time its click is over.
    modules[module] ??= await import(new URL(module, here)).catch(() => null);
    if (modules[module]) return action(modules[module]);
    tell(bar, "A download failed. Check the connection, and reload the page. Your work is kept.");
  }

  for (const bar of bars) {
    if (bar.dataset.cell) bar.append(button("run", "Run"), button("edit", "Edit"));
    else bar.prepend(button("runAll", "Run all"));
    bar.addEventListener("click", (event) => {
      const { does } = event.target.dataset;
      if (!does && !(fromFolder && event.target.matches(".run-page > a"))) return;
      event.preventDefault();
      use("page.js", bar, (page) => page.act(does, bar));
    });
  }

  // Her edits are shown as soon as the page opens. They run only when she presses Run.
  const page = location.pathname.match(/([^/]*?)(\.html)?$/)[1] || "index";
  const keyOf = (id) => `code ${page} ${id}`;
  function showEdits() {
    const edited = bars.find((bar) => Book.work.textOf(keyOf(bar.dataset.cell)));
    if (edited && !fromFolder) use("page.js", edited, (page) => page.act("open", edited));
  }
  addEventListener("storage", showEdits);
  showEdits();

  const picker = element("input", { type: "file" });
  const own = element(
    "div",
    { className: "run-bar" },
    element("label", {}, "Your CSV file or workbook ", picker),
  );
  // Chromium reports no change if she chooses the same file, which she may have mended since.
  picker.onclick = () => {
    picker.value = "";
  };
  picker.onchange = () => use("own-data.js", own, (module) => module.open(picker));
  if (bars.length > 0) document.querySelector(".own-file")?.append(own);

  const openOffline = () => use("offline.js", keep.parentNode, (offline) => offline.open());
  const keep = Book.button("Keep the book offline", openOffline, "work-button");
  if (!fromFolder) document.querySelector(".bd-docs-nav")?.before(element("div", {}, keep));

  Book.running = { page, button, tell, keyOf };
})();
