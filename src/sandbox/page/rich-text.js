import { element } from './element.js';
import { emoji, formatDate, link, mention } from './inline.js';

const styleTags = { code: 'code', bold: 'strong', italic: 'em', strike: 's' };

const inlines = {
  text: ({ text }) => text,
  link: ({ url, text }) => link(url, text),
  user: ({ user_id }) => mention('@', user_id),
  usergroup: ({ usergroup_id }) => mention('@', usergroup_id),
  channel: ({ channel_id }) => mention('#', channel_id),
  emoji: ({ name }) => emoji(name),
  date: ({ timestamp, format }) => formatDate(timestamp, format),
};

const parts = {
  rich_text_section: ({ elements }) => element('div', {}, elements.map(inline)),
  rich_text_quote: ({ elements }) => element('blockquote', {}, elements.map(inline)),
  rich_text_preformatted: ({ elements }) => element('pre', {}, elements.map(inline)),
  rich_text_list: list,
};

export const richText = (block) => block.elements.map((part) => parts[part.type](part));

function inline(item) {
  let node = inlines[item.type](item);
  for (const [style, tag] of Object.entries(styleTags)) {
    if (item.style?.[style]) node = element(tag, {}, node);
  }
  return node;
}

function list({ style, elements, indent = 0, offset = 0, border }) {
  const items = elements.map((section) => element('li', {}, section.elements.map(inline)));
  const node = style === 'ordered' ? element('ol', { start: offset + 1 }, items) : element('ul', {}, items);
  node.style.marginLeft = `${indent * 24}px`;
  return border ? element('blockquote', {}, node) : node;
}
