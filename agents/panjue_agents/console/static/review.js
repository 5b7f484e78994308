// Review: the queue of doubtful documents, and the one that is open.

import { get, poll, post } from "./api.js";
import { button, el, empty, fill, notice } from "./dom.js";
import { editor } from "./editor.js";
import { t, term } from "./language.js";

// Unsaved corrections outlive a visit to another view.
let open = null;
addEventListener("beforeunload", (event) => open?.changed() && event.preventDefault());
// The open editor calls whichever view is showing now.
const handlers = {};

const reasons = (item) => (item.reasons.length ? item.reasons.map((code) => term("reason", code)) : [t("asked")]);

export function reviewView(signal) {
  const messages = el("div.stack");
  const list = el("div.queue.stack");
  const pane = el("div.stack");
  const body = el("div.stack");
  const layout = el("div.review", list, pane);
  const catalogue = el("datalist", { id: "catalogue" });
  let queue = null;
  let drawn = "";
  let latest = 0;
  if (!open?.changed()) open = null;
  fill(pane, open?.element);
  fill(body, empty(t("loading")));

  const complain = (error) => fill(messages, notice("bad", error.message));

  function draw() {
    const state = JSON.stringify([queue, open?.id]);
    if (state === drawn) return;
    drawn = state;
    const entry = (item) =>
      Object.assign(
        button(
          "plain",
          [el("strong", item.case_number ?? item.id), el("span.muted", item.court), reasons(item).map((reason) => el("small", reason))],
          () => choose(item.id),
        ),
        { ariaCurrent: item.id === open?.id ? "true" : null },
      );
    const withheld = queue.withheld > 0 ? t("queueWithheld", queue.withheld) : "";
    fill(list, el("h2", t("waiting", queue.total)), queue.items.map(entry), el("p.muted", t("queueKeys")), el("p.muted", withheld));
    if (!open && !queue.items.length) fill(body, empty(t("queueEmpty"), t("queueEmptyHint"), withheld));
    else if (!layout.isConnected) fill(body, layout);
  }

  async function load(id) {
    const request = ++latest;
    try {
      const item = await get("review/item", { id });
      if (request !== latest || signal.aborted) return;
      open = editor(item, { onsaved: (...saved) => handlers.saved(...saved), onstale: () => handlers.close() });
      fill(pane, open.element);
    } catch (error) {
      complain(error);
    }
    draw();
  }

  function choose(id) {
    if (!id || id === open?.id || (open?.changed() && !confirm(t("discard")))) return;
    fill(messages);
    load(id);
  }

  async function refresh() {
    try {
      queue = await get("review");
    } catch (error) {
      drawn = "";
      if (!open?.changed()) fill(body, empty(t("reviewDown"), error.message, t("tryStillWorks")));
      return;
    }
    if (open && !open.changed() && !queue.items.some((item) => item.id === open.id)) shut();
    if (!open && queue.items.length) await load(queue.items[0].id);
    draw();
  }

  function shut() {
    open = null;
    fill(pane);
  }

  handlers.close = () => {
    shut();
    refresh();
  };
  handlers.saved = (summary, judgment) => {
    const reopen = () => post("review", judgment).then(({ id }) => choose(id), complain);
    const said = t(summary.withheld ? "savedSealed" : "saved", summary.case_number ?? summary.id);
    fill(messages, notice("good", said, " ", !summary.withheld && button("quiet", t("reopen"), reopen)));
    if (open?.id === summary.id) handlers.close();
  };

  function onkeydown(event) {
    const command = event.ctrlKey || event.metaKey;
    if (event.repeat || event.isComposing) return;
    if (event.key === "Enter" && command) return open?.save();
    if (event.key === "Escape") return event.target.blur?.();
    if (command || event.altKey || event.target.matches("input, select")) return;
    const key = event.key.toLowerCase();
    const step = { j: 1, k: -1 }[key];
    if (!step) return open?.press(key);
    choose(queue?.items[queue.items.findIndex((item) => item.id === open?.id) + step]?.id);
  }

  addEventListener("keydown", onkeydown, { signal });
  get("charges").then((names) => fill(catalogue, names.map((value) => el("option", { value }))), () => {});
  poll(signal, refresh);
  return el("div.stack", messages, body, catalogue);
}
