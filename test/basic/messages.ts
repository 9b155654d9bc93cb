import { createMessageBuilders } from '../support/messages';

export const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

/** The messages for a surface `s`. The first component is its root. */
export const buildSurface = ([root, ...rest]: object[], data: object = {}) => [
  buildCreateSurface(),
  buildUpdateDataModel(data),
  buildUpdateComponents({ id: 'root', ...root }, ...rest),
];

export const buildText = (id: string, value: unknown, variant?: string) => ({
  id,
  component: 'Text',
  text: value,
  variant,
});

/** A Button and its label. Its action has its id for a name. */
export const buildButton = (id: string, label: string, props?: object) => [
  { id, component: 'Button', child: `${id}-label`, action: { event: { name: id } }, ...props },
  buildText(`${id}-label`, label),
];

export const buildRequiredCheck = (path: string, message: string) => ({
  condition: { call: 'required', args: { value: { path } } },
  message,
});

export const buildOptions = (...labels: string[]) =>
  labels.map((label) => ({ label, value: label.toLowerCase() }));

export const IMAGE_URL = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><path fill="#8ecae6" d="M0 0h400v300H0z"/><circle fill="#ffd166" cx="250" cy="120" r="36"/><path fill="#2a9d8f" d="M0 300V230l130-110 120 110 60-40 90 60v50z"/></svg>',
)}`;
