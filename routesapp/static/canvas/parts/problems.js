// The banner above every view that lists what is wrong in the workspace's files.

import { h, reconcile } from "../dom.js";
import { plural } from "../format.js";
import { icon } from "./icons.js";

const MOST = 100;

const place = ({ file, line }) => `${file}:${line ?? 1}`;

export function showProblems(parent, all) {
  reconcile(parent, all.length ? [{ id: "problems", all }] : [], banner);
}

function banner({ all }) {
  const errors = all.filter(({ level }) => level === "error").length;
  const warnings = all.length - errors;
  const counts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")];
  const worstFirst = all.toSorted((a, b) => a.level.localeCompare(b.level)).slice(0, MOST);
  return h(
    "details.problems",
    { class: errors ? "bad" : "warn" },
    h(
      "summary",
      icon("alert"),
      h("b", counts.filter(Boolean).join(", ")),
      h("span", `${place(worstFirst[0])}: ${worstFirst[0].message}`),
      icon("chevron"),
    ),
    h("ul", worstFirst.map(line)),
  );
}

function line(problem) {
  const tone = problem.level === "error" ? "bad" : "warn";
  return h("li", { class: tone }, h("code", place(problem)), " ", problem.message);
}
