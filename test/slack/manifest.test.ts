import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { methodScopes } from '../../src/slack/api';
import { listen } from '../../src/slack/listeners';
import { slackManifest } from '../../src/slack/manifest';

const REQUEST_URL = 'https://bot.invalid/slack/events';
const eventScopes = { app_mention: 'app_mentions:read' };

const written = (url?: string) => JSON.parse(JSON.stringify(slackManifest(url)));

/** What the listeners register, by kind. */
function registered() {
  const names = { command: [], shortcut: [], event: [], action: [] };
  const app = Object.fromEntries(Object.keys(names).map((kind) => [kind, (name) => names[kind].push(name)]));
  listen(app as never, {} as never);
  return names;
}

function methodsCalledInSource() {
  const source = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.startsWith('sandbox'))
    .map((path) => readFileSync(`src/${path}`, 'utf8'))
    .join('\n');
  return [...new Set([...source.matchAll(/(?:api\.call|apiCall)\(\s*'([\w.]+)'/g)].map(([, method]) => method))];
}

describe('the Slack manifest', () => {
  it.each([REQUEST_URL, undefined])('declares just what the listeners handle, with the URL %s', (url) => {
    const { features, settings } = written(url);
    const { command, shortcut, event, action } = registered();
    expect(features.slash_commands.map((each) => each.command)).toEqual(command);
    expect(features.shortcuts.map((each) => each.callback_id)).toEqual(shortcut);
    expect(settings.event_subscriptions.bot_events).toEqual(event);
    expect(settings.interactivity.is_enabled).toBe(action.length > 0);
    const urls = [features.slash_commands[0].url, settings.interactivity.request_url];
    expect([...urls, settings.event_subscriptions.request_url]).toEqual([url, url, url]);
    expect(settings.socket_mode_enabled).toBe(url === undefined);
  });

  it('asks for just the scopes of those, and of the methods that the source calls', () => {
    const called = methodsCalledInSource();
    expect(called.toSorted()).toEqual(Object.keys(methodScopes).sort());
    const events = registered().event.map((event) => eventScopes[event]);
    const needed = new Set(['commands', ...events, ...called.flatMap((method) => methodScopes[method])]);
    expect(written().oauth_config.scopes).toEqual({ bot: [...needed].sort() });
  });
});
