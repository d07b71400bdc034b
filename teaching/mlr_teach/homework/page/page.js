// Shows one of page.html's answers at a time, and does what the marker's keys and clicks ask.
import { Marks } from "./marks.js";

const COMMENT_KEYS = "qwertyui";
const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const say = (selector, text) => find(selector).replaceChildren(text);
const rounded = (number) => Math.round(number * 100) / 100;
const shortCode = (one) => one.code.replace("copy-", "").slice(0, 6);

const data = JSON.parse(find("#data").textContent);
const marks = new Marks(data);
let students, student, column, answer, comments;

const isUnmarked = (one, name) => marks.mark(one.answers[name]).points === null;
const hasUnmarked = (name) => students.some((one) => isUnmarked(one, name));
const rubric = () => findAll("#rubric button");
const pointsOf = (lines) => lines.reduce((sum, n) => sum + Number(rubric()[n].dataset.points), 0);

// The rest of a list, going round from just after this item.
function after(list, item) {
  const place = list.indexOf(item) + 1;
  return [...list.slice(place), ...list.slice(0, place)];
}

function begin() {
  const [place, markers] = find("#share").value.split("/").map(Number);
  students = data.students.filter((one) => one.arrival % markers === place);
  find("main").hidden = !students.length;
  if (students.length) open(data.columns.find(hasUnmarked) ?? data.columns[0]);
  else say("#saved", "There are no answers here.");
}

function open(name) {
  [column, comments] = [name, []];
  go(students.find((one) => isUnmarked(one, name)) ?? students[0]);
}

function go(one) {
  document.activeElement.blur();
  [student, answer] = [one, one.answers[column]];
  const number = students.indexOf(one) + 1;
  const place = number ? `${number} of ${students.length}` : "from another share";
  say("#position", [`Answer ${place}`, shortCode(one), one.status].filter(Boolean).join(" · "));
  const wording = `template[data-column="${column}"]`;
  const own = find(`${wording}[data-variant="${answer.variant}"]`) ?? find(wording);
  const [statement, ...lines] = own.content.cloneNode(true).children;
  find("#question div").replaceChildren(statement);
  find("#rubric").replaceChildren(...lines);
  find("#rest").open = false;
  find("#rest div").replaceChildren(find(`#${one.code}`).content.cloneNode(true));
  const here = [answer.exercise, ""].map((id) => find(`#rest [data-exercise="${id}"]`));
  find("#answer").replaceChildren(...here);
  for (const part of ["#question", "article", "#rubric"]) window.typeset(find(part));
  window.scrollTo(0, 0);
  showComments();
  showMark();
}

function showMark() {
  const { points, out_of, lines, by, query } = marks.mark(answer);
  const earlier =
    answer.earlier_remark && `Comment on the earlier answer: ${answer.earlier_remark}`;
  say("#query", [answer.problem, query, earlier].filter(Boolean).join(" "));
  say("#refusal", "");
  say("#possible", `of ${answer.out_of}`);
  say("#source", by || (points === null ? "unmarked" : "automatic"));
  const [ticked, isStale] = [rounded(pointsOf(lines)), out_of !== answer.out_of];
  let mismatch = `The ticked lines come to ${ticked}. The mark that counts is ${points}.`;
  if (isStale) mismatch = `You gave ${points} of ${out_of}, which mlr grade will scale.`;
  say("#mismatch", isStale || (lines.length && ticked !== points) ? mismatch : "");
  if (!find("#points:focus")) find("#points").value = isStale ? "" : (points ?? "");
  for (const line of rubric()) line.ariaPressed = lines.includes(Number(line.value));
  for (const tab of findAll("nav button")) {
    const name = data.columns[tab.value];
    tab.lastChild.textContent = students.filter((one) => isUnmarked(one, name)).length || "✓";
    tab.ariaCurrent = name === column;
  }
  const waiting = marks.unexported ? `Saved here, ${marks.unexported} not yet exported` : "";
  say("#saved", marks.canStore ? waiting : "This browser is not saving. Export before you leave.");
  find("#saved").classList.toggle("query", !marks.canStore);
}

// Every line of comment on this question, in the order of first use, so that its key stays put.
function showComments() {
  const linesOf = (one) => marks.remark(one.answers[column]).split("\n");
  const used = new Set(data.students.flatMap(linesOf).filter(Boolean));
  comments = [...new Set([...comments.filter((text) => used.has(text)), ...used])];
  const buttons = comments.map((text, value) => {
    const button = Object.assign(document.createElement("button"), { className: "line", value });
    const key = COMMENT_KEYS[value] ?? "·";
    button.append(Object.assign(document.createElement("kbd"), { textContent: key }), text);
    Object.assign(button.dataset, { does: "reuse", key });
    button.ariaPressed = linesOf(student).includes(text);
    return button;
  });
  find("#comments").replaceChildren(...buttons);
  if (!find("#comment:focus")) find("#comment").value = marks.remark(answer);
}

function give(points, lines = []) {
  marks.enter(answer, "mark", points === null ? null : rounded(points), lines);
  showMark();
}

function comment(text) {
  marks.enter(answer, "remark", text.trim() || null);
  showComments();
  showMark();
}

const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

// By a button's `data-does`. Each is given the button's value.
const ACTIONS = {
  tick(line) {
    const lines = toggled(marks.mark(answer).lines, line).sort((first, second) => first - second);
    give(pointsOf(lines), lines);
  },
  reuse: (number) =>
    comment(toggled(marks.remark(answer).split("\n"), comments[number]).join("\n")),
  all: () => give(answer.out_of, [...rubric().keys()]),
  none: () => give(0),
  clear: () => give(null),
  previous: () => go(after(students.toReversed(), student)[0]),
  following: () => go(after(students, student)[0]),
  next() {
    const one = after(students, student).find((each) => isUnmarked(each, column));
    const name = after(data.columns, column).find(hasUnmarked);
    if (one) go(one);
    else if (name) open(name);
    else say("#refusal", "Nothing is left to mark. Export your marks.");
  },
  open: (number) => open(data.columns[number]),
  previousQuestion: () => open(after(data.columns.toReversed(), column)[0]),
  followingQuestion: () => open(after(data.columns, column)[0]),
  asTyped: () => document.body.classList.toggle("as-typed"),
};

document.onclick = ({ target }) => {
  const button = target.closest("[data-does]");
  if (button && students.length) ACTIONS[button.dataset.does](Number(button.value));
  const turned = (Number.parseInt(target.style.rotate, 10) || 0) + 90;
  if (target.matches("img")) target.style.rotate = `${turned}deg`;
};

document.onkeydown = (event) => {
  const { key, target } = event;
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
  if (find("#welcome").open || isShortcut || !students.length) return;
  // A menu keeps the keys that work it, and a box keeps them all.
  if (target.matches(key.length === 1 ? "input, textarea" : "input, textarea, select")) {
    if (key === "Escape" || (key === "Enter" && target.matches("input"))) target.blur();
    return;
  }
  const control = find(`[data-key="${CSS.escape(key)}" i]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
  if (control.matches("input")) control.select();
};

find("#points").onchange = ({ target }) => {
  const typed = target.value.trim();
  const points = typed ? Number(typed.replace(",", ".")) : null;
  const isMark = points === null || (points >= 0 && points <= answer.out_of);
  if (isMark) return give(points, points ? marks.mark(answer).lines : []);
  showMark();
  say("#refusal", `${typed} is not a mark from 0 to ${answer.out_of}.`);
};

// The page holds only hashes of ids and names, so it can find a student and cannot list them.
find("#jump").onchange = async ({ target }) => {
  const typed = target.value.trim();
  const plain = typed.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
  const bytes = new TextEncoder().encode(data.token + plain.toLowerCase().replace(/^0+/, ""));
  const hash = new DataView(await crypto.subtle.digest("SHA-256", bytes)).getUint32(0);
  const code = plain.toLowerCase().replace(/^copy/, "").slice(0, 6);
  const found = data.students.filter((one) => one.hashes.includes(hash) || shortCode(one) === code);
  target.value = "";
  if (found.length === 1) return go(found[0]);
  const count = found.length ? "Several students are" : "No work here is under";
  say("#refusal", typed && `${count} ${typed}. Try the student's id, or whole name.`);
};

find("#export").onclick = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([marks.export()], { type: "application/json" }));
  link.download = `marks-${data.name}-${marks.setting("marker")}.json`;
  link.click();
  if (students.length) showMark();
};

function nameMarker(name) {
  if (name.trim()) marks.set("marker", name.trim());
  find("#marker").value = marks.setting("marker") ?? "";
  if (!find("#marker").value) find("#welcome").showModal();
}

find("#comment").oninput = ({ target }) => comment(target.value);
find("#rest").ontoggle = ({ target }) => window.typeset(target);
find("#marker").onchange = ({ target }) => nameMarker(target.value);
find("#welcome").onclose = () => nameMarker(find("#welcome input").value);
find("#share").onchange = ({ target }) => {
  marks.set("share", target.value);
  begin();
  setTimeout(() => target.blur()); // a menu takes the focus back as it closes
};
window.onstorage = () => {
  marks.read();
  if (students.length) for (const show of [showComments, showMark]) show();
};
window.onbeforeunload = (event) => {
  if (!marks.canStore && marks.unexported) event.preventDefault();
};
find("#share").value = marks.setting("share") ?? "0/1";
begin();
nameMarker("");
