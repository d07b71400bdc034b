// Keeps every file of the site in the browser's cache, for offline-worker.js to serve.

const { Book } = window;
const { element, button } = Book;
const CACHE = `${Book.work.prefix}offline`;
const AT_ONCE = 6;
const LAB_WORKER = "lite/service-worker.js";
const DIGEST = "book-digest";
const megabytes = (files) => Math.ceil(files.reduce((sum, file) => sum + file.size, 0) / 1e6);
const addressOf = ({ path }) =>
  new URL(path.split("/").map(encodeURIComponent).join("/").replaceAll("%40", "@"), Book.root).href;

const status = element("p", { role: "status" });
const meter = element("progress", { hidden: true, ariaLabel: "Download" });
const [keepButton, removeButton] = [button("Keep", keep), button("Remove the copy", remove)];
const dialog = Book.dialog(
  "Keep the book offline",
  element(
    "p",
    {},
    "This browser can keep the whole book, with Python and the lab. The same address then opens with no connection.",
  ),
  element("p", { className: "work-actions" }, keepButton, removeButton),
  status,
  meter,
);

/** All the site's files, and those of which there is no current copy. */
async function compare() {
  const files = await (
    await fetch(new URL("offline.json", Book.root), { cache: "no-store" })
  ).json();
  const copies = await Promise.all(
    files.map((file) => caches.match(addressOf(file), { cacheName: CACHE })),
  );
  return {
    files,
    missing: files.filter((file, i) => copies[i]?.headers.get(DIGEST) !== file.digest),
  };
}

async function store(cache, file) {
  const reply = await fetch(addressOf(file), { cache: "no-store" });
  const body = await reply.arrayBuffer();
  // A host may add to a page, but a shorter file was cut off.
  if (!reply.ok || body.byteLength < file.size) throw new TypeError(`${file.path} did not arrive`);
  const headers = { "content-type": reply.headers.get("content-type"), [DIGEST]: file.digest };
  await cache.put(addressOf(file), new Response(body, { headers }));
}

async function keep() {
  keepButton.disabled = removeButton.disabled = true;
  try {
    const [{ files, missing }, cache] = await Promise.all([compare(), caches.open(CACHE)]);
    status.textContent = `Downloading ${megabytes(missing)} MB. Leave this page open.`;
    Object.assign(meter, { hidden: false, value: 0, max: megabytes(missing) * 1e6 || 1 });
    navigator.storage.persist?.();
    const turns = Array.from({ length: AT_ONCE }, async () => {
      for (let file = missing.pop(); file; file = missing.pop()) {
        await store(cache, file);
        meter.value += file.size;
      }
    });
    const failure = (await Promise.allSettled(turns)).find((turn) => turn.reason);
    if (failure) throw failure.reason;
    const current = new Set(files.map(addressOf));
    for (const old of await cache.keys()) if (!current.has(old.url)) await cache.delete(old);
    // Left to itself, the lab would take the site's worker for its own, and its kernel would hang.
    if (files.some(({ path }) => path === LAB_WORKER)) {
      await navigator.serviceWorker.register(new URL(`${LAB_WORKER}?enableCache=false`, Book.root));
    }
    await navigator.serviceWorker.register(new URL("offline-worker.js", Book.root));
    await navigator.serviceWorker.ready;
    status.textContent = "The whole book is kept, and will open with no connection.";
  } catch (error) {
    status.textContent =
      error.name === "QuotaExceededError"
        ? "This browser’s storage is full. Free some space and press Keep, or remove the copy. Your work is untouched."
        : "The download did not finish. Check the connection, and press Keep to go on from where it stopped.";
  }
  keepButton.disabled = removeButton.disabled = removeButton.hidden = false;
  meter.hidden = true;
}

async function remove() {
  await caches.delete(CACHE);
  const registration = await navigator.serviceWorker.getRegistration(Book.root);
  if (registration?.scope === Book.root.href) await registration.unregister();
  removeButton.hidden = true;
  keepButton.focus();
  status.textContent = "The copy is removed. Your work is untouched.";
}

export async function open() {
  dialog.showModal();
  if (!(navigator.serviceWorker && window.caches)) {
    keepButton.hidden = removeButton.hidden = true;
    status.textContent =
      "A browser keeps a site only from an https address, and not in a private window.";
  } else if (meter.hidden) {
    removeButton.hidden = !(await caches.has(CACHE));
    status.textContent = await compare().then(
      ({ missing }) =>
        missing.length
          ? `There are ${megabytes(missing)} MB to download.`
          : "The copy is whole and up to date.",
      () => "The site cannot be reached just now.",
    );
  }
}
