// Underlines the glossary's terms in the kit's own text, and defines the one that is pointed at,
// tapped or reached with Tab.
import definitions from "./definitions.js";
import { element } from "./dom.js";

// React owns the text of Streamlit's other elements, so that may not be changed.
const BLOCKS = "[data-readout], .stHtml";
const LEFT_ALONE = "a, button, code, h1, style, summary, [data-tex], .rl-term";
const GAP = 6;

const bySpelling = new Map(definitions.flatMap((entry) => [entry.term, ...(entry.also ?? [])].map((spelling) => [spelling.toLowerCase(), { spelling, entry }])));
const longestFirst = [...bySpelling.keys()].sort((a, b) => b.length - a.length);
// What stands in quotation marks comes from a visitor's file, and is passed over.
const SPELLINGS = new RegExp(`“[^”]*”|(?<![\\p{L}\\d_])(${longestFirst.join("|")})s?(?![\\p{L}\\d_])`, "giu");

let pageNow = () => location.pathname.split("/").pop();

// Each use of a term in `text`, as { entry, start, end }.
export function* termsIn(text) {
  for (const { 0: whole, 1: word, index } of text.matchAll(SPELLINGS)) {
    const { spelling, entry } = bySpelling.get(word?.toLowerCase()) ?? {};
    if (!entry || (/\p{Lu}.*\p{Lu}/u.test(spelling) && word !== spelling)) continue;
    if (entry.pages?.includes(pageNow()) ?? true) yield { entry, start: index, end: index + whole.length };
  }
}

export const titleOf = ({ term }) => (/\p{Lu}/u.test(term[1]) ? term : term[0].toUpperCase() + term.slice(1));

// Only a term's first use in a block is marked.
function mark(block) {
  const seen = new Set([...block.querySelectorAll(".rl-term")].map(({ entry }) => entry));
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(LEFT_ALONE)) texts.push(walker.currentNode);
  for (const text of texts) {
    const fresh = [...termsIn(text.data)].filter(({ entry }) => !seen.has(entry) && seen.add(entry));
    for (const { entry, start, end } of fresh.reverse()) {
      const range = new Range();
      range.setStart(text, start);
      range.setEnd(text, end);
      range.surroundContents(Object.assign(element("span", { class: "rl-term", role: "term", tabindex: 0 }), { entry }));
    }
  }
}

const tip = element("div", { class: "rl-definition", id: "rl-definition", role: "tooltip", popover: "manual" });
let defined = null;

function define(term) {
  if (term === defined) return;
  defined?.removeAttribute("aria-describedby");
  defined = term;
  if (!term) return void tip.remove();
  term.setAttribute("aria-describedby", tip.id);
  tip.replaceChildren(element("b", {}, `${titleOf(term.entry)}. `), term.entry.means);
  term.closest(".stApp").append(tip);
  tip.showPopover();
  place();
}

function place() {
  if (!defined) return;
  const { left, top, bottom } = defined.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  tip.style.top = `${bottom + height + GAP < innerHeight ? bottom : top - height}px`;
}

const observer = new MutationObserver((records) => {
  const blocks = new Set();
  for (const { target, addedNodes } of records) {
    if (!(target instanceof HTMLElement)) continue; // a chart, redrawing
    const block = target.closest(BLOCKS);
    if (block) blocks.add(block);
    else for (const node of addedNodes) if (node instanceof HTMLElement) blocksIn(node).forEach((each) => blocks.add(each));
  }
  blocks.forEach(mark);
  if (defined && !defined.isConnected) define(null);
  observer.takeRecords();
});

const blocksIn = (node) => (node.matches(BLOCKS) ? [node] : node.querySelectorAll(BLOCKS));

// An interactive file has no address to tell its page by.
export function markTerms(page) {
  if (page) pageNow = () => page;
  blocksIn(document.body).forEach(mark);
  observer.observe(document.body, { childList: true, subtree: true });
  for (const event of ["pointerover", "pointerdown", "focusin"]) {
    // A held button means a drag that merely passes over the text.
    addEventListener(event, ({ target, buttons }) => tip.contains(target) || (event === "pointerover" && buttons) || define(target.closest?.(".rl-term") ?? null));
  }
  addEventListener("scroll", place, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && define(null));
}
