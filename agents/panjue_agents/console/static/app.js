// The frame of the page: navigation, language and the token.

import { button, el, fill, labelled, notice } from "./dom.js";
import { language, switchLanguage, t } from "./language.js";
import { operateView } from "./operate.js";
import { reviewView } from "./review.js";
import { tryView } from "./try.js";

const views = { try: tryView, review: reviewView, operate: operateView };
const main = document.querySelector("main");
let leaving = new AbortController();

function show() {
  leaving.abort();
  leaving = new AbortController();
  const current = Object.keys(views).find((name) => location.hash === `#${name}`) ?? "try";
  const link = (name) => el("a", { href: `#${name}`, ariaCurrent: name === current ? "page" : null }, t(name));
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  fill(
    document.querySelector("header"),
    el("img", { src: "static/icon.svg", alt: "", width: 28, height: 28 }),
    el("strong", "panjue"),
    el("nav", Object.keys(views).map(link)),
    button("quiet", t("otherLanguage"), () => {
      switchLanguage();
      show();
    }),
  );
  fill(main, views[current](leaving.signal));
}

function askForToken() {
  leaving.abort();
  const input = el("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.setItem("token", input.value.trim());
    show();
  };
  fill(
    main,
    el(
      "form.card.empty",
      { onsubmit },
      el("h2", t("tokenNeeded")),
      sessionStorage.getItem("token") && notice("bad", t("tokenWrong")),
      labelled(t("token"), input),
      el("button.primary", t("continue")),
    ),
  );
  input.focus();
}

addEventListener("hashchange", show);
addEventListener("tokenneeded", askForToken);
show();
