/**
 * Installs the last commit as a user would, from its tarball and from its git URL, into apps outside the checkout.
 * Arguments choose some of the runs: `npm run test:consumers -- tarball vite`.
 */
import { cp, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { checkNext, checkNode, checkVite } from './apps';
import { checkIsolation } from './isolation';
import { runCommand } from './shell';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const commit = await runCommand(checkout, 'git', 'rev-parse', 'HEAD');
const scratch = await mkdtemp(join(tmpdir(), 'use-a2ui-consumers-'));

const APPS = {
  node: { directory: 'test/consumers/node', checks: [checkNode] },
  vite: { directory: 'test/consumers/vite', checks: [checkVite, checkIsolation] },
  next: { directory: 'examples/next', checks: [checkNext] },
};

/** Each returns the package specifier to pass to `npm install`. */
const SOURCES = {
  async tarball(): Promise<string> {
    const clone = join(scratch, 'clone');
    await runCommand(scratch, 'git', 'clone', '--quiet', checkout, clone);
    await runCommand(clone, 'git', 'checkout', '--quiet', commit);
    await symlink(join(checkout, 'node_modules'), join(clone, 'node_modules'));
    return join(clone, (await runCommand(clone, 'npm', 'pack')).split('\n').at(-1)!);
  },
  git: async (): Promise<string> => `git+${pathToFileURL(checkout).href.replace(/\/$/, '')}#${commit}`,
};

/** Returns the entries that the command-line arguments name, or all of them if none is named. */
function selectEntries<T>(all: Record<string, T>): [string, T][] {
  const named = Object.entries(all).filter(([name]) => process.argv.includes(name));
  return named.length ? named : Object.entries(all);
}

async function runStep<T>(title: string, work: () => Promise<T>): Promise<T | undefined> {
  const start = performance.now();
  try {
    const result = await work();
    console.log(`ok    ${title} (${Math.round((performance.now() - start) / 1000)} s)`);
    return result;
  } catch (error) {
    console.error(`FAIL  ${title}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}

async function installApp(directory: string, app: string, spec: string): Promise<string> {
  const filter = (path: string): boolean => !['node_modules', '.next'].includes(basename(path));
  await cp(join(checkout, directory), app, { recursive: true, filter });
  await runCommand(app, 'npm', 'pkg', 'set', `dependencies.use-a2ui=${spec}`);
  await runCommand(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund');
  return app;
}

/** npm would rebuild a git dependency for each app, so later apps install a tarball of the first build. */
async function packInstalledBuild(app: string): Promise<string> {
  await runCommand(app, 'tar', '-czf', 'built.tgz', '-C', 'node_modules', 'use-a2ui');
  return join(app, 'built.tgz');
}

for (const [source, prepare] of selectEntries(SOURCES)) {
  let spec = await runStep(`${source}: prepare`, prepare);
  for (const [name, { directory, checks }] of selectEntries(APPS)) {
    const title = `${source}, ${name}`;
    const app =
      spec &&
      (await runStep(`${title}: install`, () =>
        installApp(directory, join(scratch, `${source}-${name}`), spec!),
      ));
    if (!app) break;
    if (spec!.startsWith('git+')) spec = await packInstalledBuild(app);
    for (const check of checks) await runStep(`${title}: ${check.name}`, () => check(app));
  }
}

if (process.exitCode) console.error(`The apps are kept in ${scratch}.`);
else await rm(scratch, { recursive: true });
