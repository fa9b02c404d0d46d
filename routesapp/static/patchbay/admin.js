// What every page of admin needs: a form is sent once, and outlasts an expired login.
{
  const SENT = "patchbay.sent";
  const RESEND_MS = 15_000; // a page that is still here after this long was stopped from leaving
  const NOT_KEPT = "[type=password], [type=submit], button, [name=csrfmiddlewaretoken]";

  const addSkill = (section) => {
    const blank = section.querySelector("template");
    const index = section.querySelectorAll(".pb-skill").length;
    blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__index__", index));
    return blank.previousElementSibling;
  };

  const property = (input) => (input.type === "checkbox" ? "checked" : "value");
  const identity = (input) => (input.type === "checkbox" ? `${input.name}=${input.value}` : input.name);
  const inputsOf = (form) => [...form.elements].filter((e) => e.name && !e.matches(NOT_KEPT));

  const remember = (form) => {
    const values = inputsOf(form).map((input) => [identity(input), input[property(input)]]);
    const skills = form.querySelectorAll(".pb-skill").length;
    const sent = { path: location.pathname, form: form.id, skills, values };
    sessionStorage.setItem(SENT, JSON.stringify(sent));
  };

  const restore = ({ form: id, skills, values }) => {
    const form = document.getElementById(id);
    const typed = form?.matches("[data-kept], [id$=_form]");
    if (typed) {
      const section = form.querySelector("[data-add-skill]")?.closest("section");
      while (section && form.querySelectorAll(".pb-skill").length < skills) addSkill(section);
      const kept = new Map(values);
      for (const input of inputsOf(form)) {
        if (kept.has(identity(input))) input[property(input)] = kept.get(identity(input));
      }
    }
    const note = document.createElement("p");
    note.className = "pb-note pb-wary";
    note.textContent = `Your login had expired, so nothing was done.${typed ? " What you typed is back." : ""} Try again.`;
    document.querySelector("#content").prepend(note);
  };

  addEventListener("click", ({ target }) => {
    const section = target.closest("[data-add-skill]")?.closest("section");
    if (section) addSkill(section).querySelector("input").focus();
  });

  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post" || event.defaultPrevented) return;
    if (form.ariaBusy) return event.preventDefault();
    form.ariaBusy = "true";
    setTimeout(() => (form.ariaBusy = null), RESEND_MS);
    // Signing in, in any tab, replaces the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
    if (token && form.csrfmiddlewaretoken) form.csrfmiddlewaretoken.value = token;
    if (form.closest("#content") && form.id !== "login-form") remember(form);
  });

  addEventListener("pageshow", () => {
    for (const form of document.forms) form.ariaBusy = null;
    const sent = JSON.parse(sessionStorage.getItem(SENT));
    if (sent && document.querySelector("#login-form")) {
      return sessionStorage.setItem(SENT, JSON.stringify({ ...sent, refused: true }));
    }
    sessionStorage.removeItem(SENT);
    if (sent?.refused && sent.path === location.pathname) restore(sent);
  });
}
