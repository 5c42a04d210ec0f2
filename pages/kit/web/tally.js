// A revealed vote, as the projector and the phones both show it.
import { element } from "./dom.js";

export function tallyOf({ guesses, tally, answer, count, mine }) {
  const rows = guesses.map((guess, k) => {
    const marks = [k === answer && "right", k === mine && "your guess"].filter(Boolean).join(", ");
    const words = element("span", {}, guess, marks && element("small", {}, ` (${marks})`));
    const style = `--share: ${(100 * tally[k]) / (count || 1)}%`;
    return element("li", { class: k === answer ? "rl-truth" : "rl-faint", style }, words, element("b", {}, tally[k]));
  });
  return element("ul", { class: "rl-tally" }, ...rows);
}
