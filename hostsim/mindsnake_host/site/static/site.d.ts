// The shapes of what the site adds. Only tsc reads this, and it is not in the site.

declare const SITE: {
  folder: string;
  parts: Record<string, { address: string; size: number; integrity: string }>;
  voices: Record<string, string>;
  // Only in the page:
  python: string[];
  words: Record<string, Record<string, string>>;
  lock: object;
  manifest: { icons: { src: string }[] };
  // Only in the service worker:
  files: Record<string, string>;
  page: string;
  not_kept: string;
};

type SiteLink = import("./python-link.js").PythonLink;

type SiteStatus = import("./types.js").Status & {
  link_parts: Record<string, string>;
  link_faults: string[];
  logged: { rules?: string; course?: number | null; races?: number; group?: string };
};

declare module "*/pyodide.js" {
  export const loadPyodide: (options: object) => Promise<any>;
}
