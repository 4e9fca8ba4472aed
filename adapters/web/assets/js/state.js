/**
 * How every view works. It has one state, which only its named actions change, and is drawn from
 * that. Its requests, timers and dialogs are tasks, which the state asks for: when it no longer
 * does, the task is aborted, and whatever it would still have done is dropped.
 */

/** @import { Actions, Bound, Parts, View } from "./state.types.js" */

/**
 * Draws a view, and keeps it going until `signal` is aborted.
 * @template State
 * @template {Actions<State>} Named
 * @param {State} state to begin with
 * @param {Parts<State, Named>} parts
 * @param {AbortSignal} signal
 * @returns {View<State, Named>}
 */
export function runView(state, { actions, draw, tasks }, signal) {
  /** @type {Map<string, { reason: unknown, control: AbortController }>} */
  const running = new Map();
  const view = viewUntil(signal);
  let isSettling = false;

  /** @type {(until: AbortSignal) => View<State, Named>} */
  function viewUntil(until) {
    const bound = Object.entries(actions).map(([name, action]) => [
      name,
      (/** @type {never[]} */ ...details) => until.aborted || change(action(state, ...details)),
    ]);
    return {
      act: /** @type {Bound<Named>} */ (Object.fromEntries(bound)),
      signal: until,
      get state() {
        return state;
      },
    };
  }

  /** @param {State} next */
  function change(next) {
    if (next === state) return;
    state = next;
    settle();
  }

  /** Drawing and starting a task may themselves act, which then waits for the next round. */
  function settle() {
    if (isSettling) return;
    isSettling = true;
    try {
      for (let drawn; drawn !== state && !signal.aborted; ) {
        drawn = state;
        draw(state, view);
        followTasks();
      }
    } finally {
      isSettling = false;
    }
  }

  function followTasks() {
    const wanted = tasks(state);
    for (const [name, { reason, control }] of running) {
      const task = wanted[name];
      if (task && task[0] === reason) continue;
      control.abort();
      running.delete(name);
    }
    for (const [name, task] of Object.entries(wanted)) {
      if (!task || running.has(name) || signal.aborted) continue;
      const control = new AbortController();
      running.set(name, { reason: task[0], control });
      task[1](viewUntil(control.signal));
    }
  }

  signal.addEventListener("abort", () => {
    for (const { control } of running.values()) control.abort();
  });
  settle();
  return view;
}
