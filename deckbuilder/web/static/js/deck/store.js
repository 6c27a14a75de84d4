// The deck as the server last described it.

export const store = { deck: null, news: null, trouble: null, dismissed: null, hidesDoctor: false };

const listeners = [];

export function onChange(listener) {
  listeners.push(listener);
}

export function update(changes) {
  Object.assign(store, changes);
  listeners.forEach((listener) => listener(changes));
}

export const canEdit = () => Boolean(store.deck.list?.rewritable);

/** A click handler that ignores clicks while its work runs, and puts any refusal in a banner. */
export function attempt(work, refused = (error) => update({ trouble: error.message })) {
  return async (event) => {
    const control = event.currentTarget;
    event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      refused(error);
    } finally {
      control.ariaBusy = null;
    }
  };
}
