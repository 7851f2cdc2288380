// Runs before the page. A long timer (a glimpse, a notice, patience with the server) waits for the
// test, so that a busy machine cannot make it run out too soon, nor a test sit through it.
{
  const LONG_MS = 3000;
  const NEVER_MS = 2 ** 31 - 1;
  const [start, stop, now] = [setTimeout, clearTimeout, performance.now.bind(performance)];
  const timers = new Map();
  let skipped = 0;

  performance.now = () => now() + skipped;

  window.setTimeout = (action, length = 0, ...values) => {
    const ring = () => {
      clearTimeout(id);
      action(...values);
    };
    const id = start(ring, length < LONG_MS ? length : NEVER_MS);
    timers.set(id, { length, ring });
    return id;
  };

  window.clearTimeout = (id) => {
    timers.delete(id);
    stop(id);
  };

  // Time leaps, and every timer that is no longer than the leap runs out.
  window.elapse = (milliseconds) => {
    skipped += milliseconds;
    for (const [id, { length, ring }] of [...timers]) {
      if (length <= milliseconds && timers.has(id)) ring();
    }
  };
}
