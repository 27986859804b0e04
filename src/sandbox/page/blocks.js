import { control } from './controls.js';
import { element } from './element.js';
import { mrkdwn, withEmoji } from './mrkdwn.js';
import { richText } from './rich-text.js';

const blocks = {
  header: ({ text }) => element('h3', {}, textObject(text)),
  divider: () => element('hr'),
  context: ({ elements }) => elements.map(textObject),
  actions: ({ elements }, draw) => elements.map(draw),
  rich_text: richText,
  section: ({ text, fields, accessory }, draw) => [
    element(
      'div',
      { className: 'section-text' },
      text && textObject(text),
      fields && element('div', { className: 'fields' }, fields.map(textObject)),
    ),
    accessory && draw(accessory, 0),
  ],
};

/** Draws a message's Block Kit, or its text if it has none. `press` gets the position of a control that is used. */
export function content(message, press) {
  if (!message.blocks) return element('div', { className: 'block' }, mrkdwn(message.text));
  return message.blocks.map((block, index) => {
    const draw = (definition, position) =>
      control(definition, (choice) => press({ block: index, control: position, choice }));
    return element('div', { className: `block ${block.type}` }, blocks[block.type](block, draw));
  });
}

function textObject({ type, text, emoji }) {
  if (type === 'mrkdwn') return element('div', {}, mrkdwn(text));
  return element('div', {}, emoji === false ? text : withEmoji(text));
}
