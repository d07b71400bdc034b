// Fetches each download itself, so as to say when one fails. A folder allows no fetching.

(() => {
  const { Book } = window;
  const notice = Book.element("p", { className: "download-notice", role: "alert" });
  notice.onclick = () => notice.replaceChildren();
  document.body.append(notice);

  // A notebook installs the package from the site, whose address the build may not have known.
  async function withAddress(notebook) {
    const line = (address) => JSON.stringify(`site = ${JSON.stringify(address)}\n`);
    const text = (await notebook.text()).replace(line(""), () => line(Book.root.href));
    return new Blob([text], { type: "application/x-ipynb+json" });
  }

  Book.withAddress = withAddress;

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[download], a.btn-download-source-button");
    if (!link?.protocol.startsWith("http") || link.origin !== location.origin) return;
    event.preventDefault();
    const name = link.download || link.pathname.split("/").pop();
    notice.textContent = `Downloading ${name}…`;
    try {
      const reply = await fetch(link.href);
      if (!reply.ok) throw new Error(reply.statusText);
      const file = await reply.blob();
      Book.download(name, name.endsWith(".ipynb") ? await withAddress(file) : file);
      notice.replaceChildren();
    } catch {
      const dismiss = Book.button("Close", null, "work-button");
      const failure = `${name} could not be downloaded. Check the connection, and try again.`;
      notice.replaceChildren(failure, dismiss);
    }
  });
})();
