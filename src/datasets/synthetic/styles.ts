/** The names and layout of a synthetic code base. Each list starts with what data of low diversity use. */

export interface Style {
  projects: string[];
  verbs: string[];
  nouns: string[];
  integers: string[];
  globals: string[];
  texts: string[];
  buffers: string[];
  pointers: string[];
  lengths: string[];
  errors: string[];
  join: (first: string, second: string) => string;
  indent: string;
}

function words(text: string): string[] {
  return text.split(" ");
}

export const styles = {
  systems: {
    projects: words("netd storaged bootctl ttymux cachefs sensord"),
    verbs: words("read parse load store update handle queue emit scan merge flush probe attach encode route sync"),
    nouns: words("header packet entry frame block option name table field path chunk token label slot page link"),
    integers: words("n ret count flags total mode state level offset width depth step limit mask rate seq id pos"),
    globals: words("debug_level max_retries active_jobs clock_ticks error_count page_limit open_files epoch"),
    texts: words("src name input line arg key path str"),
    buffers: words("buf tmp local scratch out work area stage"),
    pointers: words("p ptr item cur node data elem mem"),
    lengths: words("len size num amount extent span"),
    errors: words("-1 -EINVAL -EAGAIN -ERANGE"),
    join: (first, second) => `${first}_${second}`,
    indent: "    ",
  },
  application: {
    projects: words("viewer mailer notebook planner"),
    verbs: words("show apply render import export update refresh select load compose publish restore parse"),
    nouns: words("title window message profile layer theme column report account folder option entry caption"),
    integers: words("result count index status height margin score weight row total choice delay zoom order"),
    globals: words("gVerbosity gPageCount gUndoDepth gScale gSessionAge gDirtyViews gTimeout"),
    texts: words("text value source name query address"),
    buffers: words("buffer copy storage output temp content"),
    pointers: words("object current cursor element found block"),
    lengths: words("length size capacity itemCount byteCount"),
    errors: words("0 -1 kFailed kCancelled"),
    join: (first, second) => first + second[0].toUpperCase() + second.slice(1),
    indent: "\t",
  },
} satisfies Record<string, Style>;

export type StyleName = keyof typeof styles;
