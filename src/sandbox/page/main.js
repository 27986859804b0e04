/** @import { PageMessage, PageState } from '../page-data' */
/** @import { Actions } from './message.js' */
import { find } from './element.js';
import { startFaultForm } from './faults.js';
import { names } from './inline.js';
import { Pane } from './pane.js';

const STOPPED = 'The sandbox is not answering. Start it again, and this page will reconnect.';
const ELSEWHERE = 'SLACK_API_URL is set, so the bot talks to that Slack and not to this page.';

const person = () => find('#people :checked', HTMLInputElement).value;
/** @param {string} text */
const warn = (text) => (find('#trouble', HTMLElement).textContent = text);

/** @type {PageMessage[]} */
let messages = [];
/** @type {EventSource | undefined} */
let updates;
/** @type {string | undefined} */
let openThread;
/** A button that is replaced or moved between its press and its release gets no click, so drawing waits. */
let isPressing = false;

/** @type {Actions} */
const actions = {
  openThread: showThread,
  press: ({ ts, blocks }, press) => act('click', { ts, blocks, press }),
  checkStatus({ ts, thread: parent }) {
    // The answer comes in the message's thread.
    showThread(parent ?? ts);
    thread.expect();
    return act('shortcut', { ts });
  },
};
/** @param {string} text */
const sendToChannel = (text) => act('type', { text });
/** @param {string} text */
const sendToThread = (text) => act('type', { text, thread: openThread });
const channel = new Pane(find('#channel', HTMLElement), actions, sendToChannel);
const thread = new Pane(find('#thread', HTMLElement), actions, sendToThread);

/** @param {string} ts */
const repliesTo = (ts) => messages.filter((message) => message.thread === ts);

/**
 * Acts in Slack as the person who is chosen.
 * @param {'type' | 'click' | 'shortcut'} action
 * @param {object} body
 */
function act(action, body) {
  return post(`/chat/${action}`, { ...body, user: person() });
}

/**
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    warn(response.ok ? '' : (await response.json()).message);
    return response.ok;
  } catch {
    warn(STOPPED);
    return false;
  }
}

function draw() {
  const parent = messages.find(({ ts }) => ts === openThread);
  thread.root.hidden = !parent;
  thread.show(parent ? [parent, ...repliesTo(parent.ts)] : []);
  channel.show(
    messages
      .filter((message) => !message.thread || message.broadcast)
      .map((message) =>
        message.onlyFor || message.thread ? message : { ...message, replies: repliesTo(message.ts).length },
      ),
  );
}

/** @param {string | undefined} ts */
function showThread(ts) {
  // The channel changes width, which would move its end out of sight.
  const wasAtEnd = channel.isAtEnd();
  openThread = ts;
  draw();
  if (wasAtEnd) channel.showNewest();
  thread.scroller.scrollTop = 0;
  (ts ? thread : channel).input.focus();
}

function listen() {
  updates?.close();
  updates = new EventSource(`/chat/updates?user=${person()}`);
  updates.addEventListener('error', () => warn(STOPPED));
  updates.addEventListener('open', () => warn(''));
  updates.addEventListener('message', ({ data }) => {
    /** @type {PageState} */
    const state = JSON.parse(data);
    if (state.elsewhere) warn(ELSEWHERE);
    for (const [id, name] of state.names) names.set(id, name);
    messages = state.messages;
    if (!isPressing) draw();
  });
}

for (const button of document.querySelectorAll('[data-send]')) {
  const [pane, send] = thread.root.contains(button) ? [thread, sendToThread] : [channel, sendToChannel];
  button.addEventListener('click', () => {
    pane.expect();
    send(button.getAttribute('data-send') ?? '');
  });
}
find('#people', HTMLElement).addEventListener('change', listen);
find('#close-thread', HTMLElement).addEventListener('click', () => showThread(undefined));
find('#paste', HTMLElement).addEventListener('click', async () => {
  const sample = await fetch('/page/sample-status.txt');
  channel.write((await sample.text()).trim());
});
document.addEventListener('keydown', ({ key }) => {
  if (key === 'Escape' && openThread) showThread(undefined);
});
document.addEventListener('pointerdown', ({ button, target }) => {
  isPressing = button === 0 && target instanceof Element && target.closest('button') !== null;
});
document.addEventListener('keydown', ({ key, target }) => {
  if (key === ' ' && target instanceof HTMLButtonElement) isPressing = true;
});
for (const ending of ['pointerup', 'pointercancel', 'keyup', 'blur']) {
  window.addEventListener(ending, () => {
    if (!isPressing) return;
    // After the click, which follows the release.
    setTimeout(() => {
      isPressing = false;
      draw();
    });
  });
}
listen();
startFaultForm(post, (text) => {
  channel.expect();
  sendToChannel(text);
}).catch(() => warn(STOPPED));
