// Typesets the formulas that a frame brings, with the KaTeX that Streamlit has already loaded.

let katex = null;

export async function loadKatex(url) {
  if (url && !katex && document.querySelector("[data-readout*='-formula-']")) {
    katex = (await import(new URL(url, document.baseURI).href).catch(() => null))?.default;
  }
}

export function typeset(readout) {
  const formula = readout.querySelector("[data-tex]");
  if (formula && !katex?.render) formula.remove();
  else if (formula) katex.render(formula.dataset.tex, formula, { displayMode: true, throwOnError: false });
}
