// The Glossary dialog. It starts with the terms that are on the screen, in charts and labels too.
import definitions from "./definitions.js";
import { element, openDialog } from "./dom.js";
import { termsIn, titleOf } from "./terms.js";

function section(heading, entries) {
  const lines = entries.flatMap((entry) => [element("dt", {}, titleOf(entry)), element("dd", {}, entry.means)]);
  return entries.length ? [element("h3", {}, heading), element("dl", {}, ...lines)] : [];
}

// So that "r2", "held out" and "standardized" find R², held-out and standardised.
const loosely = (text) => text.normalize("NFKD").toLowerCase().replaceAll("-", " ").replaceAll("z", "s");

export function openGlossary(parent) {
  const here = new Set([...termsIn(parent.closest(".stMain").innerText)].map(({ entry }) => entry));
  const search = element("input", { type: "search", placeholder: "Find a term", "aria-label": "Find a term", oninput: list });
  const found = element("div", { class: "rl-entries", tabindex: 0 });

  function list() {
    const wanted = loosely(search.value).trim();
    const has = (text) => loosely(text).includes(wanted);
    const named = definitions.filter(({ term, also = [] }) => [term, ...also].some(has));
    const parts = wanted
      ? [...section("Terms", named), ...section("Mentioned under", definitions.filter((entry) => !named.includes(entry) && has(entry.means)))]
      : [...section("On this screen", named.filter((entry) => here.has(entry))), ...section("Other terms", named.filter((entry) => !here.has(entry)))];
    found.replaceChildren(...(parts.length ? parts : [element("p", { role: "status" }, "No term has that in its name or definition.")]));
    found.scrollTop = 0;
  }

  list();
  openDialog(parent, "Glossary", search, found).classList.add("rl-glossary");
  search.focus();
}
