import type { Media } from '../../catalog/values';

export class MediaSource implements Media {
  readonly src: string | undefined;
  readonly #url: string | undefined;

  constructor(
    url?: string,
    readonly blocked = false,
    readonly host = '',
    readonly load: () => void = () => {},
  ) {
    this.#url = url;
    this.src = blocked ? undefined : url;
  }

  equals(other: unknown): boolean {
    return other instanceof MediaSource && other.#url === this.#url && other.blocked === this.blocked;
  }
}

/**
 * A remote URL in a prop that may be media or text. It is `Media`, and it also works in a component that expects a
 * string: as an attribute it is empty until it may load, and as a React child it renders the original text.
 */
export class MediaString extends String implements Media {
  readonly src: string | undefined;
  readonly blocked: boolean;
  readonly host: string;
  readonly load: () => void;
  readonly #text: string;

  constructor(text: string, { src, blocked, host, load }: Media) {
    super(blocked ? '' : text);
    this.src = src;
    this.blocked = blocked;
    this.host = host;
    this.load = load;
    this.#text = text;
  }

  override [Symbol.iterator](): StringIterator<string> {
    return [this.#text].values();
  }
}
