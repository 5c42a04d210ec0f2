// The helpers that the modules share.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

// Whether this page's address would mean something else, or nothing, on another device.
export const isThisComputer = () => /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Streamlit calls a module on every change of its data. This builds the view once, with
// `create(parent)`, and from then on calls its `update(data, component)`.
export function mounted(create) {
  const views = new WeakMap();
  return (component) => {
    const parent = component.parentElement;
    if (!views.has(parent)) views.set(parent, create(parent));
    const view = views.get(parent);
    view.update(component.data, component);
    return () => view.destroy?.();
  };
}

// A modal dialog with a heading and a Close button. It is removed once closed.
export function openDialog(parent, title, ...children) {
  const close = element("button", { class: "rl-button", onclick: () => dialog.close() }, "Close");
  const header = element("header", {}, element("h2", {}, title), close);
  const dialog = element("dialog", { class: "rl-share", "aria-label": title, onclose: () => dialog.remove() }, header, ...children);
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
