const MAX_CACHED_FORMATS = 200;

const formats = new Map<string, unknown>();

/** Intl constructors are slow. The agent controls the options, so the cache is cleared when it is full. */
function getCachedFormat<T>(key: unknown[], createFormat: () => T): T {
  const cacheKey = JSON.stringify(key);
  if (!formats.has(cacheKey)) {
    if (formats.size >= MAX_CACHED_FORMATS) formats.clear();
    formats.set(cacheKey, createFormat());
  }
  return formats.get(cacheKey) as T;
}

export const getNumberFormat = (locale: string, options: Intl.NumberFormatOptions): Intl.NumberFormat =>
  getCachedFormat(['number', locale, options], () => new Intl.NumberFormat(locale, options));

export const getDateFormat = (locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  getCachedFormat(['date', locale, options], () => new Intl.DateTimeFormat(locale, options));
