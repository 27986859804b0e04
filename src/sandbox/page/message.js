/** @import { PageMessage } from '../page-data' */
/** @import { Press } from '../slack/sender' */
import { content } from './blocks.js';
import { element } from './element.js';
import { names, timeOfDay } from './inline.js';

/**
 * `replies` is how many its thread has, and is absent where it cannot start one.
 * @typedef {PageMessage & { replies?: number }} ShownMessage
 */

/**
 * @typedef {object} Actions
 * @property {(message: PageMessage, press: Press) => void} press
 * @property {(ts: string) => void} openThread
 * @property {(message: PageMessage) => void} checkStatus
 */

/**
 * @param {ShownMessage} message
 * @param {Actions} actions
 */
export function messageView(message, actions) {
  const author = names.get(message.user) ?? 'Slackbot';
  const { fromBot, onlyFor, edited, replies } = message;
  const openThread = () => actions.openThread(message.ts);
  const checkStatus = () => actions.checkStatus(message);
  const fromPerson = !fromBot && !onlyFor;
  return element(
    'article',
    {
      id: `p${message.ts.replace('.', '')}`,
      className: onlyFor ? 'message ephemeral' : 'message',
      ariaLabel: `Message from ${author}`,
      tabIndex: -1,
    },
    onlyFor && element('p', { className: 'visibility' }, 'Only visible to you'),
    fromBot
      ? element('img', { className: 'avatar', src: '/page/icon.svg', alt: '' })
      : element('span', { className: `avatar ${author.toLowerCase()}`, ariaHidden: 'true' }, author[0]),
    element(
      'div',
      { className: fromPerson ? 'body typed' : 'body' },
      element(
        'div',
        { className: 'byline' },
        element('strong', {}, author),
        fromBot && element('span', { className: 'badge' }, 'APP'),
        element('time', {}, timeOfDay(new Date(Number(message.ts) * 1000))),
        message.broadcast && element('span', {}, 'in a thread, and in the channel'),
        edited && element('span', {}, '(edited)'),
      ),
      content(message, (press) => actions.press(message, press)),
      replies !== undefined &&
        replies > 0 &&
        element(
          'button',
          { className: 'replies', onclick: openThread },
          replies > 1 ? `${replies} replies` : '1 reply',
        ),
    ),
    element(
      'div',
      // A paste is there to be checked, so its toolbar does not wait for the pointer.
      { className: fromPerson && message.text.includes('\n') ? 'toolbar shown' : 'toolbar' },
      fromPerson && element('button', { onclick: checkStatus }, 'Check this status'),
      replies !== undefined && element('button', { onclick: openThread }, 'Reply in thread'),
    ),
  );
}
