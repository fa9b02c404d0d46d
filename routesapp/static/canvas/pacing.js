// Doing less often what is asked for too often.

/** Runs `work` soon after it is asked for, but never twice at once nor twice within `ms`. */
export function throttled(ms, work) {
  let wanted = false;
  let busy = false;
  return async function ask() {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await Promise.resolve().then(work).catch(reportError);
      await new Promise((resolve) => setTimeout(resolve, ms));
    }
    busy = false;
  };
}

/** Runs `work(signal)` after `ms` of quiet. Asking again aborts the run before. */
export function debounced(ms, work) {
  let timer, run;
  return () => {
    clearTimeout(timer);
    run?.abort();
    run = new AbortController();
    timer = setTimeout(work, ms, run.signal);
  };
}
