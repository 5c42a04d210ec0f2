// Unpacks the modules and frames that this file holds, and starts page.js on them.
(async () => {
  const unpacked = {};
  for (const block of document.querySelectorAll("script[data-name]")) {
    const bytes = Uint8Array.from(atob(block.textContent), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked[block.dataset.name] = await new Response(stream).text();
  }
  const { contents, ...plotly } = unpacked;
  const { modules, ...about } = JSON.parse(contents);
  const imports = Object.entries({ ...modules, ...plotly }).map(([name, source]) => [
    `reglab/${name}`,
    URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
  ]);
  const textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  document.head.append(Object.assign(document.createElement("script"), { type: "importmap", textContent }));
  (await import("reglab/page.js")).default(about);
})();
