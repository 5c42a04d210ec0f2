// The Share dialog: the link, its QR code, a snippet that embeds it, and the interactive file.
import { element, isThisComputer, openDialog, saveFile } from "./dom.js";
import { sliders } from "./slider.js";

const post = (route, asked, signal) => fetch(new URL(`reglab/${route}`, document.baseURI), { method: "POST", body: JSON.stringify(asked), signal });
const small = (text) => element("p", { class: "rl-caption" }, text);

function copyable(label, text) {
  const box = element("input", { readonly: "", value: text, "aria-label": label, onfocus: () => box.select() });
  const copy = element("button", { class: "rl-button", "aria-label": `Copy: ${label}` }, "Copy");
  // Browsers refuse the clipboard on plain http, where the selected text must do.
  copy.onclick = () => (box.focus(), navigator.clipboard?.writeText(text).then(() => (copy.textContent = "Copied")));
  return element("div", { class: "rl-copyable" }, box, copy);
}

function qrCode({ token }, link) {
  const place = element("div", { class: "rl-qr" });
  post("qr", { token, link }).then(async (response) => {
    const src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
    place.append(response.ok ? element("img", { src, alt: "QR code of the link" }) : small("This link is too long for a QR code."));
  }, () => place.append(small("The server cannot be reached.")));
  return place;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function interactiveFile({ token, page, values, uploaded, confidential }, dialog) {
  if (confidential) return [small(confidential)];
  const usable = [...sliders].filter(([, slider]) => slider.isEnabled() && slider.root.checkVisibility());
  usable.sort(([, a], [, b]) => (a.root.compareDocumentPosition(b.root) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const options = () => usable.map(([value, slider]) => element("option", { value }, slider.label()));
  const taught = values.lesson ? [element("option", { value: "" }, "The lesson's own")] : [];
  const first = element("select", {}, ...taught, ...options());
  const second = element("select", {}, element("option", { value: "" }, "None"), ...options());
  const bar = element("progress", { hidden: "", "aria-label": "Frames drawn" });
  const status = element("p", { class: "rl-caption", role: "status" });
  const build = element("button", { class: "rl-button", onclick: () => (building ? building.abort() : download()) }, "Download the file");
  let building = null;
  dialog.addEventListener("close", () => building?.abort());

  async function download() {
    building = new AbortController();
    [build.textContent, status.textContent, bar.hidden, bar.value] = ["Stop", "", false, 0];
    let outcome = "The server cannot be reached, or has restarted. Reload the page.";
    try {
      const chosen = second.value ? [first.value, second.value] : [first.value];
      for await (const line of linesOf(await post("export", { token, page, sliders: chosen }, building.signal))) {
        bar.value = line.done ?? 1;
        outcome = line.problem ?? (line.html ? save(line) : outcome);
      }
    } catch (error) {
      if (error.name === "AbortError") outcome = "Stopped.";
    }
    [building, build.textContent, status.textContent, bar.hidden] = [null, "Download the file", outcome, true];
  }

  const warning = "Your data will be inside the file. Anyone who gets it can read the points and names that it draws.";
  return [
    small("One HTML file of this scene and view that works offline: from disk, in slides or on a course page. One slider keeps all its stops, and two get nine each. The other controls stay as they are."),
    ...(uploaded ? [element("p", { class: "rl-notice rl-caution" }, warning)] : []),
    element("div", { class: "rl-tools" }, element("label", {}, "Slider ", first), element("label", {}, "Second slider ", second)),
    element("div", { class: "rl-tools" }, build, bar),
    status,
  ];
}

function save({ html, name }) {
  const file = new Blob([html], { type: "text/html" });
  saveFile(name, file);
  return `Saved ${name}, ${(file.size / 1e6).toFixed(1)} MB.`;
}

export function openShare(parent, data, link) {
  const embedded = `${link}${data.query ? "&" : "?"}embed=true`;
  const snippet = element("iframe", { src: embedded, width: "100%", height: 720, title: document.title, style: "border: 0" }).outerHTML;
  const cautions = [
    isThisComputer() && "This address works only on this computer. To let a room in, start with --server.address 0.0.0.0 and open the page by this computer's network address.",
    data.values.lesson === ".preview" && "Only you can see this preview. For a link that students can open, download the lesson and serve it with --course.",
    data.uploaded && "A link holds nothing of your file, so it will ask for one.",
    data.partial && "There are too many edited points for a link, so it leaves them out.",
  ];
  const online = element("div", {}, element("h3", {}, "Link"), copyable("Link", link), ...cautions.filter(Boolean).map(small));
  online.append(element("h3", {}, "In a course page, while this server runs"), copyable("HTML that embeds this scene", snippet));
  const dialog = openDialog(parent, "Share", element("div", { class: "rl-online" }, online, qrCode(data, link)));
  dialog.append(element("h3", {}, "Interactive file"), ...interactiveFile(data, dialog));
}
