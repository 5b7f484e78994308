// One document under review: its text, the keys that act on a selection, and the form.

import { post } from "./api.js";
import { button, el, fill, notice } from "./dom.js";
import { correctionForm } from "./form.js";
import { judgmentText } from "./judgment.js";
import { t, term } from "./language.js";
import { reasonNotices } from "./summary.js";

export function editor(item, { onsaved, onstale }) {
  const text = judgmentText(item.judgment.text, item.words);
  const form = correctionForm(item.summary);
  const { court, decided_on, procedure } = item.summary;
  const messages = el("div.stack");
  const submit = el("button.primary");
  const untouched = JSON.stringify(form.value());
  const changed = () => JSON.stringify(form.value()) !== untouched;
  const relabel = () => fill(submit, t(changed() ? "save" : "accept"), " ", el("kbd", "Ctrl ↵"));

  const uses = {
    n: ["useName", (words) => form.current().setName(words)],
    c: ["useCharge", (words) => form.current().addCharge(words)],
    s: ["useSentence", async (words) => form.current().setSentence(await post("sentence", { text: words }))],
    d: ["useDefendant", (words) => form.addDefendant().setName(words)],
  };

  async function useSelection(key) {
    const selection = getSelection();
    const words = text.contains(selection.anchorNode) && text.contains(selection.focusNode) && selection.toString().trim();
    try {
      fill(messages, !words && notice("warn", t("selectFirst")));
      if (words) await uses[key][1](words);
    } catch (error) {
      fill(messages, notice("bad", error.message));
    }
    relabel();
  }

  async function save(event) {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      const correction = { id: item.judgment.id, revision: item.revision, ...form.value() };
      onsaved(await post("review/item", correction), item.judgment);
    } catch (error) {
      const stale = ["conflict", "gone"].includes(error.reason);
      fill(messages, notice("bad", error.message), stale && el("div", button("plain", t("reload"), onstale)));
    }
    submit.disabled = false;
  }

  const tools = Object.entries(uses).map(([key, [label]]) =>
    // Pressing a button must not clear the selection that it is about to use.
    Object.assign(button("plain", [t(label), " ", el("kbd", key.toUpperCase())], () => useSelection(key)), {
      onmousedown: (event) => event.preventDefault(),
    }),
  );
  const card = el(
    "form.card.stack",
    { onsubmit: save, oninput: relabel, onchange: relabel, onclick: (event) => submit.contains(event.target) || relabel() },
    el("div.row", el("h2.grow", item.summary.case_number ?? t("summary")), el("code.muted", item.judgment.id)),
    el("p.muted", [court, decided_on, procedure && term("procedure", procedure)].filter(Boolean).join(" · ")),
    reasonNotices(item.summary),
    form.element,
    el("div.actions.stack", messages, el("div.row", submit)),
  );
  // Enter picks a charge from the catalogue. Only Ctrl+Enter, or the button, publishes.
  card.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
  relabel();
  return {
    id: item.judgment.id,
    element: el("div.split", el("div.stack", el("div.row", el("span.muted", t("useSelection")), tools), text), card),
    changed,
    save: () => card.requestSubmit(),
    press: (key) => key in uses && useSelection(key),
  };
}
