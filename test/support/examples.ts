import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export interface Example {
  /** Such as `v0.9/login-form`. */
  id: string;
  name: string;
  description: string;
  messages: any[];
  surfaceId: string;
  /** The components that it needs beyond the basic catalog. */
  customComponents?: string[];
}

const source = dirname(createRequire(import.meta.url).resolve('@a2ui/web_core'));

/** The basic catalog's gallery for one version of the specification, from `@a2ui/web_core`. */
export function loadExamples(version: 'v0.9' | 'v1.0'): Example[] {
  const directory = join(source, version.replace('.', '_'), 'schemas/catalogs/basic/examples');
  return readdirSync(directory).map((file) => {
    const example = JSON.parse(readFileSync(join(directory, file), 'utf8'));
    const { surfaceId } = example.messages.find((message: any) => message.createSurface).createSurface;
    return { ...example, id: `${version}/${file.replace('.json', '')}`, surfaceId };
  });
}

export const examples = [...loadExamples('v0.9'), ...loadExamples('v1.0')];
