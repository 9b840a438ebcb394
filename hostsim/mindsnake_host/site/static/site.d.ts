// The shapes of what the site adds. Only tsc reads this, and it is not in the site.

declare const SITE: {
  folder: string;
  python: string[];
  files: string[];
  voices: Record<string, string>;
  sizes: Record<string, number>;
  words: Record<string, Record<string, string>>;
  lock: object;
};

type SiteLink = import("./python-link.js").PythonLink;

type SiteStatus = import("./types.js").Status & {
  link_faults: string[];
  logged: { rules?: string; course?: number | null; races?: number; group?: string };
};

declare module "*/pyodide.js" {
  export const loadPyodide: (options: object) => Promise<any>;
}

declare module "*/pyodide-core.js";
