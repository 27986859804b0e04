import type { FastifyInstance } from 'fastify';
import { SlackError, TEAM, type SharedFile, type Workspace } from './workspace';

/** A snippet of plain text, unless it says otherwise. */
export type Upload = Partial<Omit<SharedFile, 'id' | 'content'>> & { readonly content: string | Buffer };

/** Gives the new file's id. */
export function upload(workspace: Workspace, { content, ...details }: Upload): string {
  const id = `F0FILE${workspace.files.size}`;
  workspace.files.set(id, { id, name: 'Untitled', mimetype: 'text/plain', ...details, content: Buffer.from(content) });
  return id;
}

function fileWithId({ files }: Workspace, id: string): SharedFile {
  const file = files.get(id);
  if (!file) throw new SlackError('file_not_found');
  return file;
}

/** A file as a message or `files.info` shows it: without its content. */
export function describeFile(workspace: Workspace, id: string): Record<string, unknown> {
  const { name, mimetype, content, externalUrl } = fileWithId(workspace, id);
  return {
    id,
    name,
    mimetype,
    size: content.length,
    mode: externalUrl === undefined ? 'snippet' : 'external',
    is_external: externalUrl !== undefined,
    url_private: externalUrl ?? `${workspace.origin}/files-pri/${TEAM}/${id}`,
    url_private_download: externalUrl === undefined ? `${workspace.origin}/download/${id}` : undefined,
  };
}

/** `files:read` reaches only the files that were shared where the bot is a member. */
export function requireVisibleFile(workspace: Workspace, id: string): void {
  fileWithId(workspace, id);
  const { messages, channels } = workspace;
  if (messages.some(({ files, channel }) => files?.includes(id) && channels.get(channel)?.hasBot)) return;
  throw new SlackError('not_visible');
}

/** Slack answers a download that it does not allow with a redirect to its sign-in page, not with an error. */
export function serveFiles(server: FastifyInstance, workspace: Workspace, botToken: string): void {
  server.get('/signin', (_request, reply) => reply.type('text/html').send('<!DOCTYPE html><title>Sign in</title>'));
  // As on Enterprise Grid.
  server.get<{ Params: { id: string } }>('/download/:id', ({ params }, reply) =>
    reply.redirect(`/files-pri/${TEAM}/${encodeURIComponent(params.id)}`),
  );
  server.get<{ Params: { id: string } }>(`/files-pri/${TEAM}/:id`, ({ params, headers }, reply) => {
    const file = workspace.files.get(params.id);
    const isAllowed = headers.authorization === `Bearer ${botToken}` && workspace.scopes.includes('files:read');
    return file && isAllowed ? reply.type(file.mimetype).send(file.content) : reply.redirect('/signin');
  });
}
