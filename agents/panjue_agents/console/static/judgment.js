// A judgment's text, with names and charges marked where the tagger found them.

import { el, fill } from "./dom.js";

/** `words` are [start, end, tag, role] in code points, which are not JavaScript's string indexes. */
export function judgmentText(text, words, { tags = false } = {}) {
  const characters = Array.from(text);
  const slice = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let position = 0;
  for (const [start, end, tag, role] of words) {
    if (start < position || !(role || tags)) continue;
    const word = el(role ? `mark.${role}` : "span", slice(start, end));
    const previous = pieces.at(-1);
    if (!tags && start === position && previous?.className === role) previous.append(word.textContent);
    else pieces.push(slice(position, start), tags ? el(`ruby.${role ?? "other"}`, word, el("rt", tag)) : word);
    position = end;
  }
  const element = el("article.card.judgment", { lang: "zh-CN", tabIndex: 0 });
  element.classList.toggle("tagged", tags);
  fill(element, pieces, slice(position));
  // The verdict comes near the end of a judgment.
  requestAnimationFrame(() => {
    const last = [...element.querySelectorAll("mark")].at(-1);
    element.scrollTop = last ? last.offsetTop - element.clientHeight * 0.7 : element.scrollHeight;
  });
  return element;
}
