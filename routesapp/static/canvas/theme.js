// A classic script, so that it runs before the first paint. The preference is the admin's.
{
  const KEY = "adminTheme";
  const NEXT = { auto: "light", light: "dark", dark: "auto" };
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const chosen = () =>
    Object.keys(NEXT).find((name) => localStorage.getItem(KEY) === JSON.stringify(name)) ?? "auto";

  const apply = () => {
    root.dataset.theme = chosen();
    root.classList.toggle("dark", chosen() === "auto" ? system.matches : chosen() === "dark");
  };

  apply();
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    localStorage.setItem(KEY, JSON.stringify(NEXT[chosen()]));
    apply();
  });
}
