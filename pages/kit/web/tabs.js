// The tabs that choose a view, and the list that puts a second one beside it on a wide screen.
import { element, mounted } from "./dom.js";
import { send } from "./live.js";

export default mounted((parent) => {
  const list = element("div", { role: "tablist", "aria-label": "Views" });
  const second = element("select", { onchange: () => send({ beside: second.value }) });
  parent.append(element("div", { class: "rl-tabs" }, list, element("label", {}, "Beside it ", second)));
  const stage = parent.closest(".st-key-rl-stage");
  let labels = "";

  function select(key) {
    for (const tab of list.children) {
      tab.setAttribute("aria-selected", tab.value === key);
      tab.tabIndex = tab.value === key ? 0 : -1;
      if (tab.value === key) list.scrollLeft = tab.offsetLeft - (list.clientWidth - tab.offsetWidth) / 2;
    }
  }

  function open({ currentTarget: { value } }) {
    select(value);
    send({ tab: value });
    // On a phone the tabs stay in sight while the page scrolls, and a view starts right under them.
    if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
  }

  // Tab leaves the list from whichever tab the arrows have reached, and comes back to the open one.
  function enterAt(entry) {
    for (const tab of list.children) tab.tabIndex = tab === entry ? 0 : -1;
  }
  list.addEventListener("focusin", ({ target }) => enterAt(target));
  list.addEventListener("focusout", () => enterAt(list.querySelector("[aria-selected=true]")));

  list.onkeydown = (event) => {
    const tabs = [...list.children];
    const at = tabs.indexOf(event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next).focus();
  };

  function namePanel({ open, tabs }) {
    // These scroll by themselves, and may hold nothing else that the keyboard can reach.
    for (const part of stage.querySelectorAll(".st-key-rl-numbers, .st-key-rl-view, .st-key-rl-beside")) part.tabIndex = 0;
    for (const old of stage.querySelectorAll("[role=tabpanel]")) old.setAttribute("role", "group");
    const picture = stage.querySelector(".st-key-rl-picture");
    const panel = open === "fit" ? picture : stage.querySelector(".st-key-rl-views");
    panel?.setAttribute("role", "tabpanel");
    panel?.setAttribute("aria-label", new Map(tabs).get(open));
  }

  return {
    update(data) {
      if (labels !== String(data.tabs)) {
        labels = String(data.tabs);
        const tabs = data.tabs.map(([value, label]) => element("button", { role: "tab", value, onclick: open }, label));
        list.replaceChildren(...tabs);
      }
      select(data.open);
      const others = data.tabs.filter(([key]) => data.views.includes(key) && key !== data.open);
      const options = [["", data.open === "fit" ? "The usual" : "Fit"], ...others];
      second.replaceChildren(...options.map(([value, label]) => element("option", { value }, label)));
      second.value = data.beside;
      // stage.css places the parts by these.
      stage.dataset.open = data.open === "fit" ? "fit" : "view";
      stage.dataset.with = data.beside ? "beside" : data.paired ? "paired" : "";
      requestAnimationFrame(() => namePanel(data));
    },
    destroy() {
      if (stage.querySelector(".rl-tabs") && !parent.isConnected) return;
      delete stage.dataset.open;
      delete stage.dataset.with;
    },
  };
});
