import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

/** The environment without the settings and executables of this checkout, which `npm run` adds. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package_|config_local_prefix)/.test(name)),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((directory) => !directory.endsWith('.bin'))
    .join(delimiter),
  NEXT_TELEMETRY_DISABLED: '1',
  COPILOTKIT_TELEMETRY_DISABLED: 'true',
  SCARF_ANALYTICS: 'false',
  DO_NOT_TRACK: '1',
};

/** Returns a command's stdout, or throws an error that contains its output. */
export async function runCommand(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity })).stdout.trim();
  } catch (error: any) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Runs a tool that the app itself has installed. */
export const runLocalBinary = (app: string, name: string, ...args: string[]): Promise<string> =>
  runCommand(app, join(app, 'node_modules/.bin', name), ...args);
