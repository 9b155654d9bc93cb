import Link from 'next/link';
import type { ReactNode } from 'react';
import 'use-a2ui/basic.css';
import './styles.css';

export const metadata = { title: 'use-a2ui with Next.js', icons: 'data:,' };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <nav>
          <Link href="/">useA2uiAgent</Link>
          <Link href="/use-chat">useChat</Link>
          <Link href="/booking">Server rendering</Link>
        </nav>
        {children}
      </body>
    </html>
  );
}
