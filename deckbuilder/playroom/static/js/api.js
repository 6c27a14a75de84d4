// Talking to the server. A failure is an Error whose message is fit to show.

/** The messages of the refusals that an outside service caused. */
export const serviceFaults = new Set();

/** A GET, or with a body a POST. The error's `status` is 0 where the server did not answer. */
export async function ask(path, body, headers = {}, signal) {
  const post = {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(path, { signal, ...(body ? post : { headers }) });
    answer = await response.json();
  } catch {
    // The teacher's page words this in its HTML. The play screens go by the status.
    throw Object.assign(new Error(document.body.dataset.noAnswer), { status: 0 });
  }
  if (!response.ok) throw refusalOf(response, answer);
  return answer;
}

export function refusalOf({ status }, answer) {
  if (answer.service_fault) serviceFaults.add(answer.error);
  return Object.assign(new Error(answer.error), { status, phrase: answer.phrase });
}

export const isStale = (error) => error.status === 409;
