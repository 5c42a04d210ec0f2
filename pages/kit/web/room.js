// Ask the room, at the projector: a button in the lesson, and the dialog with the code and the tally.
import { element, isThisComputer, mounted } from "./dom.js";
import { tallyOf } from "./tally.js";

const POLL_MS = 1000;
const STORED = "reglab-room";
const post = (route, asked) => fetch(new URL(`reglab/${route}`, document.baseURI), { method: "POST", body: JSON.stringify(asked) });
const button = (label, onclick) => element("button", { class: "rl-button", onclick }, label);
const justShowMe = () => document.querySelector("[class*='lesson-no-guess'] button");

// This tab's one vote: { of, code, secret }. It outlasts a reload, unless storage is denied.
let held = stored(() => JSON.parse(sessionStorage.getItem(STORED)));

function stored(use) {
  try {
    return use();
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
  }
}

function hold(vote) {
  held = vote;
  stored(() => sessionStorage.setItem(STORED, JSON.stringify(vote)));
}

async function ask(action, more = held) {
  try {
    const response = await post("room", { ...more, do: action });
    return { ended: response.status === 400, ...(await response.json()) };
  } catch {
    return { problem: "The server cannot be reached." };
  }
}

function howToOpen(loopback) {
  if (!isThisComputer()) return "";
  const restart = "Phones cannot reach this server, which listens only on this computer. Start it again with --server.address 0.0.0.0, and open";
  return `${loopback ? restart : "Phones cannot use this address. Open"} this page by the Network URL that the terminal shows.`;
}

function invitation({ token, loopback }) {
  const link = new URL(`r/${held.code}`, document.baseURI).href;
  const code = element("img", { alt: "QR code of the link" });
  post("qr", { token, link }).then(async (response) => (code.src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`), () => code.remove());
  const caution = howToOpen(loopback);
  const address = element("a", { href: link, target: "_blank" }, link.replace(/^https?:\/\//, ""));
  return element("div", { class: "rl-invitation" }, code, address, caution && element("p", { class: "rl-notice rl-caution" }, caution));
}

export default mounted((parent) => {
  let data = null;
  let revealed = false;
  const [question, outcome, way] = [element("p"), element("div"), element("div")];
  const status = element("p", { class: "rl-count", role: "status" });
  const opener = button("Ask the room", open);
  const reveal = button("Reveal", async () => show(await ask("reveal")));
  const answer = button("Show why", () => (dialog.close(), justShowMe()?.click()));
  const again = button("Ask again", async () => present(await begin()));
  const end = button("Close and delete the vote", () => close().then(() => dialog.close()));
  const header = element("header", {}, element("h2", {}, "Ask the room"), button("Back to the picture", () => dialog.close()));
  const footer = element("footer", {}, status, element("div", { class: "rl-tools" }, reveal, answer, again, end));
  const side = element("div", {}, question, outcome, footer);
  const dialog = element("dialog", { class: "rl-share rl-room", "aria-label": "Ask the room" }, header, element("div", { class: "rl-vote" }, side, way));
  parent.append(opener, dialog);

  const name = () => JSON.stringify([data.key, data.lesson]);
  const isOurs = () => held?.of === name();
  const timer = setInterval(async () => {
    const vote = held;
    const state = isOurs() && !revealed && (await ask("count"));
    if (state && vote === held && !revealed) show(state);
  }, POLL_MS);

  async function open() {
    opener.disabled = true;
    const state = isOurs() ? await ask("count") : { ended: true };
    present(state.ended ? await begin() : state);
    opener.disabled = false;
    dialog.showModal();
  }

  // At the last vote's address if that still stands, so that the phones follow.
  async function begin() {
    const asked = { key: data.key, lesson: data.lesson, shares: data.shares };
    let state = held ? await ask("next", { ...held, ...asked }) : { ended: true };
    if (state.ended) state = await ask("open", asked);
    if (!state.problem) hold({ of: name(), code: state.code ?? held.code, secret: state.secret ?? held.secret });
    return state;
  }

  function present(state) {
    question.textContent = data.lesson.question;
    outcome.replaceChildren();
    way.replaceChildren(isOurs() ? invitation(data) : "");
    show(state);
  }

  async function close() {
    const vote = held;
    hold(null);
    opener.textContent = "Ask the room";
    if (vote) await ask("close", vote);
  }

  function show(state) {
    const counted = `${state.count} ${state.count === 1 ? "guess" : "guesses"}`;
    const said = state.problem ?? counted;
    if (status.textContent !== said) status.textContent = said;
    if (state.ended) hold(null);
    revealed = Boolean(state.tally);
    reveal.hidden = revealed || !isOurs();
    answer.hidden = !revealed || !justShowMe();
    again.hidden = !revealed;
    opener.textContent = state.problem ? "Ask the room" : `Ask the room: ${counted}`;
    if (state.problem) return;
    outcome.replaceChildren(revealed ? tallyOf(state) : element("ul", {}, ...state.guesses.map((guess) => element("li", {}, guess))));
  }

  return {
    update(next) {
      data = next;
      if (isOurs()) return;
      [opener.textContent, revealed] = ["Ask the room", false];
    },
    destroy: () => clearInterval(timer),
  };
});
