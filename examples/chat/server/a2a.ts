import { randomUUID } from 'node:crypto';
import { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent, type Message } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore, type AgentExecutor } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import { Router } from 'express';
import { extendedDefinition } from 'use-a2ui/core';
import { splitIntoChunks, type Answer, type Prompt, type Script } from './script';

const A2UI_MEDIA_TYPE = 'application/a2ui+json';

/** An A2A server. Its agent card declares the A2UI extension, and its artifacts carry A2UI in data parts. */
export function createA2aRouter(script: Script, url: string): Router {
  const extension = {
    uri: 'https://a2ui.org/a2a-extension/a2ui/v0.9.1',
    params: { supportedCatalogIds: [extendedDefinition.id] },
  };
  const card = AgentCard.fromJSON({
    name: 'Olive & Ember',
    description: 'A scripted agent that books tables.',
    supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { streaming: true, extensions: [extension] },
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), createExecutor(script));
  return Router()
    .use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler }))
    .use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
}

function createExecutor(script: Script): AgentExecutor {
  const cancelByTaskId = new Map<string, () => void>();
  return {
    async execute({ taskId, contextId, userMessage }, bus) {
      const endTask = (state: string, text?: string): void => {
        if (!cancelByTaskId.delete(taskId)) return;
        const message = text && { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] };
        const update = TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: { state, message } });
        bus.publish(AgentEvent.statusUpdate(update));
      };
      cancelByTaskId.set(taskId, () => endTask('TASK_STATE_CANCELED'));
      bus.publish(
        AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } })),
      );

      try {
        const parts = buildParts(script.getAnswer(readPrompt(userMessage)));
        for await (const part of script.streamChunks(parts)) {
          if (!cancelByTaskId.has(taskId)) return;
          const artifact = { artifactId: 'answer', parts: [part] };
          const append = part !== parts[0];
          bus.publish(
            AgentEvent.artifactUpdate(
              TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact, append }),
            ),
          );
        }
        endTask('TASK_STATE_COMPLETED');
      } catch (error) {
        endTask('TASK_STATE_FAILED', (error as Error).message);
      }
    },
    cancelTask: async (taskId) => cancelByTaskId.get(taskId)?.(),
  };
}

function buildParts({ reasoning, text, messages = [] }: Answer): object[] {
  return [
    // A2A has no reasoning part. This metadata is the convention of Google's ADK.
    ...splitIntoChunks(reasoning, 6).map((text) => ({ text, metadata: { adk_thought: true } })),
    ...splitIntoChunks(text, 6).map((text) => ({ text })),
    ...messages.map((message) => ({
      data: [message],
      mediaType: A2UI_MEDIA_TYPE,
      metadata: { mimeType: A2UI_MEDIA_TYPE },
    })),
  ];
}

function readPrompt({ messageId, parts }: Message): Prompt {
  const a2uiMessages = parts.flatMap(({ content }) => (content?.$case === 'data' ? content.value : []));
  return {
    messageId,
    text: parts.map(({ content }) => (content?.$case === 'text' ? content.value : '')).join(''),
    mediaTypes: parts.flatMap(({ content, mediaType }) => (content?.$case === 'raw' ? mediaType : [])),
    action: a2uiMessages.find(({ action }) => action)?.action,
    hasTools: false,
  };
}
