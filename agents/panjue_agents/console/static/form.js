// The form in which a reviewer corrects what stands.

import { button, el, fill, labelled, toggle } from "./dom.js";
import { codes, t, term } from "./language.js";

const NUMBERS = ["months", "days", "probation_months", "fine_yuan"];

const choice = (group, value, ...first) =>
  el("select", { value }, first, codes(group).map((code) => el("option", { value: code }, term(group, code))));
const textInput = (value, properties) => el("input", { value: value ?? "", lang: "zh-CN", ...properties });

function chargeFields(label, charges) {
  const list = el("div.stack");
  const inputs = () => [...list.querySelectorAll("input")];
  function add(name) {
    const input = inputs().find((other) => !other.value) ?? textInput("", { ariaLabel: t(label), className: "grow" });
    if (!list.contains(input)) {
      input.setAttribute("list", "catalogue");
      const row = el("div.row", input, button("quiet", t("remove"), () => row.remove()));
      list.append(row);
    }
    input.value = name;
    return input;
  }
  charges.forEach((charge) => add(charge.name));
  const adder = button("quiet", t(`${label}Add`), () => add("").focus());
  return {
    element: el("div.field", el("span.row", t(`${label}s`), adder), list),
    add,
    value: () => inputs().map((input) => input.value.trim()).filter(Boolean),
  };
}

function sentenceFields(sentence) {
  const penalty = choice("penalty", "", el("option", { value: "" }, t("notStated")));
  const numbers = NUMBERS.map((key) => [key, el("input", { type: "number", min: 0, step: 1 })]);
  function set(next) {
    penalty.value = next?.penalty ?? "";
    for (const [key, input] of numbers) input.value = next?.[key] ?? "";
  }
  function value() {
    const amounts = numbers.map(([key, input]) => [key, input.value === "" ? null : Number(input.value)]);
    return penalty.value ? { penalty: penalty.value, ...Object.fromEntries(amounts) } : null;
  }
  set(sentence);
  const fields = numbers.map(([key, input]) => labelled(t(key), input));
  return { element: el("div.stack", labelled(t("penalty"), penalty), el("div.fields", fields)), set, value, penalty, numbers };
}

/** `was` is the defendant's place in the summary under review, or null for one whom the reviewer adds. */
function defendantFields(defendant, was) {
  const name = textInput(defendant.name, { required: true });
  const kind = choice("kind", defendant.kind);
  const born = el("input", { type: "date", value: defendant.birth_date ?? "" });
  const outcome = choice("outcome", defendant.outcome);
  const charges = chargeFields("charge", defendant.charges.length ? defendant.charges : [{ name: "" }]);
  const priors = chargeFields("prior", defendant.prior_charges);
  const sealed = toggle(t("seal"), false, () => {});
  const sentence = sentenceFields(defendant.sentence);
  const conviction = el("div.stack", charges.element, sentence.element);
  const element = el(
    "fieldset.stack",
    el("div.fields", labelled(t("name"), name), labelled(t("outcome"), outcome)),
    el("div.fields", labelled(t("kind"), kind), labelled(t("birthDate"), born)),
    conviction,
    priors.element,
    el("div.row", sealed, el("span.grow"), button("quiet", t("removeDefendant"), () => element.remove())),
  );
  function refresh() {
    conviction.hidden = outcome.value !== "convicted";
    // Numbers without a penalty would be dropped in silence.
    sentence.penalty.required = !conviction.hidden && sentence.numbers.some(([, input]) => input.value);
  }
  const convicting = (change) => (value) => {
    change(value);
    outcome.value = "convicted";
    refresh();
  };
  element.addEventListener("input", refresh);
  refresh();
  return {
    element,
    setName: (value) => (name.value = value),
    addCharge: convicting(charges.add),
    setSentence: convicting(sentence.set),
    value: () => ({
      was,
      name: name.value.trim(),
      kind: kind.value,
      ...(born.value !== (defendant.birth_date ?? "") && { birth_date: born.value || null }),
      outcome: outcome.value,
      charges: conviction.hidden ? [] : charges.value(),
      prior_charges: priors.value(),
      sealed: sealed.control.checked,
      sentence: conviction.hidden ? null : sentence.value(),
    }),
  };
}

function earlierFields(earlier) {
  const court = textInput(earlier.court);
  const number = textInput(earlier.case_number);
  const effect = choice("effect", earlier.effect);
  const names = textInput(earlier.defendants.join("、"));
  const element = el(
    "fieldset.stack",
    el("div.fields", labelled(t("earlierCourt"), court), labelled(t("caseNumber"), number)),
    el("div.fields", labelled(t("effect"), effect), labelled(t("forWhom"), names)),
    el("div", button("quiet", t("remove"), () => element.remove())),
  );
  const value = () => ({
    court: court.value.trim() || null,
    case_number: number.value.trim() || null,
    effect: effect.value,
    defendants: names.value.split(/[、，,]/).map((name) => name.trim()).filter(Boolean),
  });
  return { element, value };
}

export function correctionForm(summary) {
  const [defendants, earlier] = [[], []];
  const [people, decisions] = [el("div.stack"), el("div.stack")];
  const kept = (parts) => parts.filter((part) => part.element.parentNode);
  let criminal = true;
  let current = null;

  function select(part) {
    current = part;
    for (const other of defendants) other.element.classList.toggle("current", other === part);
    return part;
  }
  function addDefendant(defendant = { kind: "person", outcome: "convicted", charges: [], prior_charges: [] }, was = null) {
    const part = defendantFields(defendant, was);
    for (const type of ["focusin", "pointerdown"]) part.element.addEventListener(type, () => select(part));
    defendants.push(part);
    people.append(part.element);
    return select(part);
  }
  function addEarlier(decision = { effect: "upheld", defendants: [] }) {
    earlier.push(earlierFields(decision));
    decisions.append(earlier.at(-1).element);
    return earlier.at(-1);
  }
  summary.defendants.forEach((defendant, index) => addDefendant(defendant, index));
  summary.reviews_cases.forEach((decision) => addEarlier(decision));
  select(defendants[0]);

  const focusNew = (add) => () => add().element.querySelector("input").focus();
  const adding = el("div.row");
  const body = el("div.stack", people, decisions, adding);
  fill(adding, button("plain", t("addDefendant"), focusNew(addDefendant)), button("quiet", t("addEarlier"), focusNew(addEarlier)));
  const notCriminal = toggle(t("notCriminal"), false, (checked) => {
    criminal = !checked;
    body.hidden = checked;
    for (const part of [...defendants, ...earlier]) part.element.disabled = checked;
  });
  const values = (parts) => (criminal ? kept(parts).map((part) => part.value()) : []);
  return {
    element: el("div.stack", body, notCriminal),
    addDefendant,
    /** The defendant to whom a selection in the text applies. */
    current: () => (current?.element.parentNode ? current : select(kept(defendants)[0] ?? addDefendant())),
    value: () => ({ criminal, defendants: values(defendants), reviews_cases: values(earlier) }),
  };
}
