import type { Decorator } from '@storybook/react-vite';
import { useState, type ReactElement } from 'react';
import { Markdown } from 'use-a2ui/basic';
import { Button } from '../support/demo';
import './recipe.css';

/** The source of every file that a recipe can import, by path from the repository root. */
const sourceByPath = import.meta.glob<string>(
  ['/stories/recipes/code/*', '/examples/design-system/**/*.{ts,tsx,css}'],
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);

/** Returns `entryPath` and the paths of its transitive relative imports, so that the code on display is complete. */
function listSourcePaths(entryPath: string): string[] {
  const paths = new Set([entryPath]);
  for (const path of paths) {
    for (const [, specifier] of sourceByPath[path]!.matchAll(/(?:from|import) '(\.[^']+)'/g)) {
      const { pathname } = new URL(specifier!, `file://${path}`);
      paths.add(
        ['', '.ts', '.tsx'].map((extension) => pathname + extension).find((path) => path in sourceByPath)!,
      );
    }
  }
  return [...paths];
}

function SourceFile({ path, isOpen }: { path: string; isOpen: boolean }): ReactElement {
  const [isCopied, setIsCopied] = useState(false);
  const source = sourceByPath[path]!;
  return (
    <details className="source-file" open={isOpen}>
      <summary>{path.replace(/^\/(stories\/recipes\/code\/)?/, '')}</summary>
      <Button onClick={() => void navigator.clipboard.writeText(source).then(() => setIsCopied(true))}>
        {isCopied ? 'Copied' : 'Copy'}
      </Button>
      <pre className="code" tabIndex={0}>
        {source}
      </pre>
    </details>
  );
}

interface RecipeOptions {
  /** Markdown. */
  description: string;
  /** The name of the file in `code/` that the story renders. */
  file: string;
  /** Puts the code below the story, instead of beside it. */
  isWide?: boolean;
}

/** Creates a decorator that adds a recipe's explanation and complete source code to its story. */
export function withRecipe({ description, file, isWide }: RecipeOptions): Decorator {
  const paths = listSourcePaths(`/stories/recipes/code/${file}`);
  return (Story, { name }) => (
    <div className="stack">
      <div className="recipe-description" dir="ltr">
        <h1>{name}</h1>
        <Markdown>{description}</Markdown>
      </div>
      <div className={isWide ? 'stack' : 'side-by-side'}>
        <div className="stack">
          <Story />
        </div>
        <div dir="ltr">
          {paths.map((path, index) => (
            <SourceFile key={path} path={path} isOpen={index === 0} />
          ))}
        </div>
      </div>
    </div>
  );
}
