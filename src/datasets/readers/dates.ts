/** Dates as datasets and spreadsheets spell them, turned into ISO 8601. */

export type DateOrder = "day-first" | "month-first";

const longest = 60;
const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const clock = /[T\s,]+(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?\s*([ap]m)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?/i;
const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;

function pad(number: number | string): string {
  return String(number).padStart(2, "0");
}

/** No dataset reaches back before 1970, which settles a year of two digits. */
function fullYear(year: string): number {
  return year.length > 2 ? Number(year) : Number(year) + (Number(year) < 70 ? 2000 : 1900);
}

function isoDay(year: string, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(fullYear(year), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

/** The order that a date such as 25/01/2024 proves, "either" if its reading depends on the order, else undefined. */
export function orderOf(text: string): DateOrder | "either" | undefined {
  const match = text.length > longest ? null : yearLast.exec(text.replace(clock, "").trim());
  if (!match || Number(match[1]) === Number(match[3])) return undefined;
  if (Number(match[1]) > 12) return "day-first";
  return Number(match[3]) > 12 ? "month-first" : "either";
}

function dayOf(text: string, order: DateOrder | undefined): string | undefined {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return isoDay(yearFirst[1], Number(yearFirst[2]), Number(yearFirst[3]));
  const numeric = yearLast.exec(text);
  if (numeric) {
    const proved = orderOf(text) ?? "day-first";
    const chosen = proved === "either" ? order : proved;
    const [first, second] = [Number(numeric[1]), Number(numeric[3])];
    if (!chosen) return undefined;
    return chosen === "day-first" ? isoDay(numeric[4], second, first) : isoDay(numeric[4], first, second);
  }
  const month = months.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const numbers = text.match(/\d+/g) ?? [];
  if (month === 0 || numbers.length !== 2) return undefined;
  const [day, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  return isoDay(year, month, Number(day));
}

function timeOf([, hour, minute, second = "00", fraction = "", half, zone = ""]: string[]): string {
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hour;
  const offset = zone.replace(/^[a-z]+$/i, "Z").replace(/^([+-]\d\d)(\d\d)?$/, (_, hh, mm = "00") => `${hh}:${mm}`);
  const time = `T${pad(hours)}:${minute}:${second}${fraction.replace(/^\.0+$/, "")}${offset}`;
  // Spreadsheets and pandas give every plain date a midnight.
  return /^T00:00:00Z?$/.test(time) ? "" : time;
}

/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. Their ranges do not overlap. */
function dateOfNumber(number: number): Date | undefined {
  if (number > 25569 && number < 73050) return new Date(Math.round((number - 25569) * 86400) * 1000);
  if (number >= 1e8 && number < 4e12) return new Date(number < 4e9 ? number * 1000 : number);
  return undefined;
}

/** Undefined if the value is no date, or is ambiguous and no `order` is given. */
export function isoDate(value: string, order?: DateOrder): string | undefined {
  const text = value.trim();
  if (text.length > longest) return undefined;
  if (/^(19|20)\d\d(-(0[1-9]|1[0-2]))?$/.test(text)) return text;
  const counted = /^\d+(\.\d+)?$/.test(text) ? dateOfNumber(Number(text)) : undefined;
  if (counted) return isoDate(counted.toISOString());
  // Git puts the year between the time and the zone.
  const plain = text.replace(/( \d\d:\d\d:\d\d)( \d{4})\b/, "$2$1");
  const time = clock.exec(plain);
  const day = dayOf(plain.replace(clock, "").trim(), order);
  return day && time ? day + timeOf(time) : day;
}
