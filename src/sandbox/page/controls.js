import { element } from './element.js';

const controls = { button, overflow, static_select: select };

/** Draws a button or a menu. `press` gets the value of the option that is picked, if there is one. */
export function control(definition, press) {
  return controls[definition.type](definition, (choice) => {
    if (!definition.confirm || window.confirm(definition.confirm.text.text)) press(choice);
  });
}

function button({ text, style = '', url, accessibility_label: ariaLabel = null }, press) {
  const onclick = () => {
    if (/^https?:/i.test(url)) window.open(url, '_blank', 'noopener');
    press();
  };
  return element('button', { className: `control ${style}`, ariaLabel, onclick }, text.text);
}

function select({ placeholder, options, initial_option: initial }, press) {
  const ariaLabel = placeholder?.text ?? 'Select an item';
  const node = element(
    'select',
    { className: 'control', ariaLabel, onchange: () => press(node.value) },
    element('option', { value: '', disabled: true, hidden: true }, ariaLabel),
    options.map(({ text, value }) => element('option', { value }, text.text)),
  );
  node.value = initial?.value ?? '';
  return node;
}

function overflow({ options }, press) {
  const opener = element('button', { className: 'control', ariaLabel: 'More options', ariaExpanded: 'false' }, '•••');
  const items = element('div', { className: 'menu-items', hidden: true });
  const menu = element('div', { className: 'menu' }, opener, items);
  const show = (open) => {
    items.hidden = !open;
    opener.ariaExpanded = String(open);
    if (open) items.scrollIntoView({ block: 'nearest' });
  };
  const close = () => {
    opener.focus();
    show(false);
  };
  for (const { text, value } of options) {
    const onclick = () => {
      close();
      press(value);
    };
    // Safari does not focus a pressed button, so the menu would lose focus and close before the click.
    items.append(element('button', { onclick, onmousedown: (event) => event.preventDefault() }, text.text));
  }
  opener.addEventListener('click', () => {
    opener.focus();
    show(items.hidden);
  });
  menu.addEventListener('focusout', ({ relatedTarget }) => {
    if (!menu.contains(relatedTarget)) show(false);
  });
  menu.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || items.hidden) return;
    event.stopPropagation();
    close();
  });
  return menu;
}
