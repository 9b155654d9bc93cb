import { normalizeComponents } from '../../catalog/normalize/components';
import type { A2uiError } from '../../protocol/errors';
import type { Component } from '../../protocol/messages';
import { getCompiledComponent } from '../../store/compiler/component';
import type { Config } from '../../store/compiler/config';
import { createEmptySurface } from '../../store/state/surface';
import { getPropsDescription } from '../catalogs';
import type { A2uiVersion } from '../options';
import { ComponentWriter } from './component-writer';

export interface WriteSettings {
  readonly config: Config;
  readonly version: A2uiVersion;
  readonly portable: boolean;
}

interface WriteResult {
  /** The components that can be sent, in wire format. */
  readonly components: Component[];
  readonly errors: A2uiError[];
  /** The ids of the components that cannot be sent. */
  readonly lostIds: string[];
}

const EMPTY_SURFACE = createEmptySurface('', 'v0.9');
const getPropName = (path = ''): string | undefined => path.split('/')[1];

/** Normalizes and validates components with the store's own code, and writes them in the syntax of `version`. */
export function writeComponents(
  given: readonly Component[],
  { config, version, portable }: WriteSettings,
): WriteResult {
  const { components, warnings } = normalizeComponents(given, config.catalogs);
  const result: WriteResult = { components: [], errors: [...warnings], lostIds: [] };
  for (const component of components) {
    const { definition, errors } = getCompiledComponent(component, EMPTY_SURFACE, config);
    const writer = new ComponentWriter(config, version, portable);
    const written = definition && writer.writeComponent(component);
    if (written) result.components.push(written as Component);
    else result.lostIds.push(component.id);
    if (getPropsDescription(definition) !== undefined) continue;
    result.errors.push(...errors);
    for (const { path, reason } of writer.droppedProps) {
      if (errors.some((error) => getPropName(error.path) === getPropName(path))) continue;
      const message = `The value of "${path.slice(1)}" was dropped: ${reason}.`;
      result.errors.push({
        code: 'VALIDATION_FAILED',
        severity: 'error',
        message,
        componentId: component.id,
        path,
      });
    }
  }
  return result;
}
