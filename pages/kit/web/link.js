// The buttons beside the title. This is also the component through which changes reach Python.
import { whenConnected } from "./app_state.js";
import { element, mounted } from "./dom.js";
import { loadKatex } from "./formulas.js";
import { openGlossary } from "./glossary.js";
import { connect, disconnect, isBusy, live, reset, send } from "./live.js";
import "./menu.js";
import { resumeVisit } from "./reload.js";
import { openShare } from "./share.js";
import { markTerms } from "./terms.js";

// Streamlit's own parameters, which belong to the embedding page rather than to the scene.
const KEPT = ["embed", "embed_options"];
let newest = null;

markTerms();

export default mounted((parent) => {
  const path = location.pathname;
  let data = null;
  const status = element("span", { class: "rl-toast", role: "status" });
  const copy = element("button", { class: "rl-button", onclick: copyLink }, "Copy link");
  const again = element("button", { class: "rl-button", onclick: reset }, "Reset");
  const pin = element("button", { class: "rl-button", onclick: () => send({ pin: !data.pinned }) }, "Pin");
  const present = element("button", { class: "rl-button", onclick: () => send({ present: !data.presenting }) });
  const teach = element("button", { class: "rl-button", onclick: () => send({ teach: true }) }, "Lessons");
  const share = element("button", { class: "rl-button", onclick: () => linkAtRest().then((link) => openShare(parent, data, link)) }, "Share");
  const glossary = element("button", { class: "rl-button", onclick: () => openGlossary(parent) }, "Glossary");
  const buttons = { teach, glossary, pin, present, copy, share, again };
  parent.append(element("div", { class: "rl-actions" }, ...Object.values(buttons), status));
  newest = parent;

  // Escape closes an open list, dialog or definition first, so this must look before the list does.
  function onKey({ key }) {
    if (key !== "Escape" || !data.presenting || document.querySelector("[role=listbox], dialog[open], .rl-definition")) return;
    // At once, as the answer may wait for slow work.
    document.documentElement.classList.remove("rl-presenting");
    send({ present: false });
  }
  addEventListener("keydown", onKey, true);

  // Streamlit does not rerun when it reconnects, though the server may have lost the visit since.
  const stopWatching = whenConnected(() => send({}));

  function showButtons() {
    for (const [name, button] of Object.entries(buttons)) button.hidden = !data.buttons.includes(name);
    pin.setAttribute("aria-pressed", data.pinned);
    pin.disabled = !data.pinnable && !data.pinned;
    pin.title = pin.disabled ? "There is no fit to pin." : "Keeps this fit as a ghost while you move on.";
    present.textContent = data.presenting ? "Stop presenting" : "Present";
    const { classList } = document.documentElement;
    classList.toggle("rl-presenting", data.presenting);
    classList.toggle("rl-two-views", Boolean(data.values.beside));
    classList.toggle("rl-roomy", !data.values.beside && !data.values.lesson && !data.values.claim);
  }

  function writeAddress() {
    if (location.pathname !== path) return;
    const kept = [...new URLSearchParams(location.search)].filter(([key]) => KEPT.includes(key));
    const query = [data.query, new URLSearchParams(kept).toString()].filter(Boolean).join("&");
    const search = query && `?${query}`;
    if (search !== location.search) history.replaceState(history.state, "", path + search);
  }

  async function linkAtRest() {
    if (isBusy()) await new Promise((go) => live.addEventListener("idle", go, { once: true }));
    return location.origin + path + (data.query && `?${data.query}`);
  }

  async function copyLink() {
    const link = await linkAtRest();
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = data.partial ? "Copied, without the edited points: too many." : "Copied.";
      setTimeout(() => status.replaceChildren(), 3000);
    } catch {
      // Browsers refuse the clipboard on plain http, as on a classroom's network.
      const box = element("input", { readonly: "", value: link, "aria-label": "Link" });
      box.onblur = () => status.replaceChildren();
      status.replaceChildren("Press Ctrl+C: ", box);
      box.focus();
      box.select();
    }
  }

  return {
    update(next, { setStateValue }) {
      const loaded = data && next.loads !== data.loads;
      data = next;
      showButtons();
      if (loaded) parent.closest("section")?.scrollTo({ top: 0, behavior: "smooth" });
      setTimeout(loadKatex, 200, data.katex);
      if (!live.dragging) writeAddress();
      connect(data, (message) => setStateValue("message", message));
      resumeVisit(data);
    },
    destroy() {
      removeEventListener("keydown", onKey, true);
      stopWatching();
      if (newest !== parent) return;
      document.documentElement.classList.remove("rl-presenting");
      disconnect();
    },
  };
});
