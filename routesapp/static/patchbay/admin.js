// "Add another skill" in the agent form.
document.addEventListener("click", ({ target }) => {
  const section = target.closest("[data-add-skill]")?.closest("section");
  if (!section) return;
  const blank = section.querySelector("template");
  const index = section.querySelectorAll(".pb-skill").length;
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__index__", index));
  blank.previousElementSibling.querySelector("input").focus();
});
