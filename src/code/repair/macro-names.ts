/** Guesses from its name what a macro is for, since samples come without their headers. */

export function isUpperCase(name: string): boolean {
  return /^[A-Z\d_]{2,}$/.test(name);
}

const annotationParts =
  /(?:^|_)(?:(?:un)?used|(?:no)?inline|attr|attribute|const|restrict|aligned|deprecated|noreturn|cold|export|api|u|tsrmls|cc|dc)(?:_|$)|^asmlinkage$|^(?:WINAPI|CALLBACK)$/i;

/** 3: a usual annotation (`av_unused`, `__user`), 2: upper case, 0: any other name. */
export function annotationRank(name: string): number {
  if (annotationParts.test(name) || /^__(?![us]\d|[lb]e\d|\w+_t$)/.test(name)) return 3;
  return isUpperCase(name) ? 2 : 0;
}

export function isLoopName(name: string): boolean {
  return /for_?each|for_?all|(?:^|_)(?:each|loop|iterate|forever|while)(?:_|$)|^for_/i.test(name);
}

export function isBranchName(name: string): boolean {
  return /^(?:if|when|unless)(?:_|$)|(?:^|_)(?:try|catch|except)$/i.test(name);
}
