/** The names that published datasets give their columns. Case, spaces and punctuation do not count. */

export function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}+]/gu, "");
}

function names(list: string): string[] {
  return list.trim().split(/\s+/).map(keyOf);
}

/** Of several columns that hold code or labels, none is preferred. For the other roles the earlier name wins. */
export const columnNames = {
  code: names(`code func processed_func source_code function_source func_code function_code function_body func_body
    code_snippet snippet`),
  /** Taken only when they hold code and no column of `code` does. */
  vagueCode: names("function source src text content body method slice gadget code_gadget input"),
  label: names("label target vul is_vul vuln is_vuln vulnerable is_vulnerable"),
  vagueLabel: names("labels class y vulnerability buggy is_buggy defect defective ground_truth status output"),
  before: names(`func_before code_before code_before_change before_fix code_before_fix func_before_fix
    function_before before_code func_src_before vulnerable_code vuln_code vul_code vulnerable_func vul_func
    vulnerable_function buggy_code bad_code old_code`),
  after: names(`func_after code_after code_after_change after_fix code_after_fix func_after_fix function_after
    after_code func_src_after fixed_code patched_code fix_code fixed_func patched_func fixed_function
    patched_function good_code new_code`),
  vagueBefore: names("before vulnerable vuln vul buggy bad original"),
  vagueAfter: names("after fixed patched fix good"),
  id: names("id idx sample_id func_id function_id uid uuid index hash func_hash"),
  file: names("file filename path file_path source_file name"),
  language: names("lang language programming_language"),
  group: names("group"),
  pair: names("pair pair_id"),
  commit: names("commit commit_id commit_hash commit_sha fix_commit sha"),
  cve: names("cve cve_id"),
  cwe: names("cwe cwe_id cwe_ids cwes"),
  project: names("project project_name repo repo_name repository"),
  date: names("date commit_date publish_date published_date published committed_at timestamp"),
  split: names("split partition subset set"),
  part: names("part"),
  flawLines: names("flaw_lines"),
  flawText: names("flaw_line"),
  flawLinesInferred: names("flaw_lines_inferred"),
  slice: names("slice"),
};

export type Role = keyof typeof columnNames;

export const roles = Object.keys(columnNames) as Role[];

const usualKeys = new Set(Object.values(columnNames).flat());

/** Punctuation of code or of another delimiter shows that the text is no column name. */
export function isUsualName(name: string): boolean {
  return name.length < 60 && !/[,;\t|()>=&*]/.test(name) && usualKeys.has(keyOf(name));
}

/** The columns that have a role's names, in the order of those names. A repeated name ends in a number in brackets. */
export function columnsFor(role: Role, columns: readonly string[]): string[] {
  const keys = columns.map((column) => keyOf(column.replace(/ \(\d+\)$/, "")));
  return columnNames[role].flatMap((name) => columns.filter((_, i) => keys[i] === name));
}

/** Tells the usual names, and those that the caller expects. */
export function nameTest(expected: readonly string[]): (name: string) => boolean {
  const keys = new Set(expected.map(keyOf).filter(Boolean));
  return (name) => isUsualName(name) || (keys.size > 0 && !/[,;\t|]/.test(name) && keys.has(keyOf(name)));
}
