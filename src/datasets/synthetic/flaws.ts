/**
 * The flaws that synthetic functions hold, each with its fix. The two versions have the same lines and nearly the same
 * number of tokens, so that neither length nor layout tells them apart.
 */

export const flawKinds = ["overflow", "off-by-one", "use-after-free", "integer-overflow", "missing-check"] as const;
export type FlawKind = (typeof flawKinds)[number];

/** A line that the fix changes. One that is not `flaw` only keeps the two versions the same length. */
export interface ChangedLine {
  vulnerable: string;
  safe: string;
  flaw: boolean;
}

export type Line = string | ChangedLine;

/** The names and constants that a site may use. Only `text` and `count` are shared with the rest of the function. */
export interface SiteNames {
  /** A `const char *` parameter. */
  text: string;
  /** An `int` variable. */
  count: string;
  buffer: string;
  pointer: string;
  length: string;
  index: string;
  /** A function that takes a pointer. */
  consume: string;
  size: number;
  /** A statement that returns an error. */
  fail: string;
}

/** The part of a function that holds the flaw. */
export interface Site {
  parameters?: string[];
  declarations?: Line[];
  statements: Line[];
}

function flaw(vulnerable: string, safe: string): ChangedLine {
  return { vulnerable, safe, flaw: true };
}

function copying(copy: (names: SiteNames) => ChangedLine): (names: SiteNames) => Site {
  return (names) => ({
    declarations: [`char ${names.buffer}[${names.size}] = {0};`],
    statements: [copy(names), `${names.consume}(${names.buffer});`],
  });
}

function freeing(type: string, use: (names: SiteNames) => string): (names: SiteNames) => Site {
  return (names) => {
    const { pointer, count } = names;
    return {
      parameters: [`${type} *${pointer}`],
      statements: [
        flaw(`free(${pointer});`, use(names)),
        flaw(use(names), `free(${pointer});`),
        { vulnerable: `${count} = 0;`, safe: `${pointer} = NULL;`, flaw: false },
      ],
    };
  };
}

/** The vulnerable version tests `errno`, which says nothing about the pointer. */
function checking(find: (names: SiteNames) => string, use: (names: SiteNames) => string): (names: SiteNames) => Site {
  return (names) => ({
    declarations: [`char *${names.pointer};`],
    statements: [
      `${names.pointer} = ${find(names)};`,
      { vulnerable: "if (errno == EIO) {", safe: `if (${names.pointer} == NULL) {`, flaw: false },
      names.fail,
      "}",
      flaw(use(names), use(names)),
    ],
  });
}

function allocating(type: string, fill: (names: SiteNames) => string[]): (names: SiteNames) => Site {
  return (names) => {
    const { pointer, length, index, consume, fail } = names;
    return {
      parameters: [`size_t ${length}`],
      declarations: [`${type} *${pointer};`],
      statements: [
        flaw(`${pointer} = malloc(${length} * sizeof(${type}));`, `${pointer} = calloc(${length}, sizeof(${type}));`),
        `if (!${pointer}) {`,
        fail,
        "}",
        `for (size_t ${index} = 0; ${index} < ${length}; ${index}++) {`,
        ...fill(names),
        "}",
        `${consume}(${pointer});`,
      ],
    };
  };
}

/** A line whose `<=` should be `<`. */
function pastTheEnd(line: string): ChangedLine {
  return flaw(line, line.replace("<=", "<"));
}

/** The ways in which each flaw occurs. Data of low diversity use only the first. */
export const flaws: Record<FlawKind, { cwe: string; sites: ((names: SiteNames) => Site)[] }> = {
  overflow: {
    cwe: "CWE-120",
    sites: [
      copying(({ buffer, text, size }) =>
        flaw(`strcpy(${buffer}, ${text});`, `strncpy(${buffer}, ${text}, ${size - 1});`),
      ),
      copying(({ buffer, text, size }) =>
        flaw(`sprintf(${buffer}, "%s/", ${text});`, `snprintf(${buffer}, ${size}, "%s/", ${text});`),
      ),
      copying(({ buffer, text, size }) =>
        flaw(`strcat(${buffer}, ${text});`, `strncat(${buffer}, ${text}, ${size - 1});`),
      ),
    ],
  },
  "off-by-one": {
    cwe: "CWE-193",
    sites: [
      ({ buffer, index, count, size, consume }) => ({
        declarations: [`int ${buffer}[${size}];`],
        statements: [
          pastTheEnd(`for (int ${index} = 0; ${index} <= ${size}; ${index}++) {`),
          `${buffer}[${index}] = ${count} - ${index};`,
          "}",
          `${consume}(${buffer});`,
        ],
      }),
      ({ buffer, text, length, size, consume }) => ({
        parameters: [`size_t ${length}`],
        declarations: [`char ${buffer}[${size}];`],
        statements: [
          pastTheEnd(`if (${length} <= ${size}) {`),
          `memcpy(${buffer}, ${text}, ${length});`,
          `${buffer}[${length}] = 0;`,
          `${consume}(${buffer});`,
          "}",
        ],
      }),
      ({ buffer, text, index, size, consume }) => ({
        declarations: [`char ${buffer}[${size}] = {0};`, `int ${index} = 0;`],
        statements: [
          pastTheEnd(`while (${text}[${index}] && ${index} <= ${size}) {`),
          `${buffer}[${index}] = ${text}[${index}];`,
          `${index}++;`,
          "}",
          `${consume}(${buffer});`,
        ],
      }),
    ],
  },
  "use-after-free": {
    cwe: "CWE-416",
    sites: [
      freeing("char", ({ consume, pointer }) => `${consume}(${pointer});`),
      freeing("int", ({ count, pointer }) => `${count} += ${pointer}[0];`),
      freeing("struct record", ({ count, pointer }) => `${pointer}->state = ${count};`),
    ],
  },
  "integer-overflow": {
    cwe: "CWE-190",
    sites: [
      allocating("int", ({ pointer, index, count }) => [`${pointer}[${index}] = ${count};`]),
      ({ buffer, text, length, index, size, consume }) => ({
        parameters: [`unsigned ${length}`],
        declarations: [
          `char ${buffer}[${size}];`,
          flaw(`unsigned short ${index} = ${length} + 4UL;`, `unsigned long ${index} = ${length} + 4UL;`),
        ],
        statements: [
          `if (${index} < ${size}) {`,
          `memcpy(${buffer} + 4, ${text}, ${length});`,
          `${consume}(${buffer});`,
          "}",
        ],
      }),
      allocating("struct record", ({ pointer, index }) => [`${pointer}[${index}].state = 0;`]),
    ],
  },
  "missing-check": {
    cwe: "CWE-476",
    sites: [
      checking(
        ({ text }) => `strchr(${text}, ':')`,
        ({ count, pointer }) => `${count} += ${pointer}[1];`,
      ),
      checking(
        ({ text }) => `getenv(${text})`,
        ({ count, pointer }) => `${count} = atoi(${pointer});`,
      ),
      checking(
        ({ text }) => `strrchr(${text}, '.')`,
        ({ count, pointer }) => `${count} += strlen(${pointer});`,
      ),
    ],
  },
};
