/** The reserved words of C and C++. */

/** The engine keeps one copy of each property name, and of each literal, so it can compare those by address. */
export function interned(word: string): string {
  return Object.keys({ [word]: true })[0];
}

export function wordList(words: string): string[] {
  return words.trim().split(/\s+/).map(interned);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(wordList(words));
}

export const typeKeywords = wordSet(`
  void char short int long float double signed unsigned bool _Bool _Complex wchar_t char16_t char32_t __int64 __int128
  __signed__`);

export const tagKeywords = wordSet("struct union enum class");

/** Qualifiers, storage classes and function specifiers: the words of a declaration that name no type. */
export const modifierKeywords = wordSet(`
  const volatile restrict static extern register auto inline typedef constexpr mutable virtual explicit friend
  thread_local _Thread_local _Atomic _Noreturn __thread __const __const__ __volatile __volatile__ __restrict
  __restrict__ __inline __inline__ __forceinline`);

export const statementKeywords = wordSet("if else for while do switch case default break continue goto return");

export const asmKeywords = wordSet("asm __asm __asm__");

export const typeofKeywords = wordSet("typeof __typeof __typeof__ decltype");

/** Words that C++ reserves and that C code is free to use as names. */
export const cppKeywords = wordSet(`
  class namespace using template typename this new delete operator try catch throw public protected private virtual
  explicit friend mutable noexcept typeid decltype static_cast dynamic_cast const_cast reinterpret_cast`);

export const keywords: ReadonlySet<string> = new Set([
  ...typeKeywords,
  ...tagKeywords,
  ...modifierKeywords,
  ...statementKeywords,
  ...asmKeywords,
  ...typeofKeywords,
  ...cppKeywords,
  ...wordSet(`
    sizeof alignof _Alignof __alignof __alignof__ alignas _Alignas _Generic static_assert _Static_assert true false
    nullptr __attribute __attribute__ __declspec __extension__`),
]);
