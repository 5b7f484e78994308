// The page's words. messages.json holds each as [English, Chinese].

const messages = await (await fetch(new URL("messages.json", import.meta.url))).json();

export let language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  localStorage.setItem("language", language);
}

/** t("months", 7) is "7 months". */
export function t(key, ...values) {
  const message = messages[key][language === "zh" ? 1 : 0];
  return message.replace(/\{(\d)\}/g, (_, index) => values[index]);
}

/** The words for a code from the server, or the code itself where there are none. */
export const term = (group, code) => (`${group}.${code}` in messages ? t(`${group}.${code}`) : code);

export const codes = (group) =>
  Object.keys(messages).filter((key) => key.startsWith(`${group}.`)).map((key) => key.slice(group.length + 1));

/** The server explains a refusal in English. Those that a reviewer meets have words of their own. */
export function explain({ reason, detail }) {
  return `error.${reason}` in messages ? t(`error.${reason}`) : t("refused", detail);
}
