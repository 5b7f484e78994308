// A summary, for reading.

import { badge, el, notice, table } from "./dom.js";
import { t, term } from "./language.js";

const TONES = { ok: "good", needs_review: "warn", convicted: "bad", acquitted: "good" };
const codeBadge = (group, code) => badge(TONES[code] ?? "plain", term(group, code));
const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);
const facts = (rows) =>
  el("dl", Object.entries(rows).map(([key, value]) => value?.length > 0 && [el("dt", t(key)), el("dd", value)]));

export const reasonNotices = (summary) => summary.review_reasons.map((reason) => notice("warn", term("reason", reason)));

function sentenceText(sentence) {
  if (!sentence) return "";
  return joined([
    term("penalty", sentence.penalty),
    sentence.months && t("nMonths", sentence.months),
    sentence.days && t("nDays", sentence.days),
    sentence.probation_months && t("nProbation", sentence.probation_months),
    sentence.fine_yuan && t("nFine", sentence.fine_yuan.toLocaleString("en")),
  ]);
}

function chargeLine(charge) {
  const details = joined([
    charge.official !== charge.name && (charge.official ?? t("notInCatalogue")),
    charge.article && t("article", charge.article),
    charge.confidence !== null && t("confidence", Math.floor(charge.confidence * 1000) / 10),
  ]);
  return el("p", el("strong", charge.name), " ", el("span.muted", details));
}

function defendantBlock(defendant) {
  const about = joined([
    defendant.kind === "organisation" && term("kind", defendant.kind),
    defendant.sex && term("sex", defendant.sex),
    defendant.birth_date && t("born", defendant.birth_date),
    defendant.masked && t("masked"),
  ]);
  return el(
    "section.defendant.stack",
    el("div.row", el("h3", defendant.name), codeBadge("outcome", defendant.outcome), el("span.muted", about)),
    facts({
      charges: defendant.charges.map(chargeLine),
      sentence: sentenceText(defendant.sentence),
      priors: joined(defendant.prior_charges.map((charge) => charge.name)),
    }),
  );
}

const earlierLine = (earlier) =>
  el("p", joined([term("effect", earlier.effect), earlier.court, earlier.case_number, joined(earlier.defendants, "、")]));

export function summaryCard(summary) {
  return el(
    "div.card.stack.summary",
    el("div.row", el("h2", t("summary")), codeBadge("status", summary.status), el("span.grow"), el("code.muted", summary.model)),
    reasonNotices(summary),
    summary.status === "no_text" && notice("warn", t("noText")),
    summary.withheld > 0 && notice("plain", t("withheld", summary.withheld)),
    facts({
      court: summary.court,
      caseNumber: summary.case_number,
      decidedOn: summary.decided_on,
      place: joined([summary.province, summary.city, summary.county]),
      procedure: summary.procedure && joined([term("procedure", summary.procedure), t(summary.final ? "final" : "maybeNotFinal")]),
      earlierDecisions: summary.reviews_cases.map(earlierLine),
    }),
    summary.defendants.map(defendantBlock),
    el("details", el("summary", "JSON"), el("pre", JSON.stringify(summary, null, 2))),
  );
}

/** One row a model, flagged where it reads the defendants otherwise than `chosen` does. */
export function comparison(summaries, chosen) {
  const verdicts = (summary) =>
    summary.defendants.map(({ name, outcome, charges, sentence }) =>
      joined([name, term("outcome", outcome), ...charges.map((charge) => charge.name), sentenceText(sentence)]),
    );
  const row = (summary) => [
    el("code.unbroken", summary.model),
    codeBadge("status", summary.status),
    verdicts(summary).map((line) => el("p", line)),
    String(verdicts(summary)) === String(verdicts(chosen)) ? badge("plain", t("same")) : badge("warn", t("differs")),
  ];
  return el("div.card.comparison", table([t("model"), t("status"), t("defendants"), ""], summaries.map(row)));
}
