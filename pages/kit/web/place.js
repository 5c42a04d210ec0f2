// Returns the reader to where they were on a long page, when they come Back from one of its links.
import { mounted } from "./dom.js";

const PATIENCE = 10_000;
const OWN_MOVES = ["wheel", "pointerdown", "keydown"];

export default mounted((parent) => {
  const main = parent.closest(".stMain");
  const top = history.state?.rlTop;

  function remember({ target }) {
    if (target.closest("a")) history.replaceState({ ...history.state, rlTop: main.scrollTop }, "");
  }
  main.addEventListener("click", remember, true);

  // The page grows as its parts arrive, so the place is held until the reader moves.
  const growing = new ResizeObserver(() => main.scrollTo({ top, behavior: "instant" }));
  const release = () => growing.disconnect();
  if (top) growing.observe(parent.closest("[data-testid=stMainBlockContainer]"));
  for (const move of OWN_MOVES) addEventListener(move, release, { once: true, passive: true });
  setTimeout(release, PATIENCE);

  return {
    update() {},
    destroy() {
      release();
      main.removeEventListener("click", remember, true);
    },
  };
});
