// Turns each question of the self-test into a choice, and sums up. Without scripts, its answer
// simply shows.

(() => {
  const { element, button, count, radioButtons, say, work } = window.Book;
  const ID = "self-test";
  // As the page says: with more wrong than this in a subject, the whole appendix comes first.
  const FEW = 2;
  const attemptAt = (number) => work.load(ID).answers[number] ?? { typed: [] };

  function setUp(question, number) {
    const answer = question.querySelector(".self-test-answer");
    const right = answer.querySelector("em").textContent.at(-2);
    const [form, status] = [element("form"), element("p", { role: "status" })];
    const choices = question.querySelector("ol");
    choices.replaceWith(form);
    const inputs = radioButtons(choices.querySelectorAll("li > p"), `question-${number}`);
    const check = element("button", { type: "submit" }, "Check");
    form.append(
      choices,
      element("div", { className: "exercise-check exercise-work" }, check, status),
    );

    function show() {
      const { typed, checked, first } = attemptAt(number);
      const isRight = typed[0] === right;
      for (const input of inputs) input.checked = input.value === typed[0];
      status.dataset.verdict = checked && isRight ? "right" : "wrong";
      say(status, checked ? (isRight ? "✓ Correct." : "✗ Not that one.") : "");
      answer.hidden = !first;
    }

    // Checking shows the answer, so only the first choice that is checked counts in the result.
    function store(checked) {
      const chosen = form.querySelector(":checked")?.value;
      if (!chosen) return say(status, "Choose an answer first.");
      const { first = checked ? chosen : undefined } = attemptAt(number);
      const attempt = { typed: [chosen], checked, first };
      work.save(ID, { answers: { ...work.load(ID).answers, [number]: attempt } });
      showAll();
    }

    form.addEventListener("change", () => store(false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      store(true);
    });
    return {
      show,
      subject: question.closest("section").querySelector("h2").firstChild.textContent,
      links: [...answer.querySelectorAll("a")],
      isAnswered: () => Boolean(attemptAt(number).first),
      isWrong: () => attemptAt(number).first !== right,
    };
  }

  function advice(subject) {
    const asked = questions.filter((question) => question.subject === subject);
    const wrong = asked.filter((question) => question.isWrong());
    const score = `${subject}: ${asked.length - wrong.length} of ${asked.length} right. `;
    const line = element("p", {}, element("strong", {}, score));
    const links = wrong.flatMap((question) => question.links);
    if (wrong.length === 0) line.append("You are ready.");
    else if (wrong.length > FEW) {
      const appendix = element("a", { href: links[0].pathname }, "the appendix");
      line.append("Work through ", appendix, " first, with a textbook beside you.");
    } else {
      const listed = links.flatMap((link) => [link.cloneNode(true), ", "]);
      line.append("Read about ", ...listed, "and then begin.");
    }
    return line;
  }

  function showAll() {
    for (const question of questions) question.show();
    const left = questions.filter((question) => !question.isAnswered()).length;
    const subjects = [...new Set(questions.map((question) => question.subject))];
    const waiting = `Check ${count(left, "more question")} to see your result.`;
    const lines = left ? [element("p", {}, waiting)] : subjects.map(advice);
    const text = lines.map((line) => line.textContent).join("");
    if (result.textContent !== text) result.replaceChildren(...lines);
    again.hidden = left === questions.length;
  }

  const boxes = [...document.querySelectorAll(".self-test")];
  if (boxes.length === 0) return;
  const questions = boxes.map(setUp);
  const result = element("div", { role: "status" });
  const again = button("Start again", startAgain, "work-button");
  function startAgain() {
    if (!confirm("Delete your answers to these questions?")) return;
    work.remove(ID);
    showAll();
    boxes[0].querySelector("input").focus();
  }
  const title = element("p", { className: "rubric" }, "Your result, from your first answers");
  boxes.at(-1).after(element("div", { className: "self-test-result" }, title, result, again));
  work.watch(ID, showAll);
})();
