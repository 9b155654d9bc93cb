import { CopilotRuntime } from '@copilotkit/runtime/v2';
import { createCopilotNodeListener } from '@copilotkit/runtime/v2/node';
import { ScriptedAgent, type Script } from '../ag-ui/server';
import { startTestServer } from '../support/serve';

/** A real CopilotKit runtime around a scripted agent. `inputs` is what that agent was given. */
export async function serveRuntime(
  script: Script,
  { mode = 'multi-route', pages = undefined as any, ...options }: any = {},
) {
  const agent = new ScriptedAgent(script);
  const runtime = new CopilotRuntime({ agents: { default: agent as any }, ...options });
  const handle = createCopilotNodeListener({ runtime, basePath: '/api/copilotkit', mode });
  const { server, url: origin } = await startTestServer((request, response) =>
    (request.url.startsWith('/api/') ? handle : pages)(request, response),
  );
  return { server, origin, runtimeUrl: `${origin}/api/copilotkit`, inputs: agent.inputs };
}
