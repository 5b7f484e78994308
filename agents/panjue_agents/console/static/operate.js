// Operate: is the stream keeping up, what does it refuse, and which models are live.

import { get, poll, post } from "./api.js";
import { badge, button, el, fill, notice, prose, table } from "./dom.js";
import { t, term } from "./language.js";

const RATE_SAMPLES = 60;
const TONES = { live: "good", refused: "bad", "rolled back": "warn" };
const count = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 100 ? 1 : 0 });
// Swedish writes a local time as 2024-01-31 09:05:00.
const moment = (time) => new Date(time).toLocaleString("sv");

const section = (title, ...content) => el("section.card.stack", el("h2", title), content);
const tile = (label, value, note, chart) => el("div.card", chart, el("span.muted", label), el("strong", value), el("span.muted", note));
const tableOr = (nothing, headings, rows) => (rows.length ? table(headings.map((key) => key && t(key)), rows) : nothing);

function sparkline(values) {
  const [chart, line] = ["svg", "polyline"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const top = Math.max(1, ...values);
  chart.setAttribute("viewBox", `0 0 ${Math.max(1, values.length - 1)} 1`);
  chart.setAttribute("preserveAspectRatio", "none");
  line.setAttribute("points", values.map((value, index) => `${index},${1 - value / top}`).join(" "));
  chart.append(line);
  return chart;
}

function streamSections(stream, rates) {
  const share = stream.sampled ? `${count((100 * stream.needs_review) / stream.sampled)}%` : "–";
  return [
    el(
      "div.tiles",
      tile(t("throughput"), rates.length ? count(rates.at(-1)) : "–", t("perSecond"), sparkline(rates)),
      tile(t("lag"), count(stream.lag), t("lagNote")),
      tile(t("reviewShare"), share, t("reviewShareNote", count(stream.sampled))),
      tile(t("queue"), count(stream.queued), t("queueNote")),
    ),
    el(
      "div.split.even",
      section(
        t("replicas"),
        tableOr(
          notice("warn", t("noReplicas")),
          ["replica", "partitions", "lag"],
          stream.replicas.map((replica) => [el("code", replica.name), replica.partitions.join(", ") || t("idle"), count(replica.lag)]),
        ),
      ),
      section(
        t("rejections"),
        tableOr(
          el("p.muted", t("noRejections")),
          ["time", "cause", "position"],
          stream.rejections.map(({ at, rejection }) => [
            el("span.unbroken", moment(at)),
            [badge("bad", rejection.reason), " ", prose(rejection.detail)],
            el("code", `${rejection.topic} ${rejection.partition}:${rejection.offset}`),
          ]),
        ),
      ),
    ),
  ];
}

function scoreLines({ version, scores }) {
  const compared = (version.verdict?.comparisons ?? []).map(({ on, documents, candidate, live }) =>
    t("compared", term("on", on), documents, candidate.pair_f.toFixed(1), live.pair_f.toFixed(1), candidate.false_convictions),
  );
  const lines = compared.length ? compared : Object.entries(scores ?? {}).map(([name, score]) => `${name}: ${score}`);
  return lines.length ? lines.map((line) => el("p", line)) : "–";
}

function gateResult({ verdict }) {
  if (!verdict) return "–";
  return verdict.refusal ? [badge("bad", t("gateRefused")), " ", verdict.refusal] : badge("good", t("gatePassed"));
}

function modelRow(listed, act) {
  const { version, state } = listed;
  const force = Boolean(version.verdict?.refusal);
  const rollback = () => act("rollback", { name: version.name }, t("confirmRollback", version.name));
  const promote = () => act("promote", { name: version.name, force }, t(force ? "confirmForce" : "confirmPromote", version.name));
  return [
    el("code.unbroken", version.name),
    badge(TONES[state] ?? "plain", term("state", state)),
    [term("origin", version.origin), el("p.muted.unbroken", moment(version.at))],
    scoreLines(listed),
    gateResult(version),
    state === "live" ? version.origin !== "shipped" && button("plain", t("rollback"), rollback) : button("plain", t("promote"), promote),
  ];
}

export function operateView(signal) {
  const [streamPart, modelPart, messages] = [el("div.stack", el("p.muted", t("loading"))), el("div.stack"), el("div.stack")];
  const rates = [];
  let previous = null;
  let drawn = "";

  async function refreshStream() {
    try {
      const stream = await get("stream");
      if (previous) rates.push(Math.max(0, stream.published - previous.published) / (stream.at - previous.at));
      if (rates.length > RATE_SAMPLES) rates.shift();
      previous = stream;
      fill(streamPart, streamSections(stream, rates));
    } catch (error) {
      fill(streamPart, section(t("stream"), notice("bad", error.message)));
    }
  }

  async function refreshModels() {
    try {
      const listed = await get("versions");
      // Drawing again would take the focus off a button.
      if (drawn === JSON.stringify(listed)) return;
      drawn = JSON.stringify(listed);
      const headings = ["model", "status", "origin", "scores", "gate", ""];
      const rows = listed.map((each) => modelRow(each, act));
      fill(modelPart, section(t("models"), messages, tableOr(el("p.muted", t("noModels")), headings, rows)));
    } catch (error) {
      drawn = "";
      fill(modelPart, section(t("models"), notice("bad", error.message)));
    }
  }

  async function act(action, body, question) {
    if (!confirm(question)) return;
    try {
      fill(messages, notice("good", t("nowLive", (await post(action, body)).name)));
    } catch (error) {
      fill(messages, notice("bad", error.message));
    }
    await refreshModels();
  }

  poll(signal, refreshStream);
  poll(signal, refreshModels);
  return el("div.stack", streamPart, modelPart);
}
