// The marks that `mlr grade` has settled, under those given in this browser since.
// Each entry is stored under a key of its own, so that two tabs cannot overwrite each other's.

export class Marks {
  own = new Map();
  settings = {};
  canStore = true;

  constructor({ token, recorded }) {
    this.token = token;
    this.prefix = `mlr ${token.slice(0, 16)} `;
    this.recorded = new Set(recorded);
    this.read();
  }

  read() {
    const keys = this.attempt(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((each) => each.startsWith(`${this.prefix}entry `))) {
      const kept = JSON.parse(localStorage.getItem(key));
      this.own.set(kept.entry.id, kept);
    }
    const unseen = this.entries.filter((entry) => !this.recorded.has(entry.id));
    unseen.sort((first, second) => first.at.localeCompare(second.at));
    this.newest = new Map(unseen.map((entry) => [place(entry), entry]));
  }

  get entries() {
    return [...this.own.values()].map((kept) => kept.entry);
  }

  get unexported() {
    return [...this.own.values()].filter((kept) => !kept.exported).length;
  }

  // This browser's last word on an answer, if `mlr grade` has not yet seen it.
  unseen({ codes, column }, kind) {
    return codes.map((student) => this.newest.get(place({ student, kind, column }))).find(Boolean);
  }

  // `points` is null while unmarked. They are as given: only `mlr grade` scales them.
  mark(answer) {
    const entry = this.unseen(answer, "mark");
    if (!answer.versions.includes(entry?.version)) return answer;
    if (entry.value === null) return { ...answer, points: answer.automatic, lines: [], by: "" };
    return { ...entry, points: entry.value };
  }

  remark(answer) {
    const entry = this.unseen(answer, "remark");
    return answer.versions.includes(entry?.version) ? (entry.value ?? "") : answer.remark;
  }

  enter(answer, kind, value, lines = []) {
    const by = this.setting("marker");
    const last = this.unseen(answer, kind);
    // An entry that has not left this browser can simply be changed.
    const isDraft = last?.by === by && !this.own.get(last.id).exported;
    const id = isDraft ? last.id : crypto.getRandomValues(new Uint32Array(3)).join("-");
    const seen = new Set([...answer.current[kind], ...(last ? [last.id, ...last.replaces] : [])]);
    seen.delete(id);
    const { codes, column, versions, out_of, key_corrected } = answer;
    const subject = { student: codes[0], kind, column, version: versions[0], out_of };
    const at = new Date().toISOString();
    const entry = { id, ...subject, value, lines, key_corrected, by, at, replaces: [...seen] };
    this.keep(entry, false);
    this.newest.set(place(entry), entry);
  }

  // Always the whole of this browser's work, so the last file is enough.
  export() {
    this.read();
    for (const entry of this.entries) this.keep(entry, true);
    return JSON.stringify({ "mlr marks": this.token, entries: this.entries }, null, 1);
  }

  setting(name) {
    const stored = () => JSON.parse(localStorage.getItem(this.prefix + name));
    return this.settings[name] ?? this.attempt(stored);
  }

  set(name, value) {
    this.settings[name] = value;
    this.attempt(() => localStorage.setItem(this.prefix + name, JSON.stringify(value)));
  }

  keep(entry, exported) {
    this.own.set(entry.id, { entry, exported });
    this.set(`entry ${entry.id}`, { entry, exported });
  }

  attempt(useStorage) {
    try {
      return useStorage();
    } catch {
      this.canStore = false;
    }
  }
}

function place({ student, kind, column }) {
  return [student, kind, column].join();
}
