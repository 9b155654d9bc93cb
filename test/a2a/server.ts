import { randomUUID } from 'node:crypto';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';
import { startTestServer } from '../support/serve';

export const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';
export const MIME = 'application/a2ui+json';

export const buildA2uiPart = (data) => ({ data, mediaType: MIME, metadata: { mimeType: MIME } });

const toParts = (parts) => parts.map((part) => (typeof part === 'string' ? { text: part } : part));

/** The operations of a turn's script. The task is published before the first update. */
function createPublisher({ taskId, contextId, task }, bus) {
  let hasStarted = false;
  const message = (parts) => ({
    messageId: randomUUID(),
    role: 'ROLE_AGENT',
    contextId,
    parts: toParts(parts),
  });
  const begin = () => {
    if (!hasStarted)
      bus.publish(AgentEvent.task(task ?? Task.fromJSON({ id: taskId, contextId, status: { state: 1 } })));
    hasStarted = true;
  };
  return {
    begin,
    reply: (...parts) => bus.publish(AgentEvent.message(Message.fromJSON(message(parts)))),
    status(state: string, ...parts) {
      begin();
      const status = {
        state: `TASK_STATE_${state}`,
        timestamp: new Date().toISOString(),
        message: parts.length ? message(parts) : undefined,
      };
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
    },
    artifact(parts, { append = false, artifactId = 'answer' } = {}) {
      begin();
      const artifact = { artifactId, parts: toParts(parts) };
      bus.publish(
        AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact, append })),
      );
    },
  };
}

export type Script = (agent: ReturnType<typeof createPublisher>) => unknown;

/** The SDK's own server, with one script for each turn. */
export async function serveA2a(
  scripts: Script[],
  {
    version = '1.0',
    binding = 'JSONRPC',
    streaming = true,
    extensions = [{ uri: `${EXTENSION}v0.9` }] as object[],
    origin = '',
    before = undefined as any,
    tenant = '',
  } = {},
) {
  const app = express();
  const served = await startTestServer(app);
  const card = AgentCard.fromJSON({
    name: 'Tea',
    supportedInterfaces: [
      {
        url: `${origin || served.url}/${binding === 'JSONRPC' ? 'rpc' : 'rest'}`,
        protocolBinding: binding,
        protocolVersion: version,
        tenant,
      },
    ],
    capabilities: { streaming, extensions },
  });
  /** Each message that reached the executor, as A2A 1.0's JSON. */
  const turns: any[] = [];
  const requests: any[] = [];
  const cancelled: string[] = [];
  const contexts = new Map();
  const store = new InMemoryTaskStore();
  const requestHandler = new DefaultRequestHandler(card, store, {
    async execute(context, bus) {
      const { taskId, contextId, task, userMessage } = context;
      contexts.set(taskId, contextId);
      turns.push({
        ...(Message.toJSON(userMessage) as object),
        continues: !!task,
        activated: context.context.requestedExtensions,
      });
      await scripts[turns.length - 1]!(createPublisher({ taskId, contextId, task }, bus));
    },
    async cancelTask(taskId, bus) {
      cancelled.push(taskId);
      bus.publish(
        AgentEvent.statusUpdate(
          TaskStatusUpdateEvent.fromJSON({ taskId, contextId: contexts.get(taskId), status: { state: 5 } }),
        ),
      );
    },
  });
  const options = {
    requestHandler,
    userBuilder: UserBuilder.noAuthentication,
    legacyCompat: { enabled: version === '0.3' },
  };
  app.use((request, _response, next) => (requests.push(request), next()));
  if (before) app.use(before);
  app.use(
    '/.well-known/agent-card.json',
    agentCardHandler({ agentCardProvider: requestHandler, legacyCompat: options.legacyCompat }),
  );
  app.use('/rpc', jsonRpcHandler(options));
  app.use('/rest', restHandler(options));
  return { ...served, app, card, requestHandler, store, turns, requests, cancelled };
}
