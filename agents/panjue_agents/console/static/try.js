// Try: paste a judgment or drop a file, and see its summary beside it.

import { get, post } from "./api.js";
import { button, el, empty, fill, notice, toggle } from "./dom.js";
import { judgmentText } from "./judgment.js";
import { t } from "./language.js";
import { comparison, summaryCard } from "./summary.js";

// Outlives a change of view or language.
const state = { judgment: { text: "" }, documents: [], result: null, others: [], tags: false, compare: false };

export function tryView(signal) {
  const root = el("div.stack");
  const messages = el("div.stack");
  const picker = el("input", { type: "file", hidden: true, onchange: () => open(picker.files[0]) });
  const models = get("models").catch(() => []);
  let latest = 0;

  async function attempt(work) {
    try {
      fill(messages);
      await work();
    } catch (error) {
      fill(messages, notice("bad", error.message));
    }
    draw();
  }

  async function summarise() {
    const request = ++latest;
    state.result = null;
    const result = await post("explain", state.judgment);
    const names = state.compare ? await models : [];
    const others = await Promise.all(names.map((model) => post("extract", state.judgment, { model })));
    if (request === latest) Object.assign(state, { result, others });
  }

  const run = () => attempt(summarise);

  function open(file) {
    if (!file) return;
    attempt(async () => {
      Object.assign(state, { result: null, documents: [] });
      const { judgments, problems, more } = await post("read", file, { name: file.name });
      fill(messages, problems.map((problem) => notice("warn", problem)), more && notice("plain", t("firstOnly", judgments.length)));
      Object.assign(state, { documents: judgments, judgment: judgments[0] });
      await summarise();
    });
    picker.value = "";
  }

  async function sample() {
    const text = await (await fetch("static/sample.txt")).text();
    Object.assign(state, { documents: [], judgment: { text } });
    await summarise();
  }

  async function dispute() {
    await post("review", state.judgment);
    fill(messages, notice("good", t("disputed")));
  }

  function editor() {
    return el("textarea", {
      value: state.judgment.text,
      placeholder: t("paste"),
      ariaLabel: t("judgment"),
      lang: "zh-CN",
      spellcheck: false,
      oninput: (event) => (state.judgment = { text: event.target.value }),
      onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
    });
  }

  function documentChooser() {
    const choose = (event) => {
      state.judgment = state.documents[event.target.selectedIndex];
      run();
    };
    const options = state.documents.map((judgment, index) => el("option", `${index + 1}. ${judgment.id.slice(0, 40)}`));
    const selectedIndex = state.documents.indexOf(state.judgment);
    return el("select", { ariaLabel: t("document"), onchange: choose, selectedIndex }, options);
  }

  function edit() {
    state.result = null;
    draw();
    root.querySelector("textarea").focus();
  }

  function toolbar() {
    const setting = (key, then) => (checked) => {
      state[key] = checked;
      then();
    };
    return el(
      "div.row",
      state.result ? button("plain", t("editText"), edit) : button("primary", t("summarise"), run),
      button("plain", t("openFile"), () => picker.click()),
      button("quiet", t("sample"), () => attempt(sample)),
      state.documents.length > 1 && documentChooser(),
      // Only a file's document has the id under which lenders know it.
      state.result && state.judgment.id && button("quiet", t("dispute"), () => attempt(dispute)),
      el("span.grow"),
      state.result && [
        toggle(t("showTags"), state.tags, setting("tags", draw)),
        toggle(t("compare"), state.compare, setting("compare", run)),
      ],
    );
  }

  function draw() {
    const { result, others, tags } = state;
    const panes = result
      ? [
          el("div.stack", judgmentText(result.text, result.words, { tags }), el("p.muted.legend", legend(tags))),
          el("div.stack", others.length > 0 && comparison(others, result.summary), summaryCard(result.summary)),
        ]
      : [editor(), empty(t("tryTitle"), t("tryHint"))];
    fill(root, toolbar(), messages, el("div.split", panes), picker);
  }

  const dragging = (over) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", over);
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", dragging(true), { signal });
  addEventListener("dragleave", dragging(false), { signal });
  addEventListener("drop", dragging(false), { signal });
  draw();
  return root;
}

const legend = (tags) => [el("mark.name", t("name")), " ", el("mark.charge", t("charge")), " ", t(tags ? "tagLegend" : "markLegend")];
