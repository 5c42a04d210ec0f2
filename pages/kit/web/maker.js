// Make a lesson: the two lists that write in the form, and the saving of its file.
import { element, mounted, openDialog, saveFile } from "./dom.js";

const button = (label, onclick) => element("button", { class: "rl-button", onclick }, label);
const NO_SCENE = "There are no results to list yet. Set the scene after, with its data file open.";

// A number goes where the caret was, with a space to part it from a word.
function number(box, text) {
  if (!box.selectionEnd) box.setSelectionRange(box.value.length, box.value.length);
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  return `${/[\p{L}\p{N}.,:;}]$/u.test(before) ? " " : ""}${text}${/^[\p{L}\p{N}{]/u.test(after) ? " " : ""}`;
}

function check(box, text) {
  box.setSelectionRange(box.value.length, box.value.length);
  return /[^\n]$/.test(box.value) ? `\n${text}` : text;
}

function write(field, placed, text) {
  const box = document.querySelector(`[class*='maker-${field}'] textarea`);
  box.focus();
  // Unlike setting its value, this reaches React and can be undone.
  document.execCommand("insertText", false, placed(box, text));
  // Streamlit takes a box's text when it is left.
  setTimeout(() => (box.blur(), box.focus()));
}

export default mounted((parent) => {
  let data = null;
  const tools = element("div", { class: "rl-maker-tools" }, list("Insert a live number", "explanation", number), list("Add a check", "checks", check));
  parent.append(tools);

  function list(title, field, placed) {
    return button(title, () => {
      const items = data[field].map(([text, words]) => button(words, () => (dialog.close(), write(field, placed, text))));
      const none = data.explanation.length ? "No result differs from another, or from the scene before. Type a check instead." : NO_SCENE;
      const dialog = openDialog(parent, title, ...(items.length ? items : [element("p", {}, none)]));
      dialog.classList.add("rl-list");
    });
  }

  return {
    update(next) {
      const { id, name, text } = next.download;
      if (data && id !== data.download.id) saveFile(name, new Blob([text], { type: "application/toml" }));
      data = next;
    },
  };
});
