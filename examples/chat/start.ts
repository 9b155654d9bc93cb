import { join } from 'node:path';
import { startChat } from './server';

const port = Number(process.env.PORT || 3000);
const sessionDirectory = join(import.meta.dirname, '.sessions');
const geminiKey = process.env.GEMINI_API_KEY;

try {
  const { url } = await startChat({ port, sessionDirectory, geminiKey });
  console.log(`The chat is at ${url}`);
  console.log(
    geminiKey ? 'Genkit uses Gemini.' : 'The agents are scripted. Set GEMINI_API_KEY for a real model.',
  );
} catch (error) {
  if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
  console.error(`Port ${port} is in use. Set PORT to another port, or to 0 for any free port.`);
  process.exit(1);
}
