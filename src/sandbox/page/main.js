import { names } from './inline.js';
import { Pane } from './pane.js';

const STOPPED = 'The sandbox is not answering. Start it again, and this page will reconnect.';
const ELSEWHERE = 'SLACK_API_URL is set, so the bot talks to that Slack and not to this page.';

const find = (selector) => document.querySelector(selector);
const person = () => find('#people :checked').value;
const warn = (text) => (find('#trouble').textContent = text);

let messages = [];
let updates;
let openThread;

const actions = {
  openThread: showThread,
  press: ({ ts, blocks }, press) => post('click', { ts, blocks, press }),
  checkStatus({ ts }) {
    // The answer comes in the message's thread.
    showThread(ts);
    thread.expect();
    return post('shortcut', { ts });
  },
};
const sendToChannel = (text) => post('type', { text });
const sendToThread = (text) => post('type', { text, thread: openThread });
const channel = new Pane(find('#channel'), actions, sendToChannel);
const thread = new Pane(find('#thread'), actions, sendToThread);

const repliesTo = (ts) => messages.filter((message) => message.thread === ts);

async function post(action, body) {
  try {
    const response = await fetch(`/chat/${action}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...body, user: person() }),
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
      .filter((message) => !message.thread)
      .map((message) => (message.onlyFor ? message : { ...message, replies: repliesTo(message.ts).length })),
  );
}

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
    const state = JSON.parse(data);
    if (state.elsewhere) warn(ELSEWHERE);
    for (const [id, name] of state.names) names.set(id, name);
    messages = state.messages;
    draw();
  });
}

for (const button of document.querySelectorAll('[data-send]')) {
  const [pane, send] = thread.root.contains(button) ? [thread, sendToThread] : [channel, sendToChannel];
  button.addEventListener('click', () => {
    pane.expect();
    send(button.dataset.send);
  });
}
find('#people').addEventListener('change', listen);
find('#close-thread').addEventListener('click', () => showThread(undefined));
find('#paste').addEventListener('click', async () => {
  const sample = await fetch('/page/sample-status.txt');
  channel.write((await sample.text()).trim());
});
document.addEventListener('keydown', ({ key }) => {
  if (key === 'Escape' && openThread) showThread(undefined);
});
listen();
