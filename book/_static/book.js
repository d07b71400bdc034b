// What the site's scripts share. None is a module: a page opened from a folder cannot load one.

window.Book = (() => {
  const root = new URL(document.documentElement.dataset.content_root, location.href);
  const loads = new Map();

  // Where a browser forbids storage, the theme's script would stop, and a phone have no menu.
  function storageOrNull(name) {
    try {
      if (window[name]) return window[name];
    } catch {}
    const forgetful = { getItem: () => null, setItem() {}, removeItem() {} };
    Object.defineProperty(window, name, { value: forgetful });
    return null;
  }
  const [storage] = ["localStorage", "sessionStorage"].map(storageOrNull);

  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    if (properties.role) node.setAttribute("role", properties.role); // for Firefox before 119
    node.append(...children);
    return node;
  }

  const button = (name, onclick, className = "") =>
    element("button", { type: "button", onclick, className }, name);

  // A dialog with a title and a button to close it, added to the page.
  function dialog(title, ...children) {
    const close = button("Close", () => box.close());
    const header = element("header", {}, element("h2", {}, title), close);
    const box = element("dialog", { className: "work-dialog" }, header, ...children);
    box.setAttribute("aria-label", title);
    return document.body.appendChild(box);
  }

  // Runs a script of the site once. One that fails to arrive is asked for again the next time.
  function load(path) {
    if (!loads.has(path)) {
      const arrival = new Promise((onload, onerror) => {
        document.head.append(element("script", { src: new URL(path, root), onload, onerror }));
      });
      arrival.catch(() => loads.delete(path));
      loads.set(path, arrival);
    }
    return loads.get(path);
  }

  function download(name, blob) {
    element("a", { href: URL.createObjectURL(blob), download: name }).click();
  }

  // For a live region, which is read aloud again whenever its text is set.
  function say(region, text) {
    if (region.textContent !== text) region.textContent = text;
  }

  // Makes each option of a lettered list the label of a radio button, whose value is its letter.
  function radioButtons(options, name) {
    return [...options].map((option, place) => {
      const value = String.fromCharCode("a".charCodeAt(0) + place);
      const input = element("input", { type: "radio", name, value });
      // The list's own letter is outside the label, and a formula alone may not be read as a name.
      const letter = element("span", { className: "visually-hidden" }, `${value}. `);
      option.append(element("label", {}, input, letter, ...option.childNodes));
      return input;
    });
  }

  const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

  return {
    root,
    storage,
    element,
    button,
    dialog,
    load,
    download,
    say,
    radioButtons,
    count,
    previews: {},
    solutions: {},
  };
})();
