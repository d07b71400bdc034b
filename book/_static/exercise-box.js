// The controls in an exercise's box, which book/_ext/exercises/box.html lays out.

(() => {
  const { Book, mlrJudge } = window;
  const everyWork = [...document.querySelectorAll("[data-exercise]")];
  const signed = (text) => String(text).replace("-", "−");
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  function boxOf(work) {
    const { exercise: id, chapter } = work.dataset;
    const outer = work.closest(".exercise");
    const stored = outer.querySelector('script[type="application/json"]');
    const points = JSON.parse(work.dataset.points);
    const box = {
      id,
      key: stored && JSON.parse(stored.textContent),
      one: (selector) => outer.querySelector(selector),
      all: (selector) => [...outer.querySelectorAll(selector)],
      button: (does) => outer.querySelector(`[data-does="${does}"]`),
      saved: () => Book.work.load(id),
      save(changes) {
        Book.work.save(id, { ...changes, chapter, among: everyWork.length });
        showMarks();
      },
      // For a right answer, `{ right: true }`, or the rubric's `{ ticked }`. An exercise is done
      // when it has all the marks that it offers.
      mark(changes) {
        const { right, earned } = marks(changes);
        box.save({ right, ...changes, done: (right || !box.key) && earned === sum(points) });
      },
      keepShowing: (show) => Book.work.watch(id, show),
    };

    function marks(changes = {}) {
      // The first edition stored a right answer only as `done`.
      const saved = { ...box.saved(), ...changes };
      const { done = false, right = done && Boolean(box.key), ticked = [] } = saved;
      return { done, right, ticked, earned: sum(points.filter((_, line) => ticked[line])) };
    }

    function showMarks() {
      const { done, right, ticked, earned } = marks();
      outer.classList.toggle("exercise-done", Boolean(done));
      const rubric = `Rubric: ${earned} of ${Book.count(sum(points), "point")}.`;
      const missing = [
        box.key && !right && "check a right answer",
        earned < sum(points) && "earn every line of the solution’s rubric",
      ];
      const toDo = missing.filter(Boolean).join(" and ");
      const verdict = done ? "✓ Done." : toDo && `To finish, ${toDo}.`;
      const begun = done || right || ticked.length > 0;
      const text = ticked.length > 0 ? `${rubric} ${verdict}` : verdict;
      Book.say(box.one(".exercise-marks"), begun ? text : "");
    }

    // From the editor's own Check.
    work.addEventListener("answeredright", () => box.mark({ right: true }));
    box.keepShowing(showMarks);
    return box;
  }

  // Setting a field to the text that it has would move the caret in some browsers.
  function fill(field, text = "") {
    if (field.value !== text) field.value = text;
  }

  function offerTables(box) {
    for (const link of box.all("a[data-table]")) {
      const rows = box.all(`[data-frame="${link.dataset.table}"] tr`);
      const lines = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(","));
      const csv = `${lines.join("\n").replaceAll("−", "-")}\n`;
      link.href = `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`;
    }
  }

  function showNumbers(box, version) {
    const isBooks = version === 0;
    const { tables, answer } = box.key.versions[version];
    box.all(".exercise-data tbody").forEach((body, table) => {
      body.replaceChildren();
      for (const values of tables[table]) {
        const row = body.insertRow();
        for (const value of values) row.insertCell().textContent = signed(value);
      }
    });
    offerTables(box);
    box.button("back").hidden = version < 2;
    // The starter and the solution have the book's numbers.
    box.button("reset").hidden = isBooks;
    box.one(".exercise-starter").hidden = !isBooks;
    const places = Math.max(box.key.form.decimals ?? 0, 0);
    const numbers = [answer].flat(2).map((each) => signed(Number(each.toFixed(places))));
    const note = box.one(".exercise-own-answer");
    note.hidden = isBooks;
    note.textContent = `Your numbers give ${numbers.join(", ")}. The working below uses the book’s.`;
  }

  function setUpAnswer(box) {
    const [form, status, inputs] = [
      box.one("form"),
      box.one("[role=status]"),
      box.all("form input"),
    ];
    const count = box.key.versions.length;
    const held = (input) => (input.type === "text" || input.checked ? input.value : "");
    let version = null;

    function check() {
      const typed = inputs.map(held);
      const given = box.key.form.choices ? typed.filter(Boolean) : typed;
      const [verdict, message] = mlrJudge(given, box.key, box.key.versions[version]);
      status.dataset.verdict = verdict;
      Book.say(status, message);
      return verdict === "right";
    }

    function restore() {
      const saved = box.saved();
      // A newer edition may have fewer versions than the one that was saved.
      const wanted = (saved.version ?? 0) % count;
      if (wanted !== version && box.button("renew")) showNumbers(box, wanted);
      version = wanted;
      const { typed = [], checked } = saved.answers[version] ?? {};
      inputs.forEach((input, i) => {
        if (input.type === "text") fill(input, typed[i]);
        else input.checked = Boolean(typed[i]);
      });
      if (checked) check();
      else status.textContent = "";
    }

    function store(typed, checked) {
      box.save({ version, answers: { ...box.saved().answers, [version]: { typed, checked } } });
    }

    function changeTo(next, button) {
      box.save({ version: next, latest: next || version });
      restore();
      if (button.hidden) box.button("renew").focus();
    }

    form.addEventListener("input", ({ target }) => {
      // Only this field is stored: this tab's copy of the others may be out of date.
      const stored = box.saved().answers[version]?.typed ?? [];
      const typed = inputs.map((input, i) => (input === target ? held(input) : (stored[i] ?? "")));
      store(typed, false);
      restore();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      status.textContent = "";
      if (check()) box.mark({ right: true });
      // An empty field leaves what another tab put there.
      const stored = box.saved().answers[version]?.typed ?? [];
      const typed = inputs.map((input, i) => held(input) || (stored[i] ?? ""));
      store(typed, true);
    });
    const steps = {
      // From the book's numbers, back to the new ones that she left.
      renew: () => (version ? (version % (count - 1)) + 1 : box.saved().latest % count || 1),
      back: () => version - 1,
      reset: () => 0,
    };
    for (const [does, next] of Object.entries(steps)) {
      box.button(does)?.addEventListener("click", ({ target }) => changeTo(next(), target));
    }
    box.keepShowing(restore);
  }

  function setUpWriting(box) {
    const [writing, finished] = [box.one("textarea"), box.one(".exercise-finished input")];
    let seen;
    const grow = () => {
      const hidden = writing.scrollHeight - writing.clientHeight;
      if (hidden > 0) writing.style.height = `${writing.offsetHeight + hidden}px`;
    };
    box.keepShowing(() => {
      seen = box.saved().written ?? "";
      // Any exercise is answered here until its chapter is released, and that work stays in view.
      if (seen) writing.parentElement.hidden = false;
      fill(writing, seen);
      grow();
    });
    writing.addEventListener("input", () => {
      // A tab that slept may not have heard what another wrote. Both texts are kept.
      const { written = "" } = box.saved();
      if (written && written !== seen) writing.value = `${written}\n\n${writing.value}`;
      seen = writing.value;
      box.save({ written: seen });
      grow();
    });
    if (finished) {
      box.keepShowing(() => {
        finished.checked = Boolean(box.saved().done);
      });
      finished.addEventListener("change", () => box.save({ done: finished.checked }));
    }
  }

  function setUpHints(box) {
    const [shown, hints, button] = [
      box.one(".exercise-hints"),
      box.all("template"),
      box.button("hint"),
    ];
    function show() {
      const count = box.saved().hints ?? 0;
      for (const hint of [...shown.children].slice(count)) hint.remove();
      for (const hint of hints.slice(shown.childElementCount, count)) {
        shown.append(hint.content.cloneNode(true));
        Book.typeset(shown.lastElementChild);
      }
      // Not `disabled`, which would take the keyboard's place in the page away.
      button.setAttribute("aria-disabled", count >= hints.length);
    }
    button.addEventListener("click", () => {
      box.save({ hints: Math.min((box.saved().hints ?? 0) + 1, hints.length) });
      show();
    });
    box.keepShowing(show);
  }

  function setUpRubric(box, rubric) {
    const lines = [...rubric.querySelectorAll("input")];
    rubric.addEventListener("change", ({ target }) => {
      const stored = box.saved().ticked ?? [];
      const ticked = lines.map((line, i) => (line === target ? line.checked : Boolean(stored[i])));
      box.mark({ ticked });
    });
    box.keepShowing(() => {
      lines.forEach((line, i) => {
        line.checked = Boolean(box.saved().ticked?.[i]);
      });
    });
  }

  function setUpSolution(box) {
    const [button, solution] = [box.button("solve"), box.one(".exercise-solution")];
    const body = solution.lastElementChild;
    button.addEventListener("click", async () => {
      solution.hidden = !solution.hidden;
      button.setAttribute("aria-expanded", !solution.hidden);
      try {
        await Book.load(`book/solutions/${box.id}.js`);
      } catch {
        body.textContent = "The solution could not be loaded. Close it and try again.";
        return;
      }
      if (body.childElementCount > 0) return;
      body.innerHTML = Book.solutions[box.id];
      for (const rubric of box.all(".exercise-rubric")) setUpRubric(box, rubric);
      Book.offerEnlargement(body);
      Book.typeset(body);
    });
  }

  for (const box of everyWork.map(boxOf)) {
    offerTables(box);
    if (box.key) setUpAnswer(box);
    setUpWriting(box);
    setUpHints(box);
    if (box.button("solve")) setUpSolution(box);
  }
})();
