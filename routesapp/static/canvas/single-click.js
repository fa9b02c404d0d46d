// The second half of a double click does nothing, as another control may be there by then.
// A classic script, which the canvas and admin both load.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("a, button:not(#theme), [type=submit], .cable");
    if (!control || event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
